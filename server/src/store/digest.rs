//! A sum over every record, kept beside sled's files, which shows a database that has lost something from its middle.
//!
//! When sled meets damage while it replays its log, it skips the rest of that segment and goes on with the next. The
//! commit count is then up to date, and records are missing or stale.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

const FILE: &str = "digest";

#[derive(Debug)]
pub(super) struct Digest {
    path: PathBuf,
    sum: u64,
}

impl Digest {
    /// The digest of the database in `folder`, as if it were empty.
    pub fn new(folder: &Path) -> Digest {
        Digest { path: folder.join(FILE), sum: 0 }
    }

    pub fn clear(&mut self) {
        self.sum = 0;
    }

    /// Takes in a key's change from one value to another.
    pub fn replace(&mut self, key: &[u8], old: Option<&[u8]>, new: Option<&[u8]>) {
        let term = |value: &[u8]| {
            let mut bytes = [0; 8];
            blake3::Hasher::new().update(key).update(value).finalize_xof().fill(&mut bytes);
            u64::from_le_bytes(bytes)
        };
        self.sum = self.sum.wrapping_sub(old.map_or(0, term)).wrapping_add(new.map_or(0, term));
    }

    /// Notes the sum as of a commit that is on disk. Like the counter, it is one short line, overwritten in place.
    pub fn write(&self, commits: u64) -> io::Result<()> {
        let mut file = File::options().write(true).create(true).truncate(false).open(&self.path)?;
        file.write_all(format!("{commits:020} {:016x}\n", self.sum).as_bytes())
    }

    /// Whether the file gives another sum for that commit. One that is missing or of another commit says nothing.
    pub fn is_contradicted(&self, commits: u64) -> bool {
        let line = fs::read_to_string(&self.path).unwrap_or_default();
        let noted = line.trim_end().strip_prefix(&format!("{commits:020} "));
        noted.and_then(|sum| u64::from_str_radix(sum, 16).ok()).is_some_and(|sum| sum != self.sum)
    }
}
