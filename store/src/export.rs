//! A world's records as the JSON Lines that `export` writes and `import` reads.

mod account;
mod in_memory;
mod kit;
mod numbers;
mod player;
mod reader;
mod room;
mod world;

use std::{
    io::{self, Write},
    net::IpAddr,
};

use account::AccountLine;
use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use hollow_migrations::{Pair, format2::COMMITS};
use hollow_shared::{
    Name,
    roads::{Career, Gate, RoadRecord, Seal},
    saga::{Overlord, Record},
    world::Cell,
};
pub use in_memory::{ExportedWorld, MAX_FILE_BYTES};
use player::PlayerLine;
pub(crate) use reader::{Reader, line_error};
use room::RoomLine;
use serde::{Deserialize, Serialize};
pub use world::WorldLine;

use crate::{
    records::{Account, Addresses, Entry, Listing},
    stream,
};

/// The most guests with which a saga still fits in one message to a client.
const MAX_GUESTS: usize = 8;

/// One line of an export. An older world must export exactly as its own build wrote it, so a field is left out for
/// formats that did not have it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Line {
    /// The header, which says what world it is.
    World(WorldLine),
    /// A room.
    Room(RoomLine),
    /// A hero.
    Player(Box<PlayerLine>),
    /// A player's account.
    Account(Box<AccountLine>),
    /// A ban of an address.
    Ban {
        /// The banned address.
        address: IpAddr,
        /// Who gave the ban, when, why and until when.
        #[serde(skip_serializing_if = "Option::is_none")]
        ban: Option<Listing>,
    },
    /// A ban of a range of addresses.
    RangeBan {
        /// The range, such as `192.0.2.0/24`.
        range: String,
        /// Who gave the ban, when, why and until when.
        #[serde(default)]
        ban: Listing,
    },
    /// A room on a hero's map.
    Charted {
        /// The hero.
        name: Name,
        /// The room's cell.
        cell: Cell,
    },
    /// The result of a finished saga.
    Saga(Record),
    /// A seal that has been wounded.
    Seal(Seal),
    /// A waygate that has been paid into.
    Gate(Gate),
    /// What a hero has done in the shared game.
    Career(Box<Career>),
    /// A record that cannot be read, as its bytes in hexadecimal.
    Unreadable {
        /// Its key.
        key: String,
        /// Its value.
        value: String,
        /// Why it cannot be read.
        #[serde(default)]
        cause: String,
    },
}

impl Line {
    /// The line of a record of `format`.
    pub fn of(format: u32, pair: &Pair) -> Line {
        Line::as_of(format, format, pair)
    }

    /// The line of a record of `stored_format`, with only the fields that an export of `format` has.
    pub fn as_of(format: u32, stored_format: u32, pair: &Pair) -> Line {
        let hex = |bytes: &[u8]| HEXLOWER.encode(bytes);
        match Entry::read(stored_format, pair) {
            Ok(Entry::Room(room)) => Line::Room(room.into()),
            Ok(Entry::Hero(sheet)) => Line::Player(Box::new(PlayerLine::of(format, sheet))),
            Ok(Entry::Charted(name, cell)) => Line::Charted { name, cell },
            Ok(Entry::Saga(record)) => Line::Saga(record),
            Ok(Entry::Road(RoadRecord::Seal(seal))) => Line::Seal(seal),
            Ok(Entry::Road(RoadRecord::Gate(gate))) => Line::Gate(gate),
            Ok(Entry::Road(RoadRecord::Career(career))) => Line::Career(Box::new(career)),
            Ok(Entry::Account(name, account)) => Line::Account(Box::new(AccountLine::of(name, account))),
            Ok(Entry::Ban(Addresses::One(address), ban)) => Line::Ban { address, ban: account::details(ban) },
            Ok(Entry::Ban(range, ban)) => Line::RangeBan { range: range.to_string(), ban },
            Err(damage) => Line::Unreadable { key: hex(&pair.0), value: hex(&pair.1), cause: damage.to_string() },
        }
    }

