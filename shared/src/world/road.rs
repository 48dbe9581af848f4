//! The six roads: the straight lines of rooms that start at the Hearth.

use super::{Cell, Depth, Direction};

#[doc(hidden)]
impl Cell {
    /// The room of a road at that depth, unless the grid ends before it.
    pub fn on_road(road: Direction, depth: Depth) -> Option<Cell> {
        let mut parts = [0; 3];
        parts[road.axis()] = i32::try_from(depth.0).ok()? * road.sign();
        parts.try_into().ok()
    }

    /// The road that it is on. The Hearth is on none.
    pub fn road(self) -> Option<Direction> {
        let (road, depth) = self.nearest_road();
        (depth.0 > 0 && depth == self.depth()).then_some(road)
    }

    /// The road that is nearest to it, and the depth of that road's nearest room.
    pub fn nearest_road(self) -> (Direction, Depth) {
        let parts = <[i32; 3]>::from(self);
        let along = |road: Direction| parts[road.axis()] * road.sign();
        let road = Direction::ALL.into_iter().max_by_key(|&road| along(road)).unwrap_or(Direction::East);
        (road, Depth(along(road).unsigned_abs()))
    }

    /// The next step along the roads to `goal`. None if the two are the same cell, or if either is off the roads.
    pub fn step_by_road(self, goal: Cell) -> Option<Direction> {
        let is_on_roads = |cell: Cell| cell == Cell::ORIGIN || cell.road().is_some();
        match self.road() {
            _ if self == goal || !is_on_roads(self) || !is_on_roads(goal) => None,
            Some(road) if goal.road() != Some(road) || goal.depth() < self.depth() => Some(road.opposite()),
            _ => goal.road(),
        }
    }
}
