//! A world's folder: what it holds, who holds it, and how a new one is made.

use std::{
    fs::{self, File, TryLockError},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use hollow_shared::{Seed, world::Cell};

use super::{
    Audit, Change, Database, Manifest, Staging,
    counter::Counter,
    opening::{LOSS_ADVICE, records_lost},
    salvage::salvage,
    staging,
};
use crate::{Error, backups::shell_word, error::OnFile, files};

pub(super) const MANIFEST: &str = "world.toml";
/// The manifest of a world that is still being made. Renaming it is what makes the world exist.
const DRAFT: &str = "world.toml.new";
pub(super) const LOCK: &str = "lock";
pub(super) const DATABASE: &str = "database";
pub(super) const COUNTER: &str = "commits";
/// About 30,000 rooms, which are read through in a twentieth of a second.
const LARGE_LOG_BYTES: u64 = 8 << 20;

/// What is at a path. Finding out changes nothing, unless it finishes a swap that a kill cut short.
#[derive(Debug)]
pub(crate) enum Claim {
    /// Nothing: a world may be made here.
    Vacant(PathBuf),
    /// A world, now locked to this process.
    World(Folder),
}

/// A world's folder, locked for as long as this lives.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    manifest: Manifest,
    _lock: File,
}

/// How much of a world's database is left.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Loss {
    /// The commits that it holds, and those that it should, if the counter can be read.
    pub held: u64,
    pub expected: Option<u64>,
}

impl Claim {
    /// Looks at `path`, and refuses anything but a vacancy or a world that nobody is using.
    pub fn at(path: &Path) -> Result<Claim, Error> {
        if path.join(staging::READY).exists() {
            let _lock = lock(path)?;
            staging::finish_swap(path)?;
        }
        if is_vacant(path)? {
            return Ok(Claim::Vacant(path.into()));
        }
        if !path.join(MANIFEST).exists() {
            let lost = || Error::world(format!("{} has lost its {MANIFEST}; restore a backup", path.display()));
            return Err(if path.join(DATABASE).exists() { lost() } else { not_a_world(path) });
        }
        // Read first so that a newer world is left untouched, and again because it may change until it is locked.
        Manifest::read(&path.join(MANIFEST))?;
        let lock = lock(path)?;
        Ok(Claim::World(Folder { path: path.into(), manifest: Manifest::read(&path.join(MANIFEST))?, _lock: lock }))
    }

    /// Whether `path` has a manifest. This takes no lock.
    pub fn is_world(path: &Path) -> bool {
        path.join(MANIFEST).exists() || path.join(staging::READY).exists()
    }

    /// Whether another program has the folder locked.
    pub fn is_in_use(path: &Path) -> bool {
        File::open(path.join(LOCK)).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }

    /// The manifest of a world, read with no lock.
    pub fn manifest(path: &Path) -> Result<Manifest, Error> {
        Manifest::read(&path.join(MANIFEST))
    }

    /// The world, which must exist.
    pub fn existing(self) -> Result<Folder, Error> {
        match self {
            Claim::World(folder) => Ok(folder),
            Claim::Vacant(path) => Err(Error::world(format!(
                "there is no world at {}; give its folder with --world, or make one with `hollow-server serve`",
                path.display()
            ))),
        }
    }

    /// The world, made now if there is none. A seed that is not the existing world's is refused.
    pub fn or_create(self, seed: Option<Seed>) -> Result<Folder, Error> {
        match self {
            Claim::Vacant(path) => Folder::create(&path, Manifest::new(seed), |database| {
                database.commit(&Change { wanted_rooms: vec![Cell::ORIGIN], ..Change::default() }).map(drop)
            }),
            Claim::World(folder) if seed.is_none_or(|seed| seed == folder.manifest.seed) => Ok(folder),
            Claim::World(folder) => Err(Error::usage(format!(
                "{} already has seed {}; leave out --seed, or choose a new folder",
                folder.path.display(),
                folder.manifest.seed.0
            ))),
        }
    }
}

