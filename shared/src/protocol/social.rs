//! Parties, a hero's chart, and the world's deepest runs.

use serde::{Deserialize, Serialize};

use crate::{
    Name,
    combat::ActorId,
    world::{Biome, Cell, Depth, Direction, Room, RoomKind, Sockets},
};

/// What a player asks about their party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PartyRequest {
    /// Ask a player who is online to join.
    Invite(Name),
    /// Join the party of the player who invited last.
    Accept(Name),
    /// Leave the party.
    Leave,
    /// Travel, free, from a checkpoint to this member's.
    TravelTo(Name),
}

/// Another member of the party, who is online.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Companion {
    /// Their name.
    pub name: Name,
    /// The room they are in.
    pub cell: Cell,
    /// Their health, in percent. Zero means fallen.
    pub health: u8,
    /// Where [`PartyRequest::TravelTo`] leads.
    pub checkpoint: Cell,
    /// The exit that brought them to that room, unless they appeared in it.
    pub via: Option<Direction>,
}

impl Companion {
    /// The most members that a party has, the player and those who are away included.
    pub const MAX: usize = 6;
    /// The name of [`Self::MAX`] in 0.1.0.
    pub const MOST: usize = Self::MAX;

    /// The companion that a sheet describes.
    pub fn of(sheet: &crate::progress::Sheet, via: Option<Direction>) -> Companion {
        let health = (sheet.hp / sheet.stats().max_hp * 100.0).ceil() as u8;
        Companion { name: sheet.name.clone(), cell: sheet.cell, health, checkpoint: sheet.checkpoint.cell, via }
    }

    /// The exit that they chose from `cell`, if that is the room that they have just left.
    pub fn exit_from(&self, cell: Cell) -> Option<Direction> {
        self.via.filter(|&way| cell.step(way) == Some(self.cell))
    }
}

/// Where the party's members in the player's room stand with their cards. The player is included.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartyWait {
    /// Those who have yet to pick this room's card.
    pub choosing: Vec<ActorId>,
    /// Those who have picked, and wait for the rest before they take that exit.
    pub leaving: Vec<(ActorId, Direction)>,
    /// How long the first of those will still wait.
    pub seconds_left: u8,
}

/// A room that a hero has been in, as their map shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Charted {
    /// Where it is.
    pub cell: Cell,
    /// What it is for.
    pub kind: RoomKind,
    /// Its region.
    pub biome: Biome,
    /// Its ways out.
    pub sockets: Sockets,
    /// The first name among those who first cleared it.
    pub cleared_by: Option<Name>,
}

impl From<&Room> for Charted {
    fn from(room: &Room) -> Charted {
        let Room { cell, kind, biome, sockets, .. } = *room;
        Charted { cell, kind, biome, sockets, cleared_by: room.cleared_by.first().cloned() }
    }
}

/// A hero's best run, as a row of the world's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeepRun {
    /// The hero.
    pub name: Name,
    /// The number of the run.
    pub run: u32,
    /// The deepest room that it cleared.
    pub depth: Depth,
}

impl DeepRun {
    /// The most rows in the table. This many fit in one message, even with the longest names.
    pub const MAX: usize = 10;
    /// The name of [`Self::MAX`] in 0.1.0.
    pub const MOST: usize = Self::MAX;

    /// A row of the table.
    pub fn new(name: Name, run: u32, depth: Depth) -> DeepRun {
        DeepRun { name, run, depth }
    }
}
