//! The input and the result of one commit.

use hollow_realm::Renaming;
use hollow_shared::world::{Cell, Fault, Room};

use super::{account::Addresses, codec::Entry, damage::Damage};

/// What one commit writes, and the rooms that it must return.
#[derive(Clone, Debug, Default)]
pub struct Change {
    /// Unreadable records to set aside and remove, before anything is written.
    pub to_set_aside: Vec<Damage>,
    /// Heroes to rename or delete, before `entries` are written.
    pub renamings: Vec<Renaming>,
    /// The records to write.
    pub entries: Vec<Entry>,
    /// Addresses whose bans are removed.
    pub unbans: Vec<Addresses>,
    /// Rooms generated without looking at their neighbours. Each is allocated if its cell is free, and else ignored.
    pub pregenerated: Vec<Room>,
    /// Each is allocated if its cell is free, rebuilt if it cannot be read, and repaired.
    pub wanted_rooms: Vec<Cell>,
}

/// The result of a commit.
#[derive(Clone, Debug, Default)]
pub struct Committed {
    /// The wanted rooms, in order.
    pub rooms: Vec<Room>,
    /// How many rooms this commit made.
    pub created: u64,
    /// Each repair in order: the room after it, and the faults that it fixed. A room can appear more than once.
    pub repaired: Vec<(Room, Vec<Fault>)>,
    /// The records that were replaced or removed because they could not be read.
    pub set_aside: Vec<Damage>,
}
