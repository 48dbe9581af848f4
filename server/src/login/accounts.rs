//! Decides who may play under which name, from account keys, the password, the allow list and bans.

mod names;
#[cfg(test)]
mod tests;
mod writer;

use std::{net::IpAddr, sync::Arc};

use hollow_common::Error;
use hollow_net::server::address::address_group;
use hollow_shared::{
    Name,
    protocol::{Reason, login::Credentials},
};
use hollow_store::{Account, Change, Database, Entry, config::Config};
use names::{NameLock, NameRegistry};
use writer::AccountWriter;

/// A world's accounts. Its methods wait for the disk, so login and admin threads use it, and never the engine's.
#[derive(Debug)]
pub(crate) struct Accounts {
    database: Arc<Database>,
    /// This and `host_pass` are kept as hashes, which compare in constant time.
    password: Option<blake3::Hash>,
    host_pass: blake3::Hash,
    pub allow_list: bool,
    names: NameRegistry,
    writer: AccountWriter,
}

impl Accounts {
    /// `host_pass` lets the program that runs the server log in under any name.
    pub fn open(database: Arc<Database>, config: &Config, host_pass: &[u8]) -> Result<Accounts, Error> {
        let names = NameRegistry::default();
        database.names().try_for_each(|name| name.map(|name| names.add(&name)))?;
        let writer_database = database.clone();
        let writer = AccountWriter::start(move |entries| {
            writer_database.commit(&Change { entries, ..Change::default() }).map(drop)
        })?;
        let password = config.password().map(|password| blake3::hash(password.as_bytes()));
        let host_pass = blake3::hash(host_pass);
        Ok(Accounts { database, password, host_pass, allow_list: config.allow_list, names, writer })
    }

    /// Checks a login whose signature has been verified, and then calls `reserve_slot` to find room for the hero.
    ///
    /// If both succeed, the account is on disk when this returns. A refused login changes nothing.
    pub fn admit<T>(
        &self,
        credentials: &Credentials,
        peer: IpAddr,
        reserve_slot: impl FnOnce(&Name) -> Result<T, Reason>,
    ) -> Result<T, Reason> {
        let storage_failed = |error: Error| {
            tracing::error!("{error}");
            Reason::StorageFailed
        };
        let is_host = credentials.host_pass.is_some_and(|pass| blake3::hash(&pass) == self.host_pass);
        let password = credentials.password.as_ref().map(|password| blake3::hash(password.trim().as_bytes()));
        if !is_host && self.database.is_banned(address_group(peer)).map_err(storage_failed)? {
            return Err(Reason::Banned);
        }
        if !is_host && self.password.is_some() && password != self.password {
            return Err(Reason::WrongPassword);
        }

        let lock = self.names.lock(&credentials.name);
        let name = lock.name().clone();
        let stored = self.database.account(&name).map_err(storage_failed)?.map_err(|damage| {
            tracing::error!("{damage}");
            Reason::DamagedHero
        })?;
        let account = match (is_host, stored.clone().unwrap_or_default()) {
            (true, account) => apply_claim(account.clone(), credentials).unwrap_or(account),
            (false, Account { banned: true, .. }) => return Err(Reason::Banned),
            (false, Account { allowed: false, .. }) if self.allow_list => return Err(Reason::NotAllowed),
            (false, account) => apply_claim(account, credentials)?,
        };
        let slot = reserve_slot(&name)?;
        if stored.as_ref() != Some(&account) {
            self.write(&lock, account).map_err(storage_failed)?;
        }
        Ok(slot)
    }

    /// The existing name that `typed` is, or looks like.
    pub fn find(&self, typed: &Name) -> Option<Name> {
        self.names.find(typed)
    }

    /// Changes an account, and returns its name. A missing or unreadable account is first replaced by one with no key.
    pub fn update(&self, typed: &Name, change: impl FnOnce(&mut Account)) -> Result<Name, Error> {
        let lock = self.names.lock(typed);
        let name = lock.name().clone();
        // Nobody may take over an unreadable account, so its replacement needs a reset code that nobody has.
        let locked = Account { reset_hash: Some(renetcode::generate_random_bytes()), ..Account::default() };
        let mut account = self.database.account(&name)?.map_or(locked, Option::unwrap_or_default);
        change(&mut account);
        self.write(&lock, account)?;
        Ok(name)
    }

    /// Bans or unbans an address, and returns whether it was banned before.
    pub fn set_banned(&self, address: IpAddr, banned: bool) -> Result<bool, Error> {
        let address = address_group(address);
        let mut change = Change::default();
        let before = self.database.is_banned(address)?;
        if banned {
            change.entries.push(Entry::Ban(address))
        } else {
            change.unbans.push(address)
        }
        self.database.commit(&change).map(|_| before)
    }

    fn write(&self, lock: &NameLock, account: Account) -> Result<(), Error> {
        self.writer.write(Entry::Account(lock.name().clone(), account))?;
        self.names.add(lock.name());
        Ok(())
    }
}

/// Checks a login's key or reset code against an account. Returns the account as it must then be stored.
fn apply_claim(account: Account, credentials: &Credentials) -> Result<Account, Reason> {
    let key = blake3::hash(&credentials.public_key);
    let claimed = Account { key_hash: Some(key.into()), reset_hash: None, ..account };
    match (&credentials.reset_code, account.key_hash, account.reset_hash) {
        (Some(code), _, Some(expected)) if blake3::hash(code) == expected => Ok(claimed),
        (Some(_), ..) => Err(Reason::WrongCode),
        (None, Some(owner), _) if key == owner => Ok(claimed),
        (None, None, None) => Ok(claimed),
        (None, ..) => Err(Reason::NameTaken),
    }
}
