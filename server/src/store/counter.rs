//! The commit counter outside sled, which shows a database that has lost its tail.

use std::{
    fs::File,
    io::{Seek, Write},
    path::{Path, PathBuf},
};

use crate::{Error, error::OnFile, files};

/// One line of fixed length, overwritten in place. It lies within one sector, so a write is whole or absent.
#[derive(Debug)]
pub(super) struct Counter {
    file: File,
    path: PathBuf,
}

impl Counter {
    /// The number in a counter's file.
    pub fn read(path: &Path) -> Result<u64, Error> {
        files::read_text(path).cannot("read", path)?.trim().parse().cannot("read", path)
    }

    /// Opens a counter's file to write, making it if need be.
    pub fn open(path: &Path) -> Result<Counter, Error> {
        let file = File::options().write(true).create(true).truncate(false).open(path).cannot("open", path)?;
        Ok(Counter { file, path: path.into() })
    }

    /// Notes that `commits` are on disk. It need not be synced: a database that is ahead of its counter is whole.
    pub fn set(&mut self, commits: u64) -> Result<(), Error> {
        let line = format!("{commits:020}\n");
        self.file.rewind().and_then(|()| self.file.write_all(line.as_bytes())).cannot("write", &self.path)
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_all().cannot("write", &self.path)
    }
}
