//! A boss's moves: how one is chosen, wound up, cast and repeated.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::{RngExt, seq::IndexedRandom};

use super::{Enemies, Enemy, Occupied, Surroundings, attacks::MISSILE_RANGE};
use crate::{
    TICKS_PER_SECOND, Tick, Ticks,
    combat::{
        ActorId, CueKind, Pose,
        context::Context,
        hit::{Hit, Origin},
        objects::{CircleSpec, Glow, Shot},
    },
    content::{Move, MoveAim, Shape, StatusEffect},
};

/// A wave's circle covers the room from anywhere in it.
const WAVE_RADIUS: f32 = 14.0;
/// The distance between two circles of a line, as a multiple of their radius, and the seconds between them.
const LINE_SPACING: f32 = 1.7;
const LINE_DELAY: f32 = 0.12;
/// How far from the first circle of a rain the others fall.
const RAIN_SCATTER: std::ops::Range<f32> = 1.9..3.4;
const WALL_MISSILE_RADIUS: f32 = 0.3;
/// The last part of a pounce's warning, which the boss spends in the air.
const JUMP: Ticks = Ticks::from_seconds(0.25);

#[derive(Clone, Copy, Debug)]
struct Casting {
    number: u8,
    row: &'static Move,
    aim: Vec2,
    repeats_left: u8,
}

#[derive(Clone, Debug)]
struct Tether {
    number: u8,
    anchors: Vec<ActorId>,
    until: Tick,
    stun: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct MoveState {
    casting: Option<Casting>,
    last: Option<u8>,
    tether: Option<Tether>,
}

impl MoveState {
    pub fn is_casting(&self) -> bool {
        self.casting.is_some()
    }

    pub fn is_tethered(&self) -> bool {
        self.tether.is_some()
    }

    /// The number of the move that is being made, or whose tether still holds.
    pub fn shown(&self) -> Option<u8> {
        self.casting.map(|casting| casting.number).or(self.tether.as_ref().map(|tether| tether.number))
    }
}

impl Enemy {
    pub(super) fn is_casting(&self) -> bool {
        self.boss_phase.as_ref().is_some_and(|phase| phase.moves.is_casting())
    }

    /// Starts a move, unless it is busy. No move comes twice running. Unless that forbids it, a phase opens with the
    /// boss's first.
    pub(super) fn begin_move(&mut self, around: &mut Surroundings) {
        let is_busy = self.is_busy(around.cx.now) || self.pose == Pose::WindUp;
        let Some(phase) = self.boss_phase.as_mut().filter(|phase| !is_busy && !phase.moves.is_tethered()) else {
            return;
        };
        let rows = &around.cx.content.tables().moves;
        let mut allowed = self.row.moves.clone();
        allowed.retain(|&number| rows[usize::from(number)].phases.contains(&phase.number()));
        if allowed.iter().any(|&number| Some(number) != phase.moves.last) {
            allowed.retain(|&number| Some(number) != phase.moves.last);
        }
        let opener = allowed.first().filter(|&first| !phase.is_played && self.row.moves.first() == Some(first));
        let chosen = opener.or_else(|| allowed.choose(&mut around.cx.rng));
        let Some(&number) = chosen else { return phase.is_played = true };
        phase.moves.last = Some(number);
        let row = &rows[usize::from(number)];
        around.cx.cue(CueKind::Move(number), self.id, self.position, 0.0);
        self.wind_up(Casting { number, row, aim: self.position, repeats_left: row.repeats }, around);
    }

    /// Aims one repeat of a move, and shows its warning.
    fn wind_up(&mut self, mut casting: Casting, around: &mut Surroundings) {
        let Some(phase) = &mut self.boss_phase else { return };
        phase.casts += 1;
        let turn = phase.casts % around.heroes.targets().count().max(1);
        let hero = around.heroes.targets().nth(turn).map_or(self.position, |hero| hero.position());
        casting.aim = match (casting.row.aim, casting.row.shape) {
            (MoveAim::Boss, _) => self.position,
            (MoveAim::Hero, Shape::Pounce { .. }) => around.cx.tiles().nearest_floor(hero),
            (MoveAim::Hero, _) => hero,
        };
        casting.repeats_left -= 1;
        phase.moves.casting = Some(casting);
        self.facing = (hero - self.position).normalize_or(self.facing);
        self.take_pose(Pose::WindUp, around.cx.now, Ticks::from_seconds(casting.row.warning));
        self.cast_warnings(casting, around);
    }

    fn move_hit(&self, row: &Move) -> Hit {
        let fury = self.boss_phase.as_ref().map_or(1.0, |phase| phase.rules().fury);
        Hit {
            origin: Origin::Effect { link: 1 },
            impact: row.impact,
            element: row.impact.status.map(|status| status.0),
            ..self.hit(self.rules.boss.circle_damage * self.might * fury)
        }
    }

