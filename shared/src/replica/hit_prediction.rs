//! The own hero's hits, shown before the server confirms them.
//!
//! Enemies are drawn in the past. Without this, one would stand unmoved for a round trip after being struck or killed,
//! and the next swing would be aimed at what is no longer there.

use glam::Vec2;

use super::{Accuracy, View};
use crate::{
    Tick,
    combat::{
        Actor, ActorId, ActorKind, Cue, CueKind, FINISHER, combo_damage, guard_covers, in_sweep, knockback_end,
        knockback_share,
    },
    content::{Facts, StatusEffect, Trigger},
    progress::Slot,
};

/// A hit's cue comes within this many inputs of the strike being acknowledged, or never.
const CUE_DELAY: u64 = 6;
/// Ticks by which a knockback is over.
const KNOCKBACK_TICKS: f64 = 20.0;
/// A killed enemy stays on screen for this many ticks, so that its cue has an actor to attach to.
const LINGER_TICKS: f64 = 3.0;
const MAX_PREDICTED_HITS: usize = 256;

#[derive(Debug)]
struct PredictedHit {
    enemy: ActorId,
    /// The number of the input that struck.
    input: u64,
    push: Vec2,
    damage: f32,
    lethal: bool,
    /// Ticks since the swing.
    age: f64,
    /// The screen time from which the prediction fades out, because the real hit appears then or never will.
    ends: Option<f64>,
}

#[derive(Debug, Default)]
pub(super) struct PredictedHits(Vec<PredictedHit>);

impl PredictedHits {
    /// Matches a hit cue from the server to a predicted hit, as of the input `last_input`. Returns true if the player
    /// has already been shown it.
    pub fn confirm(&mut self, cue: &Cue, own: bool, last_input: u64, accuracy: &mut Accuracy) -> bool {
        let awaits = |hit: &PredictedHit| hit.enemy == cue.actor && hit.ends.is_none();
        let killed = cue.kind == CueKind::Kill;
        let mut seen = false;
        match self.0.iter_mut().find(|hit| own && awaits(hit) && hit.input <= last_input) {
            Some(hit) => {
                seen = hit.lethal || !killed;
                hit.ends = Some(cue.tick.0 as f64 - 1.0);
                hit.lethal = hit.lethal && killed;
                accuracy.hits_landed += 1;
            }
            None => accuracy.hits_unforeseen += u64::from(own),
        }
        for hit in self.0.iter_mut().filter(|hit| killed && awaits(hit)) {
            hit.ends = Some(cue.tick.0 as f64);
            accuracy.hits_missed += 1;
        }
        seen
    }

    /// Cancels the predicted hits that the server should have confirmed by now.
    pub fn expire(&mut self, last_input: u64, shown: f64, accuracy: &mut Accuracy) {
        let overdue = |hit: &PredictedHit| hit.ends.is_none() && hit.input.saturating_add(CUE_DELAY) <= last_input;
        for hit in self.0.iter_mut().filter(|hit| overdue(hit)) {
            hit.ends = Some(shown);
            hit.lethal = false;
            accuracy.hits_missed += 1;
        }
    }

    /// Advances by `ticks`, and applies the predicted knockbacks and kills to `actors`, which are as of the time
    /// `shown`.
    pub fn show(&mut self, ticks: f64, shown: f64, actors: &mut Vec<Actor>) {
        self.0.retain(|hit| hit.ends.is_none_or(|ends| shown < ends + KNOCKBACK_TICKS));
        for hit in &mut self.0 {
            hit.age += ticks;
            let share = knockback_share(hit.age) - hit.ends.map_or(0.0, |ends| knockback_share(shown - ends));
            for actor in actors.iter_mut().filter(|actor| actor.id == hit.enemy) {
                actor.position += hit.push * share;
            }
            actors.retain(|actor| actor.id != hit.enemy || !hit.lethal || hit.age < LINGER_TICKS);
        }
    }

    /// The damage to an enemy that the server has not yet reported.
    fn unreported(&self, enemy: ActorId) -> f32 {
        self.0.iter().filter(|hit| hit.enemy == enemy && hit.ends.is_none()).map(|hit| hit.damage).sum()
    }
}

impl View {
    /// Predicts the hits of the attack made by the input numbered `input`, from the positions on screen.
    pub(super) fn predict_hits(&mut self, input: u64, combo_step: u8) {
        let from = self.body().position();
        let facing = self.body().facing();
        let content = self.content();
        let rules = &content.rules;
        let weapon = self.status().kit.gear(Slot::Weapon, content);
        let damage = combo_damage(rules, &self.status().stats, combo_step);
        let is_kick = combo_step == FINISHER;
        let is_push = is_kick && self.room().cell.depth().0 > rules.fight.unscaled_depth;
        for index in 0..self.others().len() {
            let enemy = self.others()[index];
            let ActorKind::Enemy(kind) = enemy.kind else { continue };
            let row = content.enemy(kind);
            let away = (enemy.position - from).normalize_or(facing);
            let is_blocked =
                enemy.shielded && (row.is_boss() || (!weapon.crushes && guard_covers(rules, enemy.facing, away)));
            if is_blocked || enemy.statuses.has_shield() || !in_sweep(rules, weapon, from, facing, enemy.position, row)
            {
                continue;
            }
            let Some(latest) =
                self.timeline.latest(enemy.id).filter(|_| self.predicted_hits.0.len() < MAX_PREDICTED_HITS)
            else {
                self.accuracy.hits_missed += 1;
                continue;
            };
            let has = |status| latest.statuses.contains(status);
            let damage = if has(StatusEffect::Brittle) { damage * rules.statuses.brittle_damage } else { damage };
            let unreported = self.predicted_hits.unreported(enemy.id);
            // A boss's death is never predicted, because undoing it would be too visible.
            let lethal = !row.is_boss() && latest.hp - unreported <= damage;
            let end =
                knockback_end(rules, &self.room().tiles, (row, enemy.position), away, is_push, has(StatusEffect::Soak));
            let push = end - enemy.position;
            self.predicted_hits.0.push(PredictedHit {
                enemy: enemy.id,
                input,
                push,
                damage,
                lethal,
                age: 0.0,
                ends: None,
            });
            let shown = if lethal { CueKind::Kill } else { CueKind::Hit };
            self.push_cue(Cue::new(Tick(0), shown, enemy.id, enemy.position, damage).by(self.hero().id));
            let facts = Facts {
                target_statuses: latest.statuses,
                is_target_unhurt: latest.hp >= latest.max_hp && unreported == 0.0,
                is_third: is_kick,
                ..Facts::default()
            };
            for (trigger, happens) in [(Trigger::Hit, true), (Trigger::Kick, is_kick), (Trigger::Kill, lethal)] {
                if happens {
                    self.predict_powers(input, trigger, facts, Some(enemy.position));
                }
            }
        }
    }
}
