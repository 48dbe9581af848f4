//! A world's folder: what it holds, who holds it, and how a new one is made.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use hollow_shared::{Seed, world::Cell};

use super::{Change, Database, Manifest, counter::Counter};
use crate::{Error, error::OnFile, files};

const MANIFEST: &str = "world.toml";
/// The manifest of a world that is still being made. Renaming it is what makes the world exist.
const DRAFT: &str = "world.toml.new";
const LOCK: &str = "lock";
const DATABASE: &str = "database";
const COUNTER: &str = "commits";

/// What is at a path, found without changing anything.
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

impl Claim {
    /// Looks at `path`, and refuses anything but a vacancy or a world that nobody is using.
    pub fn at(path: &Path) -> Result<Claim, Error> {
        if is_vacant(path)? {
            return Ok(Claim::Vacant(path.into()));
        }
        if !path.join(MANIFEST).exists() {
            let advice = match path.join(DATABASE).exists() {
                true => format!("has lost its {MANIFEST}; restore a backup"),
                false => "holds something that is not a world; choose an empty or a new folder".into(),
            };
            return Err(Error::world(format!("{} {advice}", path.display())));
        }
        // Read first so that a newer world is left untouched, and again because it may change until it is locked.
        Manifest::read(&path.join(MANIFEST))?;
        let lock = lock(path)?;
        Ok(Claim::World(Folder { path: path.into(), manifest: Manifest::read(&path.join(MANIFEST))?, _lock: lock }))
    }

    /// Whether `path` has a manifest. This takes no lock.
    pub fn is_world(path: &Path) -> bool {
        path.join(MANIFEST).exists()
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
        fs::write(&draft, manifest.text()).and_then(|()| File::open(&draft)?.sync_all()).cannot("write", &draft)?;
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
        if self.manifest.format < hollow_migrations::CURRENT {
            let (path, format) = (self.path.display(), self.manifest.format);
            return Err(Error::world(format!(
                "{path} is of the older format {format}; run `hollow-server migrate --world {path}` first"
            )));
        }
        let commits = self.expected_commits()?;
        let counter = Counter::open(&self.path.join(COUNTER))?;
        self.verified(Database::open(&self.path.join(DATABASE), self.manifest.seed, Some(counter))?, commits)
    }

    /// Opens a copy of the database, since sled rewrites whatever it opens.
    pub fn open_copy(&self) -> Result<Database, Error> {
        let commits = self.expected_commits()?;
        self.verified(Database::open_copy(&self.path.join(DATABASE), self.manifest.seed)?, commits)
    }

    /// Reads the counter, and refuses a database that sled would quietly replace with a new one.
    fn expected_commits(&self) -> Result<u64, Error> {
        for name in [format!("{DATABASE}/db"), format!("{DATABASE}/conf"), COUNTER.into()] {
            let file = self.path.join(name);
            if !fs::metadata(&file).is_ok_and(|found| found.len() > 0) {
                return Err(Error::world(format!("{} is missing or empty; restore a backup", file.display())));
            }
        }
        Counter::read(&self.path.join(COUNTER))
    }

    fn verified(&self, database: Database, expected: u64) -> Result<Database, Error> {
        match database.commits()? {
            commits if commits < expected => Err(Error::world(format!(
                "{} has lost its latest changes (it holds {commits} of {expected} commits); restore a backup",
                self.path.display()
            ))),
            _ => Ok(database),
        }
    }
}

/// Whether `path` is missing, empty, or holds only a world that was never finished.
fn is_vacant(path: &Path) -> Result<bool, Error> {
    let names: Vec<_> = match fs::read_dir(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
        entries => entries.cannot("use as a world", path)?.flatten().map(|entry| entry.file_name()).collect(),
    };
    let leftovers: &[&str] = if path.join(DRAFT).exists() { &[LOCK, DRAFT, DATABASE, COUNTER] } else { &[LOCK] };
    Ok(names.iter().all(|name| leftovers.iter().any(|leftover| name == leftover)))
}

fn lock(folder: &Path) -> Result<File, Error> {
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