impl Folder {
    /// Makes a world in a vacant folder. Killed at any point, it leaves a whole world or a folder that is still vacant.
    fn create(
        path: &Path,
        manifest: Manifest,
        fill: impl FnOnce(&Database) -> Result<(), Error>,
    ) -> Result<Folder, Error> {
        fs::create_dir_all(path).cannot("create", path)?;
        let lock = lock(path)?;
        if !is_vacant(path)? {
            return Err(Error::world(format!("{} was filled by another program just now", path.display())));
        }
        let draft = path.join(DRAFT);
        let write = |mut file: File| file.write_all(manifest.text().as_bytes()).and_then(|()| file.sync_all());
        File::create(&draft).and_then(write).cannot("write", &draft)?;
        fs::remove_dir_all(path.join(DATABASE)).ok();
        let mut counter = Counter::open(&path.join(COUNTER))?;
        counter.set(0)?;
        counter.sync()?;
        fill(&Database::open(&path.join(DATABASE), manifest.seed, Some(counter))?)?;
        files::sync_folder(&path.join(DATABASE))
            .and_then(|()| fs::rename(&draft, path.join(MANIFEST)))
            .and_then(|()| files::sync_folder(path))
            .and_then(|()| files::sync_folder(files::folder_of(path)))
            .cannot("write", path)?;
        Ok(Folder { path: path.into(), manifest, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Opens the database to play or change the world.
    pub fn open(&self) -> Result<Database, Error> {
        let (database, commits) = self.open_unverified()?;
        self.verified(database, commits)
    }

    /// The same for a server, which reads a large world's records through while it serves, and not before.
    pub fn open_to_serve(&self) -> Result<(Arc<Database>, Option<Audit>), Error> {
        let (database, commits) = self.open_unverified()?;
        let is_large = fs::metadata(self.path.join(DATABASE).join("db")).is_ok_and(|log| log.len() > LARGE_LOG_BYTES);
        if is_large && database.trust()? && database.commits()? >= commits {
            let database = Arc::new(database);
            return Ok((database.clone(), Some(Audit::start(database))));
        }
        Ok((Arc::new(self.verified(database, commits)?), None))
    }

    /// Gives the commits that it should hold, too.
    fn open_unverified(&self) -> Result<(Database, u64), Error> {
        if self.manifest.format < hollow_migrations::CURRENT {
            let (path, word, format) = (self.path.display(), shell_word(&self.path), self.manifest.format);
            return Err(Error::world(format!(
                "{path} is of the older format {format}; run `hollow-server migrate --world {word}` first, or serve it with --migrate"
            )));
        }
        let commits = self.expected_commits()?;
        ensure_own(&self.path)?;
        staging::sweep(&self.path);
        let counter = Counter::open(&self.path.join(COUNTER))?;
        Ok((Database::open(&self.path.join(DATABASE), self.manifest.seed, Some(counter))?, commits))
    }

    /// Copies the database to `copy` and opens that, since sled rewrites whatever it opens.
    pub fn open_copy(&self, copy: &Path) -> Result<Database, Error> {
        let commits = self.expected_commits()?;
        self.verified(Database::open_copy(&self.path.join(DATABASE), copy, self.manifest.seed, None)?, commits)
    }

    /// The same for a database that may be damaged or behind its counter: gives what is left, and any loss.
    pub fn salvage(&self, copy: &Path) -> Result<(Database, Option<Loss>), Error> {
        self.ensure_database()?;
        let (database, damaged) = salvage(&self.path.join(DATABASE), copy, self.manifest.seed)?;
        let (held, expected) = (database.commits()?, Counter::read(&self.path.join(COUNTER)).ok());
        let damaged = !database.is_whole(self.manifest.format)? || damaged;
        let lost = damaged || self.ensure_complete().is_err() || expected.is_none_or(|expected| held < expected);
        Ok((database, lost.then_some(Loss { held, expected })))
    }

    /// Makes room beside the world to build the one that will take its place.
    pub fn stage(&self, manifest: Manifest) -> Result<Staging, Error> {
        self.ensure_database()?;
        Staging::begin(&self.path, manifest)
    }

    /// Reads the manifest again, after a swap.
    pub fn reread(&mut self) -> Result<(), Error> {
        Claim::manifest(&self.path).map(|manifest| self.manifest = manifest)
    }

    /// Refuses a world that lacks one of its files.
    pub fn ensure_complete(&self) -> Result<(), Error> {
        self.expected_commits().map(drop)
    }

    /// Refuses a database that sled would quietly replace with a new one.
    fn ensure_database(&self) -> Result<(), Error> {
        self.ensure_present(&format!("{DATABASE}/db"), "restore a backup")
    }

    fn ensure_present(&self, name: &str, advice: &str) -> Result<(), Error> {
        let file = self.path.join(name);
        match fs::metadata(&file).is_ok_and(|found| found.len() > 0) {
            true => Ok(()),
            false => Err(Error::world(format!("{} is missing or empty; {advice}", file.display()))),
        }
    }

    fn expected_commits(&self) -> Result<u64, Error> {
        self.ensure_database()?;
        self.ensure_present(&format!("{DATABASE}/conf"), LOSS_ADVICE)?;
        self.ensure_present(COUNTER, LOSS_ADVICE)?;
        Counter::read(&self.path.join(COUNTER)).map_err(|error| Error::world(format!("{error}; {LOSS_ADVICE}")))
    }

    fn verified(&self, database: Database, expected: u64) -> Result<Database, Error> {
        let whole = database.is_whole(self.manifest.format)?;
        match database.commits()? {
            commits if commits < expected => Err(Error::world(format!(
                "{} has lost its latest changes (it holds {commits} of {expected} commits); {LOSS_ADVICE}",
                self.path.display()
            ))),
            _ if !whole => Err(records_lost(&self.path)),
            _ => Ok(database),
        }
    }
}

/// Whether `path` is missing, empty, or holds only a world that was never finished.
pub(super) fn is_vacant(path: &Path) -> Result<bool, Error> {
    let names: Vec<_> = match fs::read_dir(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
        entries => entries.cannot("use as a world", path)?.flatten().map(|entry| entry.file_name()).collect(),
    };
    let leftovers: &[&str] = if path.join(DRAFT).exists() { &[DRAFT, DATABASE, COUNTER] } else { &[] };
    // The root of a new file system has a `lost+found`.
    let leftovers = leftovers.iter().chain(&[LOCK, staging::DRAFT, "lost+found"]);
    Ok(names.iter().all(|name| leftovers.clone().any(|leftover| name == leftover)))
}

/// Refuses to change another user's world, as root could: its server would be unable to read the new files.
pub(super) fn ensure_own(path: &Path) -> Result<(), Error> {
    let Some(owner) = [MANIFEST, DATABASE].iter().find_map(|name| files::other_owner(&path.join(name))) else {
        return Ok(());
    };
    Err(Error::world(format!(
        "{} belongs to another user; run this with `sudo -u '#{owner}'`, or make the world yours with `chown -R`",
        path.display()
    )))
}

pub(super) fn not_a_world(path: &Path) -> Error {
    Error::world(format!("{} holds something that is not a world; choose an empty or a new folder", path.display()))
}

pub(super) fn lock(folder: &Path) -> Result<File, Error> {
    let path = folder.join(LOCK);
    let made = || File::options().write(true).create(true).truncate(false).open(&path);
    let file = File::open(&path).or_else(|_| made()).cannot("open", &path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(Error::world(format!("{} is in use by another program; stop that one first", folder.display())))
        }
        Err(TryLockError::Error(cause)) => Err(cause).cannot("lock", &path),
    }
}
