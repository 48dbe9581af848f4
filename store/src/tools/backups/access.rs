//! Who may play: a world's accounts, bans, settings and identity. A rollback of the game can keep these as they are
//! now.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use hollow_common::Error;
use hollow_migrations::{
    CURRENT,
    format4::{ACCOUNT, BAN},
};
use hollow_shared::Seed;

use super::{Catalog, candidates::candidates, catalog::Route, completeness::incomplete_reason, replay};
use crate::{
    folder::{
        IDENTITY_FILE, Manifest, Staging, WorldDir,
        config::{CONFIG_FILE, Config},
    },
    journal::Position,
    records::{Account, Addresses, Entry, Listing},
    sled::Database,
};

/// The most names that one line about a change shows.
const MAX_NAMES_SHOWN: usize = 8;

/// The files that count as access, besides the records.
pub(super) const ACCESS_FILES: [&str; 2] = [CONFIG_FILE, IDENTITY_FILE];

/// A world's account and ban records.
#[derive(Debug, Default)]
pub(super) struct Access(BTreeMap<Vec<u8>, Vec<u8>>);

impl Access {
    pub fn of(database: &Database) -> Result<Access, Error> {
        database.with_prefix(&[ACCOUNT]).chain(database.with_prefix(&[BAN])).collect::<Result<_, _>>().map(Access)
    }

    /// The current access of the world in a locked folder. It is read from the database, or if that is damaged, from
    /// the journal. If the journal is incomplete too, this also returns a warning.
    pub fn current(world: &Path, backups: &Path, staging: &Staging) -> Result<(Access, Option<String>), Error> {
        let copy = staging.scratch("present");
        let from_database = WorldDir::open_locked_copy(world, &copy).and_then(|database| Access::of(&database));
        fs::remove_dir_all(copy).ok();
        from_database.map(|access| (access, None)).or_else(|damage| {
            let catalog = Catalog::read(backups)?;
            let routes = candidates(&catalog, world, None);
            routes.iter().find_map(|route| Access::at_end_of(&catalog, route, world).ok()).ok_or(damage)
        })
    }

    fn at_end_of(catalog: &Catalog, route: &Route, world: &Path) -> Result<(Access, Option<String>), Error> {
        // No room is generated here, so the seed does not matter.
        let database = Database::volatile(Seed(0))?;
        let replayed = replay(route, None, &database, |key| matches!(key.first(), Some(&(ACCOUNT | BAN))))?;
        let reason = incomplete_reason(catalog, route, &replayed, Position::read(world), None);
        let warning = reason.map(|_| {
            format!("any keys and bans after {}, which neither the database nor the journal has", replayed.time)
        });
        Ok((Access::of(&database)?, warning))
    }

    /// Writes these records into a database that is being built, and removes its other bans.
    ///
    /// An account that exists only in that database is kept, or else anyone could take its hero. That database's record
    /// is also kept where the one here is unreadable.
    pub fn copy_into(&self, database: &Database, manifest: &Manifest) -> Result<(), Error> {
        if manifest.format == 1 && !self.0.is_empty() {
            return Err(Error::usage(
                "a backup of format 1 cannot hold accounts; restore it to another folder, migrate that, and back it up",
            ));
        }
        for (key, _) in Access::of(database)?.0.iter().filter(|(key, _)| key[0] == BAN) {
            database.unload(key)?;
        }
        let is_older = manifest.format < CURRENT;
        for pair in self.0.clone() {
            let pair = match Entry::read(CURRENT, &pair) {
                Ok(Entry::Account(name, account)) if is_older => Entry::Account(name, account.basic()).pair(),
                Ok(Entry::Ban(Addresses::Range(_), _)) if is_older => continue,
                Ok(Entry::Ban(address, _)) if is_older => Entry::Ban(address, Listing::default()).pair(),
                Err(_) if database.value(&pair.0)?.is_some() => continue,
                _ => pair,
            };
            database.load(pair)?;
        }
        Ok(())
    }

