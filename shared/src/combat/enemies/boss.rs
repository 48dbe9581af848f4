//! What a boss does besides chasing: phases and summons and, if it has no moves, circles and its biome's twist.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;

use super::{Enemies, Enemy, Occupied, Surroundings, attacks::MISSILE_RANGE, moves::MoveState};
use crate::{
    Tick, Ticks,
    combat::{
        CueKind, RulesVersion,
        context::Context,
        objects::{CircleSpec, Flight, Glow, Shot, look},
    },
    content::{PhaseRules, Twist},
};

/// The share of its health that a boss keeps until it has played its last phase.
const LAST_PHASE_FLOOR: f32 = 0.02;
/// A floor lies this share of full health below the next phase's start, so that rounding cannot hold that phase back.
const FLOOR_MARGIN: f32 = 0.001;

/// A boss's phase and the timer of its circles.
#[derive(Clone, Debug)]
pub(super) struct BossPhase {
    phases: &'static [PhaseRules],
    /// From 0.
    index: usize,
    pub last_cast: Tick,
    /// Casts so far, so that the fighters are aimed at in turn.
    pub casts: usize,
    /// Whether this phase has cast its circles, or made a move.
    pub is_played: bool,
    pub moves: MoveState,
    /// Whether the boss is down to its floor, and takes no damage until this phase has been played.
    pub is_immune: bool,
}

impl BossPhase {
    pub fn new(phases: &'static [PhaseRules], now: Tick) -> BossPhase {
        BossPhase {
            phases,
            moves: MoveState::default(),
            index: 0,
            last_cast: now,
            casts: 0,
            is_played: false,
            is_immune: false,
        }
    }

    /// The phase as players count it.
    pub fn number(&self) -> u8 {
        self.index as u8 + 1
    }

    pub fn rules(&self) -> &'static PhaseRules {
        &self.phases[self.index]
    }

    /// The share of health below which no hit takes a boss that must play each phase.
    pub fn floor(&self) -> f32 {
        match self.phases.get(self.index + 1) {
            Some(next) => next.from - FLOOR_MARGIN,
            None if self.is_played => 0.0,
            None => LAST_PHASE_FLOOR,
        }
    }
}

impl Enemies {
    /// Whether this fight's boss plays each phase, whatever damage it takes. The first boss does not.
    pub(super) fn plays_every_phase(&self, cx: &Context) -> bool {
        cx.version >= RulesVersion::V2 && self.encounter.depth().0 > cx.rules().fight.unscaled_depth
    }

    /// If the enemy at `index` is a boss, starts its next phase or casts, when either is due.
    pub(super) fn step_boss(&mut self, index: usize, around: &mut Surroundings) {
        let plays_every_phase = self.plays_every_phase(around.cx);
        let boss = &mut self.list[index];
        let Some(phase) = &mut boss.boss_phase else { return };
        let now = around.cx.now;
        let rules = &boss.rules.boss;

        let must_play = plays_every_phase && !phase.is_played;
        phase.is_immune = must_play && boss.hp / boss.max_hp <= phase.floor() + FLOOR_MARGIN;
        if phase.moves.is_casting() {
            return;
        }
        if !must_play && phase.phases.get(phase.index + 1).is_some_and(|next| boss.hp / boss.max_hp <= next.from) {
            phase.index += 1;
            phase.is_played = false;
            phase.last_cast = now;
            let PhaseRules { fury, summons, .. } = *phase.rules();
            around.cx.cue(CueKind::Phase, boss.id, boss.position, phase.number().into());
            let damage = rules.circle_damage * boss.might * fury;
            around.cast(CircleSpec::new(Glow::Pulse, boss.position, rules.pulse_radius, rules.pulse_time, damage));
            let brood = std::iter::repeat_n(around.cx.biome().brood, summons);
            let Surroundings { cx, heroes, chests, beacons, .. } = around;
            self.summon(cx, Occupied { heroes, chests, beacons }, brood);
        } else if now.since(phase.last_cast) >= Ticks::from_seconds(phase.rules().circle_every) {
            if !boss.row.moves.is_empty() {
                return boss.begin_move(around);
            }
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
        let rules = &self.rules.boss;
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
        if let Some(twist) = around.cx.biome().twist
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
        let rules = &self.rules.boss;
        let hit = self.hit(damage);
        let radius = self.rules.enemies.missile_radius;
        let shot = Shot::straight(hit, look::BONE, [from, aim], rules.twist_speed, radius, MISSILE_RANGE);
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
                    around.fire(Shot { look: look::WEB, at, hit: hit.snaring(rules.twist_snare), ..shot });
                }
            }
            Twist::Wave => {
                for step in (1..=2 + phase).map(f32::from) {
                    let centre = from + heading * 1.6 * step;
                    let seconds = rules.circle_time + 0.2 * step;
                    if !around.cx.tiles().under(centre).is_solid() {
                        around.cast(
                            CircleSpec::new(Glow::Purple, centre, rules.twist_radius, seconds, damage)
                                .caused_by(hit.cause),
                        );
                    }
                }
            }
            Twist::Meteors => {
                for _ in 0..=phase {
                    let offset = turned(around.cx.rng.random_range(0.0..TAU)) * 2.4;
                    let at = around.cx.tiles().nearest_floor(aim + offset);
                    let flight = Flight::Arc { burst: rules.twist_radius };
                    around.fire(Shot { look: look::FIREBALL, at, speed: rules.twist_speed / 2.0, flight, ..shot });
                }
            }
        }
    }
}
