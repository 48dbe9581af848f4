//! The own hero's hits, shown before the server confirms them.
//!
//! Enemies are drawn in the past. Without this, one would stand unmoved for a round trip after being struck or killed,
//! and the next swing would be aimed at what is no longer there.

use glam::Vec2;

use super::{Accuracy, View};
use crate::{
    Tick,
    combat::{
        Actor, ActorId, ActorKind, Cue, CueKind, combo_damage, guard_covers, in_sweep, knocked_share, knocked_to,
    },
    progress::Slot,
};

/// A hit's cue comes within this many inputs of the strike being acknowledged, or never.
const CUE_DELAY: u64 = 6;
/// Ticks by which a knockback is over.
const SETTLED: f64 = 20.0;
/// Ticks for which a slain enemy stays on screen, so that its cue finds it.
const LAST_LOOK: f64 = 3.0;
const MOST_IMPACTS: usize = 256;

#[derive(Debug)]
struct Impact {
    enemy: ActorId,
    /// The number of the input that struck.
    input: u64,
    push: Vec2,
    damage: f32,
    lethal: bool,
    /// Ticks since the swing.
    age: f64,
    /// From this moment on screen it is taken away again: as the real hit appears, or because none ever will.
    ends: Option<f64>,
}

#[derive(Debug, Default)]
pub(super) struct Impacts(Vec<Impact>);

impl Impacts {
    /// Takes the server's word on a hit, as of the input `last_input`. True if the player has already seen it.
    pub fn confirm(&mut self, cue: &Cue, own: bool, last_input: u64, accuracy: &mut Accuracy) -> bool {
        let (awaits, killed) =
            (|impact: &Impact| impact.enemy == cue.actor && impact.ends.is_none(), cue.kind == CueKind::Kill);
        let mut seen = false;
        match self.0.iter_mut().find(|impact| own && awaits(impact) && impact.input <= last_input) {
            Some(impact) => {
                seen = impact.lethal || !killed;
                (impact.ends, impact.lethal) = (Some(cue.tick.0 as f64 - 1.0), impact.lethal && killed);
                accuracy.hits_landed += 1;
            }
            None => accuracy.hits_unforeseen += u64::from(own),
        }
        for impact in self.0.iter_mut().filter(|impact| killed && awaits(impact)) {
            impact.ends = Some(cue.tick.0 as f64);
            accuracy.hits_missed += 1;
        }
        seen
    }

    /// Gives up on the hits that the server has had time to confirm.
    pub fn expire(&mut self, last_input: u64, shown: f64, accuracy: &mut Accuracy) {
        let overdue = |impact: &Impact| impact.ends.is_none() && impact.input.saturating_add(CUE_DELAY) <= last_input;
        for impact in self.0.iter_mut().filter(|impact| overdue(impact)) {
            (impact.ends, impact.lethal) = (Some(shown), false);
            accuracy.hits_missed += 1;
        }
    }

    /// Lets time pass, and moves, wounds or removes the struck among `actors`, which are as of the moment `shown`.
    pub fn show(&mut self, ticks: f64, shown: f64, actors: &mut Vec<Actor>) {
        self.0.retain(|impact| impact.ends.is_none_or(|ends| shown < ends + SETTLED));
        for impact in &mut self.0 {
            impact.age += ticks;
            let share = knocked_share(impact.age) - impact.ends.map_or(0.0, |ends| knocked_share(shown - ends));
            for actor in actors.iter_mut().filter(|actor| actor.id == impact.enemy) {
                actor.position += impact.push * share;
            }
            actors.retain(|actor| actor.id != impact.enemy || !impact.lethal || impact.age < LAST_LOOK);
        }
    }

    /// The damage to an enemy that the server has not yet reported.
    fn unreported(&self, enemy: ActorId) -> f32 {
        self.0.iter().filter(|impact| impact.enemy == enemy && impact.ends.is_none()).map(|impact| impact.damage).sum()
    }
}

impl View {
    /// Shows the hits of the strike that the input numbered `input` made, going by the screen.
    pub(super) fn foresee_hits(&mut self, input: u64, combo_step: u8) {
        let (from, facing) = (self.body().position(), self.body().facing());
        let (weapon, damage) = (self.status().kit.gear(Slot::Weapon), combo_damage(&self.status().stats, combo_step));
        for index in 0..self.others().len() {
            let enemy = self.others()[index];
            let ActorKind::Enemy(kind) = enemy.kind else { continue };
            let away = (enemy.position - from).normalize_or(facing);
            let is_blocked = enemy.shielded && !weapon.crushes && guard_covers(enemy.facing, away);
            if is_blocked || !in_sweep(weapon, from, facing, enemy.position, kind) {
                continue;
            }
            let Some(latest) = self.timeline.latest(enemy.id).filter(|_| self.impacts.0.len() < MOST_IMPACTS) else {
                self.accuracy.hits_missed += 1;
                continue;
            };
            // A boss's fall is too big a moment to risk taking back.
            let lethal = !kind.is_boss() && latest.hp - self.impacts.unreported(enemy.id) <= damage;
            let push = knocked_to(&self.room().tiles, enemy.position, away, kind) - enemy.position;
            self.impacts.0.push(Impact { enemy: enemy.id, input, push, damage, lethal, age: 0.0, ends: None });
            let shown = if lethal { CueKind::Kill } else { CueKind::Hit };
            self.push_cue(Cue::new(Tick(0), shown, enemy.id, enemy.position, damage).by(self.hero().id));
        }
    }
}
