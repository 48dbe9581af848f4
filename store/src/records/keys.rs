//! The key that each record is stored under, and the way back from a key to what it names.

use std::{
    fmt::{self, Display},
    str::FromStr,
};

use hollow_migrations::format4 as layout;
use hollow_shared::{Name, world::Cell};

use super::account::Addresses;

/// A decoded key: which record it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordKey {
    /// The room in a cell.
    Room(Cell),
    /// A hero's sheet.
    Hero(Name),
    /// A player's account.
    Account(Name),
    /// A banned address, or range of them.
    Ban(Addresses),
    /// A room on a hero's map.
    Charted(Name, Cell),
    /// The saga with this number.
    Saga(u64),
    /// The seal in a cell.
    Seal(Cell),
    /// The waygate in a cell.
    Gate(Cell),
    /// A hero's career.
    Career(Name),
    /// Bytes that are not a valid key.
    Unknown(Vec<u8>),
}

impl RecordKey {
    pub(crate) fn parse(key: &[u8]) -> RecordKey {
        let cell_after = |prefix| layout::room_cell(key.strip_prefix(&[prefix])?)?.try_into().ok();
        let room = layout::room_cell(key).and_then(|cell| cell.try_into().ok()).map(RecordKey::Room);
        room.or_else(|| parse_key_text(layout::HERO, key).map(RecordKey::Hero))
            .or_else(|| parse_key_text(layout::ACCOUNT, key).map(RecordKey::Account))
            .or_else(|| parse_key_text(layout::BAN, key).map(RecordKey::Ban))
            .or_else(|| parse_key_text(layout::CAREER, key).map(RecordKey::Career))
            .or_else(|| cell_after(layout::SEAL).map(RecordKey::Seal))
            .or_else(|| cell_after(layout::GATE).map(RecordKey::Gate))
            .or_else(|| {
                let (name, room) = key.split_at(key.iter().position(|&byte| byte == 0)?);
                Some(RecordKey::Charted(
                    parse_key_text(layout::CHART, name)?,
                    layout::room_cell(&room[1..])?.try_into().ok()?,
                ))
            })
            .or_else(|| Some(RecordKey::Saga(u64::from_be_bytes(key.strip_prefix(&[layout::SAGA])?.try_into().ok()?))))
            .unwrap_or_else(|| RecordKey::Unknown(key.into()))
    }
}

impl Display for RecordKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RecordKey::Room(cell) => write!(f, "room {cell}"),
            RecordKey::Hero(name) => write!(f, "hero {name}"),
            RecordKey::Account(name) => write!(f, "account {name}"),
            RecordKey::Ban(address) => write!(f, "banned address {address}"),
            RecordKey::Charted(name, cell) => write!(f, "room {cell} on {name}'s map"),
            RecordKey::Saga(number) => write!(f, "saga {number}"),
            RecordKey::Seal(cell) => write!(f, "seal {cell}"),
            RecordKey::Gate(cell) => write!(f, "waygate {cell}"),
            RecordKey::Career(name) => write!(f, "career {name}"),
            RecordKey::Unknown(key) => write!(f, "key \"{}\"", key[..key.len().min(64)].escape_ascii()),
        }
    }
}

pub(crate) fn room_key(cell: Cell) -> Vec<u8> {
    layout::room_key(cell.into())
}

pub(crate) fn hero_key(name: &Name) -> Vec<u8> {
    layout::hero_key(name.as_str())
}

pub(crate) fn account_key(name: &Name) -> Vec<u8> {
    layout::account_key(name.as_str())
}

pub(crate) fn ban_key(addresses: Addresses) -> Vec<u8> {
    layout::ban_key(&addresses.to_string())
}

/// Parses the name or address that follows `prefix` in a key. None unless it is spelt exactly as the game stores it.
pub(crate) fn parse_key_text<T: FromStr + Display>(prefix: u8, key: &[u8]) -> Option<T> {
    let text = str::from_utf8(key.strip_prefix(&[prefix])?).ok()?;
    text.parse().ok().filter(|parsed: &T| parsed.to_string() == text)
}
