//! A world's records as the JSON Lines that `export` writes and `import` reads.

mod kit;
mod player;
mod room;

use std::net::IpAddr;

use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use hollow_migrations::{CURRENT, Pair, format2::COMMITS};
use hollow_shared::{
    Name, Seed,
    protocol::login::WorldId,
    saga::{Overlord, Record},
    world::Cell,
};
use player::PlayerLine;
use room::RoomLine;
use serde::{Deserialize, Serialize};

use crate::store::{Account, Entry, Manifest, stream};

/// With no more, a saga fits the message that tells a player of it.
const MOST_GUESTS: usize = 8;

/// One line. The export of an older world must stay as its own build wrote it, so a field that a format adds is left
/// out for the formats before it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Line {
    World {
        format: u32,
        seed: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<String>,
    },
    Room(RoomLine),
    Player(Box<PlayerLine>),
    Account {
        name: Name,
        key_hash: Option<String>,
        reset_hash: Option<String>,
        #[serde(default)]
        banned: bool,
        #[serde(default)]
        allowed: bool,
    },
    Ban {
        address: IpAddr,
    },
    /// A room on a hero's map.
    Charted {
        name: Name,
        cell: Cell,
    },
    Saga(Record),
    /// A record that cannot be read, as its bytes in hexadecimal.
    Unreadable {
        key: String,
        value: String,
        #[serde(default)]
        cause: String,
    },
}

impl From<&Manifest> for Line {
    fn from(manifest: &Manifest) -> Line {
        let id = (manifest.format > 1).then(|| HEXLOWER.encode(&manifest.id.0));
        Line::World { format: manifest.format, seed: manifest.seed.0, id }
    }
}

impl Line {
    /// The line of a record of `format`.
    pub fn of(format: u32, pair: &Pair) -> Line {
        let hex = |bytes: &[u8]| HEXLOWER.encode(bytes);
        match Entry::read(format, pair) {
            Ok(Entry::Room(room)) => Line::Room(room.into()),
            Ok(Entry::Hero(sheet)) => Line::Player(Box::new(PlayerLine::of(format, sheet))),
            Ok(Entry::Charted(name, cell)) => Line::Charted { name, cell },
            Ok(Entry::Saga(record)) => Line::Saga(record),
            Ok(Entry::Account(name, Account { key_hash, reset_hash, banned, allowed })) => {
                let [key_hash, reset_hash] = [key_hash, reset_hash].map(|hash| hash.map(|hash| hex(&hash)));
                Line::Account { name, key_hash, reset_hash, banned, allowed }
            }
            Ok(Entry::Ban(address)) => Line::Ban { address },
            Err(damage) => Line::Unreadable { key: hex(&pair.0), value: hex(&pair.1), cause: damage.to_string() },
        }
    }

    /// Of an export's first line: its format, and the manifest of the current world that it makes.
    pub fn into_manifest(self) -> Result<(u32, Manifest), String> {
        let Line::World { format, seed, id } = self else {
            return Err(r#"the first line must be the world's, such as {"type":"world","format":1,"seed":42}"#.into());
        };
        if !(1..=CURRENT).contains(&format) {
            let advice = if format > CURRENT { "; use a newer build" } else { "" };
            return Err(format!("the export is of format {format}, and this build knows 1 to {CURRENT}{advice}"));
        }
        let mut manifest = Manifest::new(Some(Seed(seed)));
        manifest.id = fixed_bytes("id", id)?.map_or(manifest.id, WorldId);
        Ok((format, manifest))
    }

    /// The current format's records for a later line of an export of `format`.
    pub fn into_pairs(self, format: u32) -> Result<Vec<Pair>, String> {
        let entries = match self {
            Line::World { .. } => return Err("an export has only one world line".into()),
            Line::Room(room) => vec![Entry::Room(room.try_into()?)],
            Line::Player(player) => {
                let account = (format == 1).then(|| Entry::Account(player.name.clone(), Account::default()));
                let charted = (format < 3).then(|| Entry::Charted(player.name.clone(), player.cell));
                [Entry::Hero((*player).try_into()?)].into_iter().chain(account).chain(charted).collect()
            }
            Line::Account { .. } | Line::Ban { .. } if format == 1 => {
                return Err("format 1 has no accounts or bans; give the world line a later format".into());
            }
            Line::Charted { .. } | Line::Saga(_) if format < 3 => {
                return Err("maps and sagas came with format 3; give the world line a later format".into());
            }
            Line::Charted { name, cell } => vec![Entry::Charted(name, cell)],
            Line::Saga(record) if record.guests.len() > MOST_GUESTS || !Overlord::ALL.contains(&record.overlord) => {
                return Err(format!("a saga needs a known `overlord`, and at most {MOST_GUESTS} `guests`"));
            }
            Line::Saga(record) => vec![Entry::Saga(record)],
            Line::Account { name, key_hash, reset_hash, banned, allowed } => {
                let (key_hash, reset_hash) =
                    (fixed_bytes("key_hash", key_hash)?, fixed_bytes("reset_hash", reset_hash)?);
                vec![Entry::Account(name, Account { key_hash, reset_hash, banned, allowed })]
            }
            Line::Ban { address } => vec![Entry::Ban(address)],
            Line::Unreadable { key, value, .. } => {
                let pair = (bytes("key", &key)?, bytes("value", &value)?);
                return match pair.0.is_empty() || pair.0 == COMMITS {
                    true => Err("`key` is no record's key".into()),
                    false => Ok(vec![pair]),
                };
            }
        };
        Ok(entries.iter().map(Entry::pair).collect())
    }
}

fn bytes(field: &str, hex: &str) -> Result<Vec<u8>, String> {
    let bytes = HEXLOWER_PERMISSIVE.decode(hex.as_bytes()).ok().filter(|bytes| bytes.len() <= stream::MOST_BYTES);
    bytes.ok_or_else(|| format!("`{field}` must be pairs of hexadecimal digits, for at most 256 KiB"))
}

fn fixed_bytes<const N: usize>(field: &str, hex: Option<String>) -> Result<Option<[u8; N]>, String> {
    let fixed = |hex: String| bytes(field, &hex).ok().and_then(|bytes| bytes.try_into().ok());
    hex.map(|hex| fixed(hex).ok_or_else(|| format!("`{field}` must be {} hexadecimal digits", N * 2))).transpose()
}