    /// Casts the shapes that are their own warning: they appear now, and hurt when the wind-up ends.
    fn cast_warnings(&self, Casting { row, aim, .. }: Casting, around: &mut Surroundings) {
        let hit = self.move_hit(row);
        let circle = |centre, radius, lasts| CircleSpec::of_effect(hit, centre, radius, row.warning, lasts);
        match row.shape {
            Shape::Circle { radius, lasts } => around.cast(circle(aim, radius, lasts)),
            Shape::Pounce { radius } => around.cast(circle(aim, radius, 0.0)),
            Shape::Wave => around.cast(CircleSpec { glow: Glow::Wave, ..circle(self.position, WAVE_RADIUS, 0.0) }),
            Shape::Rain { count, radius, lasts } => {
                around.cast(circle(aim, radius, lasts));
                let first = around.cx.rng.random_range(0.0..TAU);
                for drop in 1..count {
                    let heading = Vec2::from_angle(first + TAU * f32::from(drop) / f32::from(count - 1));
                    let centre = aim + heading * around.cx.rng.random_range(RAIN_SCATTER);
                    if !around.cx.tiles().under(centre).is_solid() {
                        around.cast(circle(centre, radius, lasts));
                    }
                }
            }
            Shape::Line { count, radius } => {
                for step in (0..count).map(f32::from) {
                    let centre = self.position + self.facing * (self.radius() + radius * (0.7 + LINE_SPACING * step));
                    if !around.cx.tiles().under(centre).is_solid() {
                        around.cast(CircleSpec::of_effect(hit, centre, radius, row.warning + LINE_DELAY * step, 0.0));
                    }
                }
            }
            Shape::Wall { gap, speed, look } => {
                for line in wall_lines(around.cx, aim, gap) {
                    let shot = Shot::straight(hit, look, line, speed, WALL_MISSILE_RADIUS, MISSILE_RANGE);
                    around.fire(Shot { delay: Ticks::from_seconds(row.warning), ..shot });
                }
            }
            _ => {}
        }
    }

    fn throw(&self, row: &Move, angles: impl Iterator<Item = f32>, speed: f32, look: u8, around: &mut Surroundings) {
        for angle in angles {
            let line = [self.position, self.position + Vec2::from_angle(angle).rotate(self.facing)];
            let radius = self.rules.enemies.missile_radius;
            around.fire(Shot::straight(self.move_hit(row), look, line, speed, radius, MISSILE_RANGE));
        }
    }

    /// Runs one tick of a charge. Returns the seconds of its stun if it has met a wall, or zero if it is over.
    fn charge(&mut self, row: &Move, stun: f32, around: &mut Surroundings) -> Option<f32> {
        let from = self.position;
        let stride = self.rules.fight.charge_speed / TICKS_PER_SECOND as f32;
        self.shift(around.cx.tiles(), self.facing * stride);
        let reach = self.radius() + self.rules.motion.radius;
        around.heroes.hurt_within(around.cx, self.position, reach, &self.move_hit(row));
        if (self.position - from).dot(self.facing) < stride * 0.7 {
            Some(if self.touches_wall(around.cx.tiles()) { stun } else { 0.0 })
        } else {
            (!self.is_busy(around.cx.now)).then_some(0.0)
        }
    }

    /// Ends its move. The pause before the next one starts when it has stood in `pose` for that long.
    fn end_move(&mut self, now: Tick, pose: Pose, seconds: f32) {
        self.take_pose(pose, now, Ticks::from_seconds(seconds));
        if let Some(phase) = &mut self.boss_phase {
            phase.moves.casting = None;
            phase.is_played = true;
            phase.last_cast = now + Ticks::from_seconds(seconds / 2.0);
        }
    }

