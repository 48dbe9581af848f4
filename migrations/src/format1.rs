//! Format 1: rooms, heroes and the commit counter, in one sled tree. Frozen.

use serde::{Deserialize, Serialize};

use crate::Record;

/// The first byte of a room's key.
pub const ROOM: u8 = b'r';
/// The first byte of a hero's key. The rest is their name in UTF-8.
pub const HERO: u8 = b'h';
/// The key of [`Commits`].
pub const COMMITS: &[u8] = b"#commits";

/// Makes the bytes of a coordinate sort as the number does.
const SIGN: u32 = 1 << 31;

/// The key of the room at `[x, y, z]`. Keys sort by y, then z, then x, so a level is one range.
pub fn room_key([x, y, z]: [i32; 3]) -> Vec<u8> {
    let parts = [y, z, x].into_iter().flat_map(|part| (part.cast_unsigned() ^ SIGN).to_be_bytes());
    [ROOM].into_iter().chain(parts).collect()
}

/// The inverse of [`room_key`].
pub fn room_cell(key: &[u8]) -> Option<[i32; 3]> {
    let (&[y, z, x], []) = key.strip_prefix(&[ROOM])?.as_chunks() else { return None };
    Some([x, y, z].map(|part| (u32::from_be_bytes(part) ^ SIGN).cast_signed()))
}

/// The key of a hero.
pub fn hero_key(name: &str) -> Vec<u8> {
    [&[HERO], name.as_bytes()].concat()
}

/// How many commits the database holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commits(pub u64);

/// A room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// 0 start, 1 combat, 2 boss.
    pub kind: u8,
    /// 0 ember.
    pub biome: u8,
    /// The revision of its geometry.
    pub revision: u32,
    /// Its open sockets, from the lowest bit: `+x -x +y -y +z -z`.
    pub sockets: u8,
    /// 11 rows of 13 tiles at two a byte, the first in the low half. A tile's code is its place in `.#OD<>~WL_`.
    pub tiles: Vec<u8>,
    /// The column and row of each torch.
    pub torches: Vec<(i16, i16)>,
    /// Who cleared it first. Empty if nobody has.
    pub cleared_by: Vec<String>,
}

/// How far a run has come.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Picks of the damage card.
    pub blades: u32,
    /// Picks of the health card.
    pub vitality: u32,
    /// Picks of the speed card.
    pub strides: u32,
    /// The depth of each clear whose card is not yet picked, oldest first.
    pub owed: Vec<u32>,
    /// The deepest room entered.
    pub best_depth: u32,
    /// The deepest room cleared.
    pub best_clear: u32,
}

/// The shards left where a hero fell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pile {
    /// The room.
    pub cell: [i32; 3],
    /// The place in it, as (x, z) from its middle.
    pub position: [f32; 2],
    /// How many.
    pub shards: u64,
}

/// A hero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    /// The room they are in.
    pub cell: [i32; 3],
    /// Their place in it, as (x, z) from its middle.
    pub position: [f32; 2],
    /// The number of this run, from 1.
    pub run: u32,
    /// Their health. Zero means fallen.
    pub hp: f32,
    /// The shards they carry.
    pub shards: u64,
    /// The rations they carry.
    pub rations: u32,
    /// This run.
    pub progress: Progress,
    /// The room where the next run starts.
    pub checkpoint: [i32; 3],
    /// What the next run starts with.
    pub checkpoint_progress: Progress,
    /// What they dropped when they last fell.
    pub pile: Option<Pile>,
}

impl Record for Commits {
    const VERSION: u8 = 1;
}

impl Record for Room {
    const VERSION: u8 = 1;
}

impl Record for Hero {
    const VERSION: u8 = 1;
}
