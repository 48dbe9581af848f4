//! The open sled database: opening it, reading it, and loading records into a new one.

mod audit;
mod commit;
mod journalling;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock},
};

pub use audit::Audit;
use hollow_common::{Error, error::OnFile, files};
use hollow_migrations::{
    CURRENT, Pair, Record,
    format2::{ACCOUNT, COMMITS, Commits, HERO, ROOM, room_key},
};
use hollow_realm::{Batch, History, Receipt};
use hollow_shared::{
    Name, Seed,
    world::{Generator, Room},
};

use super::{
    counter::CommitCounter,
    digest::Digest,
    errors::describe_error,
    open,
    scan::{ActiveScans, Scan},
    sync::FileSyncer,
};
use crate::{
    health::{Health, ProblemKind},
    journal::Journal,
    mutex::lock,
    records::{Account, Change, Committed, Damage, Entry, KeyValueStore, keys::parse_key_text, queries, store_batch},
};

/// An open database. Any thread may use it.
#[derive(Debug)]
pub struct Database {
    tree: sled::Db,
    /// The path that error messages show.
    path: PathBuf,
    /// The folder of its world.
    world: PathBuf,
    seed: Seed,
    generator: Generator,
    /// Locked for a whole commit, so that no caller gets a room that another has stored but not yet synced.
    writer: Mutex<Writer>,
    scans: ActiveScans,
    /// The first fatal error. sled's memory may then be ahead of the disk, so every later commit must fail.
    failure: OnceLock<Error>,
    health: Arc<Health>,
}

#[derive(Debug)]
struct Writer {
    /// None for a temporary database, which is never synced.
    syncer: Option<FileSyncer>,
    digest: Digest,
    counter: Option<CommitCounter>,
    /// None until a server starts the journal, and after the journal fails.
    journal: Option<Journal>,
}

impl Database {
    /// Opens or makes the database at `path`, for the world in the folder `world`.
    pub(crate) fn open(path: &Path, world: &Path, seed: Seed, counter: CommitCounter) -> Result<Database, Error> {
        let database = Database::open_as(path, path, seed)?;
        lock(&database.writer).counter = Some(counter);
        Ok(Database { world: world.into(), ..database })
    }

    /// An empty temporary database, for simulations. It syncs nothing, and is deleted when dropped.
    pub fn volatile(seed: Seed) -> Result<Database, Error> {
        let path = Path::new("a temporary database");
        let tree = sled::Config::new().temporary(true).flush_every_ms(None).open().cannot("open", path)?;
        Ok(Database::new(tree, path, seed, None, Digest::new(path)))
    }

    /// Like [`Database::volatile`], with a folder for the journal's position file and the set-aside file.
    pub fn volatile_in(world: &Path, seed: Seed) -> Result<Database, Error> {
        Ok(Database { world: world.into(), ..Database::volatile(seed)? })
    }

    /// Copies a database to `copy`, and opens that to read.
    pub(crate) fn open_copy(path: &Path, copy: &Path, seed: Seed) -> Result<Database, Error> {
        open::copy(path, copy)?;
        Database::open_as(copy, path, seed)
    }

    fn open_as(files: &Path, path: &Path, seed: Seed) -> Result<Database, Error> {
        let tree = open::open(files, path)?;
        Ok(Database::new(tree, path, seed, Some(FileSyncer::open(files).cannot("open", path)?), Digest::new(files)))
    }

    fn new(tree: sled::Db, path: &Path, seed: Seed, syncer: Option<FileSyncer>, digest: Digest) -> Database {
        Database {
            tree,
            path: path.into(),
            world: files::folder_of(path).into(),
            seed,
            generator: Generator::new(seed),
            writer: Mutex::new(Writer { syncer, digest, counter: None, journal: None }),
            scans: ActiveScans::default(),
            failure: OnceLock::new(),
            health: Arc::default(),
        }
    }

    /// Makes new rooms with this generator, in place of the built-in content's.
    pub fn with_generator(self, generator: Generator) -> Database {
        Database { generator, ..self }
    }

    /// Returns the error of the first commit that failed, if any has.
    pub fn ensure_usable(&self) -> Result<(), Error> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Makes every later commit fail, which stops a server.
    pub(crate) fn fail(&self, error: Error) {
        self.failure.get_or_init(|| error);
    }

    /// The problems that do not stop a server.
    pub fn health(&self) -> &Arc<Health> {
        &self.health
    }

    /// Makes the server unhealthy because of an unreadable record.
    pub(crate) fn report_damage(&self, damage: &Damage) {
        let advice = "stop the server, and run `hollow-server recover` or `hollow-server repair`";
        self.health.report(ProblemKind::Damage, format!("the database is damaged: {damage}; {advice}"));
    }

