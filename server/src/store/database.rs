//! The sled database: atomic, durable commits, and the allocation of rooms inside them.

use std::{
    fs::{self, File},
    io,
    net::IpAddr,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    thread,
    time::Duration,
};

use hollow_migrations::{
    Record,
    format2::{ACCOUNT, COMMITS, Commits, HERO, ROOM},
};
use hollow_shared::{
    Name, Seed,
    progress::Sheet,
    world::{Cell, Direction, Generator, Room},
};
use sled::transaction::{ConflictableTransactionError, ConflictableTransactionResult, TransactionalTree};
use tempfile::TempDir;

use super::{
    Account, Entry,
    counter::Counter,
    records::{self, Damage},
};
use crate::{Error, error::OnFile};

const CACHE_BYTES: u64 = 16 << 20;
/// sled's own file lock can outlive the last handle for a moment, so opening tries this many times.
const OPEN_TRIES: u32 = 200;
const OPEN_WAIT: Duration = Duration::from_millis(25);

/// What one commit writes, and the rooms that it must then give back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Change {
    pub entries: Vec<Entry>,
    /// Addresses whose bans are removed.
    pub pardons: Vec<IpAddr>,
    /// Each is allocated if its cell is free.
    pub wanted_rooms: Vec<Cell>,
}

/// The result of a commit, which is on disk.
#[derive(Clone, Debug, Default)]
pub(crate) struct Committed {
    /// The wanted rooms, in order.
    pub rooms: Vec<Room>,
    /// How many of them this commit made.
    pub created: u64,
}

/// An open database. Any thread may use it.
#[derive(Debug)]
pub(crate) struct Database {
    tree: sled::Db,
    path: PathBuf,
    /// sled's log, to fsync: on Linux its `flush` does not.
    log: File,
    generator: Generator,
    /// Held through a whole commit, so that no caller is given a room that another has stored but not yet synced.
    counter: Mutex<Option<Counter>>,
    _copy: Option<TempDir>,
}

