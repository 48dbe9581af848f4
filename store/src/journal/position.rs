//! The file `journal.position` in the world's folder: where the journal ends, and the database's checksum at that
//! point.
//!
//! It lets a starting server continue the journal, and lets `recover` notice that the journal's end is missing.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Seek, Write},
    path::{Path, PathBuf},
};

use super::JournalOffset;

pub const POSITION_FILE: &str = "journal.position";

/// Says that the journal up to `end` rebuilds the database with this checksum, except for heroes' positions in their
/// rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionEntry {
    pub checksum: u64,
    pub end: JournalOffset,
}

/// The contents of the position file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// There is no file, or it cannot be read.
    Unknown,
    /// The file is empty: the world has changed while no journal was written.
    Detached,
    /// The two entries differ only during a commit. After a kill, the database may match either.
    At { synced: PositionEntry, written: PositionEntry },
}

impl Position {
    pub fn read(world: &Path) -> Position {
        let Ok(text) = fs::read_to_string(world.join(POSITION_FILE)) else { return Position::Unknown };
        let numbers: Option<Vec<u64>> =
            text.split_whitespace().map(|word| u64::from_str_radix(word, 16).ok()).collect();
        let entry =
            |&[checksum, segment, bytes]: &[u64; 3]| PositionEntry { checksum, end: JournalOffset { segment, bytes } };
        match numbers.as_deref().map(<[u64]>::as_chunks) {
            Some(([], [])) => Position::Detached,
            Some(([synced, written], [])) => Position::At { synced: entry(synced), written: entry(written) },
            _ => Position::Unknown,
        }
    }

    /// Empties the file, if it exists, because the world is about to change with no journal.
    pub fn detach(world: &Path) -> io::Result<()> {
        match File::options().write(true).truncate(true).open(world.join(POSITION_FILE)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            file => file?.sync_all(),
        }
    }

    /// The journal's end in the entry that has one of these checksums, if there is such an entry.
    pub fn end_for(&self, checksums: &[u64]) -> Option<JournalOffset> {
        let Position::At { synced, written } = self else { return None };
        [written, synced].into_iter().find(|entry| checksums.contains(&entry.checksum)).map(|entry| entry.end)
    }
}

/// The position file, open for writing. It has two lines of fixed length, overwritten in place and never synced. If a
/// power cut leaves it stale, it matches no database, and the only cost is a new base backup.
#[derive(Debug)]
pub(super) struct PositionFile {
    file: File,
    path: PathBuf,
}

impl PositionFile {
    pub fn open(world: &Path) -> Result<PositionFile, String> {
        let path = world.join(POSITION_FILE);
        match File::options().write(true).create(true).truncate(false).open(&path) {
            Ok(file) => Ok(PositionFile { file, path }),
            Err(cause) => Err(format!("cannot open {}: {cause}", path.display())),
        }
    }

    /// Makes the position [`Position::Detached`].
    pub fn clear(&self) {
        self.file.set_len(0).ok();
    }

    pub fn write(&mut self, synced: PositionEntry, written: PositionEntry) -> Result<(), String> {
        let line =
            |PositionEntry { checksum, end }| format!("{checksum:016x} {:016x} {:016x}\n", end.segment, end.bytes);
        let text = line(synced) + &line(written);
        let outcome = self.file.rewind().and_then(|()| self.file.write_all(text.as_bytes()));
        outcome.map_err(|cause| format!("cannot write {}: {cause}", self.path.display()))
    }
}
