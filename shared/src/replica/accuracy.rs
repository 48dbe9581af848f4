//! How well a replica's guesses have matched the server.

use super::View;
use crate::combat::{ActorId, ActorKind, in_cone};

/// A correction smaller than this, in tiles, is rounding.
const NOTICEABLE: f32 = 0.01;
/// A hit's cue comes within this many inputs of the strike being acknowledged, or never.
const CUE_DELAY: u64 = 12;
const MOST_AWAITED: usize = 256;

/// Running totals for one connection.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Accuracy {
    /// Snapshots applied.
    pub snapshots: u64,
    /// How many of them moved the own hero from where it was predicted.
    pub corrections: u64,
    /// The sum of those corrections, in tiles.
    pub total_correction: f32,
    /// The largest.
    pub largest_correction: f32,
    /// Hits that looked right on screen, and landed.
    pub hits_landed: u64,
    /// Hits that looked right on screen, and did not land, even if only because the enemy had just died.
    pub hits_missed: u64,
    /// Hits that looked wrong on screen, and landed anyway.
    pub hits_unforeseen: u64,
    /// Ticks played.
    pub ticks: u64,
    /// How many of them had everyone else standing still, for want of a snapshot.
    pub starved_ticks: u64,
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    pub totals: Accuracy,
    /// Hits that looked right, by the number of the input and the enemy.
    awaited: Vec<(u64, ActorId)>,
}

impl Tally {
    pub fn corrected(&mut self, distance: f32) {
        self.totals.snapshots += 1;
        if distance > NOTICEABLE {
            self.totals.corrections += 1;
            self.totals.total_correction += distance;
            self.totals.largest_correction = self.totals.largest_correction.max(distance);
        }
    }

    /// The server says that the own hero hit this enemy, with an input up to `last_input`.
    pub fn landed(&mut self, enemy: ActorId, last_input: u64) {
        match self.awaited.iter().position(|&(input, awaited)| awaited == enemy && input <= last_input) {
            Some(index) => {
                self.awaited.remove(index);
                self.totals.hits_landed += 1;
            }
            None => self.totals.hits_unforeseen += 1,
        }
    }

    /// Gives up on the hits that the server has had time to confirm.
    pub fn expire(&mut self, last_input: u64) {
        let before = self.awaited.len();
        self.awaited.retain(|&(input, _)| input.saturating_add(CUE_DELAY) > last_input);
        self.totals.hits_missed += (before - self.awaited.len()) as u64;
    }
}

impl View {
    /// Notes whom the strike of the input numbered `input` hits, going by the screen.
    pub(super) fn expect_hits(&mut self, input: u64) {
        let (from, facing) = (self.body().position(), self.body().facing());
        let hit = self.others().iter().filter(|actor| match actor.kind {
            ActorKind::Enemy(kind) => in_cone(from, facing, actor.position, kind),
            _ => false,
        });
        let hit: Vec<_> = hit.map(|actor| (input, actor.id)).collect();
        self.tally.awaited.extend(hit);
        self.tally.awaited.truncate(MOST_AWAITED);
    }
}
