//! Where a stair belongs when its two rooms disagree.
//!
//! A stair on its edge's own tile never moves, and those tiles never clash. So however far one move pushes another up
//! or down a shaft, the pushing ends.

use super::{FaultKind, Mending, is_inside};
use crate::world::{
    Direction, Room, Spot, Tile,
    edge::{Edge, STAIR_SPOTS},
};

impl Mending<'_> {
    /// The side that is off the edge's tile gives way. If both are, the deeper room does.
    pub(super) fn align_stairs(&mut self) {
        for way in self.room.sockets.iter().filter(|way| way.is_vertical()) {
            let (mine, theirs, home) = (spots(self.room, way), self.theirs(way), self.home(way));
            let aligned = theirs.is_empty() || mine.iter().any(|spot| theirs.contains(spot));
            if !aligned && !mine.contains(&home) && (theirs.contains(&home) || !self.room.cell.is_outward(way)) {
                self.move_stair(way);
                self.note(FaultKind::MisalignedStair, Some(way));
            }
        }
    }

    /// Puts the stair where the neighbour has it, or on the edge's tile if that cannot be.
    pub(super) fn move_stair(&mut self, way: Direction) {
        let (theirs, home, other) = (self.theirs(way), self.home(way), way.opposite());
        let taken = if self.room.sockets.contains(other) { spots(self.room, other) } else { Vec::new() };
        let adopted = theirs.first().filter(|spot| !theirs.contains(&home) && !taken.contains(spot));
        let spot = adopted.copied().unwrap_or(home);
        self.replace(Tile::Floor, |spot, tile| tile == Room::aperture_tile(way) && is_inside(spot));
        if taken.contains(&spot) {
            self.set(self.home(other), Room::aperture_tile(other));
        }
        self.set(spot, Room::aperture_tile(way));
    }

    /// Of the stairs that go one way, the one to keep. None if the socket is shut.
    pub(super) fn true_stair(&self, way: Direction) -> Option<Spot> {
        let mine = Some(way).filter(|&way| self.room.sockets.contains(way)).map(|way| spots(self.room, way))?;
        let (theirs, home) = (self.theirs(way), self.home(way));
        mine.into_iter().min_by_key(|spot| (*spot != home, !theirs.contains(spot)))
    }

    fn theirs(&self, way: Direction) -> Vec<Spot> {
        self.neighbours[way as usize].map(|next| spots(next, way.opposite())).unwrap_or_default()
    }

    /// The edge's own tile. Where the grid ends there is no edge, and any tile of the right set does.
    fn home(&self, way: Direction) -> Spot {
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
