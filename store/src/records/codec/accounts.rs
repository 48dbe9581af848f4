//! Encodes accounts and bans. Each is stored in format 2's layout, unless it has more than that can hold.

use hollow_migrations::{Pair, Record, format4 as layout};
use hollow_shared::Name;

use super::{Cause, encode};
use crate::records::{
    account::{Account, Addresses, Listing},
    damage::Damage,
    keys::{account_key, ban_key},
};

pub(super) fn account_pair(name: &Name, account: &Account) -> Pair {
    let Account { key_hash, reset_hash, is_renamed, .. } = *account;
    if *account == account.basic() {
        let basic =
            layout::Account { key_hash, reset_hash, banned: account.ban.is_some(), allowed: account.allow.is_some() };
        return encode(account_key(name), &basic);
    }
    let full = layout::FullAccount {
        key_hash,
        reset_hash,
        ban: account.ban.as_ref().map(stored),
        allow: account.allow.as_ref().map(stored),
        mute: account.mute.as_ref().map(stored),
        moderator: account.moderator.as_ref().map(stored),
        ignored: account.ignored.iter().map(Name::to_string).collect(),
        last_address: account.last_address.map(|address| address.to_string()),
        is_renamed,
    };
    encode(account_key(name), &full)
}

pub(crate) fn read_account(name: &Name, value: &[u8]) -> Result<Account, Damage> {
    let key = account_key(name);
    let read = || -> Result<Account, Cause> {
        if value.first() != Some(&layout::FullAccount::VERSION) {
            let layout::Account { key_hash, reset_hash, banned, allowed } = layout::Account::open(&key, value)?;
            let [ban, allow] = [banned, allowed].map(|is_listed| is_listed.then(Listing::default));
            return Ok(Account { key_hash, reset_hash, ban, allow, ..Account::default() });
        }
        let full = layout::FullAccount::open(&key, value)?;
        Ok(Account {
            key_hash: full.key_hash,
            reset_hash: full.reset_hash,
            ban: full.ban.map(listing).transpose()?,
            allow: full.allow.map(listing).transpose()?,
            mute: full.mute.map(listing).transpose()?,
            moderator: full.moderator.map(listing).transpose()?,
            ignored: full.ignored.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
            last_address: full.last_address.map(|address| address.parse()).transpose()?,
            is_renamed: full.is_renamed,
        })
    };
    read().map_err(|cause| Damage::new(&key, value, cause))
}

pub(super) fn ban_pair(addresses: Addresses, listing: &Listing) -> Pair {
    if *listing == Listing::default() {
        encode(ban_key(addresses), &layout::Ban)
    } else {
        encode(ban_key(addresses), &stored(listing))
    }
}

pub(crate) fn read_ban(addresses: Addresses, value: &[u8]) -> Result<Listing, Damage> {
    let key = ban_key(addresses);
    let read = || -> Result<Listing, Cause> {
        if value.first() == Some(&layout::Listing::VERSION) {
            listing(layout::Listing::open(&key, value)?)
        } else {
            Ok(layout::Ban::open(&key, value).map(|_| Listing::default())?)
        }
    };
    read().map_err(|cause| Damage::new(&key, value, cause))
}

fn stored(listing: &Listing) -> layout::Listing {
    let Listing { by, at, reason, until } = listing.clone();
    layout::Listing { by: by.map(String::from), at, reason, until }
}

fn listing(layout::Listing { by, at, reason, until }: layout::Listing) -> Result<Listing, Cause> {
    Ok(Listing { by: by.map(|name| name.parse()).transpose()?, at, reason, until })
}