    /// What [`Access::copy_into`] must leave out for a world of `format`, if anything.
    pub fn lost_in(&self, format: u32) -> Option<String> {
        let is_newer = |pair| match Entry::read(CURRENT, &pair) {
            Ok(Entry::Account(_, account)) => {
                account.mute.is_some()
                    || account.moderator.is_some()
                    || account.ban.is_some_and(|ban| ban.until.is_some())
            }
            Ok(Entry::Ban(addresses, ban)) => matches!(addresses, Addresses::Range(_)) || ban.until.is_some(),
            _ => false,
        };
        (format < CURRENT && self.0.clone().into_iter().any(is_newer)).then(|| {
            format!("moderators, mutes, banned ranges and the ends of bans, which format {format} cannot hold")
        })
    }

    /// Describes what replacing this with `older` would revert, one line for each kind of change.
    pub fn changes_to(&self, older: &Access) -> Vec<String> {
        let (accounts, addresses) = self.decode();
        let (old_accounts, old_addresses) = older.decode();
        let all_names: BTreeSet<&String> = accounts.keys().chain(old_accounts.keys()).collect();
        let missing = Account::default();
        // The names whose current and old accounts satisfy a test.
        let names = |test: fn(&Account, &Account) -> bool| -> Vec<String> {
            let passes =
                |name: &str| test(accounts.get(name).unwrap_or(&missing), old_accounts.get(name).unwrap_or(&missing));
            all_names.iter().copied().filter(|name| passes(name)).cloned().collect()
        };
        let mut unbanned = names(|now, old| now.ban.is_some() && old.ban.is_none());
        unbanned.extend(addresses.difference(&old_addresses).cloned());
        let mut banned = names(|now, old| now.ban.is_none() && old.ban.is_some());
        banned.extend(old_addresses.difference(&addresses).cloned());
        let kinds = [
            ("no longer banned", unbanned),
            ("banned again", banned),
            ("off the allow list", names(|now, old| now.allow.is_some() && old.allow.is_none())),
            ("on the allow list again", names(|now, old| now.allow.is_none() && old.allow.is_some())),
            ("no longer muted", names(|now, old| now.mute.is_some() && old.mute.is_none())),
            ("muted again", names(|now, old| now.mute.is_none() && old.mute.is_some())),
            ("no longer moderators", names(|now, old| now.moderator.is_some() && old.moderator.is_none())),
            ("moderators again", names(|now, old| now.moderator.is_none() && old.moderator.is_some())),
            ("older keys work again for", names(|now, old| old.key_hash.is_some() && old.key_hash != now.key_hash)),
            (
                "older one-use codes work again for",
                names(|now, old| old.reset_hash.is_some() && old.reset_hash != now.reset_hash),
            ),
            ("names that anyone may claim again", names(|now, old| now.has_owner() && !old.has_owner())),
        ];
        kinds
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(kind, names)| format_change(kind, &names))
            .collect()
    }

    /// The accounts by name, and the banned addresses.
    fn decode(&self) -> (BTreeMap<String, Account>, BTreeSet<String>) {
        let mut accounts = BTreeMap::new();
        let mut bans = BTreeSet::new();
        for pair in self.0.clone() {
            match Entry::read(CURRENT, &pair) {
                Ok(Entry::Account(name, account)) => drop(accounts.insert(name.to_string(), account)),
                Ok(Entry::Ban(address, _)) => drop(bans.insert(address.to_string())),
                _ => {}
            }
        }
        (accounts, bans)
    }
}

/// Describes what the staged settings and identity would revert. It shows no values, because one is the password.
pub(super) fn file_changes(world: &Path, staged: &Path) -> Vec<String> {
    let differs =
        |name: &str| matches!((fs::read(world.join(name)), fs::read(staged.join(name))), (Ok(a), Ok(b)) if a != b);
    let mut changes = Vec::new();
    if differs(CONFIG_FILE) {
        match (Config::read_file(world), Config::read_file(staged)) {
            (Ok(now), Ok(old)) if now == old => {}
            (Ok(now), Ok(old)) => {
                changes.push(format!("settings in {CONFIG_FILE}: {}", now.keys_that_differ(&old).join(", ")))
            }
            _ => changes.push(format!("all the settings in {CONFIG_FILE}")),
        }
    }
    if differs(IDENTITY_FILE) {
        changes.push(format!("the certificate in {IDENTITY_FILE}, so players will be told that it has changed"));
    }
    changes
}

fn format_change(kind: &str, names: &[String]) -> String {
    let (shown, rest) = names.split_at(names.len().min(MAX_NAMES_SHOWN));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    format!("{kind}: {}{more}", shown.join(", "))
}
