//! Rescues the readable records from a damaged database. It never writes to the original.
//!
//! sled gives up on a segment, or on the whole tree, at the first damage. So if sled cannot read everything, the
//! database is rebuilt from its log with our own log reader.

use std::{collections::BTreeMap, fs, path::Path};

use hollow_common::{Error, error::OnFile};
use hollow_shared::{Name, Seed};

use crate::{
    folder::{
        Folder,
        layout::{COUNTER, DATABASE},
    },
    records::{Account, Entry, RecordKey},
    sled::{
        CommitCounter, Database, Digest, RECOVER_ADVICE,
        log_reader::{Log, replay},
    },
    tools::progress,
};

/// How much of a world's database is left.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Loss {
    /// How many commits it holds.
    pub held: u64,
    /// How many it should hold, if the counter can be read.
    pub expected: Option<u64>,
    /// How many readable rooms were kept.
    pub rooms: u64,
    /// How many readable heroes were kept.
    pub heroes: u64,
    /// True if the digest proves that no record is missing or out of date.
    pub complete: bool,
    /// The heroes whose owners are no longer known. Each now needs a reset code from an admin.
    pub locked: Vec<Name>,
}

/// Builds a database in `scratch` from one that may be damaged, and describes any loss. Fails if no room and no hero is
/// left.
pub(super) fn salvage(folder: &Folder, scratch: &Path) -> Result<(Database, Option<Loss>), Error> {
    folder.ensure_database()?;
    if let Ok(database) = folder.open_copy(&scratch.join("whole")) {
        return Ok((database, None));
    }
    fs::remove_dir_all(scratch).ok();
    let path = folder.path().join(DATABASE);
    let format = folder.manifest().format;
    let database = rebuild(folder.manifest().seed, &path, scratch)?;

    let held = database.commits()?;
    let expected = CommitCounter::read(&folder.path().join(COUNTER)).ok();
    let has_digest = Digest::new(&path).stored(held).is_some();
    let complete = database.verify(format)? && has_digest && expected.is_none_or(|expected| held >= expected);
    let mut loss = Loss { held, expected, complete, ..Loss::default() };
    let ownerless = count_kept(&database, format, &mut loss)?;
    if loss.rooms == 0 && loss.heroes == 0 {
        let path = path.display();
        return Err(Error::world(format!(
            "no room or hero is left in {path}, so nothing was changed; {RECOVER_ADVICE}"
        )));
    }
    // Format 1 has no accounts.
    if !complete && format > 1 {
        for (name, account) in ownerless {
            database.load(Entry::Account(name.clone(), locked_account(account)).pair())?;
            loss.locked.push(name);
        }
    }
    Ok((database, Some(loss)))
}

/// A new database with every record that is left in the log at `path`, and with that database's digest.
fn rebuild(seed: Seed, path: &Path, scratch: &Path) -> Result<Database, Error> {
    let records = replay(&Log::open(path).cannot("read", path)?);
    let empty = scratch.join("empty");
    fs::create_dir_all(&empty).cannot("create", &empty)?;
    if let Ok(digest) = fs::read(path.join("digest")) {
        fs::write(empty.join("digest"), digest).cannot("write in", &empty)?;
    }
    let database = Database::open_copy(&empty, &scratch.join("rebuilt"), seed)?;
    for (key, value) in progress::bar("Salvaging", Some(records.len() as u64)).wrap_iter(records.into_iter()) {
        database.load((key.into(), value.into()))?;
    }
    Ok(database)
}

/// Locks an account with a random reset code that nobody knows, until an admin issues a new code.
fn locked_account(account: Account) -> Account {
    Account { reset_hash: Some(renetcode::generate_random_bytes()), ..account }
}

/// Counts the rooms and heroes, and returns the heroes that anyone could take. That includes those whose account has no
/// key, since the salvaged account may be an old version from before it had one.
fn count_kept(database: &Database, format: u32, loss: &mut Loss) -> Result<Vec<(Name, Account)>, Error> {
    let mut accounts = BTreeMap::new();
    let mut ownerless = Vec::new();
    // Accounts come before heroes in the order of keys.
    for pair in database.scan() {
        match Entry::read(format, &pair?) {
            Ok(Entry::Room(_)) => loss.rooms += 1,
            Ok(Entry::Account(name, account)) => _ = accounts.insert(name, account),
            Ok(Entry::Hero(sheet)) => {
                loss.heroes += 1;
                let account = accounts.remove(&sheet.name).unwrap_or_default();
                if account.key_hash.is_none() && account.reset_hash.is_none() {
                    ownerless.push((sheet.name, account));
                }
            }
            Ok(_) => {}
            // Leave it for the repair, which sets an unreadable account aside and locks it.
            Err(damage) => {
                if let RecordKey::Account(name) = damage.record_key() {
                    accounts.insert(name, locked_account(Account::default()));
                }
            }
        }
    }
    Ok(ownerless)
}
