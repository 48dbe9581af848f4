//! An arena between fights, written down exactly, so that a recording can start from it.

use glam::Vec2;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{ActorId, Arena, Body, Hero, Outcome, chest::Chests, hero::Role, peril::Exposure};
use crate::{
    Name, Seed, Tick, Ticks,
    progress::{Checkpoint, Kit, Pile, Progress, Shards, Sheet, Standing},
    protocol::encode,
    world::{Cell, Depth, Room, Tile},
};

/// Nothing in a room is this far from its middle.
const FAR: f32 = 32.0;
/// A hero's claims are one bit a chest.
const MOST_CHESTS: usize = u16::BITS as usize - 1;

/// All of an arena that outlasts a fight, but for its room and its heroes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tableau {
    now: Tick,
    /// The arena's seed, and how far its draws have come.
    rng: ([u8; 32], u128),
    last_id: u32,
    chests: Chests,
}

/// A hero in an arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Figure {
    id: ActorId,
    #[serde(with = "Page")]
    sheet: Sheet,
    body: Body,
    role: Role,
    shielded_until: Tick,
    hurt_until: Tick,
    last_input: Tick,
    revival: Ticks,
    exposure: Exposure,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Sheet")]
struct Page {
    name: Name,
    cell: Cell,
    position: Vec2,
    run: u32,
    hp: f32,
    shards: Shards,
    rations: u32,
    #[serde(with = "ProgressPage")]
    progress: Progress,
    #[serde(with = "CheckpointPage")]
    checkpoint: Checkpoint,
    pile: Option<Pile>,
    kit: Kit,
    #[serde(with = "StandingPage")]
    standing: Standing,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Progress")]
struct ProgressPage {
    blades: u32,
    vitality: u32,
    strides: u32,
    owed: Vec<Depth>,
    best_depth: Depth,
    best_clear: Depth,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Checkpoint")]
struct CheckpointPage {
    cell: Cell,
    #[serde(with = "ProgressPage")]
    progress: Progress,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Standing")]
struct StandingPage {
    party: u64,
    deepest: Depth,
    deepest_run: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Tile")]
pub(super) enum TilePage {
    Floor,
    Wall,
    Pillar,
    Door,
    StairUp,
    StairDown,
    Water,
    DeepWater,
    Lava,
    Chasm,
}

impl Tableau {
    pub fn of(arena: &Arena) -> Tableau {
        let rng = (arena.rng.get_seed(), arena.rng.get_word_pos());
        Tableau { now: arena.now, rng, last_id: arena.last_id, chests: arena.chests.clone() }
    }

    /// The arena again, with nobody in it. None if no arena could have been like this.
    pub fn arena(&self, room: &Room) -> Option<Arena> {
        let mut arena = Arena::of(room, Seed::default());
        arena.rng = ChaCha8Rng::from_seed(self.rng.0);
        arena.rng.set_word_pos(self.rng.1);
        (arena.now, arena.last_id, arena.chests) = (self.now, self.last_id, self.chests.clone());
        let are_chests_sound = self.chests.positions().count() <= MOST_CHESTS && self.chests.positions().all(is_near);
        (are_chests_sound && self.now.0 < u64::MAX / 2).then_some(arena)
    }
}

impl Figure {
    pub fn of(hero: &Hero) -> Figure {
        let Hero { id, body, role, shielded_until, hurt_until, last_input, revival, exposure, .. } = *hero;
        Figure { id, sheet: hero.sheet.clone(), body, role, shielded_until, hurt_until, last_input, revival, exposure }
    }

    /// Puts the hero in an arena, in place of any of the same id. None if no hero could have been like this.
    pub fn place_in(self, arena: &mut Arena) -> Option<()> {
        let Figure { id, sheet, body, role, shielded_until, hurt_until, last_input, revival, exposure } = self;
        let is_placed = [body.position, sheet.position, body.recoil.unwrap_or_default()].into_iter().all(is_near);
        let is_whole = sheet.hp.is_finite() && sheet.kit.pack.len() <= Kit::PACK && revival.0 < u32::MAX / 2;
        (is_placed && is_whole).then_some(())?;
        let hero =
            Hero { id, body, role, shielded_until, hurt_until, last_input, revival, exposure, ..Hero::new(sheet) };
        match arena.hero_index(id) {
            Some(index) => arena.heroes[index] = hero,
            None => arena.heroes.push(hero),
        }
        arena.last_id = arena.last_id.max(id.0);
        Some(())
    }
}

impl Arena {
    /// Whether a fight has been won since the outcomes were last taken.
    pub(crate) fn is_just_won(&self) -> bool {
        self.outcomes.iter().any(|outcome| matches!(outcome, Outcome::Cleared(_)))
    }

    /// Bytes that differ if any actor does in the least, or the number of random draws so far.
    pub(crate) fn likeness(&self) -> Vec<u8> {
        let mut bytes = encode(&(self.now, self.rng.get_word_pos(), &self.chests));
        for actor in self.scene().actors {
            bytes.extend(encode(&(actor.id, actor.position, actor.hp, actor.pose as u8, actor.since, actor.variant)));
        }
        bytes
    }
}

fn is_near(point: Vec2) -> bool {
    point.length() < FAR
}
