//! Where a stair belongs when its two rooms disagree.
//!
//! Each edge has its own stair tile. A stair on that tile never moves, and those tiles never clash. So a chain of moves
//! up or down a shaft always ends.

use super::{FaultKind, Repair, is_inside};
use crate::world::{
    Direction, Room, Spot, Tile,
    edge::{Edge, STAIR_SPOTS},
};

impl Repair<'_> {
    /// Moves this room's stair if it is off the edge's tile. If both rooms' stairs are, only the deeper room moves its
    /// own.
    pub(super) fn align_stairs(&mut self) {
        for way in self.room.sockets.iter().filter(|way| way.is_vertical()) {
            let mine = spots(self.room, way);
            let theirs = self.neighbour_stairs(way);
            let home = self.edge_stair(way);
            let aligned = theirs.is_empty() || mine.iter().any(|spot| theirs.contains(spot));
            if !aligned && !mine.contains(&home) && (theirs.contains(&home) || !self.room.cell.is_outward(way)) {
                self.move_stair(way);
                self.record_fault(FaultKind::MisalignedStair, Some(way));
            }
        }
    }

    /// Puts the stair where the neighbour has it, or on the edge's tile if that cannot be.
    pub(super) fn move_stair(&mut self, way: Direction) {
        let theirs = self.neighbour_stairs(way);
        let home = self.edge_stair(way);
        let other = way.opposite();
        let taken = if self.room.sockets.contains(other) { spots(self.room, other) } else { Vec::new() };
        let adopted = theirs.first().filter(|spot| !theirs.contains(&home) && !taken.contains(spot));
        let spot = adopted.copied().unwrap_or(home);
        self.replace(Tile::Floor, |spot, tile| tile == Room::aperture_tile(way) && is_inside(spot));
        if taken.contains(&spot) {
            self.set(self.edge_stair(other), Room::aperture_tile(other));
        }
        self.set(spot, Room::aperture_tile(way));
    }

    /// Of the stairs that go one way, the one to keep. Returns `None` if the socket is shut.
    pub(super) fn stair_to_keep(&self, way: Direction) -> Option<Spot> {
        let mine = Some(way).filter(|&way| self.room.sockets.contains(way)).map(|way| spots(self.room, way))?;
        let theirs = self.neighbour_stairs(way);
        let home = self.edge_stair(way);
        mine.into_iter().min_by_key(|spot| (*spot != home, !theirs.contains(spot)))
    }

    fn neighbour_stairs(&self, way: Direction) -> Vec<Spot> {
        self.neighbours[way as usize].map(|next| spots(next, way.opposite())).unwrap_or_default()
    }

    /// The edge's own tile. Where the grid ends there is no edge, and any tile of the right set does.
    fn edge_stair(&self, way: Direction) -> Spot {
        let lower = self.room.cell.y() - i32::from(way == Direction::Down);
        Edge::new(self.room.cell, way)
            .map_or(STAIR_SPOTS[lower.rem_euclid(2) as usize][0], |edge| edge.stair(self.seed))
    }
}

/// Every tile of a room's floor that holds a stair going that way.
pub(super) fn spots(room: &Room, way: Direction) -> Vec<Spot> {
    let stairs = room.tiles.iter().filter(|&(spot, tile)| tile == Room::aperture_tile(way) && is_inside(spot));
    stairs.map(|(spot, _)| spot).collect()
}
