//! The states that a player's hero goes through, from loading to a room or the Citadel.

use hollow_shared::{
    Tick,
    protocol::roads::Foe,
    saga::GuestId,
    world::{Cell, Direction},
};

use crate::rooms::Place;

/// Where a player's hero is.
///
/// ```text
/// Loading → Arriving ⇄ InRoom → InCitadel
///               ↑__________________|
/// ```
#[derive(Clone, Copy, Debug)]
pub(super) enum PlayerState {
    /// The store has not yet returned their sheet.
    Loading,
    /// They are in no room, and enter one as soon as it is loaded.
    Arriving(Move),
    /// They are in a room of the Spiral. With a pending move, they leave as soon as its room is loaded.
    InRoom { place: Place, pending_move: Option<Move> },
    /// A copy of their hero fights in the Citadel.
    InCitadel(Guest),
}

/// A hero's move to a room, which may have to wait until that room is read or allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Into the Spiral, at the place where the hero was saved.
    Join,
    /// Through a door or a stair.
    Exit(Direction),
    /// To the checkpoint, for the next run.
    Restart,
    /// To the Hearth, for a run with base stats.
    Afresh,
    /// To the checkpoint, in the same run.
    Unstuck,
    /// To another of the hero's checkpoints, for a fare.
    Fare(Cell),
    /// To a party member's checkpoint.
    Friend(Cell),
    /// To a waygate.
    Gate(Cell),
    /// To an arena of the same room, to fight this foe.
    Challenge(Foe),
    /// From there back to the room's other heroes.
    Return,
    /// To any cell, on an admin's order. The hero abandons any fight.
    Teleport(Cell),
}

/// A card's exit, which waits for the party members who are still choosing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    pub way: Direction,
    /// When the hero leaves without them.
    pub deadline: Tick,
}

/// A player who fights in the Citadel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guest {
    pub id: GuestId,
    /// The floor, and the revision of its plan, that was last sent on the current connection.
    pub shown_floor: Option<(u8, u32)>,
}
