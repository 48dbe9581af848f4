//! What a room's tick produces for the rest of the realm.

use hollow_shared::{
    combat::Outcome,
    progress::{Shards, Sheet},
    recording::Recording,
    saga::Entry,
};

use super::ArenaId;
use crate::ids::PlayerId;

/// The results of one tick, of one job's rooms or of all rooms merged. The realm handles the lists in this order.
#[derive(Debug, Default)]
pub(crate) struct RoomOutbox {
    /// What the overlord said on meddling in a boss fight.
    pub meddling: Vec<(ArenaId, Entry)>,
    /// The sheet of each hero who may have joined a fight by this tick's inputs, from before them.
    pub bystanders: Vec<(PlayerId, Sheet)>,
    pub outcomes: Vec<(ArenaId, Outcome)>,
    /// The shards of each hero who picked up their pile.
    pub recovered_piles: Vec<(PlayerId, Shards)>,
    /// Those of the fights that have ended.
    pub(super) recordings: Vec<Recording>,
}

impl RoomOutbox {
    /// How many of its entries may change a hero or set a barrier.
    pub(super) fn changes(&self) -> usize {
        self.outcomes.len() + self.recovered_piles.len()
    }

    /// Moves all but the recordings from `other` to the end of this outbox.
    pub(super) fn append(&mut self, other: &mut RoomOutbox) {
        self.meddling.append(&mut other.meddling);
        self.bystanders.append(&mut other.bystanders);
        self.outcomes.append(&mut other.outcomes);
        self.recovered_piles.append(&mut other.recovered_piles);
    }
}
