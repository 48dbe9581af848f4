//! The numbered steps that find and repair faults in a room's geometry.
//!
//! A step changes only the room being repaired. For a fault in a passage, both rooms agree on which of them must
//! change, so rooms can be repaired in any order.

mod stairs;
#[cfg(test)]
mod tests;
mod walks;

use std::fmt;

use super::{Direction, Room, Spot, Tile};
use crate::Seed;

/// What can be wrong with a room. The order is that of the steps, and only grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// A passage is open from the other side, or is carved but not listed.
    OneSidedSocket,
    /// An open socket has no door or stair.
    MissingAperture,
    /// A stair is not on the same tile in both rooms.
    MisalignedStair,
    /// The ring of wall has a gap that is no socket's door.
    WallHole,
    /// A door or stair on the floor leads nowhere.
    StrayAperture,
    /// A hero who comes in by a socket has no safe tile to land on, or no safe walk to the others.
    BlockedLanding,
}

impl FaultKind {
    /// The number of the step that repairs it, from 1.
    pub fn step(self) -> u32 {
        self as u32 + 1
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            FaultKind::OneSidedSocket => "one-sided-socket",
            FaultKind::MissingAperture => "missing-aperture",
            FaultKind::MisalignedStair => "misaligned-stair",
            FaultKind::WallHole => "wall-hole",
            FaultKind::StrayAperture => "stray-aperture",
            FaultKind::BlockedLanding => "blocked-landing",
        })
    }
}

/// Something that was wrong with a room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The kind of fault.
    pub kind: FaultKind,
    /// The socket, if it concerns one.
    pub direction: Option<Direction>,
    /// The tiles that its repair changed.
    pub tiles: Vec<Spot>,
}

impl Room {
    /// Runs every repair step against the stored room in each of [`Direction::ALL`]. Returns the faults found.
    ///
    /// If there was any fault, the revision goes up by one. No socket is ever shut, and a second run changes nothing.
    /// If a shared socket or stair changed, repair that neighbour next.
    pub fn repair(&mut self, seed: Seed, neighbours: [Option<&Room>; 6]) -> Vec<Fault> {
        let mut repair = Repair { room: self, seed, neighbours, changed: Vec::new(), faults: Vec::new() };
        repair.open_one_sided_sockets();
        repair.cut_missing_apertures();
        repair.align_stairs();
        repair.fill_wall_holes();
        repair.clear_stray_apertures();
        repair.clear_landings();
        let faults = repair.faults;
        self.revision = self.revision.saturating_add(u32::from(!faults.is_empty()));
        faults
    }

    /// Digs the fewest tiles that join a new room's stairs to the floor at `hub`.
    pub(super) fn dig_walks(&mut self, hub: Spot) {
        let mut repair =
            Repair { room: self, seed: Seed(0), neighbours: [None; 6], changed: Vec::new(), faults: Vec::new() };
        repair.dig_to(hub);
    }

    /// The name of [`Room::repair`] in 0.1.0.
    pub fn mend(&mut self, seed: Seed, neighbours: [Option<&Room>; 6]) -> Vec<Fault> {
        self.repair(seed, neighbours)
    }
}

struct Repair<'a> {
    room: &'a mut Room,
    seed: Seed,
    neighbours: [Option<&'a Room>; 6],
    /// The tiles changed since the last fault was recorded.
    changed: Vec<Spot>,
    faults: Vec<Fault>,
}

impl Repair<'_> {
    fn open_one_sided_sockets(&mut self) {
        for way in Direction::ALL {
            let next = self.neighbours[way as usize];
            let back = way.opposite();
            let listed_there = next.is_some_and(|next| next.sockets.contains(back));
            let carved = || is_carved(self.room, way) && next.is_none_or(|next| is_carved(next, back));
            if !self.room.sockets.contains(way) && (listed_there || carved()) {
                self.room.sockets.insert(way);
                self.carve(way);
                self.record_fault(FaultKind::OneSidedSocket, Some(way));
            }
        }
    }

    fn cut_missing_apertures(&mut self) {
        for way in self.room.sockets.iter() {
            self.carve(way);
            self.record_fault_if_changed(FaultKind::MissingAperture, Some(way));
        }
    }

    fn fill_wall_holes(&mut self) {
        let doors: Vec<Spot> = self.room.sockets.iter().filter_map(Room::door_spot).collect();
        self.replace(Tile::Wall, |spot, _| !is_inside(spot) && !doors.contains(&spot));
        self.record_fault_if_changed(FaultKind::WallHole, None);
    }

    fn clear_stray_apertures(&mut self) {
        let stairs = [Direction::Up, Direction::Down].map(|way| self.stair_to_keep(way));
        self.replace(Tile::Floor, |spot, tile| {
            matches!(tile, Tile::Door | Tile::StairUp | Tile::StairDown)
                && is_inside(spot)
                && !stairs.contains(&Some(spot))
        });
        self.record_fault_if_changed(FaultKind::StrayAperture, None);
    }

    /// Carves a socket's door or stair, unless it has one.
    fn carve(&mut self, way: Direction) {
        match Room::door_spot(way) {
            Some(spot) => self.set(spot, Tile::Door),
            None if is_carved(self.room, way) => {}
            None => self.move_stair(way),
        }
    }

    fn replace(&mut self, with: Tile, wrong: impl Fn(Spot, Tile) -> bool) {
        let spots: Vec<_> = self.room.tiles.iter().filter(|&(spot, tile)| tile != with && wrong(spot, tile)).collect();
        spots.into_iter().for_each(|(spot, _)| self.set(spot, with));
    }

    fn set(&mut self, spot: Spot, tile: Tile) {
        if self.room.tiles.get(spot) != tile {
            self.room.tiles.set(spot, tile);
            self.room.torches.retain(|&torch| torch != spot || tile == Tile::Floor);
            self.changed.push(spot);
        }
    }

    fn record_fault_if_changed(&mut self, kind: FaultKind, direction: Option<Direction>) {
        if !self.changed.is_empty() {
            self.record_fault(kind, direction);
        }
    }

    fn record_fault(&mut self, kind: FaultKind, direction: Option<Direction>) {
        let mut tiles = std::mem::take(&mut self.changed);
        tiles.sort();
        tiles.dedup();
        self.faults.push(Fault { kind, direction, tiles });
    }
}

/// Whether a room has a door or stair that way, whatever its sockets say.
fn is_carved(room: &Room, way: Direction) -> bool {
    match Room::door_spot(way) {
        Some(spot) => room.tiles.get(spot) == Tile::Door,
        None => !stairs::spots(room, way).is_empty(),
    }
}

/// Whether a spot is within the ring of wall.
fn is_inside(spot: Spot) -> bool {
    (1..i16::from(Room::WIDTH) - 1).contains(&spot.column) && (1..i16::from(Room::HEIGHT) - 1).contains(&spot.row)
}
