//! A world's accounts: finding them by name, locking them and changing them.

mod admission;
mod names;
#[cfg(test)]
mod tests;
mod writer;

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, Mutex},
};

pub(crate) use admission::Refusal;
use hollow_common::{Error, mutex::lock, timestamp::Timestamp};
use hollow_realm::{Mute, Permissions};
use hollow_shared::{
    Name, NameChange,
    protocol::moderation::{Explanation, Role},
    roads::UnixMillis,
};
use hollow_store::{Account, Change, Database, Entry, Listing, queries};
pub(crate) use names::NameLock;
use names::NameRegistry;
use writer::AccountWriter;

/// Its methods wait for the disk, so login and admin threads use it, and never the engine's.
#[derive(Debug)]
pub(crate) struct Accounts {
    database: Arc<Database>,
    /// Kept as a hash, which compares in constant time.
    host_pass: blake3::Hash,
    /// The names that the hosting program's own player has used.
    hosts: Mutex<BTreeSet<Name>>,
    /// Each renamed hero's name, by the hash of their key.
    renamed: Mutex<HashMap<[u8; 32], Name>>,
    names: NameRegistry,
    writer: AccountWriter,
}

impl Accounts {
    /// `host_pass` lets the program that runs the server log in under any name.
    pub fn open(database: Arc<Database>, host_pass: &[u8]) -> Result<Accounts, Error> {
        let names = NameRegistry::default();
        database.names().try_for_each(|name| name.map(|name| names.add(&name)))?;
        let mut renamed = HashMap::new();
        for entry in queries::access(&*database) {
            if let Entry::Account(name, Account { is_renamed: true, key_hash: Some(key), .. }) = entry? {
                renamed.insert(key, name);
            }
        }
        let writer_database = database.clone();
        let writer = AccountWriter::start(move |entries| {
            writer_database.commit(&Change { entries, ..Change::default() }).map(drop)
        })?;
        let host_pass = blake3::hash(host_pass);
        Ok(Accounts { database, host_pass, hosts: Mutex::default(), renamed: Mutex::new(renamed), names, writer })
    }

    /// The existing name that `typed` is, or looks like. It may only be banned or allowed, and never have played.
    pub fn find(&self, typed: &Name) -> Option<Name> {
        self.names.find(typed)
    }

    /// The same, but only a name that somebody has played under.
    pub fn find_player(&self, typed: &Name) -> Option<Name> {
        self.find(typed).filter(|name| self.has_played(name))
    }

    /// The player's name that is most like `typed`, unless none is close.
    pub fn nearest_player(&self, typed: &str) -> Option<Name> {
        self.names.similar_to(typed).into_iter().find(|name| self.has_played(name))
    }

    /// An account as it is now, without a ban or a mute that has lapsed.
    pub fn get(&self, name: &Name) -> Result<Account, Error> {
        // Nobody may take over an unreadable account, so its replacement needs a reset code that nobody has.
        let locked = |_| Account { reset_hash: Some(renetcode::generate_random_bytes()), ..Account::default() };
        Ok(self.database.account(name)?.map_or_else(locked, Option::unwrap_or_default).as_of(now()))
    }

    /// While the lock lives, nobody can log in under the name or one that looks like it.
    pub fn lock(&self, typed: &Name) -> NameLock<'_> {
        self.names.lock(typed)
    }

    /// Stores an account, and returns once it is on disk.
    pub fn write(&self, lock: &NameLock, account: Account) -> Result<(), Error> {
        let key_if_renamed = account.key_hash.filter(|_| account.is_renamed);
        self.writer.write(Entry::Account(lock.name().clone(), account))?;
        self.register(lock.name(), key_if_renamed);
        Ok(())
    }

    /// Notes a name whose account has been stored by another route.
    pub fn register(&self, name: &Name, key_if_renamed: Option<[u8; 32]>) {
        self.names.add(name);
        lock(&self.renamed).extend(key_if_renamed.map(|key| (key, name.clone())));
    }

    /// Notes a rename or a deletion that has been stored. `key_hash` is the hero's.
    pub fn change_name(&self, change: &NameChange, key_hash: Option<[u8; 32]>) {
        self.names.remove(&change.old);
        lock(&self.hosts).remove(&change.old);
        lock(&self.renamed).retain(|_, name| *name != change.old);
        if let Some(new) = &change.new {
            self.register(new, key_hash);
        }
    }

    pub fn permissions(&self, name: &Name, account: &Account) -> Permissions {
        let role = if lock(&self.hosts).contains(name) {
            Role::Host
        } else if account.moderator.is_some() {
            Role::Moderator
        } else {
            Role::Player
        };
        let mute = account.mute.as_ref().map(|mute| Mute { reason: mute.reason.clone(), until: mute.until });
        Permissions { role, mute, ignored: account.ignored.clone() }
    }

    /// A record that cannot be read counts as played.
    fn has_played(&self, name: &Name) -> bool {
        self.get(name).is_ok_and(|account| account.has_owner())
            || !matches!(queries::hero(&*self.database, name), Ok(Ok(None)))
    }
}

pub(crate) fn now() -> UnixMillis {
    Timestamp::now().0.unsigned_abs()
}

/// What a banned player is shown.
pub(crate) fn explain(ban: &Listing) -> Explanation {
    let seconds_left = ban.until.map(|until| until.saturating_sub(now()).div_ceil(1000));
    Explanation { reason: ban.reason.clone(), seconds_left }
}
