//! A whole new world, built beside the old one and then swapped in.
//!
//! All the work is done in `swap.draft`, which counts for nothing. Renaming that to `swap.ready` is the moment at which
//! the world changes: from then on, whoever locks the folder finishes moving the parts into place.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use hollow_migrations::Pair;

use super::{
    Database, Manifest,
    counter::Counter,
    folder::{COUNTER, DATABASE, MANIFEST, ensure_own},
};
use crate::{Error, error::OnFile, files};

pub(super) const DRAFT: &str = "swap.draft";
pub(super) const READY: &str = "swap.ready";
/// In a world's folder: its archives, and the worlds that were set aside.
pub(crate) const BACKUPS: &str = "backups";
const NEW: &str = "new";
const OLD: &str = "old";
/// Holds the name under which the old parts go to the backups. Without it they are deleted.
const KEEP_AS: &str = "keep-as";

/// Room to build a world in. Dropping it throws the work away. Its maker must hold the folder's lock.
#[derive(Debug)]
pub(crate) struct Staging {
    world: PathBuf,
    draft: PathBuf,
    manifest: Manifest,
}

/// A new database, being filled.
pub(crate) struct Filling<'a> {
    staging: &'a Staging,
    database: Database,
}

impl Staging {
    pub(super) fn begin(world: &Path, manifest: Manifest) -> Result<Staging, Error> {
        ensure_own(world)?;
        let staging = Staging { world: world.into(), draft: world.join(DRAFT), manifest };
        sweep(world);
        [NEW, OLD]
            .iter()
            .try_for_each(|part| fs::create_dir_all(staging.draft.join(part)))
            .cannot("write in", world)?;
        staging.put_file(MANIFEST, staging.manifest.text().as_bytes())?;
        Ok(staging)
    }

    /// A path for work that is no part of the new world.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.draft.join(name)
    }

    /// Gives the new world a file. A file of the old world that gets no such successor stays.
    pub fn put_file(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.draft.join(NEW).join(name);
        files::write_private(&path, bytes).cannot("write", &path)
    }

    pub fn fill(&self) -> Result<Filling<'_>, Error> {
        Ok(Filling { staging: self, database: self.open()? })
    }

    /// Opens the new database. It must be dropped before the swap.
    pub fn open(&self) -> Result<Database, Error> {
        let counter = Counter::open(&self.draft.join(NEW).join(COUNTER))?;
        Database::open(&self.draft.join(NEW).join(DATABASE), self.manifest.seed, Some(counter))
    }

    /// The bytes that the work takes up.
    pub fn size(&self) -> u64 {
        size(&self.draft)
    }

    /// Makes the new world the world. What it replaces is kept in the backups as `keep_as`, or else deleted.
    pub fn swap_in(self, keep_as: Option<&str>) -> Result<(), Error> {
        let swap = || {
            keep_as.map_or(Ok(()), |name| files::write_private(&self.draft.join(KEEP_AS), name.as_bytes()))?;
            fs::File::options().write(true).open(self.draft.join(NEW).join(COUNTER))?.sync_all()?;
            files::sync_folder(&self.draft.join(NEW))?;
            files::sync_folder(&self.draft)?;
            rename(&self.draft, &self.world.join(READY))?;
            files::sync_folder(files::folder_of(&self.world))
        };
        swap().cannot("write", &self.world)?;
        finish_swap(&self.world)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        sweep(&self.world);
    }
}

impl Filling<'_> {
    /// Stores a record. False if its key had one already.
    pub fn insert(&mut self, pair: Pair) -> Result<bool, Error> {
        self.database.load(pair)
    }

    /// Puts it all on disk, and gives the database as it reads back from there.
    pub fn finish(self) -> Result<Database, Error> {
        self.database.seal()?;
        drop(self.database);
        let database = self.staging.open()?;
        match database.commits()? > 0 && database.is_whole(self.staging.manifest.format)? {
            false => Err(Error::world(format!("{} does not read back as written", self.staging.draft.display()))),
            true => Ok(database),
        }
    }
}

/// Removes the work of a command that never reached its swap.
pub(super) fn sweep(world: &Path) {
    fs::remove_dir_all(world.join(DRAFT)).ok();
}

/// Finishes a swap, if one has begun. Killed anywhere, it can be run again.
pub(super) fn finish_swap(world: &Path) -> Result<(), Error> {
    let ready = world.join(READY);
    let (new, old) = (ready.join(NEW), ready.join(OLD));
    let retire = |name: &Path| match fs::symlink_metadata(world.join(name)) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        _ => rename(&world.join(name), &old.join(name)),
    };
    let finish = || {
        let mut parts = fs::read_dir(&new)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
        // The manifest leaves first and arrives last, so a build that knows no swaps never opens half of each world.
        parts.sort_by_key(|part| part == MANIFEST);
        parts.iter().rev().try_for_each(|part| retire(part.as_ref()))?;
        parts.iter().try_for_each(|part| rename(&new.join(part), &world.join(part)))?;
        if ready.join(KEEP_AS).exists() && old.exists() {
            let name = files::read_text(&ready.join(KEEP_AS))?;
            let name = Path::new(&name).file_name().ok_or_else(|| io::Error::other("it names no folder to keep"))?;
            fs::create_dir_all(world.join(BACKUPS))?;
            rename(&old, &world.join(BACKUPS).join(name))?;
        }
        sweep(world);
        rename(&ready, &world.join(DRAFT)).map(|()| sweep(world))
    };
    if ready.exists() { finish().cannot("finish the swap in", &ready) } else { Ok(()) }
}

/// Renames durably, so that a power cut cannot reorder the steps of a swap.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    [to, from].into_iter().try_for_each(|path| files::sync_folder(files::folder_of(path)))
}

fn size(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| size(&entry.path())).sum(),
        Err(_) => fs::metadata(path).map_or(0, |file| file.len()),
    }
}