    /// The reward for answering a move: the boss stands still, and is brittle.
    fn stun(&mut self, cx: &mut Context, seconds: f32) {
        self.end_move(cx.now, Pose::Hurt, seconds);
        self.statuses.add(StatusEffect::Brittle, seconds);
        cx.cue(CueKind::Stun, self.id, self.position, seconds);
    }
}

/// Where each missile of a wall starts, and a point on its way. It comes from the side that is farther from `aim`.
fn wall_lines(cx: &mut Context, aim: Vec2, gap: u8) -> Vec<[Vec2; 2]> {
    let half = Vec2::new(cx.tiles().width().into(), cx.tiles().height().into()) / 2.0 - 1.5;
    let axis = if cx.rng.random_bool(0.5) { Vec2::X } else { Vec2::Y };
    let heading = axis * aim.dot(axis).signum();
    let across = axis.perp().abs();
    let reach = half.dot(across) as i32;
    // The gap is never far from the hero, so that it can be reached in time.
    let middle = aim.dot(across) + cx.rng.random_range(-2.5..2.5);
    let first = ((middle - f32::from(gap) / 2.0).ceil() as i32).min(reach + 1 - i32::from(gap)).max(-reach);
    let places = (-reach..=reach).filter(|place| !(first..first + i32::from(gap)).contains(place));
    let starts = places.map(|place| across * place as f32 - heading * half.dot(axis));
    starts.map(|from| [from, from + heading]).collect()
}

impl Enemies {
    /// Runs one tick of the move that the boss at `index` is making.
    pub(super) fn step_move(&mut self, index: usize, around: &mut Surroundings) {
        let now = around.cx.now;
        let boss = &mut self.list[index];
        let Some(casting) = boss.boss_phase.as_ref().and_then(|phase| phase.moves.casting) else { return };
        let row = casting.row;
        let ticks_left = (boss.since + boss.span).since(now);
        match row.shape {
            Shape::Charge { stun, .. } if boss.pose == Pose::Charge => match boss.charge(row, stun, around) {
                Some(0.0) => {}
                Some(seconds) => return boss.stun(around.cx, seconds),
                None => return,
            },
            Shape::Pounce { .. } if ticks_left <= JUMP => {
                boss.position = boss.position.lerp(casting.aim, 1.0 / (ticks_left.0 + 1) as f32);
                if ticks_left > Ticks::ZERO {
                    return;
                }
            }
            _ if ticks_left > Ticks::ZERO => return,
            Shape::Charge { distance, .. } => {
                return boss.take_pose(
                    Pose::Charge,
                    now,
                    Ticks::from_seconds(distance / boss.rules.fight.charge_speed),
                );
            }
            _ => self.release(index, casting, around),
        }
        let boss = &mut self.list[index];
        if casting.repeats_left > 0 {
            boss.wind_up(casting, around);
        } else {
            boss.end_move(now, Pose::Recover, row.recovery);
        }
    }

    /// Casts the shapes that come when the wind-up ends.
    fn release(&mut self, index: usize, Casting { number, row, repeats_left, .. }: Casting, around: &mut Surroundings) {
        let boss = &self.list[index];
        around.cx.cue(CueKind::Slam, boss.id, boss.position, 0.0);
        match row.shape {
            Shape::Fan { count, spread, speed, look } => {
                let angles = (0..count).map(|missile| (f32::from(missile) - f32::from(count - 1) / 2.0) * spread);
                boss.throw(row, angles, speed, look, around);
            }
            Shape::Ring { count, speed, look } => {
                // Each repeat flies through the gaps of the last.
                let turn = f32::from(repeats_left % 2) / 2.0;
                let angles = (0..count).map(|missile| (f32::from(missile) + turn) / f32::from(count) * TAU);
                boss.throw(row, angles, speed, look, around);
            }
            Shape::Summon { enemy, count } | Shape::Tether { enemy, count, .. } => {
                let Surroundings { cx, heroes, chests, beacons, .. } = around;
                let anchors = self.summon_unpaid(cx, Occupied { heroes, chests, beacons }, enemy, count);
                if let Shape::Tether { lasts, stun, .. } = row.shape
                    && let Some(phase) = self.list[index].boss_phase.as_mut().filter(|_| !anchors.is_empty())
                {
                    phase.moves.tether =
                        Some(Tether { number, anchors, until: cx.now + Ticks::from_seconds(lasts), stun });
                }
            }
            _ => {}
        }
    }

    /// Ends each tether whose anchors are all dead, which stuns its boss, or whose time is up. Then they hatch.
    pub fn step_tethers(&mut self, cx: &mut Context) {
        let tether_of = |enemy: &Enemy| enemy.boss_phase.as_ref()?.moves.tether.clone();
        let Some((index, tether)) = self.list.iter().enumerate().find_map(|(at, boss)| Some((at, tether_of(boss)?)))
        else {
            return;
        };
        let standing = self.list.iter().filter(|enemy| tether.anchors.contains(&enemy.id));
        let standing: Vec<Vec2> = standing.map(Enemy::position).collect();
        if !standing.is_empty() && cx.now < tether.until {
            return;
        }
        let boss = &mut self.list[index];
        boss.boss_phase.iter_mut().for_each(|phase| phase.moves.tether = None);
        if standing.is_empty() {
            return boss.stun(cx, tether.stun);
        }
        // A pause follows, so that even the weakest hero gets to hurt the boss.
        boss.end_move(cx.now, Pose::Recover, 1.0);
        self.list.retain(|enemy| !tether.anchors.contains(&enemy.id));
        for at in standing {
            let brood = self.spawn(cx, cx.biome().brood, at);
            brood.remove_reward();
            cx.cue(CueKind::Split, brood.id, at, 0.0);
        }
    }
}
