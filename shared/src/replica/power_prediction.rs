//! The own hero's boons and skill, shown on the tick of the input that sets them off.
//!
//! Each one's cue and its instant circles are predicted. The server's own cues for them are then dropped.

use glam::Vec2;

use super::View;
use crate::{
    Tick, Ticks,
    combat::{Cue, CueKind, ahead},
    content::{Anchor, Effect, Facts, Power, PowerId, Trigger},
};

/// The server's cue comes within this many inputs of the cause being acknowledged, or never.
const CUE_DELAY: u64 = 9;
const MAX_PREDICTED_CUES: usize = 128;

#[derive(Debug, Default)]
pub(super) struct PredictedPowers {
    /// The cues that have been shown ahead of the server's, each with the number of its input.
    shown: Vec<(CueKind, u64)>,
    /// The input from which each boon that has lately gone off is ready again.
    cooldowns: Vec<(PowerId, u64)>,
}

impl PredictedPowers {
    /// Returns true if the player has already been shown this cue of their own hero.
    pub fn confirm(&mut self, kind: CueKind, last_input: u64) -> bool {
        let index = self.shown.iter().position(|&(shown, input)| shown == kind && input <= last_input);
        index.map(|index| self.shown.remove(index)).is_some()
    }

    pub fn expire(&mut self, last_input: u64) {
        self.shown.retain(|&(_, input)| input.saturating_add(CUE_DELAY) > last_input);
    }

    /// Starts a boon's cooldown at that input. Returns false if it is still running.
    fn start_cooldown(&mut self, id: PowerId, power: &Power, input: u64) -> bool {
        self.cooldowns.retain(|&(_, ready_at)| input < ready_at);
        let is_ready = self.cooldowns.iter().all(|cooling| cooling.0 != id);
        if is_ready && !power.is_skill {
            self.cooldowns.push((id, input.saturating_add(Ticks::from_seconds(power.cooldown).0.into())));
        }
        is_ready
    }
}

impl View {
    /// Notes a boon that went off without having been predicted.
    pub(super) fn note_power(&mut self, id: PowerId, last_input: u64) {
        if let Some(power) = self.content().tables().power(id) {
            self.predicted_powers.start_cooldown(id, power, last_input);
        }
    }

    /// Shows the powers that a trigger sets off. Outside a fight only the skill shows, so that it can be tried.
    pub(super) fn predict_powers(&mut self, input: u64, trigger: Trigger, facts: Facts, target: Option<Vec2>) {
        let content = self.content().tables();
        let status = self.status();
        let facts = Facts { is_health_low: status.hp <= status.stats.max_hp * content.rules.boons.low_health, ..facts };
        let boons = status.loadout.boons.iter().copied().filter(|_| status.held);
        let powers = boons.chain(status.loadout.skill).filter_map(|id| Some((id, content.power(id)?)));
        let powers: Vec<_> = powers.filter(|(_, power)| power.trigger == trigger && power.applies(&facts)).collect();
        for (id, power) in powers {
            if self.predicted_powers.start_cooldown(id, power, input) {
                self.show_power(input, id, power, target);
            }
        }
    }

    fn show_power(&mut self, input: u64, id: PowerId, power: &Power, target: Option<Vec2>) {
        let here = self.body().position();
        self.show_early(input, CueKind::Power(id), target.unwrap_or(here), 0.0);
        for effect in &power.effects {
            let Effect::Circle { at, radius, delay: 0.0, impact, .. } = *effect else { continue };
            let centre = match at {
                Anchor::Owner => Some(here),
                Anchor::Target => target,
                Anchor::Ahead(distance) => Some(ahead(&self.room().tiles, here, self.body().facing(), distance)),
            };
            let element = impact.status.map(|status| status.0).or(power.element());
            centre.into_iter().for_each(|centre| self.show_early(input, CueKind::Burst(element), centre, radius));
        }
    }

    fn show_early(&mut self, input: u64, kind: CueKind, at: Vec2, amount: f32) {
        if self.predicted_powers.shown.len() < MAX_PREDICTED_CUES {
            self.predicted_powers.shown.push((kind, input));
            let hero = self.hero().id;
            self.push_cue(Cue::new(Tick(0), kind, hero, at, amount).by(hero));
        }
    }
}
