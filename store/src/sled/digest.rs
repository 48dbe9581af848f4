//! Checksums over all records, stored beside sled's files. They reveal a loss in the middle of sled's log.
//!
//! When sled meets damage while it replays its log, it skips the rest of that segment and goes on with the next. The
//! commit count is then up to date, and records are missing or stale.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

pub(super) const DIGEST_FILE: &str = "digest";
/// The extension of a marker file. While it exists, a server verifies every record before it lets players in.
const VERIFY_FIRST_EXTENSION: &str = "doubted";
/// With N sums, a difference can be attributed to at most N - 1 keys.
const SUMS: usize = 16;

/// Sum number `n` adds up each record's hash, times the `n`th power of its key's weight. All arithmetic wraps.
///
/// The first is a plain checksum. The others are the syndromes of a Reed-Solomon code: they tell whether a difference
/// comes from given keys alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sums([u64; SUMS]);

impl Sums {
    /// The sums of a database that holds only this record.
    pub fn of(key: &[u8], value: &[u8]) -> Sums {
        let mut sums = [record_hash(key, value); SUMS];
        let weight = weight(key);
        for power in 1..SUMS {
            sums[power] = sums[power - 1].wrapping_mul(weight);
        }
        Sums(sums)
    }

    pub fn add(&mut self, other: Sums) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, other)| *sum = sum.wrapping_add(other));
    }

    pub fn subtract(&mut self, other: Sums) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, other)| *sum = sum.wrapping_sub(other));
    }

    /// The sum of every [`record_hash`].
    pub fn checksum(&self) -> u64 {
        self.0[0]
    }

    pub fn as_slice(&self) -> &[u64] {
        &self.0
    }

    /// Whether all records match `expected`, ignoring those under `keys`. False if there are too many keys to tell.
    pub fn matches_except(&self, expected: &[u64], keys: &[Vec<u8>]) -> bool {
        let mut difference: Vec<u64> = self.0.iter().zip(expected).map(|(a, b)| a.wrapping_sub(*b)).collect();
        if difference.iter().all(|&sum| sum == 0) {
            return true;
        }
        // A change under one key adds to each sum `weight` times what it adds to the one before, so this cancels it.
        for weight in keys.iter().map(|key| weight(key)) {
            difference = difference.windows(2).map(|pair| pair[1].wrapping_sub(pair[0].wrapping_mul(weight))).collect();
        }
        !difference.is_empty() && difference.iter().all(|&sum| sum == 0)
    }
}

/// One record's part of the checksum.
pub(crate) fn record_hash(key: &[u8], value: &[u8]) -> u64 {
    let mut bytes = [0; 8];
    blake3::Hasher::new().update(key).update(value).finalize_xof().fill(&mut bytes);
    u64::from_le_bytes(bytes)
}

fn weight(key: &[u8]) -> u64 {
    crc32fast::hash(key).into()
}

/// A database's sums, and the file that they are kept in.
#[derive(Debug)]
pub(crate) struct Digest {
    path: PathBuf,
    pub sums: Sums,
}

impl Digest {
    /// The digest of the database in `folder`, as if it were empty.
    pub fn new(folder: &Path) -> Digest {
        Digest { path: folder.join(DIGEST_FILE), sums: Sums::default() }
    }

    /// Stores the sums for a commit that is on disk. The line fits in one sector, so overwriting it is atomic.
    pub fn write(&self, commits: u64) -> io::Result<()> {
        let sums: String = self.sums.0.iter().map(|sum| format!(" {sum:016x}")).collect();
        match File::options().write(true).create(true).truncate(false).open(&self.path) {
            // The database's folder was deleted. Its open files still work and may be the only copy, so keep going.
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
            file => file?.write_all(format!("{commits:020}{sums}\n").as_bytes()),
        }
    }

    /// The stored sums, if they are for this commit. Before format 4, only the first sum was stored.
    pub fn stored(&self, commits: u64) -> Option<Vec<u64>> {
        let text = fs::read_to_string(&self.path).ok()?;
        let sums = text.lines().next()?.strip_prefix(&format!("{commits:020} "))?.split(' ');
        sums.map(|sum| u64::from_str_radix(sum, 16).ok()).collect()
    }

    /// Uses the stored sums without verifying them yet. Returns false if there are none, or if verification is
    /// required.
    pub fn load_unverified(&mut self, commits: u64) -> bool {
        let stored = self.stored(commits).filter(|_| !self.path.with_extension(VERIFY_FIRST_EXTENSION).exists());
        stored.and_then(|sums| sums.try_into().ok()).map(|sums| self.sums = Sums(sums)).is_some()
    }

    /// Makes the next server verify every record before it lets players in.
    pub fn require_verification(&self) {
        File::create(self.path.with_extension(VERIFY_FIRST_EXTENSION)).ok();
    }

    pub fn mark_verified(&self) {
        fs::remove_file(self.path.with_extension(VERIFY_FIRST_EXTENSION)).ok();
    }
}

#[cfg(test)]
mod tests {
    use hollow_shared::Seed;
    use rand::{RngExt, seq::SliceRandom};

    use super::*;

    #[test]
    fn ignoring_some_keys_hides_no_change_under_another_key() {
        let mut rng = Seed(1).rng();
        for round in 0..300 {
            let mut keys: Vec<Vec<u8>> = (0..40u32).map(|n| (n + round * 40).to_be_bytes().to_vec()).collect();
            keys.shuffle(&mut rng);
            let mut expected = Sums::default();
            keys.iter().for_each(|key| expected.add(Sums::of(key, b"sound")));
            let (ignored, others) = keys.split_at(rng.random_range(0..SUMS));
            let mut found = expected;
            for key in ignored {
                found.subtract(Sums::of(key, b"sound"));
                found.add(Sums::of(key, b"spoilt"));
            }
            assert!(found.matches_except(&expected.0, ignored));
            assert_eq!(found.matches_except(&expected.0[..1], ignored), ignored.is_empty());

            found.subtract(Sums::of(&others[0], b"sound"));
            assert!(!found.matches_except(&expected.0, ignored), "a lost record was excused");
            found.add(Sums::of(&others[0], b"older"));
            assert!(!found.matches_except(&expected.0, ignored), "a stale record was excused");
        }
    }
}
