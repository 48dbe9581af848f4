//! Format 3: a hero gains belongings and a standing, and the world keeps each hero's map and its past sagas. Frozen.
//!
//! A room's layout is format 1's, with more codes: kinds 3 siege, 4 nests, 5 beacons and 6 treasury; biomes 1 crypt,
//! 2 drowned, 3 magma and 4 hollows.

use serde::{Deserialize, Serialize};

pub use crate::format2::{
    ACCOUNT, Account, BAN, Ban, COMMITS, Commits, HERO, Pile, Progress, ROOM, Room, account_key, ban_key, hero_key,
    room_cell, room_key,
};
use crate::{Record, format1};

/// The first byte of the key of a room on a hero's map. Then come the name in UTF-8, a zero, and the room's own key.
pub const CHART: u8 = b'c';
/// The first byte of a saga's key. The rest is its number, in eight big-endian bytes.
pub const SAGA: u8 = b's';

/// What the keys of one hero's map begin with.
pub fn chart_prefix(name: &str) -> Vec<u8> {
    [&[CHART], name.as_bytes(), &[0]].concat()
}

/// The key of a room on a hero's map.
pub fn chart_key(name: &str, cell: [i32; 3]) -> Vec<u8> {
    [chart_prefix(name), room_key(cell)].concat()
}

/// The key of a saga.
pub fn saga_key(number: u64) -> Vec<u8> {
    [&[SAGA], &number.to_be_bytes()[..]].concat()
}

/// A hero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    /// All the fields of format 1.
    pub base: format1::Hero,
    /// From 0, fed, to 100, starving.
    pub hunger: u8,
    /// Keys to treasuries.
    pub keys: u8,
    /// The shards in the bank.
    pub bank: u64,
    /// The item numbers of the weapon, the armour and the charm.
    pub worn: [Option<u8>; 3],
    /// The item numbers of what is carried.
    pub pack: Vec<u8>,
    /// The boss rooms whose braziers are lit, oldest first.
    pub lit: Vec<[i32; 3]>,
    /// The number that the members of their party share. Zero is no party.
    pub party: u64,
    /// The deepest room that they have ever cleared.
    pub deepest: u32,
    /// The run in which they first did.
    pub deepest_run: u32,
}

/// A room that a hero has been in. Its key says all there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charted;

/// How a saga of the Citadel went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saga {
    /// 0 Vorthak, 1 Nyx, 2 Skarn, 3 Hex.
    pub overlord: u8,
    /// 0 the heroes, 1 the overlord.
    pub winner: u8,
    /// The wave that it ended in.
    pub waves: u8,
    /// Its length.
    pub seconds: u32,
    /// The deepest floor reached.
    pub floor: u8,
    /// Members of the party who died.
    pub heroes_lost: u32,
    /// Monsters killed.
    pub monsters_slain: u32,
    /// The most seconds for which the party neither moved nor fought.
    pub longest_stall: f32,
    /// The players who fought in it to the end.
    pub guests: Vec<String>,
}

impl Record for Hero {
    const VERSION: u8 = 3;
}

impl Record for Charted {
    const VERSION: u8 = 3;
}

impl Record for Saga {
    const VERSION: u8 = 3;
}
