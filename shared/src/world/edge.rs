//! The passage between two cells, as a function of the world seed and the edge alone.
//!
//! Both cells compute the same answer, so they agree in any order of discovery. Random doors alone could enclose a
//! region, so each cell also picks one inward and one outward edge that are always open. Past the ember
//! halls it picks a second outward one, so that every room offers a choice.

use super::{Cell, Direction, Spot, region::VAULT_DEPTH};
use crate::Seed;

const SIDE_CHANCE: f64 = 0.25;
const STAIR_CHANCE: f64 = 0.06;
/// How much likelier a door is than a stair to be a cell's guaranteed way.
const SIDE_WEIGHT: u64 = 3;

/// Stair tiles by the parity of the lower level. The sets are disjoint, so a room's two stairs never clash.
pub(super) const STAIR_SPOTS: [[Spot; 4]; 2] = [
    [Spot::new(1, 1), Spot::new(11, 9), Spot::new(11, 3), Spot::new(1, 7)],
    [Spot::new(11, 1), Spot::new(1, 9), Spot::new(1, 3), Spot::new(11, 7)],
];

#[derive(Clone, Copy)]
enum Salt {
    Open = 1,
    Inward,
    Outward,
    Stair,
    SecondOutward,
}

/// An edge, named from its shallower end.
pub(super) struct Edge {
    inner: Cell,
    outer: Cell,
    outward: Direction,
}

impl Edge {
    /// The edge that leaves `cell` that way, unless the grid ends there.
    pub(super) fn new(cell: Cell, direction: Direction) -> Option<Edge> {
        let next = cell.step(direction)?;
        Some(if cell.is_outward(direction) {
            Edge { inner: cell, outer: next, outward: direction }
        } else {
            Edge { inner: next, outer: cell, outward: direction.opposite() }
        })
    }

    pub(super) fn is_open(&self, seed: Seed) -> bool {
        // A cell on an axis has one way inward, so this also keeps all six axes open.
        let inward = guaranteed_way(seed.mix(Salt::Inward as u64), self.outer, false, None);
        let outward = guaranteed_way(seed.mix(Salt::Outward as u64), self.inner, true, None);
        let second = || guaranteed_way(seed.mix(Salt::SecondOutward as u64), self.inner, true, outward);
        let chance = if self.outward.is_vertical() { STAIR_CHANCE } else { SIDE_CHANCE };
        inward == Some(self.outward.opposite())
            || outward == Some(self.outward)
            || (self.inner.depth().0 > VAULT_DEPTH && second() == Some(self.outward))
            || self.draw(seed, Salt::Open).fraction() < chance
    }

    /// The tile that this edge's stair stands on, in both rooms.
    pub(super) fn stair(&self, seed: Seed) -> Spot {
        let spots = STAIR_SPOTS[self.inner.y().min(self.outer.y()).rem_euclid(2) as usize];
        spots[(self.draw(seed, Salt::Stair).0 % spots.len() as u64) as usize]
    }

    fn draw(&self, seed: Seed, draw: Salt) -> Seed {
        seed.mix(draw as u64).at(self.inner).mix(self.outward as u64)
    }
}

fn guaranteed_way(seed: Seed, cell: Cell, outward: bool, besides: Option<Direction>) -> Option<Direction> {
    let weight = |way: &Direction| match (cell.is_outward(*way) == outward && Some(*way) != besides, way.is_vertical())
    {
        (false, _) => 0,
        (true, true) => 1,
        (true, false) => SIDE_WEIGHT,
    };
    let mut roll = seed.at(cell).0.checked_rem(Direction::ALL.iter().map(weight).sum())?;
    Direction::ALL.into_iter().find(|way| match roll.checked_sub(weight(way)) {
        Some(rest) => {
            roll = rest;
            false
        }
        None => true,
    })
}
