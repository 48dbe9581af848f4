//! Which exit the hero AI takes next.

use std::collections::{BTreeMap, VecDeque};

use pathfinding::prelude::astar;

use crate::{
    Seed,
    world::{Cell, Direction, Room, Sockets},
};

/// The map is cleared at this many rooms, so that a bot that runs for days does not grow.
const MAX_KNOWN_ROOMS: usize = 4096;

/// A route asks for an exit that its room does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("room {cell} has no exit {direction}")]
#[non_exhaustive]
pub struct Blocked {
    /// The room.
    pub cell: Cell,
    /// The missing exit.
    pub direction: Direction,
}

#[derive(Clone, Debug)]
enum Destination {
    /// The steps still to take, and the room that the next one starts from.
    Route { from: Option<Cell>, steps: VecDeque<Direction> },
    /// Always outward, by exits drawn from the seed.
    Explore(Seed),
}

#[derive(Clone, Debug)]
pub(super) struct Navigator {
    destination: Destination,
    known: BTreeMap<Cell, Sockets>,
}

impl Navigator {
    /// Goes to `from`, or starts where the hero stands, and then takes the steps.
    pub fn route(from: Option<Cell>, steps: impl IntoIterator<Item = Direction>) -> Navigator {
        Navigator {
            destination: Destination::Route { from, steps: steps.into_iter().collect() },
            known: BTreeMap::new(),
        }
    }

    pub fn explore(seed: Seed) -> Navigator {
        Navigator { destination: Destination::Explore(seed), known: BTreeMap::new() }
    }

    pub fn is_exploring(&self) -> bool {
        matches!(self.destination, Destination::Explore(_))
    }

    /// Records that the hero is in `room`. Returns the exit to take, or `None` at the destination.
    pub fn exit(&mut self, room: &Room) -> Result<Option<Direction>, Blocked> {
        let cell = room.cell;
        if self.known.len() >= MAX_KNOWN_ROOMS {
            self.known.clear();
        }
        self.known.insert(cell, room.sockets);
        let (from, steps) = match &mut self.destination {
            Destination::Route { from, steps } => (from.get_or_insert(cell), steps),
            Destination::Explore(seed) => {
                let score = |way: &Direction| (cell.is_outward(*way), seed.at(cell).mix(*way as u64).0);
                return Ok(room.sockets.iter().max_by_key(score));
            }
        };
        if steps.front().is_some_and(|&step| from.step(step) == Some(cell)) {
            steps.pop_front();
            *from = cell;
        }
        match steps.front() {
            _ if *from != cell => Ok(way_to(&self.known, cell, *from)),
            Some(&direction) if !room.sockets.contains(direction) => Err(Blocked { cell, direction }),
            step => Ok(step.copied()),
        }
    }
}

/// The first step of the shortest route to `goal`. Rooms not yet seen are assumed to be open on every side.
fn way_to(known: &BTreeMap<Cell, Sockets>, here: Cell, goal: Cell) -> Option<Direction> {
    let is_open = |cell: Cell, way: Direction| known.get(&cell).is_none_or(|sockets| sockets.contains(way));
    let onward = |&cell: &Cell| {
        let ways = Direction::ALL.into_iter().filter(move |&way| is_open(cell, way));
        ways.filter_map(move |way| cell.step(way).filter(|&next| is_open(next, way.opposite())))
            // A known room costs less than an unseen one.
            .map(|next| (next, if known.contains_key(&next) { 2u64 } else { 3 }))
    };
    let apart = |cell: &Cell| {
        let parts = <[i32; 3]>::from(*cell).into_iter().zip(<[i32; 3]>::from(goal));
        parts.map(|(a, b)| u64::from(a.abs_diff(b)) * 3).sum::<u64>()
    };
    // The grid is endless, so the search for an unreachable goal needs a limit.
    let mut budget = MAX_KNOWN_ROOMS * 4;
    let found = |cell: &Cell| {
        budget -= 1;
        *cell == goal || budget == 0
    };
    let next = *astar(&here, onward, apart, found)?.0.get(1)?;
    Direction::ALL.into_iter().find(|&way| here.step(way) == Some(next))
}
