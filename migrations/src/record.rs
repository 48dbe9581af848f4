//! The envelope of every stored value: a version byte, a postcard body, and a CRC-32 of the key and both.

use serde::{Serialize, de::DeserializeOwned};

/// Why stored bytes cannot be read as the record that their key names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The bytes changed after they were written, or are stored under the wrong key.
    #[error("its checksum does not match")]
    Checksum,
    /// The checksum matches, but the record has another version.
    #[error("it is of version {0}, which this format does not have")]
    Version(u8),
    /// The body does not fit its layout.
    #[error("its fields do not fit its version")]
    Layout,
    /// The format has no record under such a key.
    #[error("no record has such a key")]
    Key,
}

/// A frozen layout.
pub trait Record: Serialize + DeserializeOwned {
    /// The format that introduced it.
    const VERSION: u8;

    /// The bytes to store under `key`.
    fn seal(&self, key: &[u8]) -> Vec<u8> {
        let mut bytes = postcard::to_extend(self, vec![Self::VERSION]).expect("layouts have known lengths");
        bytes.extend(checksum(key, &bytes));
        bytes
    }

    /// Reads the bytes stored under `key`.
    fn open(key: &[u8], bytes: &[u8]) -> Result<Self, RecordError> {
        let (sealed, _) = bytes
            .split_last_chunk()
            .filter(|(sealed, sum)| **sum == checksum(key, sealed))
            .ok_or(RecordError::Checksum)?;
        match sealed.split_first() {
            Some((&version, _)) if version != Self::VERSION => Err(RecordError::Version(version)),
            Some((_, body)) => match postcard::take_from_bytes(body) {
                Ok((record, [])) => Ok(record),
                _ => Err(RecordError::Layout),
            },
            None => Err(RecordError::Layout),
        }
    }
}

fn checksum(key: &[u8], sealed: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key);
    hasher.update(sealed);
    hasher.finalize().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format1::Commits;

    #[test]
    fn any_flipped_bit_cut_or_wrong_key_is_noticed() {
        let bytes = Commits(300).seal(b"key");
        assert_eq!(Commits::open(b"key", &bytes), Ok(Commits(300)));

        assert_eq!(Commits::open(b"other", &bytes), Err(RecordError::Checksum));
        for bit in 0..bytes.len() * 8 {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(Commits::open(b"key", &flipped), Err(RecordError::Checksum));
            assert!(Commits::open(b"key", &bytes[..bit / 8]).is_err());
        }
    }
}
