//! Puts all of sled's files on the disk, which its own `flush` does not.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use crate::files;

/// The files of one database.
#[derive(Debug)]
pub(super) struct Disk {
    /// On Linux sled only calls `sync_file_range` on its log, which leaves the drive's cache and the file's size out.
    log: File,
    /// A page over a quarter of a segment goes to a file of its own here, which sled never syncs and never rewrites.
    blobs: PathBuf,
    synced_blobs: BTreeSet<PathBuf>,
}

impl Disk {
    /// Syncs what sled has just recovered: after a kill, its last commit may be in the system's cache alone.
    pub fn open(database: &Path) -> io::Result<Disk> {
        let writable = |name| File::options().write(true).open(database.join(name));
        let mut disk = Disk { log: writable("db")?, blobs: database.join("blobs"), synced_blobs: BTreeSet::new() };
        disk.sync()?;
        writable("conf")?.sync_all()?;
        files::sync_folder(database)?;
        Ok(disk)
    }

    pub fn sync(&mut self) -> io::Result<()> {
        let blobs = fs::read_dir(&self.blobs)?.map(|entry| Ok(entry?.path())).collect::<io::Result<BTreeSet<_>>>()?;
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
