//! Reads a world's records once, and checks each room against its neighbours.
//!
//! Rooms come level by level, so only about two levels are in memory at a time.

use std::collections::{BTreeMap, VecDeque};

use hollow_common::Error;
use hollow_migrations::Pair;
use hollow_shared::world::{Cell, Direction, Fault, FaultKind, Room};
use serde::Serialize;

use crate::{
    folder::Manifest,
    records::{Damage, Entry, RecordKey},
};

/// The result of checking one record.
pub enum CheckedRecord<'a> {
    /// A room, with any faults that it has.
    Room(&'a Room, Vec<Fault>),
    /// Anything readable that is not a room.
    Other(&'a Entry),
    /// A record that cannot be decoded.
    Unreadable(Damage),
}

/// A fault, as `check` and `repair` print it.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// The name of its kind.
    pub fault: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    neighbour: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
    /// The column and row of each tile that a repair changes.
    tiles: Vec<[i16; 2]>,
    detail: String,
}

impl Finding {
    pub(crate) fn of_room(cell: Cell, fault: &Fault) -> Finding {
        let way = fault.direction.map_or("the start".into(), |way| way.to_string());
        let detail = match fault.kind {
            FaultKind::OneSidedSocket => format!("the passage {way} is not among its sockets"),
            FaultKind::MissingAperture => format!("the socket {way} has no door or stair"),
            FaultKind::MisalignedStair => format!("the stair {way} is not where the next room has it"),
            FaultKind::WallHole => "its wall has a hole".into(),
            FaultKind::StrayAperture => "a door or stair leads nowhere".into(),
            FaultKind::BlockedLanding => format!("there is no safe way in from {way}"),
            _ => "its geometry is faulty".into(),
        };
        Finding {
            fault: fault.kind.to_string(),
            cell: Some(cell),
            direction: fault.direction,
            neighbour: fault.direction.and_then(|way| cell.step(way)),
            player: None,
            step: Some(fault.kind.step()),
            tiles: fault.tiles.iter().map(|spot| [spot.column, spot.row]).collect(),
            detail: format!("room {cell}: {detail}"),
        }
    }

    pub(crate) fn of_damage(damage: &Damage) -> Finding {
        let (cell, player) = match damage.record_key() {
            RecordKey::Room(cell) | RecordKey::Seal(cell) | RecordKey::Gate(cell) => (Some(cell), None),
            RecordKey::Hero(name) | RecordKey::Account(name) | RecordKey::Career(name) => (None, Some(name.into())),
            _ => (None, None),
        };
        let fault = "unreadable-record".into();
        let detail = damage.to_string();
        Finding { fault, cell, direction: None, neighbour: None, player, step: None, tiles: Vec::new(), detail }
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:17}  {}", self.fault, self.detail)
    }
}

impl CheckedRecord<'_> {
    /// One finding for each fault of the record.
    pub fn findings(&self) -> Vec<Finding> {
        match self {
            CheckedRecord::Room(room, faults) => {
                faults.iter().map(|fault| Finding::of_room(room.cell, fault)).collect()
            }
            CheckedRecord::Other(_) => Vec::new(),
            CheckedRecord::Unreadable(damage) => vec![Finding::of_damage(damage)],
        }
    }
}

/// A cell as its key sorts: y, z, x.
type SortKey = [i32; 3];

fn sort_key(cell: Cell) -> SortKey {
    let [x, y, z] = cell.into();
    [y, z, x]
}

/// Calls `visit` for every record of a world of any format. `records` must be in key order.
pub fn check_records(
    manifest: &Manifest,
    records: impl Iterator<Item = Result<Pair, Error>>,
    mut visit: impl FnMut(CheckedRecord) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut loaded = BTreeMap::<SortKey, Room>::new();
    let mut waiting = VecDeque::<SortKey>::new();
    for pair in records.map(Some).chain([None]) {
        let reached = match pair.transpose()?.map(|pair| Entry::read(manifest.format, &pair)) {
            Some(Ok(Entry::Room(room))) => {
                let reached = sort_key(room.cell);
                loaded.insert(reached, room);
                waiting.push_back(reached);
                reached
            }
            Some(Ok(other)) => {
                visit(CheckedRecord::Other(&other))?;
                continue;
            }
            Some(Err(damage)) => {
                visit(CheckedRecord::Unreadable(damage))?;
                continue;
            }
            // The end of the records: every waiting room can now be checked.
            None => [i32::MAX; 3],
        };
        // In key order, a room's last neighbour is the one above it. Once that key is passed, the room can be checked.
        while let Some([y, z, x]) = waiting.pop_front_if(|&mut [y, z, x]| [y + 1, z, x] <= reached) {
            let room = &loaded[&[y, z, x]];
            let neighbours = Direction::ALL.map(|way| loaded.get(&sort_key(room.cell.step(way)?)));
            visit(CheckedRecord::Room(room, room.clone().repair(manifest.seed, neighbours)))?;
            while let Some(passed) = loaded.first_entry().filter(|first| *first.key() <= [y - 1, z, x]) {
                passed.remove();
            }
        }
    }
    Ok(())
}
