//! The repair step that makes every landing safe, and joins them all by safe walks.

use pathfinding::prelude::dijkstra;

use super::{FaultKind, Repair, is_inside};
use crate::world::{Direction, Room, RoomKind, Spot, Tile, Tiles};

/// A hero arrives on the second tile in from a door, and must be able to walk back out.
const LANDING_TILES: i16 = 2;
/// Changing a tile costs more than any walk round it.
const TILE_COST: u32 = 1000;

type Reach = [[bool; Room::WIDTH as usize]; Room::HEIGHT as usize];

impl Repair<'_> {
    pub(super) fn clear_landings(&mut self) {
        let mut landings = Vec::new();
        for way in self.room.sockets.iter() {
            let Some(mut spot) = self.room.aperture(way) else { continue };
            for _ in 0..LANDING_TILES {
                spot = spot.offset(-way.heading().x as i16, -way.heading().y as i16);
                self.make_safe(spot);
            }
            self.record_fault_if_changed(FaultKind::BlockedLanding, Some(way));
            landings.push((Some(way), spot));
        }
        if self.room.kind == RoomKind::Start && !landings.is_empty() {
            // New heroes appear here, whether or not there is a south door.
            landings.push((None, self.room.tiles.spot_at(self.room.arrival(Direction::South))));
        }
        self.join(&landings);
    }

    /// Joins every landing to the one that reaches most of the others, by the walks that change the fewest tiles.
    fn join(&mut self, landings: &[(Option<Direction>, Spot)]) {
        let reached = |from: Spot| {
            let reach = reach(&self.room.tiles, from);
            landings.iter().filter(|(_, spot)| reach[spot.row as usize][spot.column as usize]).count()
        };
        if landings.first().is_none_or(|first| reached(first.1) == landings.len()) {
            return;
        }
        let Some(hub) = landings.iter().map(|landing| landing.1).max_by_key(|&spot| reached(spot)) else { return };
        for &(way, landing) in landings {
            self.dig(landing, hub);
            self.record_fault_if_changed(FaultKind::BlockedLanding, way);
        }
    }

    /// Joins each stair to `hub`.
    pub(super) fn dig_to(&mut self, hub: Spot) {
        for way in [Direction::Up, Direction::Down] {
            let Some(stair) = self.room.aperture(way) else { continue };
            if !reach(&self.room.tiles, hub)[stair.row as usize][stair.column as usize] {
                self.dig(stair, hub);
            }
        }
    }

    fn dig(&mut self, from: Spot, to: Spot) {
        let tiles = &self.room.tiles;
        let cost = |spot: Spot| (spot, if tiles.get(spot).is_safe() { 1 } else { TILE_COST });
        let walk = dijkstra(&from, |&spot| beside(spot).map(cost), |&spot| spot == to);
        walk.into_iter().flat_map(|(walk, _)| walk).for_each(|spot| self.make_safe(spot));
    }

    fn make_safe(&mut self, spot: Spot) {
        if !self.room.tiles.get(spot).is_safe() {
            self.set(spot, Tile::Floor);
        }
    }
}

/// The tiles that a safe walk from `from` gets to. A hero cannot squeeze between two corners, so it has no diagonals.
fn reach(tiles: &Tiles, from: Spot) -> Reach {
    let mut reach = Reach::default();
    let mut open = vec![from];
    while let Some(spot) = open.pop() {
        if tiles.get(spot).is_safe() && !std::mem::replace(&mut reach[spot.row as usize][spot.column as usize], true) {
            open.extend(beside(spot));
        }
    }
    reach
}

fn beside(spot: Spot) -> impl Iterator<Item = Spot> {
    let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
    steps.map(move |(columns, rows)| spot.offset(columns, rows)).filter(|&spot| is_inside(spot))
}
