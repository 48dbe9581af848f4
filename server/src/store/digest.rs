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
const DOUBTED: &str = "doubted";

#[derive(Debug)]
pub(super) struct Digest {
    path: PathBuf,
    pub sum: u64,
}

impl Digest {
    /// The digest of the database in `folder`, as if it were empty.
    pub fn new(folder: &Path) -> Digest {
        Digest { path: folder.join(FILE), sum: 0 }
    }

    pub fn add(&mut self, change: u64) {
        self.sum = self.sum.wrapping_add(change);
    }

    /// Notes the sum as of a commit that is on disk. Like the counter, it is one short line, overwritten in place.
    pub fn write(&self, commits: u64) -> io::Result<()> {
        let mut file = File::options().write(true).create(true).truncate(false).open(&self.path)?;
        file.write_all(format!("{commits:020} {:016x}\n", self.sum).as_bytes())
    }

    /// The sum that the file gives for that commit. One that is missing or of another commit says nothing.
    pub fn noted(&self, commits: u64) -> Option<u64> {
        let line = fs::read_to_string(&self.path).ok()?;
        u64::from_str_radix(line.trim_end().strip_prefix(&format!("{commits:020} "))?, 16).ok()
    }

    /// Has the next server check every record before it lets anyone in.
    pub fn doubt(&self) {
        File::create(self.path.with_extension(DOUBTED)).ok();
    }

    pub fn is_doubted(&self) -> bool {
        self.path.with_extension(DOUBTED).exists()
    }

    pub fn clear_doubt(&self) {
        fs::remove_file(self.path.with_extension(DOUBTED)).ok();
    }
}

/// One record's part of the sum.
pub(super) fn term(key: &[u8], value: &[u8]) -> u64 {
    let mut bytes = [0; 8];
    blake3::Hasher::new().update(key).update(value).finalize_xof().fill(&mut bytes);
    u64::from_le_bytes(bytes)
}
