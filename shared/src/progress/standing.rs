//! A hero's party and best run.

use crate::world::Depth;

/// A hero's party and best run. Neither death nor a fresh start resets them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The number that the members of their party share. Zero is no party.
    pub party: u64,
    /// The deepest room that they have ever cleared.
    pub deepest: Depth,
    /// The run in which they first did.
    pub deepest_run: u32,
}