    /// Writes the line, with its line feed.
    pub fn write(&self, to: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *to, self)?;
        writeln!(to)
    }

    /// Converts any line but the world line, from an export of `format`, to records of the current format.
    pub(crate) fn into_pairs(self, format: u32) -> Result<Vec<Pair>, String> {
        let entries = match self {
            Line::World(_) => return Err("an export has only one world line".into()),
            Line::Room(room) => vec![Entry::Room(room.try_into()?)],
            Line::Player(player) => {
                let account = (format == 1).then(|| Entry::Account(player.name.clone(), Account::default()));
                let charted = (format < 3).then(|| Entry::Charted(player.name.clone(), player.cell));
                [Entry::Hero((*player).try_into()?)].into_iter().chain(account).chain(charted).collect()
            }
            Line::Account(_) | Line::Ban { .. } | Line::RangeBan { .. } if format == 1 => {
                return Err("format 1 has no accounts or bans; give the world line a later format".into());
            }
            Line::Charted { .. } | Line::Saga(_) if format < 3 => {
                return Err("maps and sagas came with format 3; give the world line a later format".into());
            }
            Line::Seal(_) | Line::Gate(_) | Line::Career(_) if format < 4 => {
                return Err("seals, gates and careers came with format 4; give the world line a later format".into());
            }
            Line::Seal(seal) => vec![road_entry(RoadRecord::Seal(seal))?],
            Line::Gate(gate) => vec![road_entry(RoadRecord::Gate(gate))?],
            Line::Career(career) => vec![road_entry(RoadRecord::Career(*career))?],
            Line::Charted { name, cell } => vec![Entry::Charted(name, cell)],
            Line::Saga(record) if record.guests.len() > MAX_GUESTS || !Overlord::ALL.contains(&record.overlord) => {
                return Err(format!("a saga needs a known `overlord`, and at most {MAX_GUESTS} `guests`"));
            }
            Line::Saga(record) => vec![Entry::Saga(record)],
            Line::Account(line) => vec![Entry::Account(line.name.clone(), (*line).try_into()?)],
            Line::Ban { address, ban } => vec![ban_entry(Addresses::One(address), ban.unwrap_or_default())?],
            Line::RangeBan { range, ban } => vec![ban_entry(range.parse()?, ban)?],
            Line::Unreadable { key, value, .. } => {
                let pair = (bytes("key", &key)?, bytes("value", &value)?);
                return if pair.0.is_empty() || pair.0 == COMMITS {
                    Err("`key` is no record's key".into())
                } else {
                    Ok(vec![pair])
                };
            }
        };
        Ok(entries.iter().map(Entry::pair).collect())
    }
}

fn ban_entry(addresses: Addresses, ban: Listing) -> Result<Entry, String> {
    account::check(&ban).map(|()| Entry::Ban(addresses, ban))
}

fn road_entry(record: RoadRecord) -> Result<Entry, String> {
    record.fault().map_or(Ok(Entry::Road(record)), |fault| Err(fault.into()))
}

fn bytes(field: &str, hex: &str) -> Result<Vec<u8>, String> {
    let bytes = HEXLOWER_PERMISSIVE.decode(hex.as_bytes()).ok().filter(|bytes| bytes.len() <= stream::MAX_BYTES);
    bytes.ok_or_else(|| format!("`{field}` must be pairs of hexadecimal digits, for at most 256 KiB"))
}

fn fixed_bytes<const N: usize>(field: &str, hex: Option<String>) -> Result<Option<[u8; N]>, String> {
    let fixed = |hex: String| bytes(field, &hex).ok().and_then(|bytes| bytes.try_into().ok());
    hex.map(|hex| fixed(hex).ok_or_else(|| format!("`{field}` must be {} hexadecimal digits", N * 2))).transpose()
}
