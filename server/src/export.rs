//! A world's records as the JSON Lines of `export`.

use std::net::IpAddr;

use data_encoding::HEXLOWER;
use glam::Vec2;
use hollow_shared::{
    Name,
    progress::{Pile, Progress, Shards, Sheet},
    world::{Biome, Cell, Depth, Direction, Room, RoomKind},
};
use serde::Serialize;

use crate::store::{Entry, Manifest};

/// One line.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Line {
    World {
        format: u32,
        seed: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<String>,
    },
    Room(RoomLine),
    Player(PlayerLine),
    Account {
        name: Name,
        key_hash: Option<String>,
        reset_hash: Option<String>,
        banned: bool,
        allowed: bool,
    },
    Ban {
        address: IpAddr,
    },
}

#[derive(Debug, Serialize)]
pub(crate) struct RoomLine {
    cell: Cell,
    kind: RoomKind,
    biome: Biome,
    depth: Depth,
    revision: u32,
    cleared: bool,
    cleared_by: Vec<Name>,
    sockets: Vec<Direction>,
    tiles: Vec<String>,
    /// Each as column and row.
    torches: Vec<[i16; 2]>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PlayerLine {
    name: Name,
    cell: Cell,
    position: Vec2,
    run: u32,
    hp: f32,
    max_hp: f32,
    damage: f32,
    shards: Shards,
    rations: u32,
    progress: ProgressFields,
    checkpoint: Cell,
    checkpoint_progress: ProgressFields,
    pile: Option<Pile>,
}

#[derive(Debug, Serialize)]
struct ProgressFields {
    blades: u32,
    vitality: u32,
    strides: u32,
    owed: Vec<Depth>,
    best_depth: Depth,
    best_clear: Depth,
}

impl From<&Manifest> for Line {
    fn from(manifest: &Manifest) -> Line {
        let id = (manifest.format > 1).then(|| HEXLOWER.encode(&manifest.id.0));
        Line::World { format: manifest.format, seed: manifest.seed.0, id }
    }
}

impl From<Entry> for Line {
    fn from(entry: Entry) -> Line {
        match entry {
            Entry::Room(room) => Line::Room(room.into()),
            Entry::Hero(sheet) => Line::Player(sheet.into()),
            Entry::Account(name, account) => Line::Account {
                name,
                key_hash: account.key_hash.map(|hash| HEXLOWER.encode(&hash)),
                reset_hash: account.reset_hash.map(|hash| HEXLOWER.encode(&hash)),
                banned: account.banned,
                allowed: account.allowed,
            },
            Entry::Ban(address) => Line::Ban { address },
        }
    }
}

impl From<Room> for RoomLine {
    fn from(room: Room) -> RoomLine {
        RoomLine {
            cell: room.cell,
            kind: room.kind,
            biome: room.biome,
            depth: room.cell.depth(),
            revision: room.revision,
            cleared: room.is_cleared(),
            sockets: room.sockets.iter().collect(),
            tiles: room.tiles.rows(),
            torches: room.torches.iter().map(|spot| [spot.column, spot.row]).collect(),
            cleared_by: room.cleared_by,
        }
    }
}

impl From<Sheet> for PlayerLine {
    fn from(sheet: Sheet) -> PlayerLine {
        let stats = sheet.stats();
        PlayerLine {
            name: sheet.name,
            cell: sheet.cell,
            position: sheet.position,
            run: sheet.run,
            hp: sheet.hp,
            max_hp: stats.max_hp,
            damage: stats.damage,
            shards: sheet.shards,
            rations: sheet.rations,
            progress: sheet.progress.into(),
            checkpoint: sheet.checkpoint.cell,
            checkpoint_progress: sheet.checkpoint.progress.into(),
            pile: sheet.pile,
        }
    }
}

impl From<Progress> for ProgressFields {
    fn from(progress: Progress) -> ProgressFields {
        let Progress { blades, vitality, strides, owed, best_depth, best_clear, .. } = progress;
        ProgressFields { blades, vitality, strides, owed, best_depth, best_clear }
    }
}
