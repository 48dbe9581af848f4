//! Syncs all of sled's files to disk, which sled's own `flush` does not do.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use hollow_common::files;
use same_file::Handle;

use super::files::list_blobs;

/// Syncs the files of one database.
#[derive(Debug)]
pub(super) struct FileSyncer {
    /// On Linux, sled only calls `sync_file_range` on its log. That flushes neither the drive's cache nor the file's
    /// size.
    log: File,
    log_path: PathBuf,
    /// sled writes each page larger than a quarter of a segment to its own file here, and never syncs or rewrites it.
    blobs: PathBuf,
    synced_blobs: BTreeSet<PathBuf>,
}

impl FileSyncer {
    /// Opens the files and syncs them: after a kill, the last commit may be only in the operating system's cache.
    pub fn open(database: &Path) -> io::Result<FileSyncer> {
        let writable = |name| File::options().write(true).open(database.join(name));
        let log_path = database.join("db");
        let blobs = database.join("blobs");
        let mut disk = FileSyncer { log: writable("db")?, log_path, blobs, synced_blobs: BTreeSet::new() };
        disk.sync()?;
        writable("conf")?.sync_all()?;
        files::sync_folder(database)?;
        Ok(disk)
    }

    /// Whether the open log file was deleted, or another file now has its name.
    pub fn is_unlinked(&self) -> bool {
        match (self.log.try_clone().and_then(Handle::from_file), Handle::from_path(&self.log_path)) {
            (Ok(open), Ok(named)) => open != named,
            (_, named) => named.is_err_and(|cause| cause.kind() == ErrorKind::NotFound),
        }
    }

    pub fn sync(&mut self) -> io::Result<()> {
        let blobs: BTreeSet<_> = match list_blobs(&self.blobs) {
            // The folder was deleted. `is_unlinked` reports that, and commits must continue so that the journal gets
            // them.
            Err(cause) if cause.kind() == ErrorKind::NotFound => return self.log.sync_all(),
            blobs => blobs?.into_iter().collect(),
        };
        for blob in blobs.difference(&self.synced_blobs) {
            match File::options().write(true).open(blob) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => {}
                file => file?.sync_all()?,
            }
        }
        if blobs != self.synced_blobs {
            files::sync_folder(&self.blobs)?;
            self.synced_blobs = blobs;
        }
        self.log.sync_all()
    }
}
