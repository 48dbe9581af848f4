//! The sled database, and its atomic, durable commits.

mod audit;

use std::{
    net::IpAddr,
    path::{Path, PathBuf},
    sync::{Mutex, OnceLock},
};

pub(crate) use audit::Audit;
use hollow_migrations::{
    Pair, Record,
    format2::{ACCOUNT, COMMITS, Commits, HERO, ROOM},
};
use hollow_shared::{
    Name, Seed,
    progress::Sheet,
    world::{Cell, Generator, Room},
};
use sled::transaction::{ConflictableTransactionError::Abort, TransactionError};

use super::{
    Account, Damage, Entry,
    allocation::{Committed, Transaction},
    counter::Counter,
    damage,
    digest::Digest,
    disk::Disk,
    opening::{self, advised, is_damage},
    records,
    scan::{Scan, Scans, locked},
};
use crate::{Error, error::OnFile, files};

/// What one commit writes, and the rooms that it must then give back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Change {
    /// Records to set aside and remove, before anything is written.
    pub discards: Vec<Damage>,
    pub entries: Vec<Entry>,
    /// Addresses whose bans are removed.
    pub pardons: Vec<IpAddr>,
    /// Rooms generated with no regard to neighbours. Each cell is allocated if it is free, and otherwise left as it is.
    pub drafts: Vec<Room>,
    /// Each is allocated if its cell is free, rebuilt if it cannot be read, and mended.
    pub wanted_rooms: Vec<Cell>,
}

/// An open database. Any thread may use it.
#[derive(Debug)]
pub(crate) struct Database {
    tree: sled::Db,
    path: PathBuf,
    seed: Seed,
    generator: Generator,
    /// Held through a whole commit, so that no caller is given a room that another has stored but not yet synced.
    writer: Mutex<Writer>,
    scans: Scans,
    /// The first commit to fail. What is in memory may then be ahead of the disk, so no later one may succeed.
    failure: OnceLock<Error>,
}

#[derive(Debug)]
struct Writer {
    /// None in a database that is never to outlive the program.
    disk: Option<Disk>,
    digest: Digest,
    counter: Option<Counter>,
}

impl Database {
    pub(super) fn open(path: &Path, seed: Seed, counter: Option<Counter>) -> Result<Database, Error> {
        Database::open_as(path, path, seed, counter)
    }

    /// An empty database for a simulation: it syncs nothing, and is gone once dropped.
    pub fn volatile(seed: Seed) -> Result<Database, Error> {
        let path = Path::new("a temporary database");
        Ok(Database {
            tree: sled::Config::new().temporary(true).flush_every_ms(None).open().cannot("open", path)?,
            path: path.into(),
            seed,
            generator: Generator::new(seed),
            writer: Mutex::new(Writer { disk: None, digest: Digest::new(path), counter: None }),
            scans: Scans::default(),
            failure: OnceLock::new(),
        })
    }

    /// Copies a database to `copy`, with only `log_bytes` of its log if that is given, and opens that to read.
    pub(super) fn open_copy(path: &Path, copy: &Path, seed: Seed, log_bytes: Option<u64>) -> Result<Database, Error> {
        opening::copy(path, copy, log_bytes)?;
        Database::open_as(copy, path, seed, None)
    }

    fn open_as(files: &Path, path: &Path, seed: Seed, counter: Option<Counter>) -> Result<Database, Error> {
        Ok(Database {
            tree: opening::open(files, path)?,
            path: path.into(),
            seed,
            generator: Generator::new(seed),
            writer: Mutex::new(Writer {
                disk: Some(Disk::open(files).cannot("open", path)?),
                digest: Digest::new(files),
                counter,
            }),
            scans: Scans::default(),
            failure: OnceLock::new(),
        })
    }

    /// Applies a change as one transaction, and returns once it is on disk.
    pub fn commit(&self, change: &Change) -> Result<Committed, Error> {
        let mut writer = locked(&self.writer);
        self.health()?;
        self.try_commit(&mut writer, change).map_err(|error| self.failure.get_or_init(|| error).clone())
    }

