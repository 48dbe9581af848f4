//! Decides who may play under which name, from account keys, the password, the allow list and bans.

use std::net::IpAddr;

use hollow_common::{Error, mutex::lock};
use hollow_realm::Permissions;
use hollow_shared::{
    Name,
    protocol::{Reason, login::Credentials, moderation::RefusalDetail},
};
use hollow_store::{Account, Listing, config::Config, queries};

use super::{Accounts, NameLock, explain, names::is_reserved, now};

#[derive(Debug, PartialEq)]
pub(crate) struct Refusal {
    pub reason: Reason,
    pub detail: Option<RefusalDetail>,
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Refusal {
        Refusal { reason, detail: None }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        tracing::error!("{error}");
        Reason::StorageFailed.into()
    }
}

impl Accounts {
    /// Checks a login whose signature has been verified, and then calls `reserve_slot` to find room for the hero.
    ///
    /// If both succeed, the account is on disk when this returns. A refused login changes nothing.
    pub fn admit<T>(
        &self,
        credentials: &Credentials,
        peer: IpAddr,
        config: &Config,
        reserve_slot: impl FnOnce(&Name, Permissions) -> Result<T, Reason>,
    ) -> Result<T, Refusal> {
        let is_host = credentials.host_pass.is_some_and(|pass| blake3::hash(&pass) == self.host_pass);
        if !is_host {
            self.check_address_and_password(credentials, peer, config)?;
        }
        let (name_lock, stored) = self.lock_account(credentials)?;
        let name = name_lock.name();
        let account = stored.clone().unwrap_or_default().as_of(now());
        let account = if is_host {
            apply_claim(account.clone(), credentials).unwrap_or(account)
        } else {
            self.check_lists(name, &account, config)?;
            Account { last_address: Some(peer), ..apply_claim(account, credentials)? }
        };
        if is_host {
            lock(&self.hosts).insert(name.clone());
        } else {
            lock(&self.hosts).remove(name);
        }
        let slot = reserve_slot(name, self.permissions(name, &account))?;
        if stored.as_ref() != Some(&account) {
            self.write(&name_lock, account)?;
        }
        Ok(slot)
    }

    fn check_address_and_password(
        &self,
        credentials: &Credentials,
        peer: IpAddr,
        config: &Config,
    ) -> Result<(), Refusal> {
        if let Some((_, ban)) = queries::ban_covering(&*self.database, peer, now())? {
            return Err(banned(&ban));
        }
        // Hashes compare in constant time.
        let hash = |password: &str| blake3::hash(password.trim().as_bytes());
        match config.password().map(hash) {
            Some(wanted) if credentials.password.as_deref().map(hash) != Some(wanted) => {
                Err(Reason::WrongPassword.into())
            }
            _ => Ok(()),
        }
    }

    fn check_lists(&self, name: &Name, account: &Account, config: &Config) -> Result<(), Refusal> {
        match account {
            Account { ban: Some(ban), .. } => Err(banned(ban)),
            Account { allow: None, .. } if config.allow_list => Err(Reason::NotAllowed.into()),
            Account { allow: None, .. } if is_reserved(name) && !self.has_played(name) => Err(Reason::NameTaken.into()),
            _ => Ok(()),
        }
    }

    /// Locks and reads the account that a login is for. The key of a renamed hero leads to them from any other name.
    fn lock_account(&self, credentials: &Credentials) -> Result<(NameLock<'_>, Option<Account>), Refusal> {
        let key: [u8; 32] = blake3::hash(&credentials.public_key).into();
        let mut name = credentials.name.clone();
        loop {
            let name_lock = self.names.lock(&name);
            let stored = self.database.account(name_lock.name())?.map_err(|damage| {
                tracing::error!("{damage}");
                Reason::DamagedHero
            })?;
            let mut renamed = lock(&self.renamed);
            match renamed.get(&key) {
                Some(_) if stored.as_ref().is_some_and(|account| account.key_hash == Some(key)) => {}
                // The hero's key has been reset since the rename.
                Some(new) if new == name_lock.name() => {
                    renamed.remove(&key);
                    name = credentials.name.clone();
                    continue;
                }
                Some(new) => {
                    name = new.clone();
                    continue;
                }
                None => {}
            }
            return Ok((name_lock, stored));
        }
    }
}

fn banned(ban: &Listing) -> Refusal {
    Refusal { reason: Reason::Banned, detail: Some(RefusalDetail::Ban(explain(ban))) }
}

/// Checks a login's key or reset code against an account. Returns the account as it must then be stored.
fn apply_claim(account: Account, credentials: &Credentials) -> Result<Account, Refusal> {
    let key = blake3::hash(&credentials.public_key);
    match (&credentials.reset_code, account.key_hash, account.reset_hash) {
        (Some(code), _, Some(expected)) if blake3::hash(code) == expected => {}
        (Some(_), ..) => return Err(Reason::WrongCode.into()),
        (None, Some(owner), _) if key == owner => {}
        (None, None, None) => {}
        (None, owner, _) => {
            let detail = owner.filter(|_| account.is_renamed).map(RefusalDetail::RenamedKey);
            return Err(Refusal { reason: Reason::NameTaken, detail });
        }
    }
    Ok(Account { key_hash: Some(key.into()), reset_hash: None, ..account })
}
