//! Format 2: format 1's records, with accounts and banned addresses. The manifest gains the world's `id`. Frozen.

use serde::{Deserialize, Serialize};

use crate::Record;
pub use crate::format1::{COMMITS, Commits, HERO, Hero, Pile, Progress, ROOM, Room, hero_key, room_cell, room_key};

/// The first byte of an account's key. The rest is its name in UTF-8.
pub const ACCOUNT: u8 = b'a';
/// The first byte of a ban's key. The rest is an IP address as text.
pub const BAN: u8 = b'b';

/// The key of an account.
pub fn account_key(name: &str) -> Vec<u8> {
    [&[ACCOUNT], name.as_bytes()].concat()
}

/// The key of a banned address.
pub fn ban_key(address: &str) -> Vec<u8> {
    [&[BAN], address.as_bytes()].concat()
}

/// Who may play under a name. With neither hash, the next profile to log in claims it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// The BLAKE3 hash of the owner's Ed25519 public key.
    pub key_hash: Option<[u8; 32]>,
    /// The BLAKE3 hash of the bytes of a one-use code that sets a new key.
    pub reset_hash: Option<[u8; 32]>,
    /// Whether the name is banned.
    pub banned: bool,
    /// Whether the name is on the allow list.
    pub allowed: bool,
}

/// A banned address. Its key says all there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ban;

impl Record for Account {
    const VERSION: u8 = 2;
}

impl Record for Ban {
    const VERSION: u8 = 2;
}
