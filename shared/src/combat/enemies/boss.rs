//! What a boss does besides chasing: phases, circles, summons and its biome's twist.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;

use super::{
    Enemies, Enemy, Occupied, Surroundings,
    attacks::{MISSILE_RADIUS, MISSILE_RANGE},
};
use crate::{
    Tick, Ticks,
    combat::{
        CueKind, RulesVersion,
        context::Context,
        objects::{CircleSpec, Flight, Glow, Shot, Side, look},
    },
    content::{PhaseRules, RULES, Twist},
};

/// Tiles a second of what a boss throws.
const THROW_SPEED: f32 = 3.6;
const WAVE_RADIUS: f32 = 0.9;
const METEOR_RADIUS: f32 = 0.9;
const WEB_SECONDS: f32 = 1.4;
/// The share of its health that a boss keeps until it has played its last phase.
const LAST_PHASE_FLOOR: f32 = 0.02;
/// A floor lies this share of full health below the next phase's start, so that rounding cannot hold that phase back.
const FLOOR_MARGIN: f32 = 0.001;

/// A boss's phase and the timer of its circles.
#[derive(Clone, Debug)]
pub(super) struct BossPhase {
    /// From 0.
    index: usize,
    last_cast: Tick,
    /// Casts so far, so that the fighters are aimed at in turn.
    casts: usize,
    /// Whether this phase has cast its circles.
    is_played: bool,
    /// Whether the boss is down to its floor, and takes no damage until this phase has been played.
    pub is_immune: bool,
}

impl BossPhase {
    pub fn new(now: Tick) -> BossPhase {
        BossPhase { index: 0, last_cast: now, casts: 0, is_played: false, is_immune: false }
    }

    /// The phase as players count it.
    pub fn number(&self) -> u8 {
        self.index as u8 + 1
    }

    pub fn rules(&self) -> &'static PhaseRules {
        &RULES.boss.phases[self.index]
    }

    /// The share of health below which no hit takes a boss that must play each phase.
    pub fn floor(&self) -> f32 {
        match RULES.boss.phases.get(self.index + 1) {
            Some(next) => next.from - FLOOR_MARGIN,
            None if self.is_played => 0.0,
            None => LAST_PHASE_FLOOR,
        }
    }
}

impl Enemies {
    /// Whether this fight's boss plays each phase, whatever damage it takes. The first boss does not.
    pub(super) fn plays_every_phase(&self, cx: &Context) -> bool {
        cx.version >= RulesVersion::V2 && self.encounter.depth().0 > RULES.fight.unscaled_depth
    }

    /// If the enemy at `index` is a boss, starts its next phase or casts its circles, when either is due.
    pub(super) fn step_boss(&mut self, index: usize, around: &mut Surroundings) {
        let plays_every_phase = self.plays_every_phase(around.cx);
        let boss = &mut self.list[index];
        let Some(phase) = &mut boss.boss_phase else { return };
        let now = around.cx.now;
        let rules = &RULES.boss;

        let must_play = plays_every_phase && !phase.is_played;
        phase.is_immune = must_play && boss.hp / boss.max_hp <= phase.floor() + FLOOR_MARGIN;
        if !must_play && rules.phases.get(phase.index + 1).is_some_and(|next| boss.hp / boss.max_hp <= next.from) {
            phase.index += 1;
            phase.is_played = false;
            phase.last_cast = now;
            let PhaseRules { fury, summons, .. } = *phase.rules();
            around.cx.cue(CueKind::Phase, boss.id, boss.position, phase.number().into());
            let damage = rules.circle_damage * boss.might * fury;
            around.cast(CircleSpec::new(Glow::Pulse, boss.position, rules.pulse_radius, rules.pulse_time, damage));
            let brood = std::iter::repeat_n(around.cx.terrain.biome().row().brood.0, summons);
            let Surroundings { cx, heroes, chests, beacons, .. } = around;
            self.summon(cx, Occupied { heroes, chests, beacons }, brood);
        } else if now.since(phase.last_cast) >= Ticks::from_seconds(phase.rules().circle_every) {
            phase.last_cast = now;
            phase.casts += 1;
            phase.is_played = true;
            let phase = phase.clone();
            boss.cast_circles(&phase, around);
        }
    }
}

impl Enemy {
    /// Casts circles at the next fighter in turn. Every few casts it adds the biome's twist.
    fn cast_circles(&self, phase: &BossPhase, around: &mut Surroundings) {
        let rules = &RULES.boss;
        let turn = phase.casts % around.heroes.targets().count().max(1);
        let Some(aim) = around.heroes.targets().nth(turn).map(|hero| hero.position()) else { return };
        let damage = rules.circle_damage * self.might * phase.rules().fury;
        let circle = |glow, centre| CircleSpec::new(glow, centre, rules.circle_radius, rules.circle_time, damage);
        around.cast(circle(Glow::Purple, aim));
        for _ in 0..phase.rules().offset_circles {
            let offset = Vec2::from_angle(around.cx.rng.random_range(0.0..TAU)) * rules.offset_circle_distance;
            let centre = if around.cx.tiles().under(aim + offset).is_solid() { aim - offset } else { aim + offset };
            around.cast(circle(Glow::Orange, centre));
        }
        if let Some(twist) = around.cx.terrain.biome().row().twist
            && phase.casts.is_multiple_of(rules.twist_every)
        {
            self.cast_twist(twist, aim, damage * rules.twist_damage, around);
        }
    }

    /// Casts a biome's special attack. Each one grows with the boss's phase.
    fn cast_twist(&self, twist: Twist, aim: Vec2, damage: f32, around: &mut Surroundings) {
        let from = self.position;
        let phase = self.boss_phase.as_ref().map_or(1, BossPhase::number);
        let heading = (aim - from).normalize_or(Vec2::Y);
        let cause = self.kind.key();
        let shot = Shot {
            by: self.id,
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
                // The ring is turned by half a gap, so that a hero who stands close is not hit without warning.
                for bone in 0..count {
                    around.fire(Shot { at: from + turned((f32::from(bone) + 0.5) / f32::from(count) * TAU), ..shot });
                }
            }
            Twist::Webs => {
                for web in 0..2 * phase {
                    let at = from + turned((f32::from(web) - f32::from(phase) + 0.5) * 0.7);
                    around.fire(Shot { look: look::WEB, at, snare: WEB_SECONDS, ..shot });
                }
            }
            Twist::Wave => {
                for step in (1..=2 + phase).map(f32::from) {
                    let centre = from + heading * 1.6 * step;
                    let seconds = RULES.boss.circle_time + 0.2 * step;
                    if !around.cx.tiles().under(centre).is_solid() {
                        around
                            .cast(CircleSpec::new(Glow::Purple, centre, WAVE_RADIUS, seconds, damage).caused_by(cause));
                    }
                }
            }
            Twist::Meteors => {
                for _ in 0..=phase {
                    let offset = turned(around.cx.rng.random_range(0.0..TAU)) * 2.4;
                    let at = around.cx.tiles().nearest_floor(aim + offset);
                    let flight = Flight::Arc { burst: METEOR_RADIUS };
                    around.fire(Shot { look: look::FIREBALL, at, speed: THROW_SPEED / 2.0, flight, ..shot });
                }
            }
        }
    }
}