impl Database {
    pub(super) fn open(path: &Path, seed: Seed, counter: Option<Counter>) -> Result<Database, Error> {
        // A snapshot that a kill cut short would make sled call the database corrupt. The log holds all that it did.
        for file in fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if file.extension().is_some_and(|extension| extension == "generating") {
                fs::remove_file(&file).cannot("remove", &file)?;
            }
        }
        let open = || sled::Config::new().path(path).cache_capacity(CACHE_BYTES).flush_every_ms(None).open();
        let mut tree = open();
        for _ in 1..OPEN_TRIES {
            if !tree.as_ref().is_err_and(|error| error.to_string().contains("could not acquire lock")) {
                break;
            }
            thread::sleep(OPEN_WAIT);
            tree = open();
        }
        Ok(Database {
            tree: tree.cannot("open", path)?,
            path: path.into(),
            log: File::options().write(true).open(path.join("db")).cannot("open", path)?,
            generator: Generator::new(seed),
            counter: Mutex::new(counter),
            _copy: None,
        })
    }

    pub(super) fn open_copy(path: &Path, seed: Seed) -> Result<Database, Error> {
        let copy = tempfile::tempdir().cannot("make a folder in", &std::env::temp_dir())?;
        copy_folder(path, copy.path()).cannot("make a working copy of", path)?;
        let database = Database::open(copy.path(), seed, None)?;
        Ok(Database { _copy: Some(copy), ..database })
    }

    /// Applies a change as one transaction, and returns once it is on disk.
    pub fn commit(&self, change: &Change) -> Result<Committed, Error> {
        let mut counter = self.counter.lock().unwrap_or_else(PoisonError::into_inner);
        let pairs: Vec<_> = change.entries.iter().map(Entry::pair).collect();
        let number = self.commits()? + 1;
        let (committed, wrote) = (self.tree)
            .transaction(|tree| {
                for (key, value) in &pairs {
                    tree.insert(key.as_slice(), value.as_slice())?;
                }
                for &address in &change.pardons {
                    tree.remove(records::ban_key(address))?;
                }
                let mut committed = Committed::default();
                for &cell in &change.wanted_rooms {
                    let (room, created) = self.allocate(tree, cell)?;
                    committed.rooms.push(room);
                    committed.created += u64::from(created);
                }
                let wrote = !pairs.is_empty() || !change.pardons.is_empty() || committed.created > 0;
                if wrote {
                    tree.insert(COMMITS, Commits(number).seal(COMMITS))?;
                }
                Ok((committed, wrote))
            })
            .cannot("write", &self.path)?;
        if wrote {
            self.tree.flush().cannot("write", &self.path)?;
            self.log.sync_all().cannot("write", &self.path)?;
            counter.as_mut().map_or(Ok(()), |counter| counter.set(number))?;
        }
        Ok(committed)
    }

    /// A hero's sheet, if they have one.
    pub fn hero(&self, name: &Name) -> Result<Result<Option<Sheet>, Damage>, Error> {
        let value = self.tree.get(records::hero_key(name)).cannot("read", &self.path)?;
        Ok(value.map(|value| records::read_hero(name, &value)).transpose())
    }

    /// The account of exactly this name, if there is one.
    pub fn account(&self, name: &Name) -> Result<Result<Option<Account>, Damage>, Error> {
        let value = self.tree.get(records::account_key(name)).cannot("read", &self.path)?;
        Ok(value.map(|value| records::read_account(name, &value)).transpose())
    }

    pub fn is_banned(&self, address: IpAddr) -> Result<bool, Error> {
        self.tree.contains_key(records::ban_key(address)).cannot("read", &self.path)
    }

    /// The name of every account and every hero. Most come twice.
    pub fn names(&self) -> impl Iterator<Item = Result<Name, Error>> + '_ {
        let keys = [ACCOUNT, HERO].into_iter().flat_map(|prefix| self.tree.scan_prefix([prefix]).keys());
        keys.filter_map(|key| key.cannot("read", &self.path).map(|key| records::keyed(key[0], &key)).transpose())
    }

    /// Every record, in the order of its key. Not a consistent view while commits go on.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry, Error>> + '_ {
        self.tree.iter().filter_map(|pair| {
            pair.cannot("read", &self.path)
                .and_then(|(key, value)| Entry::read(&key, &value).map_err(Error::world))
                .transpose()
        })
    }

    /// How many rooms there are. This reads every key.
    pub fn count_rooms(&self) -> Result<u64, Error> {
        self.tree.scan_prefix([ROOM]).keys().try_fold(0, |count, key| key.map(|_| count + 1)).cannot("read", &self.path)
    }

    pub(super) fn commits(&self) -> Result<u64, Error> {
        let Some(value) = self.tree.get(COMMITS).cannot("read", &self.path)? else { return Ok(0) };
        Ok(Commits::open(COMMITS, &value).cannot("read the commit count of", &self.path)?.0)
    }

    /// The room at `cell`, and whether it was made just now. A stored room is never generated again.
    fn allocate(&self, tree: &TransactionalTree, cell: Cell) -> ConflictableTransactionResult<(Room, bool), Damage> {
        let stored = |cell: Cell| -> ConflictableTransactionResult<Option<Room>, Damage> {
            let room = tree.get(records::room_key(cell))?.map(|value| records::read_room(cell, &value));
            room.transpose().map_err(ConflictableTransactionError::Abort)
        };
        if let Some(room) = stored(cell)? {
            return Ok((room, false));
        }
        let mut neighbours: [Option<Room>; 6] = Default::default();
        for (neighbour, direction) in neighbours.iter_mut().zip(Direction::ALL) {
            *neighbour = cell.step(direction).map_or(Ok(None), stored)?;
        }
        let room = self.generator.room(cell, &neighbours);
        let (key, value) = records::room_pair(&room);
        tree.insert(key, value)?;
        Ok((room, true))
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name()))?,
            false => drop(io::copy(&mut File::open(entry.path())?, &mut File::create(to.join(entry.file_name()))?)?),
        }
    }
    Ok(())
}
