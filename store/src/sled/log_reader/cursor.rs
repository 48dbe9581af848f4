//! Reads sled's encoding of numbers and byte strings. Bytes that do not fit give `None`, where sled's own code panics.

/// The bytes that have not been read yet.
pub(super) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, count: u64) -> Option<&'a [u8]> {
        self.0.split_off(..usize::try_from(count).ok()?)
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// A varint like SQLite 4's, except that the forms of three bytes and more are little-endian.
    pub fn number(&mut self) -> Option<u64> {
        let first = u64::from(self.byte()?);
        Some(match first {
            0..=240 => first,
            241..=248 => 240 + ((first - 241) << 8) + u64::from(self.byte()?),
            249 => 2288 + u64::from(u16::from_be_bytes([self.byte()?, self.byte()?])),
            _ => self.take(first - 247)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)),
        })
    }

    /// A length, and then that many bytes.
    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length)
    }
}

#[cfg(test)]
mod tests {
    use sled::Serialize;

    use super::*;

    #[test]
    fn every_length_of_number_reads_as_sled_writes_it() {
        let edges = [240, 2287, 67_823].into_iter().chain((24..64).step_by(8).map(|bits| (1 << bits) - 1));
        for number in edges.flat_map(|edge: u64| [edge, edge + 1]).chain([0, u64::MAX]) {
            let bytes = number.serialize();

            assert_eq!(Cursor(&bytes).number(), Some(number));
            assert_eq!(Cursor(&bytes[..bytes.len() - 1]).number(), None);
        }
    }
}
