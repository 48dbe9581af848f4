//! Goes through a world's records once, and judges each room against its neighbours.
//!
//! Rooms come level by level, so only about two levels are in memory at a time.

use std::collections::{BTreeMap, VecDeque};

use hollow_migrations::Pair;
use hollow_shared::world::{Cell, Direction, Fault, FaultKind, Room};
use serde::Serialize;

use crate::{
    Error,
    store::{Damage, Entry, Manifest, Subject},
};

/// What one record turned out to be.
pub(crate) enum Sighting<'a> {
    Room(&'a Room, Vec<Fault>),
    /// Anything readable that is not a room.
    Other(&'a Entry),
    Unreadable(Damage),
}

/// A fault, as `check` and `repair` print it.
#[derive(Debug, Serialize)]
pub(crate) struct Finding {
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
    /// The column and row of each tile that mending changes.
    pub tiles: Vec<[i16; 2]>,
    pub detail: String,
}

impl Finding {
    pub fn of_room(cell: Cell, fault: &Fault) -> Finding {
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

    pub fn of_damage(damage: &Damage) -> Finding {
        let (cell, player) = match damage.subject() {
            Subject::Room(cell) => (Some(cell), None),
            Subject::Hero(name) | Subject::Account(name) => (None, Some(name.into())),
            _ => (None, None),
        };
        let (fault, detail) = ("unreadable-record".into(), damage.to_string());
        Finding { fault, cell, direction: None, neighbour: None, player, step: None, tiles: Vec::new(), detail }
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:17}  {}", self.fault, self.detail)
    }
}

impl Sighting<'_> {
    pub fn findings(&self) -> Vec<Finding> {
        match self {
            Sighting::Room(room, faults) => faults.iter().map(|fault| Finding::of_room(room.cell, fault)).collect(),
            Sighting::Other(_) => Vec::new(),
            Sighting::Unreadable(damage) => vec![Finding::of_damage(damage)],
        }
    }
}

/// A cell as its key sorts: y, z, x.
type Place = [i32; 3];

fn place(cell: Cell) -> Place {
    let [x, y, z] = cell.into();
    [y, z, x]
}

/// Shows `see` every record of a world of any format. `records` must be in the order of their keys.
pub(crate) fn survey(
    manifest: &Manifest,
    records: impl Iterator<Item = Result<Pair, Error>>,
    mut see: impl FnMut(Sighting) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut near, mut waiting) = (BTreeMap::<Place, Room>::new(), VecDeque::<Place>::new());
    for pair in records.map(Some).chain([None]) {
        let reached = match pair.transpose()?.map(|pair| Entry::read(manifest.format, &pair)) {
            Some(Ok(Entry::Room(room))) => {
                let reached = place(room.cell);
                near.insert(reached, room);
                waiting.push_back(reached);
                reached
            }
            Some(other) => {
                see(other.as_ref().map_or_else(|damage| Sighting::Unreadable(damage.clone()), Sighting::Other))?;
                continue;
            }
            None => [i32::MAX; 3],
        };
        // A room's last neighbour to come is the one above it.
        while let Some([y, z, x]) = waiting.pop_front_if(|&mut [y, z, x]| [y + 1, z, x] <= reached) {
            let room = &near[&[y, z, x]];
            let neighbours = Direction::ALL.map(|way| near.get(&place(room.cell.step(way)?)));
            see(Sighting::Room(room, room.clone().mend(manifest.seed, neighbours)))?;
            while let Some(passed) = near.first_entry().filter(|first| *first.key() <= [y - 1, z, x]) {
                passed.remove();
            }
        }
    }
    Ok(())
}
