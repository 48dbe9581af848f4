//! The messages that tell spectators about a saga, apart from the snapshots of its actors.
//!
//! These types are on the wire: variants and fields are only appended.

use serde::{Deserialize, Serialize};

use super::{Class, Entry, Overlord, Plan, Side};
use crate::{
    Name,
    combat::{ActorId, EnemyKind},
};

/// One reliable message about the Citadel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum News {
    /// The saga with this number has begun. The receiver drops all state of the previous one.
    Began(u64),
    /// A floor's plan, new or changed.
    Plan(Box<Plan>),
    /// The panels changed.
    Board(Box<Board>),
    /// A line of the chronicle.
    Entry(Entry),
    /// A saga is finished: this one, or an earlier one.
    Record(Box<Record>),
}

/// How one saga went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Its number in the world, from 1.
    pub number: u64,
    /// Who ruled.
    pub overlord: Overlord,
    /// Who won.
    pub winner: Side,
    /// The wave that it ended in.
    pub waves: u8,
    /// Its length, without the end screen.
    pub seconds: u32,
    /// The deepest floor reached.
    pub floor: u8,
    /// Members of the party who died.
    pub heroes_lost: u32,
    /// Monsters killed.
    pub monsters_slain: u32,
    /// The longest time, in seconds, that a living party neither moved a tile nor fought.
    pub longest_stall: f32,
    /// The guests who had fought and were there at the end.
    pub guests: Vec<Name>,
}

impl Record {
    /// A record with every count at zero.
    pub fn new(number: u64, overlord: Overlord, winner: Side) -> Record {
        Record {
            number,
            overlord,
            winner,
            waves: 0,
            seconds: 0,
            floor: 0,
            heroes_lost: 0,
            monsters_slain: 0,
            longest_stall: 0.0,
            guests: Vec::new(),
        }
    }
}

/// A member of the party, as its panel shows them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Portrait {
    /// Their actor on the floor that the heroes are on.
    pub actor: ActorId,
    /// Their class.
    pub class: Class,
    /// The key of their name, in the group `hero` of [`Language::name`](super::Tongue::name).
    pub name: String,
    /// Their health. Zero means fallen.
    pub hp: f32,
    /// Their full health.
    pub max_hp: f32,
    /// Whether a curse is on them.
    pub cursed: bool,
}

/// The lieutenant or the Demon King, once met.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BossBar {
    pub(crate) kind: u8,
    /// His health.
    pub hp: f32,
    /// His full health.
    pub max_hp: f32,
}

impl BossBar {
    /// Who it is.
    pub fn kind(&self) -> EnemyKind {
        EnemyKind(self.kind)
    }
}

/// All that the panels show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// The saga's number.
    pub number: u64,
    /// Who rules it.
    pub overlord: Overlord,
    /// The floor that the heroes are on.
    pub floor: u8,
    /// The wave, from 1.
    pub wave: u8,
    /// How many waves the overlord must outlast.
    pub waves: u8,
    /// Seconds to the end of the wave, or on the end screen, to the next saga.
    pub seconds_left: u32,
    /// The party's gold.
    pub gold: u32,
    /// The party, in order of march. Between a wipe and the next wave it may be empty.
    pub party: Vec<Portrait>,
    /// The boss being fought.
    pub boss: Option<BossBar>,
    /// Who has won, on the end screen.
    pub winner: Option<Side>,
    /// The players who have joined the party.
    pub guests: Vec<(ActorId, Name)>,
}
