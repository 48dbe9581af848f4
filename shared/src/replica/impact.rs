//! The own hero's hits, shown before the server confirms them.
//!
//! Enemies are drawn in the past. Without this, one would stand still for a round trip after being struck, and the next
//! swing would be aimed at where it no longer is.

use glam::Vec2;

use super::{Accuracy, View};
use crate::{
    combat::{Actor, ActorId, ActorKind, Cue, CueKind, guard_covers, in_sweep, knocked_share, knocked_to},
    progress::Slot,
};

/// A hit's cue comes within this many inputs of the strike being acknowledged, or never.
const CUE_DELAY: u64 = 6;
/// Ticks by which a knockback is over.
const SETTLED: f64 = 20.0;
const MOST_IMPACTS: usize = 256;

#[derive(Debug)]
struct Impact {
    enemy: ActorId,
    /// The number of the input that struck.
    input: u64,
    push: Vec2,
    /// Ticks since the swing.
    age: f64,
    /// From this moment on screen the push is taken away again: as the real one appears, or because it never will.
    ends: Option<f64>,
}

#[derive(Debug, Default)]
pub(super) struct Impacts(Vec<Impact>);

impl Impacts {
    /// Takes the server's word on a strike, as of the input `last_input`.
    pub fn confirm(&mut self, cue: &Cue, own: bool, last_input: u64, accuracy: &mut Accuracy) {
        let awaits = |impact: &Impact| impact.enemy == cue.actor && impact.ends.is_none();
        if own {
            match self.0.iter_mut().find(|impact| awaits(impact) && impact.input <= last_input) {
                Some(impact) => {
                    (impact.ends, accuracy.hits_landed) = (Some(cue.tick.0 as f64 - 1.0), accuracy.hits_landed + 1)
                }
                None => accuracy.hits_unforeseen += 1,
            }
        }
        for impact in self.0.iter_mut().filter(|impact| cue.kind == CueKind::Kill && awaits(impact)) {
            impact.ends = Some(cue.tick.0 as f64);
            accuracy.hits_on_the_slain += 1;
        }
    }

    /// Gives up on the hits that the server has had time to confirm.
    pub fn expire(&mut self, last_input: u64, shown: f64, accuracy: &mut Accuracy) {
        for impact in self.0.iter_mut().filter(|impact| impact.input.saturating_add(CUE_DELAY) <= last_input) {
            accuracy.hits_missed += u64::from(impact.ends.is_none());
            impact.ends.get_or_insert(shown);
        }
    }

    /// Lets time pass, and moves the struck among `actors`, which are as of the moment `shown`.
    pub fn show(&mut self, ticks: f64, shown: f64, actors: &mut [Actor]) {
        self.0.retain(|impact| impact.ends.is_none_or(|ends| shown < ends + SETTLED));
        for impact in &mut self.0 {
            impact.age += ticks;
            let share = knocked_share(impact.age) - impact.ends.map_or(0.0, |ends| knocked_share(shown - ends));
            actors
                .iter_mut()
                .filter(|actor| actor.id == impact.enemy)
                .for_each(|actor| actor.position += impact.push * share);
        }
    }
}

impl View {
    /// Knocks back whomever the strike of the input numbered `input` hits, going by the screen.
    pub(super) fn foresee_hits(&mut self, input: u64) {
        let (from, facing) = (self.body().position(), self.body().facing());
        let weapon = self.status().kit.gear(Slot::Weapon);
        for index in 0..self.others().len() {
            let enemy = self.others()[index];
            let ActorKind::Enemy(kind) = enemy.kind else { continue };
            let away = (enemy.position - from).normalize_or(facing);
            let is_blocked = enemy.shielded && !weapon.crushes && guard_covers(enemy.facing, away);
            if is_blocked || !in_sweep(weapon, from, facing, enemy.position, kind) {
                continue;
            }
            if !self.timeline.still_has(enemy.id) {
                self.accuracy.hits_on_the_slain += 1;
            } else if self.impacts.0.len() < MOST_IMPACTS {
                let push = knocked_to(&self.room().tiles, enemy.position, away, kind) - enemy.position;
                self.impacts.0.push(Impact { enemy: enemy.id, input, push, age: 0.0, ends: None });
            }
        }
    }
}
