//! Finds, creates and locks a world's folder, and opens its database.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use hollow_common::{Error, error::OnFile};
use hollow_shared::{Seed, world::Cell};

use super::{
    Manifest,
    backup_dir::BackupDir,
    layout::{self, COUNTER, DATABASE, FolderContents, LOCK, MANIFEST, SWAP_READY},
    lock::{is_locked, lock_folder},
    owner,
    staging::Staging,
    swap,
    target_dir::TargetDir,
};
use crate::{
    journal::Position,
    paths::shell_quote,
    records::Change,
    sled::{CommitCounter, Database, LOSS_ADVICE, RECOVER_ADVICE, records_lost},
};

/// A larger log is verified in the background. This is about 30,000 rooms, which take 50 ms to verify.
const LARGE_LOG_BYTES: u64 = 8 << 20;

/// What a path holds. Looking changes nothing, except that it finishes a swap that a kill interrupted.
#[derive(Debug)]
pub enum WorldDir {
    /// No world yet. One may be created here.
    Vacant(PathBuf),
    /// A world, now locked to this process.
    World(Folder),
}

/// A world's folder, locked for as long as this lives.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    manifest: Manifest,
    _lock: Option<File>,
}

impl WorldDir {
    /// Inspects `path`, and locks it if it is a world. Fails if it holds other files, or if the world is in use.
    pub fn at(path: &Path) -> Result<WorldDir, Error> {
        layout::ensure_not_broken(path)?;
        if path.join(SWAP_READY).exists() {
            let _lock = lock_folder(path)?;
            swap::finish(path)?;
        }
        if !path.join(MANIFEST).exists() {
            return match layout::folder_contents(path)? {
                FolderContents::Vacant => Ok(WorldDir::Vacant(path.into())),
                FolderContents::World => {
                    Err(Error::world(format!("{} has lost its {MANIFEST}; {RECOVER_ADVICE}", path.display())))
                }
                FolderContents::Unrelated(name) => Err(layout::not_a_world(path, &name)),
            };
        }
        // Read it before locking, so that a world of a newer format is left untouched, and again after, in case it
        // changed.
        Manifest::read(&path.join(MANIFEST))?;
        let lock = lock_folder(path)?;
        Ok(WorldDir::World(Folder {
            path: path.into(),
            manifest: Manifest::read(&path.join(MANIFEST))?,
            _lock: Some(lock),
        }))
    }

    /// Whether `path` has a manifest. This takes no lock.
    pub fn is_world(path: &Path) -> bool {
        path.join(MANIFEST).exists() || path.join(SWAP_READY).exists()
    }

    /// Whether another program has the folder locked.
    pub fn is_in_use(path: &Path) -> bool {
        is_locked(&path.join(LOCK))
    }

    /// The manifest of a world, read with no lock.
    pub fn manifest(path: &Path) -> Result<Manifest, Error> {
        Manifest::read(&path.join(MANIFEST))
    }

    /// Opens a copy of the database of a world that the caller has locked.
    pub(crate) fn open_locked_copy(path: &Path, copy: &Path) -> Result<Database, Error> {
        Folder { path: path.into(), manifest: WorldDir::manifest(path)?, _lock: None }.open_copy(copy)
    }

    /// A warning if a backup was unpacked into the folder. Unpacking does not put its records in the database.
    pub fn unpacked_backup(path: &Path) -> Option<String> {
        let quoted = shell_quote(path);
        (path.join("records").is_dir() && path.join("checksum").is_file()).then(|| {
            format!(
                "{} holds an unpacked backup (records/ and checksum), which is not served; \
                to go back to it, run `hollow-server restore {quoted} --replace --world {quoted}`, and then remove those two",
                path.display()
            )
        })
    }

    /// The world, which must exist.
    pub fn existing(self) -> Result<Folder, Error> {
        match self {
            WorldDir::World(folder) => Ok(folder),
            WorldDir::Vacant(path) => Err(Error::world(format!(
                "there is no world at {}; give its folder with --world, or make one with `hollow-server serve`",
                path.display()
            ))),
        }
    }

    /// The world, which is created if there is none. Fails if `seed` differs from an existing world's seed.
    pub fn or_create(self, seed: Option<Seed>) -> Result<Folder, Error> {
        match self {
            WorldDir::Vacant(path) => Folder::create(&path, Manifest::new(seed)),
            WorldDir::World(folder) if seed.is_none_or(|seed| seed == folder.manifest.seed) => Ok(folder),
            WorldDir::World(folder) => Err(Error::usage(format!(
                "{} already has seed {}; leave out --seed, or choose a new folder",
                folder.path.display(),
                folder.manifest.seed.0
            ))),
        }
    }
}

