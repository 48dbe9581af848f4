//! An arena's exact state, for recordings to start from and to be checked against.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::Arena;
use crate::{
    Seed, Tick,
    codec::encode,
    combat::{ActorId, HeroState, Outcome, RulesVersion, objects::Chests},
    content::Content,
    world::Room,
};

/// The state of an arena between fights, without its room and its heroes. This layout is part of the recording format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ArenaState {
    now: Tick,
    /// The random stream's seed, and the position in it.
    rng: ([u8; 32], u128),
    last_id: ActorId,
    chests: Chests,
}

impl ArenaState {
    pub fn of(arena: &Arena) -> ArenaState {
        let rng = (arena.cx.rng.get_seed(), arena.cx.rng.get_word_pos());
        ArenaState { now: arena.cx.now, rng, last_id: arena.cx.ids.last(), chests: arena.chests.clone() }
    }

    /// Rebuilds the arena, with no heroes. Returns `None` if the state is one that no arena can reach.
    pub fn arena(&self, room: &Room, content: Content, version: RulesVersion) -> Option<Arena> {
        let mut arena = Arena::with_rules(room, Seed::default(), content, version);
        arena.cx.now = self.now;
        arena.cx.rng = ChaCha8Rng::from_seed(self.rng.0);
        arena.cx.rng.set_word_pos(self.rng.1);
        arena.cx.ids.reserve_through(self.last_id);
        arena.chests = self.chests.clone();
        (self.chests.is_valid() && self.now.0 < u64::MAX / 2).then_some(arena)
    }
}

impl Arena {
    /// Adds a recorded hero, or replaces the one with the same id. Returns `None` if the state is invalid.
    pub(crate) fn restore_hero(&mut self, state: HeroState) -> Option<()> {
        let hero = state.into_hero(self.cx.content)?;
        self.cx.ids.reserve_through(hero.id());
        self.heroes.restore(hero);
        Some(())
    }

    /// Whether a fight has been won since the outcomes were last taken.
    pub(crate) fn is_just_won(&self) -> bool {
        self.cx.events.outcomes().iter().any(|outcome| matches!(outcome, Outcome::Cleared(_)))
    }

    /// Bytes to take a checksum of. They change with any actor, and with the number of random draws so far.
    pub(crate) fn fingerprint(&self) -> Vec<u8> {
        let mut bytes = encode(&(self.cx.now, self.cx.rng.get_word_pos(), &self.chests));
        for actor in self.scene().actors {
            bytes.extend(encode(&(actor.id, actor.position, actor.hp, actor.pose as u8, actor.since, actor.variant)));
        }
        bytes
    }
}
