//! Records that cannot be read, and the file that they are set aside in.

use std::{
    fmt,
    fs::File,
    io::{self, Write},
    path::Path,
};

use data_encoding::HEXLOWER;
use hollow_migrations::format3 as layout;
use hollow_shared::{Name, world::Cell};

use super::records::keyed;
use crate::files;

/// In a world's folder: each record that was replaced because it could not be read, as a line of an export.
pub(crate) const SET_ASIDE_FILE: &str = "set-aside.jsonl";

/// A stored record that cannot be read, intact.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the record of {} cannot be read: {cause}", self.subject())]
pub(crate) struct Damage {
    pub key: Vec<u8>,
    pub value: Vec<u8>,
    pub cause: String,
}

/// What a key stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Room(Cell),
    Hero(Name),
    Account(Name),
    Ban(std::net::IpAddr),
    /// A room on a hero's map.
    Charted(Name, Cell),
    Saga(u64),
    /// No record has such a key.
    Key(Vec<u8>),
}

impl Damage {
    pub fn new(key: &[u8], value: &[u8], cause: impl fmt::Display) -> Damage {
        Damage { key: key.into(), value: value.into(), cause: cause.to_string() }
    }

    pub fn subject(&self) -> Subject {
        Subject::of(&self.key)
    }
}

impl Subject {
    pub fn of(key: &[u8]) -> Subject {
        let room = layout::room_cell(key).and_then(|cell| cell.try_into().ok()).map(Subject::Room);
        room.or_else(|| keyed(layout::HERO, key).map(Subject::Hero))
            .or_else(|| keyed(layout::ACCOUNT, key).map(Subject::Account))
            .or_else(|| keyed(layout::BAN, key).map(Subject::Ban))
            .or_else(|| {
                let (name, room) = key.split_at(key.iter().position(|&byte| byte == 0)?);
                Some(Subject::Charted(keyed(layout::CHART, name)?, layout::room_cell(&room[1..])?.try_into().ok()?))
            })
            .or_else(|| Some(Subject::Saga(u64::from_be_bytes(key.strip_prefix(&[layout::SAGA])?.try_into().ok()?))))
            .unwrap_or_else(|| Subject::Key(key.into()))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Room(cell) => write!(f, "room {cell}"),
            Subject::Hero(name) => write!(f, "hero {name}"),
            Subject::Account(name) => write!(f, "account {name}"),
            Subject::Ban(address) => write!(f, "banned address {address}"),
            Subject::Charted(name, cell) => write!(f, "room {cell} on {name}'s map"),
            Subject::Saga(number) => write!(f, "saga {number}"),
            Subject::Key(key) => write!(f, "key \"{}\"", key[..key.len().min(64)].escape_ascii()),
        }
    }
}

/// Appends records to a world's set-aside file, and returns once they are on disk.
pub(super) fn set_aside(world: &Path, damages: &[Damage]) -> io::Result<()> {
    let path = world.join(SET_ASIDE_FILE);
    files::create_private(&path, b"")?;
    // The first line break ends any line that a kill cut short.
    let mut text = String::from("\n");
    for damage in damages {
        let (key, value) = (HEXLOWER.encode(&damage.key), HEXLOWER.encode(&damage.value));
        let line = serde_json::json!({"type": "unreadable", "key": key, "value": value, "cause": damage.to_string()});
        text += &format!("{line}\n");
    }
    let mut file = File::options().append(true).open(path)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()
}
