//! The commit count, in a file outside sled. It reveals a database that has lost its latest commits.

use std::{
    fs::File,
    io::{Seek, Write},
    path::{Path, PathBuf},
};

use hollow_common::{Error, error::OnFile, files};

/// The file is one line of fixed length, overwritten in place. It fits in one sector, so a write is atomic.
#[derive(Debug)]
pub(crate) struct CommitCounter {
    file: File,
    path: PathBuf,
}

impl CommitCounter {
    /// The number in a counter's file.
    pub fn read(path: &Path) -> Result<u64, Error> {
        files::read_text(path).cannot("read", path)?.trim().parse().cannot("read", path)
    }

    /// Opens a counter's file to write, making it if need be.
    pub fn open(path: &Path) -> Result<CommitCounter, Error> {
        let file = File::options().write(true).create(true).truncate(false).open(path).cannot("open", path)?;
        Ok(CommitCounter { file, path: path.into() })
    }

    /// Records that this many commits are on disk. It needs no fsync, because a counter that lags behind is harmless.
    pub fn set(&mut self, commits: u64) -> Result<(), Error> {
        let line = format!("{commits:020}\n");
        self.file.rewind().and_then(|()| self.file.write_all(line.as_bytes())).cannot("write", &self.path)
    }
}