    /// Makes the server unhealthy if the database's files were deleted or replaced. sled itself would not notice.
    pub(crate) fn check_files(&self) {
        if lock(&self.writer).syncer.as_ref().is_some_and(FileSyncer::is_unlinked) {
            let advice = "run `hollow-server backup FILE` now, then stop the server and run `hollow-server recover`";
            let message = format!("{} was deleted or replaced while in use; {advice}", self.path.display());
            self.health.report(ProblemKind::Damage, message);
        }
    }

    /// A snapshot of every record. Commits made while it is being read do not show in it.
    pub fn scan(&self) -> Scan<'_> {
        let _between_commits = lock(&self.writer);
        self.scans.begin(&self.tree, &self.path)
    }

    /// The bytes under a key.
    pub(crate) fn value(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.tree.get(key).map_err(describe_error).cannot("read", &self.path)?.map(|value| value.to_vec()))
    }

    /// The account with exactly this name, if there is one.
    pub fn account(&self, name: &Name) -> Result<Result<Option<Account>, Damage>, Error> {
        queries::account(self, name)
    }

    /// The readable rooms from `first` to the cell that is `length` cells further east, without that one.
    pub fn rooms_in_row(&self, first: [i32; 3], length: i32) -> Result<Vec<Room>, Error> {
        let [x, y, z] = first;
        let mut rooms = Vec::new();
        for pair in self.tree.range(room_key(first)..room_key([x.saturating_add(length), y, z])) {
            let (key, value) = pair.map_err(describe_error).cannot("read", &self.path)?;
            if let Ok(Entry::Room(room)) = Entry::read(CURRENT, &(key.to_vec(), value.to_vec())) {
                rooms.push(room);
            }
        }
        Ok(rooms)
    }

    /// What a realm starts with. This reads every hero.
    pub fn history(&self) -> Result<History, Error> {
        queries::history(self)
    }

    /// The name of every account and every hero. A name that has both comes twice.
    pub fn names(&self) -> impl Iterator<Item = Result<Name, Error>> + '_ {
        let keys = [ACCOUNT, HERO].into_iter().flat_map(|prefix| self.tree.scan_prefix([prefix]).keys());
        let keys = keys.map(|key| key.map_err(describe_error).cannot("read", &self.path));
        keys.filter_map(|key| key.map(|key| parse_key_text(key[0], &key)).transpose())
    }

    /// The records whose keys begin with `prefix`, in order.
    pub(crate) fn with_prefix(&self, prefix: &[u8]) -> impl DoubleEndedIterator<Item = Result<Pair, Error>> + use<'_> {
        let pairs = self.tree.scan_prefix(prefix).map(|pair| pair.map_err(describe_error).cannot("read", &self.path));
        pairs.map(|pair| pair.map(|(key, value)| (key.to_vec(), value.to_vec())))
    }

    /// How many rooms there are. This reads every key.
    pub fn count_rooms(&self) -> Result<u64, Error> {
        self.tree.scan_prefix([ROOM]).keys().try_fold(0, |count, key| key.map(|_| count + 1)).cannot("read", &self.path)
    }

    /// How many commits it holds. Zero if the stored count cannot be read.
    pub(crate) fn commits(&self) -> Result<u64, Error> {
        Ok(self.value(COMMITS)?.and_then(|value| Commits::open(COMMITS, &value).ok()).map_or(0, |commits| commits.0))
    }

    /// Stores a record in a database that is being built, with no commit. Returns false if the key already had one.
    pub(crate) fn load(&self, (key, value): Pair) -> Result<bool, Error> {
        Ok(self.tree.insert(key, value).map_err(describe_error).cannot("write", &self.path)?.is_none())
    }

    /// Removes a record from a database that is being built.
    pub(crate) fn unload(&self, key: &[u8]) -> Result<(), Error> {
        self.tree.remove(key).map(drop).map_err(describe_error).cannot("write", &self.path)
    }

    /// Finishes building a database: all the loaded records become its first commit.
    pub fn finish_loading(&self) -> Result<(), Error> {
        self.load((COMMITS.into(), Commits(1).seal(COMMITS)))?;
        let mut writer = lock(&self.writer);
        self.recompute_digest(&mut writer.digest)?;
        self.make_durable(&mut writer, 1)
    }
}

impl KeyValueStore for Database {
    type Error = Error;

    fn value(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        Database::value(self, key)
    }

    fn with_prefix(&self, prefix: &[u8]) -> impl DoubleEndedIterator<Item = Result<Pair, Error>> {
        Database::with_prefix(self, prefix)
    }

    fn commit(&self, change: &Change) -> Result<Committed, Error> {
        Database::commit(self, change)
    }

    fn report_damage(&self, damage: &Damage) {
        Database::report_damage(self, damage);
    }
}

/// Stores one of the realm's batches on sled, and returns once it is on disk.
pub fn store(database: &Database, batch: Batch) -> Result<Receipt, Error> {
    store_batch(database, batch)
}