impl Folder {
    /// Creates a world in a vacant folder. A kill at any point leaves either a whole world or a vacant folder.
    fn create(path: &Path, manifest: Manifest) -> Result<Folder, Error> {
        let target = TargetDir::lock(path, false, "another program has made it just now")?;
        let backups = BackupDir::of(path);
        if backups.is_owned_by_this_world() {
            return Err(Error::world(format!(
                "{} has no world, and {} holds its backups; run `hollow-server recover`, or give a new world another backup_dir",
                path.display(),
                backups.path().display()
            )));
        }
        let staging = target.stage(manifest.clone())?;
        staging.open()?.commit(&Change { wanted_rooms: vec![Cell::ORIGIN], ..Change::default() })?;
        staging.swap_in(None)?;
        Ok(Folder { path: path.into(), manifest, _lock: target.into_lock() })
    }

    /// The folder's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The world's format, seed and id.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Opens the database to change the world.
    pub fn open(&self) -> Result<Database, Error> {
        let (database, commits) = self.open_unverified()?;
        self.verified(database, commits)
    }

    /// Like [`Folder::open`], but a large database is not verified first. It then also returns true, and the caller
    /// must start an [`Audit`](crate::Audit).
    pub fn open_to_serve(&self) -> Result<(Database, bool), Error> {
        let (database, commits) = self.open_unverified()?;
        let is_large = fs::metadata(self.path.join(DATABASE).join("db")).is_ok_and(|log| log.len() > LARGE_LOG_BYTES);
        if is_large && database.use_stored_digest()? && database.commits()? >= commits {
            return Ok((database, true));
        }
        Ok((self.verified(database, commits)?, false))
    }

    /// Records that the world is about to change with no journal, so that `recover` can warn of missing changes.
    pub fn detach_journal(&self) -> Result<(), Error> {
        Position::detach(&self.path).cannot("write in", &self.path)
    }

    /// Also returns the number of commits that the database should hold.
    fn open_unverified(&self) -> Result<(Database, u64), Error> {
        if self.manifest.format < hollow_migrations::CURRENT {
            let path = self.path.display();
            let quoted = shell_quote(&self.path);
            let format = self.manifest.format;
            return Err(Error::world(format!(
                "{path} is of the older format {format}; run `hollow-server migrate --world {quoted}` first, or serve it with --migrate"
            )));
        }
        let commits = self.expected_commits()?;
        owner::ensure_same_user(&self.path)?;
        owner::ensure_database_owner(&self.path.join(DATABASE), &self.path, self.manifest.id)?;
        swap::discard_draft(&self.path);
        let counter = CommitCounter::open(&self.path.join(COUNTER))?;
        Ok((Database::open(&self.path.join(DATABASE), &self.path, self.manifest.seed, counter)?, commits))
    }

    /// Copies the database to `copy` and opens that, since sled rewrites whatever it opens.
    pub fn open_copy(&self, copy: &Path) -> Result<Database, Error> {
        let commits = self.expected_commits()?;
        self.verified(Database::open_copy(&self.path.join(DATABASE), copy, self.manifest.seed)?, commits)
    }

    /// Starts building the world that will replace this one.
    pub(crate) fn stage(&self, manifest: Manifest) -> Result<Staging, Error> {
        self.ensure_database()?;
        Staging::begin(&self.path, manifest)
    }

    /// Reads the manifest again, after a swap.
    pub(crate) fn reread(&mut self) -> Result<(), Error> {
        WorldDir::manifest(&self.path).map(|manifest| self.manifest = manifest)
    }

    /// Refuses a world that lacks one of its files.
    pub fn ensure_complete(&self) -> Result<(), Error> {
        self.expected_commits().map(drop)
    }

    /// Fails if sled's log is missing or empty, because sled would silently create a new database.
    pub(crate) fn ensure_database(&self) -> Result<(), Error> {
        layout::ensure_not_broken(&self.path.join(DATABASE))?;
        let advice = WorldDir::unpacked_backup(&self.path).unwrap_or_else(|| RECOVER_ADVICE.into());
        self.ensure_present(&format!("{DATABASE}/db"), &advice)
    }

    fn ensure_present(&self, name: &str, advice: &str) -> Result<(), Error> {
        let file = self.path.join(name);
        if fs::metadata(&file).is_ok_and(|found| found.len() > 0) {
            Ok(())
        } else {
            Err(Error::world(format!("{} is missing or empty; {advice}", file.display())))
        }
    }

    fn expected_commits(&self) -> Result<u64, Error> {
        self.ensure_database()?;
        self.ensure_present(&format!("{DATABASE}/conf"), LOSS_ADVICE)?;
        self.ensure_present(COUNTER, LOSS_ADVICE)?;
        CommitCounter::read(&self.path.join(COUNTER)).map_err(|error| Error::world(format!("{error}; {LOSS_ADVICE}")))
    }

    fn verified(&self, database: Database, expected: u64) -> Result<Database, Error> {
        let is_intact = database.verify(self.manifest.format)?;
        match database.commits()? {
            commits if commits < expected => Err(Error::world(format!(
                "{} has lost its latest changes (it holds {commits} of {expected} commits); {LOSS_ADVICE}",
                self.path.display()
            ))),
            _ if !is_intact => Err(records_lost(&self.path)),
            _ => Ok(database),
        }
    }
}
