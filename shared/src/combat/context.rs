//! What every part of an arena uses: the clock, the terrain, the random stream, the id counter and the event queues.

mod events;
mod rules_version;
mod terrain;
mod triggers;

use events::Events;
pub use events::Outcome;
use glam::Vec2;
use rand_chacha::ChaCha8Rng;
pub(crate) use rules_version::RulesVersion;
pub(super) use terrain::Terrain;
pub(super) use triggers::{Owner, Target, Triggered};

use super::{ActorId, Cue, CueKind};
use crate::{
    Seed, Tick, Ticks,
    content::{BiomeRow, Content, Rules},
    world::Tiles,
};

/// The arena lends this to each part that it calls. It holds no actors.
#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub version: RulesVersion,
    pub content: Content,
    pub now: Tick,
    pub terrain: Terrain,
    pub rng: ChaCha8Rng,
    pub ids: ActorIds,
    pub events: Events,
    /// The triggers that have yet to set off their powers.
    pub triggered: Vec<Triggered>,
}

impl Context {
    pub fn new(terrain: Terrain, seed: Seed, content: Content, version: RulesVersion) -> Context {
        Context {
            version,
            content,
            now: Tick(1),
            terrain,
            rng: seed.rng(),
            ids: ActorIds::default(),
            events: Events::default(),
            triggered: Vec::new(),
        }
    }

    pub fn rules(&self) -> &'static Rules {
        &self.content.tables().rules
    }

    pub fn biome(&self) -> &'static BiomeRow {
        self.content.tables().biome(self.terrain.biome())
    }

    /// Whether the room is past the first fights, and so has traps, elites and kicks that throw.
    pub fn is_deep(&self) -> bool {
        self.terrain.is_deep()
    }

    /// Whether burns, and hazards under enemies, deal their damage on this tick.
    pub fn is_status_tick(&self) -> bool {
        self.now.0.is_multiple_of(Ticks::from_seconds(self.rules().statuses.every).0.into())
    }

    pub fn tiles(&self) -> &Tiles {
        self.terrain.tiles()
    }

    /// Queues a cue at the current tick.
    pub fn cue(&mut self, kind: CueKind, actor: ActorId, at: Vec2, amount: f32) {
        self.events.push_cue(Cue::new(self.now, kind, actor, at, amount));
    }

    /// Queues a cue that the actor `by` caused.
    pub fn cue_by(&mut self, by: ActorId, kind: CueKind, actor: ActorId, at: Vec2, amount: f32) {
        self.events.push_cue(Cue::new(self.now, kind, actor, at, amount).by(by));
    }
}

/// Hands out actor ids in rising order.
#[derive(Clone, Debug, Default)]
pub(crate) struct ActorIds {
    last: ActorId,
}

impl ActorIds {
    pub fn allocate(&mut self) -> ActorId {
        self.last = ActorId(self.last.0.wrapping_add(1));
        self.last
    }

    /// The highest id in use.
    pub fn last(&self) -> ActorId {
        self.last
    }

    /// Marks every id up to `id` as used.
    pub fn reserve_through(&mut self, id: ActorId) {
        self.last = self.last.max(id);
    }
}
