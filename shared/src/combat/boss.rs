//! What a boss does besides chasing: phases, circles, summons and its biome's twist.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;

use super::{
    Arena, Cue, CueKind,
    circle::Glow,
    missile::{Flight, Shot, Side, look},
    onslaught::{MISSILE_RADIUS, MISSILE_RANGE},
    rules::{PhaseRules, RULES},
};
use crate::{Tick, Ticks, world::Twist};

/// Tiles a second of what a boss throws.
const THROW_SPEED: f32 = 3.6;
const WAVE_RADIUS: f32 = 0.9;
const METEOR_RADIUS: f32 = 0.9;
const WEB_SECONDS: f32 = 1.4;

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
            self.summon(std::iter::repeat_n(self.setting.biome.row().brood.0, phase.summons));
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
            if let Some(twist) = self.setting.biome.row().twist.filter(|_| turn.is_multiple_of(rules.twist_every)) {
                self.twist(index, twist, aim, damage * rules.twist_damage);
            }
        }
    }

    /// Each twist grows with the boss's phase.
    fn twist(&mut self, index: usize, twist: Twist, aim: Vec2, damage: f32) {
        let boss = &self.enemies[index];
        let (from, phase) = (boss.position, boss.reign.as_ref().map_or(1, Reign::number));
        let (heading, cause) = ((aim - from).normalize_or(Vec2::Y), boss.kind.key());
        let shot = Shot {
            by: boss.id,
            side: Side::Enemies,
            look: look::BONE,
            from,
            at: aim,
            speed: THROW_SPEED,
            radius: MISSILE_RADIUS,
            damage,
            flight: Flight::Straight { range: MISSILE_RANGE },
            snare: 0.0,
            cause,
        };
        let turned = |angle: f32| Vec2::from_angle(angle).rotate(heading);
        match twist {
            Twist::Ring => {
                let count = 4 + 2 * phase;
                // Off the hero's line by half a gap, so that one who stands close is not hit unwarned.
                for bone in 0..count {
                    self.fire(Shot { at: from + turned((f32::from(bone) + 0.5) / f32::from(count) * TAU), ..shot });
                }
            }
            Twist::Webs => {
                for web in 0..2 * phase {
                    let at = from + turned((f32::from(web) - f32::from(phase) + 0.5) * 0.7);
                    self.fire(Shot { look: look::WEB, at, snare: WEB_SECONDS, ..shot });
                }
            }
            Twist::Wave => {
                for step in (1..=2 + phase).map(f32::from) {
                    let (centre, seconds) = (from + heading * 1.6 * step, RULES.boss.circle_time + 0.2 * step);
                    if !self.tiles.under(centre).is_solid() {
                        self.cast_circle_of(cause, Glow::Purple, centre, WAVE_RADIUS, seconds, damage);
                    }
                }
            }
            Twist::Meteors => {
                for _ in 0..=phase {
                    let at = self.tiles.nearest_floor(aim + turned(self.rng.random_range(0.0..TAU)) * 2.4);
                    let flight = Flight::Arc { burst: METEOR_RADIUS };
                    self.fire(Shot { look: look::FIREBALL, at, speed: THROW_SPEED / 2.0, flight, ..shot });
                }
            }
        }
    }
}
