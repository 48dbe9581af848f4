//! Builds a new world beside the old one. The old world is unchanged until [`Staging::swap_in`].
//!
//! Its small files are in `swap.draft/new`. Its database is inside the old one's folder, and so on the same disk.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hollow_common::{Error, error::OnFile, files};
use hollow_migrations::Pair;
use walkdir::WalkDir;

use super::{
    Manifest,
    layout::{self, COUNTER, DATABASE, MANIFEST, NEW_DATABASE, SCRATCH, SWAP_DRAFT},
    lock::is_locked,
    owner, set_aside, swap,
};
use crate::{
    journal::{POSITION_FILE, Position},
    sled::{BLOBS, CommitCounter, Database, database_files},
};

/// A new world that is being built. Dropping it deletes the work. The caller must hold the folder's lock.
#[derive(Debug)]
pub(crate) struct Staging {
    world: PathBuf,
    /// The folders of the new world's small files, and of its database.
    files: PathBuf,
    database: PathBuf,
    manifest: Manifest,
}

/// Loads records into the staged world's database.
pub(crate) struct DatabaseBuilder<'a> {
    staging: &'a Staging,
    database: Database,
}

impl Staging {
    pub(super) fn begin(world: &Path, manifest: Manifest) -> Result<Staging, Error> {
        owner::ensure_same_user(world)?;
        let old_database = world.join(DATABASE);
        if is_locked(&old_database.join("db")) {
            return Err(Error::world(format!(
                "{} is in use by another program; stop that one first",
                old_database.display()
            )));
        }
        if old_database.is_dir() {
            owner::ensure_database_owner(&old_database, world, manifest.id)?;
        }
        swap::discard_draft(world);
        let files = world.join(SWAP_DRAFT).join(swap::NEW_FILES);
        let database = old_database.join(NEW_DATABASE);
        let staging = Staging { world: world.into(), files, database, manifest };
        fs::create_dir_all(&staging.files).cannot("write in", world)?;
        layout::create_folder(&old_database)?;
        for folder in [&staging.database, &old_database.join(SCRATCH)] {
            fs::create_dir(folder).cannot("write in", &old_database)?;
        }
        let path = staging.files.join(MANIFEST);
        fs::write(&path, staging.manifest.text()).cannot("write", &path)?;
        if Position::read(world) != Position::Unknown {
            staging.put_file(POSITION_FILE, b"")?;
        }
        Ok(staging)
    }

    /// A path for a temporary file that is not part of the new world.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.world.join(DATABASE).join(SCRATCH).join(name)
    }

    /// Writes a file of the new world. Files of the old world that are not replaced this way are kept.
    pub fn put_file(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.files.join(name);
        files::write_private(&path, bytes).cannot("write", &path)
    }

    /// Keeps the old journal position. Use it when the new world has no change that the journal lacks.
    pub fn keep_journal_position(&self) {
        fs::remove_file(self.files.join(POSITION_FILE)).ok();
    }

    /// The folder that [`Staging::put_file`] writes in.
    pub fn files(&self) -> &Path {
        &self.files
    }

    pub fn build_database(&self) -> Result<DatabaseBuilder<'_>, Error> {
        Ok(DatabaseBuilder { staging: self, database: self.open()? })
    }

    /// Copies the database, the counter and the manifest of another world, byte for byte.
    pub fn copy_database_of(&self, world: &Path) -> Result<(), Error> {
        let from = world.join(DATABASE);
        fs::create_dir(self.database.join(BLOBS)).cannot("write in", &self.database)?;
        for name in database_files(&from).cannot("read", &from)? {
            swap::copy_file(&from.join(&name), &self.database.join(&name)).cannot("copy", &from.join(&name))?;
        }
        // If the source has no counter, stage an empty one. It replaces the old counter, and is refused like a missing
        // one.
        fs::write(self.files.join(COUNTER), b"").cannot("write in", &self.files)?;
        for name in [MANIFEST, COUNTER].into_iter().filter(|name| world.join(name).exists()) {
            swap::copy_file(&world.join(name), &self.files.join(name)).cannot("copy", &world.join(name))?;
        }
        Ok(())
    }

    /// Opens the new database. It must be dropped before the swap.
    pub fn open(&self) -> Result<Database, Error> {
        Database::open(&self.database, &self.files, self.manifest.seed, CommitCounter::open(&self.files.join(COUNTER))?)
    }

    /// The size of all staged and temporary files, in bytes.
    pub fn size(&self) -> u64 {
        let folders = [self.files.clone(), self.database.clone(), self.scratch("")];
        let entries = folders.into_iter().flat_map(WalkDir::new).flatten().filter_map(|entry| entry.metadata().ok());
        entries.filter(fs::Metadata::is_file).map(|file| file.len()).sum()
    }

    /// Fails if the swap could not be finished. It changes nothing.
    pub fn ensure_swappable(&self) -> Result<(), Error> {
        swap::ensure_possible(&self.world)
    }

    /// Replaces the old world. With `set_aside_as`, the old world is kept under that name, and its path is returned.
    pub fn swap_in(self, set_aside_as: Option<&str>) -> Result<Option<PathBuf>, Error> {
        fs::remove_dir_all(self.scratch("")).ok();
        self.ensure_swappable()?;
        let set_aside_path = set_aside_as.map(|name| set_aside::prepare(&self.world, name)).transpose()?;
        swap::commit(&self.world)?;
        Ok(set_aside_path)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        swap::discard_draft(&self.world);
    }
}

impl DatabaseBuilder<'_> {
    /// Stores a record. Returns false if the key already had one.
    pub fn insert(&mut self, pair: Pair) -> Result<bool, Error> {
        self.database.load(pair)
    }

    /// The database as it is so far.
    pub fn database(&self) -> &Database {
        &self.database
    }

    /// Syncs the database, reopens it from disk, and verifies it.
    pub fn finish(self) -> Result<Database, Error> {
        self.database.finish_loading()?;
        drop(self.database);
        let database = self.staging.open()?;
        if database.commits()? > 0 && database.verify(self.staging.manifest.format)? {
            Ok(database)
        } else {
            Err(Error::world(format!("{} does not read back as written", self.staging.database.display())))
        }
    }
}
