//! What a player is shown between fights: what lies beyond each exit, and how their run stands.

use serde::{Deserialize, Serialize};

use crate::{
    Name, TICKS_PER_SECOND,
    progress::{Progress, Sheet},
    world::{Biome, Depth, Direction, Room, RoomKind},
};

/// The room beyond an exit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExitPreview {
    /// The exit.
    pub way: Direction,
    /// The room's region.
    pub biome: Biome,
    /// What it is for.
    pub kind: RoomKind,
    /// How many heroes are in it.
    pub heroes: u32,
    /// The one who came first.
    pub first_hero: Option<Name>,
}

impl ExitPreview {
    /// The preview of `room`, which holds that many heroes.
    pub fn new(way: Direction, room: &Room, heroes: u32, first_hero: Option<Name>) -> ExitPreview {
        ExitPreview { way, biome: room.biome, kind: room.kind, heroes, first_hero }
    }
}

/// How many of each upgrade a hero holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Upgrades {
    /// Picks of Keen Blade.
    pub blades: u32,
    /// Picks of Vitality.
    pub vitality: u32,
    /// Picks of Quick Step.
    pub strides: u32,
    /// Cards that are still to be picked.
    pub owed: u32,
}

impl Upgrades {
    fn of(progress: &Progress) -> Upgrades {
        let Progress { blades, vitality, strides, .. } = *progress;
        Upgrades { blades, vitality, strides, owed: progress.owed.len() as u32 }
    }
}

/// A run so far, for the hero's page and the end of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunSummary {
    /// What the hero holds now.
    pub upgrades: Upgrades,
    /// What their next run would start with.
    pub at_checkpoint: Upgrades,
    /// The deepest room that they have ever cleared.
    pub deepest: Depth,
    /// The run in which they first did.
    pub deepest_run: u32,
    /// Enemies killed in this run.
    pub kills: u32,
    /// This run's time outside the Hearth.
    pub seconds: u64,
    /// What felled them, if they are down. See [`RunLog::killer`](crate::progress::RunLog::killer).
    pub killer: Option<String>,
}

impl RunSummary {
    /// The summary of a sheet.
    pub fn of(sheet: &Sheet) -> RunSummary {
        RunSummary {
            upgrades: Upgrades::of(&sheet.progress),
            at_checkpoint: Upgrades::of(&sheet.checkpoint.progress),
            deepest: sheet.standing.deepest,
            deepest_run: sheet.standing.deepest_run,
            kills: sheet.log.kills,
            seconds: sheet.log.ticks / u64::from(TICKS_PER_SECOND),
            killer: sheet.log.killer.clone(),
        }
    }
}