    /// Fails once any commit has.
    pub fn health(&self) -> Result<(), Error> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Every record as of now, however many commits follow while it is read.
    pub fn scan(&self) -> Scan<'_> {
        let _between_commits = locked(&self.writer);
        self.scans.begin(&self.tree, &self.path)
    }

    /// The bytes under a key.
    pub fn value(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.tree.get(key).map_err(advised).cannot("read", &self.path)?.map(|value| value.to_vec()))
    }

    /// A hero's sheet, if they have one.
    pub fn hero(&self, name: &Name) -> Result<Result<Option<Sheet>, Damage>, Error> {
        Ok(self.value(&records::hero_key(name))?.map(|value| records::read_hero(name, &value)).transpose())
    }

    /// The account of exactly this name, if there is one.
    pub fn account(&self, name: &Name) -> Result<Result<Option<Account>, Damage>, Error> {
        Ok(self.value(&records::account_key(name))?.map(|value| records::read_account(name, &value)).transpose())
    }

    pub fn is_banned(&self, address: IpAddr) -> Result<bool, Error> {
        Ok(self.value(&records::ban_key(address))?.is_some())
    }

    /// The name of every account and every hero. Most come twice.
    pub fn names(&self) -> impl Iterator<Item = Result<Name, Error>> + '_ {
        let keys = [ACCOUNT, HERO].into_iter().flat_map(|prefix| self.tree.scan_prefix([prefix]).keys());
        let keys = keys.map(|key| key.map_err(advised).cannot("read", &self.path));
        keys.filter_map(|key| key.map(|key| records::keyed(key[0], &key)).transpose())
    }

    /// The records whose keys begin with `prefix`, in order.
    pub(super) fn with_prefix(&self, prefix: &[u8]) -> impl DoubleEndedIterator<Item = Result<Pair, Error>> + use<'_> {
        let pairs = self.tree.scan_prefix(prefix).map(|pair| pair.map_err(advised).cannot("read", &self.path));
        pairs.map(|pair| pair.map(|(key, value)| (key.to_vec(), value.to_vec())))
    }

    /// How many rooms there are. This reads every key.
    pub fn count_rooms(&self) -> Result<u64, Error> {
        self.tree.scan_prefix([ROOM]).keys().try_fold(0, |count, key| key.map(|_| count + 1)).cannot("read", &self.path)
    }

    /// How many commits it holds. A count that cannot be read vouches for none.
    pub fn commits(&self) -> Result<u64, Error> {
        Ok(self.value(COMMITS)?.and_then(|value| Commits::open(COMMITS, &value).ok()).map_or(0, |commits| commits.0))
    }

    /// Stores a record in a database that is being built. False if its key had one already.
    pub(super) fn load(&self, (key, value): Pair) -> Result<bool, Error> {
        Ok(self.tree.insert(key, value).map_err(advised).cannot("write", &self.path)?.is_none())
    }

    /// Makes all that was loaded the first commit.
    pub(super) fn seal(&self) -> Result<(), Error> {
        self.load((COMMITS.into(), Commits(1).seal(COMMITS)))?;
        let mut writer = locked(&self.writer);
        self.sum_up(&mut writer.digest)?;
        self.make_durable(&mut writer, 1)
    }

    fn try_commit(&self, writer: &mut Writer, change: &Change) -> Result<Committed, Error> {
        let number = self.commits()? + 1;
        let outcome = self.tree.transaction(|tree| {
            let mut transaction = Transaction::new(tree, self.seed, &self.generator);
            transaction.apply(change)?;
            let Transaction { committed, overwritten, digest_change, .. } = transaction;
            if !committed.set_aside.is_empty() {
                damage::set_aside(files::folder_of(&self.path), &committed.set_aside).map_err(Abort)?;
            }
            if !overwritten.is_empty() {
                tree.insert(COMMITS, Commits(number).seal(COMMITS))?;
                self.scans.remember(&overwritten);
            }
            Ok((committed, !overwritten.is_empty(), digest_change))
        });
        let (committed, wrote, digest_change) = outcome.map_err(|cause| match cause {
            TransactionError::Storage(cause) if is_damage(&cause) => {
                Error::world(format!("cannot read {}: {}", self.path.display(), advised(cause)))
            }
            TransactionError::Storage(cause) => self.unwritable(advised(cause)),
            TransactionError::Abort(cause) => self.unwritable(cause),
        })?;
        if wrote {
            writer.digest.add(digest_change);
            self.make_durable(writer, number)?;
        }
        Ok(committed)
    }

    fn make_durable(&self, writer: &mut Writer, commits: u64) -> Result<(), Error> {
        let Some(disk) = &mut writer.disk else { return Ok(()) };
        self.tree.flush().map_err(|cause| self.unwritable(advised(cause)))?;
        disk.sync().map_err(|cause| self.unwritable(cause))?;
        writer.digest.write(commits).map_err(|cause| self.unwritable(cause))?;
        writer.counter.as_mut().map_or(Ok(()), |counter| counter.set(commits))
    }

    fn unwritable(&self, cause: impl std::fmt::Display) -> Error {
        let advice = "the world is as of its last commit, so make room on the disk or mend it, and start again";
        Error::world(format!("cannot write {}: {cause}; {advice}", self.path.display()))
    }
}
