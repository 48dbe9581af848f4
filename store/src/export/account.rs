//! An account's line in an export. The fields that format 4 added are left out while they are empty.

use std::{collections::BTreeSet, net::IpAddr, ops::Not};

use data_encoding::HEXLOWER;
use hollow_shared::{Name, protocol::chat_line};
use serde::{Deserialize, Serialize};

use super::fixed_bytes;
use crate::records::{Account, Listing};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AccountLine {
    pub(super) name: Name,
    key_hash: Option<String>,
    reset_hash: Option<String>,
    /// These two decide. `ban` and `allow` only say more.
    #[serde(default)]
    banned: bool,
    #[serde(default)]
    allowed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    ban: Option<Listing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    allow: Option<Listing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mute: Option<Listing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moderator: Option<Listing>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    ignored: BTreeSet<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_address: Option<IpAddr>,
    #[serde(default, skip_serializing_if = "Not::not")]
    renamed: bool,
}

impl AccountLine {
    pub(super) fn of(name: Name, account: Account) -> AccountLine {
        AccountLine {
            name,
            key_hash: account.key_hash.map(|hash| HEXLOWER.encode(&hash)),
            reset_hash: account.reset_hash.map(|hash| HEXLOWER.encode(&hash)),
            banned: account.ban.is_some(),
            allowed: account.allow.is_some(),
            ban: account.ban.and_then(details),
            allow: account.allow.and_then(details),
            mute: account.mute,
            moderator: account.moderator,
            ignored: account.ignored,
            last_address: account.last_address,
            renamed: account.is_renamed,
        }
    }
}

impl TryFrom<AccountLine> for Account {
    type Error = String;

    fn try_from(line: AccountLine) -> Result<Account, String> {
        if line.ignored.len() > Account::MAX_IGNORED {
            return Err(format!("`ignored` has over {} names", Account::MAX_IGNORED));
        }
        let mut account = Account {
            key_hash: fixed_bytes("key_hash", line.key_hash)?,
            reset_hash: fixed_bytes("reset_hash", line.reset_hash)?,
            ban: line.banned.then(|| line.ban.unwrap_or_default()),
            allow: line.allowed.then(|| line.allow.unwrap_or_default()),
            mute: line.mute,
            moderator: line.moderator,
            ignored: line.ignored,
            last_address: line.last_address,
            is_renamed: line.renamed,
        };
        account.listings_mut().try_for_each(|listing| check(listing))?;
        Ok(account)
    }
}

/// None if a listing says nothing beyond that it exists.
pub(super) fn details(listing: Listing) -> Option<Listing> {
    Some(listing).filter(|listing| *listing != Listing::default())
}

/// Players are shown the reason, so it must be fit for chat.
pub(super) fn check(listing: &Listing) -> Result<(), String> {
    if chat_line(&listing.reason).unwrap_or_default() == listing.reason {
        Ok(())
    } else {
        Err("a `reason` is one line of at most 200 characters, with no space at either end".into())
    }
}
