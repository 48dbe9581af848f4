//! Who may play under which name: claims, keys, the password, the allow list and bans.

use std::{
    collections::{BTreeSet, HashMap},
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use hollow_shared::{
    Name,
    protocol::{Reason, login::Claim},
};

use crate::{
    Error,
    config::Config,
    net::listener::origin,
    store::{Account, Change, Database, Entry},
};

/// A world's accounts. Used from login and admin threads, never the tick's, since it waits for the disk.
#[derive(Debug)]
pub(crate) struct Accounts {
    database: Arc<Database>,
    /// Hashes, which compare in constant time.
    password: Option<blake3::Hash>,
    host_pass: blake3::Hash,
    pub allow_list: bool,
    /// Held from reading an account to writing it, so that two claims to one name cannot both win.
    names: Mutex<Names>,
}

/// Every name in use, by its exact spelling and by how it looks.
#[derive(Debug, Default)]
struct Names {
    exact: BTreeSet<Name>,
    alike: [HashMap<String, Name>; 3],
}

impl Names {
    fn add(&mut self, name: &Name) {
        if self.exact.insert(name.clone()) {
            for (index, likeness) in self.alike.iter_mut().zip(name.likenesses()) {
                index.entry(likeness).or_insert_with(|| name.clone());
            }
        }
    }

    /// The name in use that `typed` stands for. Worlds from before accounts may hold look-alikes, so exact comes first.
    fn find(&self, typed: &Name) -> Option<Name> {
        let alike = || self.alike.iter().zip(typed.likenesses()).find_map(|(index, likeness)| index.get(&likeness));
        self.exact.get(typed).or_else(alike).cloned()
    }
}

impl Accounts {
    /// `host_pass` lets the program that runs the server in under any name.
    pub fn open(database: Arc<Database>, config: &Config, host_pass: &[u8]) -> Result<Accounts, Error> {
        let mut names = Names::default();
        database.names().try_for_each(|name| name.map(|name| names.add(&name)))?;
        let password = config.password().map(|password| blake3::hash(password.as_bytes()));
        let (host_pass, names) = (blake3::hash(host_pass), Mutex::new(names));
        Ok(Accounts { database, password, host_pass, allow_list: config.allow_list, names })
    }

    /// Judges a claim whose signature is good. If it passes and `seat` finds room for the hero, the account is on disk
    /// by the time that this returns; a refused claim changes nothing.
    pub fn admit<T>(
        &self,
        claim: &Claim,
        peer: IpAddr,
        seat: impl FnOnce(&Name) -> Result<T, Reason>,
    ) -> Result<T, Reason> {
        let failed = |error: Error| {
            tracing::error!("{error}");
            Reason::StorageFailed
        };
        let is_host = claim.host_pass.is_some_and(|pass| blake3::hash(&pass) == self.host_pass);
        let password = claim.password.as_ref().map(|password| blake3::hash(password.trim().as_bytes()));
        if !is_host && self.database.is_banned(origin(peer)).map_err(failed)? {
            return Err(Reason::Banned);
        }
        if !is_host && self.password.is_some() && password != self.password {
            return Err(Reason::WrongPassword);
        }

        let mut names = self.names();
        let name = names.find(&claim.name).unwrap_or_else(|| claim.name.clone());
        let stored = self.database.account(&name).map_err(failed)?.map_err(|damage| {
            tracing::error!("{damage}");
            Reason::DamagedHero
        })?;
        let account = match (is_host, stored.clone().unwrap_or_default()) {
            (true, account) => judge(account.clone(), claim).unwrap_or(account),
            (false, Account { banned: true, .. }) => return Err(Reason::Banned),
            (false, Account { allowed: false, .. }) if self.allow_list => return Err(Reason::NotAllowed),
            (false, account) => judge(account, claim)?,
        };
        let seat = seat(&name)?;
        if stored.as_ref() != Some(&account) {
            self.write(&mut names, &name, account).map_err(failed)?;
        }
        Ok(seat)
    }

    /// The name in use that `typed` stands for.
    pub fn find(&self, typed: &Name) -> Option<Name> {
        self.names().find(typed)
    }

    /// Changes an account, making it unclaimed if there is none or it cannot be read. Gives its name.
    pub fn amend(&self, typed: &Name, change: impl FnOnce(&mut Account)) -> Result<Name, Error> {
        let mut names = self.names();
        let name = names.find(typed).unwrap_or_else(|| typed.clone());
        // An account that cannot be read must not come back open to any claim, so it waits for a code that nobody has.
        let locked = Account { reset_hash: Some(renetcode::generate_random_bytes()), ..Account::default() };
        let mut account = self.database.account(&name)?.map_or(locked, Option::unwrap_or_default);
        change(&mut account);
        self.write(&mut names, &name, account)?;
        Ok(name)
    }

    /// Bans or pardons an address, and says whether it was banned before.
    pub fn set_banned(&self, address: IpAddr, banned: bool) -> Result<bool, Error> {
        let (address, mut change) = (origin(address), Change::default());
        let before = self.database.is_banned(address)?;
        if banned {
            change.entries.push(Entry::Ban(address))
        } else {
            change.pardons.push(address)
        }
        self.database.commit(&change).map(|_| before)
    }

    fn write(&self, names: &mut Names, name: &Name, account: Account) -> Result<(), Error> {
        self.database.commit(&Change { entries: vec![Entry::Account(name.clone(), account)], ..Change::default() })?;
        names.add(name);
        Ok(())
    }

    fn names(&self) -> MutexGuard<'_, Names> {
        self.names.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The account as it is after a claim that it accepts.
fn judge(account: Account, claim: &Claim) -> Result<Account, Reason> {
    let key = blake3::hash(&claim.public_key);
    let claimed = Account { key_hash: Some(key.into()), reset_hash: None, ..account };
    match (&claim.reset_code, account.key_hash, account.reset_hash) {
        (Some(code), _, Some(expected)) if blake3::hash(code) == expected => Ok(claimed),
        (Some(_), ..) => Err(Reason::WrongCode),
        (None, Some(owner), _) if key == owner => Ok(claimed),
        (None, None, None) => Ok(claimed),
        (None, ..) => Err(Reason::NameTaken),
    }
}
