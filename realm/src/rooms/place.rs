//! Where a hero is in the Spiral.

use hollow_shared::{combat::ActorId, world::Cell};

/// One arena of a room. All who pass through share the first, and each challenge has another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ArenaId {
    pub cell: Cell,
    pub instance: u64,
}

impl ArenaId {
    pub fn is_challenge(self) -> bool {
        self.instance > 0
    }
}

/// The arena that all who pass through share.
impl From<Cell> for ArenaId {
    fn from(cell: Cell) -> ArenaId {
        ArenaId { cell, instance: 0 }
    }
}

/// An actor in an arena.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub arena: ArenaId,
    pub actor: ActorId,
}

impl Place {
    pub fn cell(self) -> Cell {
        self.arena.cell
    }
}
