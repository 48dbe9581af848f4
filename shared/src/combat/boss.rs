//! What the Ash Keeper does besides chasing: phases, circles and summons.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;

use super::{
    Arena, Cue, CueKind, EnemyKind,
    circle::Glow,
    rules::{PhaseRules, RULES},
};
use crate::{Tick, Ticks};

/// A boss's phase and the timer of its circles.
#[derive(Clone, Debug)]
pub(super) struct Reign {
    phase: usize,
    last_cast: Tick,
    /// Casts so far, so that the fighters are aimed at in turn.
    casts: usize,
}

impl Reign {
    pub fn new(now: Tick) -> Reign {
        Reign { phase: 0, last_cast: now, casts: 0 }
    }

    /// The phase as players count it.
    pub fn number(&self) -> u8 {
        self.phase as u8 + 1
    }

    pub fn rules(&self) -> &'static PhaseRules {
        &RULES.boss.phases[self.phase]
    }
}

impl Arena {
    pub(super) fn step_boss(&mut self, index: usize) {
        let (now, rules, boss) = (self.now, &RULES.boss, &mut self.enemies[index]);
        let (id, at, share, might) = (boss.id, boss.position, boss.hp / boss.max_hp, boss.might);
        let Some(reign) = &mut boss.reign else { return };

        if rules.phases.get(reign.phase + 1).is_some_and(|next| share <= next.from) {
            reign.phase += 1;
            reign.last_cast = now;
            let phase = reign.rules();
            self.cues.push(Cue::new(now, CueKind::Phase, id, at, reign.number().into()));
            self.cast_circle(
                Glow::Pulse,
                at,
                rules.pulse_radius,
                rules.pulse_time,
                rules.circle_damage * might * phase.fury,
            );
            self.summon(std::iter::repeat_n(EnemyKind::GRUNT, phase.summons));
        } else if now.since(reign.last_cast) >= Ticks::from_seconds(reign.rules().circle_every) {
            reign.last_cast = now;
            reign.casts += 1;
            let (phase, turn) = (reign.rules(), reign.casts);
            let targets = || self.heroes.iter().filter(|hero| hero.is_target());
            let Some(aim) = targets().nth(turn % targets().count().max(1)).map(|hero| hero.body.position) else {
                return;
            };
            let damage = rules.circle_damage * might * phase.fury;
            self.cast_circle(Glow::Purple, aim, rules.circle_radius, rules.circle_time, damage);
            for _ in 0..phase.offset_circles {
                let offset = Vec2::from_angle(self.rng.random_range(0.0..TAU)) * rules.offset_circle_distance;
                let centre = if self.tiles.under(aim + offset).is_solid() { aim - offset } else { aim + offset };
                self.cast_circle(Glow::Orange, centre, rules.circle_radius, rules.circle_time, damage);
            }
        }
    }
}
