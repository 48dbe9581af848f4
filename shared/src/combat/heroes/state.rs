//! A hero's exact state, as a recording stores it. These layouts are part of the recording format.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Body, BodyExtras, Hero, Role, hazards::Exposure};
use crate::{
    Name, Tick, Ticks,
    combat::{ActorId, collide::is_in_bounds, status_timers::StatusTimers},
    content::{Content, Key, PowerId},
    progress::{Build, Checkpoint, Kit, Pile, Progress, RichChest, RunLog, Shards, Sheet, Standing, StoredItem},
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
    pub fn into_hero(self, content: Content) -> Option<Hero> {
        let HeroState { id, mut sheet, body, role, shielded_until, hurt_until, last_input, revival, exposure } = self;
        sheet.content = content;
        let is_in_room = [body.position, sheet.position, body.recoil.unwrap_or_default()].into_iter().all(is_in_bounds);
        let is_valid = sheet.hp.is_finite() && sheet.kit.pack.len() <= Kit::PACK && revival.0 < u32::MAX / 2;
        if !is_in_room || !is_valid {
            return None;
        }
        Some(Hero { id, body, role, shielded_until, hurt_until, last_input, revival, exposure, ..Hero::new(sheet) })
    }
}

/// What a hero has in the second version of the rules, besides their [`HeroState`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HeroExtras {
    /// Their boons and their skill.
    powers: (Vec<Key>, Option<Key>),
    body: BodyExtras,
    statuses: StatusTimers,
    dodging_until: Tick,
    cooldowns: Vec<(PowerId, Tick)>,
}

impl HeroExtras {
    pub fn of(hero: &Hero) -> HeroExtras {
        let build = &hero.sheet.build;
        HeroExtras {
            powers: (build.boons.iter().copied().chain(build.granted).collect(), build.skill),
            body: hero.body.extras,
            statuses: hero.statuses,
            dodging_until: hero.dodging_until,
            cooldowns: hero.cooldowns.clone(),
        }
    }

    /// Returns `None` if the state is one that no hero can reach.
    pub fn apply_to(self, hero: &mut Hero) -> Option<()> {
        if self.powers.0.len().max(self.cooldowns.len()) > Build::MAX_KEYS + 1 {
            return None;
        }
        (hero.sheet.build.boons, hero.sheet.build.skill) = self.powers;
        hero.body.extras = self.body;
        hero.statuses = self.statuses;
        hero.dodging_until = self.dodging_until;
        hero.cooldowns = self.cooldowns;
        Some(())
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
    // A recording has these two elsewhere.
    #[serde(skip)]
    content: Content,
    #[serde(skip)]
    build: Build,
    // No fight depends on the rest.
    #[serde(skip)]
    unknown_items: Vec<StoredItem>,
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
