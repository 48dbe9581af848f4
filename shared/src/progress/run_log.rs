//! What is counted of a run, to be shown when it ends.

use crate::world::Cell;

/// The counts of one run. No rule depends on them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunLog {
    /// Enemies killed.
    pub kills: u32,
    /// Time spent standing outside the Hearth, up to the last change of room or the fall.
    pub ticks: u64,
    /// What felled the hero, while they are down: an enemy's key, `circle`, `lava`, `drowning` or `chasm`.
    pub killer: Option<String>,
    /// The room whose fight the player quit, until they have come back and been told.
    pub abandoned: Option<Cell>,
}

impl RunLog {
    /// The longest `killer` that a save may hold.
    pub const MAX_KILLER_BYTES: usize = 64;
}
