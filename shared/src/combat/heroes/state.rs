//! A hero's exact state, as a recording stores it. These layouts are part of the recording format.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Body, Hero, Role, hazards::Exposure};
use crate::{
    Name, Tick, Ticks,
    combat::{ActorId, collide::is_in_bounds},
    progress::{Checkpoint, Kit, Pile, Progress, RichChest, RunLog, Shards, Sheet, Standing},
    world::{Cell, Depth},
};

/// A hero in an arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HeroState {
    id: ActorId,
    #[serde(with = "SheetDef")]
    sheet: Sheet,
    body: Body,
    role: Role,
    shielded_until: Tick,
    hurt_until: Tick,
    last_input: Tick,
    revival: Ticks,
    exposure: Exposure,
}

impl HeroState {
    pub fn of(hero: &Hero) -> HeroState {
        let Hero { id, body, role, shielded_until, hurt_until, last_input, revival, exposure, .. } = *hero;
        let sheet = hero.sheet.clone();
        HeroState { id, sheet, body, role, shielded_until, hurt_until, last_input, revival, exposure }
    }

    /// Rebuilds the hero. Returns `None` if the state is one that no hero can reach.
    pub fn into_hero(self) -> Option<Hero> {
        let HeroState { id, sheet, body, role, shielded_until, hurt_until, last_input, revival, exposure } = self;
        let is_in_room = [body.position, sheet.position, body.recoil.unwrap_or_default()].into_iter().all(is_in_bounds);
        let is_valid = sheet.hp.is_finite() && sheet.kit.pack.len() <= Kit::PACK && revival.0 < u32::MAX / 2;
        if !is_in_room || !is_valid {
            return None;
        }
        Some(Hero { id, body, role, shielded_until, hurt_until, last_input, revival, exposure, ..Hero::new(sheet) })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Sheet")]
struct SheetDef {
    name: Name,
    cell: Cell,
    position: Vec2,
    run: u32,
    hp: f32,
    shards: Shards,
    rations: u32,
    #[serde(with = "ProgressDef")]
    progress: Progress,
    #[serde(with = "CheckpointDef")]
    checkpoint: Checkpoint,
    pile: Option<Pile>,
    kit: Kit,
    #[serde(with = "StandingDef")]
    standing: Standing,
    // No fight depends on these two, so a recording leaves them out.
    #[serde(skip)]
    log: RunLog,
    #[serde(skip)]
    waiting_chests: Vec<(Cell, RichChest)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Progress")]
struct ProgressDef {
    blades: u32,
    vitality: u32,
    strides: u32,
    owed: Vec<Depth>,
    best_depth: Depth,
    best_clear: Depth,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Checkpoint")]
struct CheckpointDef {
    cell: Cell,
    #[serde(with = "ProgressDef")]
    progress: Progress,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Standing")]
struct StandingDef {
    party: u64,
    deepest: Depth,
    deepest_run: u32,
}
