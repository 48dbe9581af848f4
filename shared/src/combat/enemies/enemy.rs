//! An enemy, and the chase that every kind shares: walk up, wind up, attack, recover.

use std::collections::VecDeque;

use glam::Vec2;

use super::boss::BossPhase;
use crate::{
    TICKS_PER_SECOND, Tick, Ticks,
    combat::{Actor, ActorId, ActorKind, Encounter, EnemyKind, Pose, collide::slide},
    content::{Behaviour, RULES},
    world::{Tile, Tiles, path},
};

/// How far lag compensation may rewind an enemy: 200 ms.
const REWIND_TICKS: usize = 12;
const REPLAN_EVERY: Ticks = Ticks(12);
const STAGGER: Ticks = Ticks::from_seconds(0.2);
/// The share of a knockback that is spent each tick.
const KNOCKBACK_RATE: f32 = 0.25;
/// An enemy starts its wind-up at this share of its reach, so that a hero who stands still is hit.
const WIND_UP_REACH: f32 = 0.85;
/// The collision radius is capped, so that every enemy fits between two pillars.
const MAX_COLLISION_RADIUS: f32 = 0.42;
/// Shooters and healers back away from a hero who is nearer than this.
const RETREAT_WITHIN: f32 = 2.6;
/// How long a shooter may retreat between shots.
const RETREAT_TIME: Ticks = Ticks::from_seconds(0.7);
/// Radians a tick by which a raised guard turns, so that it can be flanked.
const GUARD_TURN: f32 = 0.035;
/// A guard covers about 70 degrees to either side.
const GUARD_COSINE: f32 = 0.35;
/// How far past its reach a charge carries.
const OVERRUN: f32 = 1.0;

#[derive(Clone, Debug)]
pub(crate) struct Enemy {
    pub(super) id: ActorId,
    pub(super) kind: EnemyKind,
    pub(super) position: Vec2,
    pub(super) facing: Vec2,
    pub(super) hp: f32,
    pub(super) max_hp: f32,
    /// The factor on its damage for the room's depth.
    pub(super) might: f32,
    /// The factors for the room's depth: `pace` on its walk, and `haste` on its attacks.
    pace: f32,
    pub(super) haste: f32,
    pub(super) hit_shards: u64,
    pub(super) kill_shards: u64,
    /// How many more times a nest can hatch, or a healer heal.
    pub(super) casts_left: u8,
    retreat_until: Tick,
    pose: Pose,
    since: Tick,
    span: Ticks,
    knockback: Vec2,
    /// The point to walk to while the direct line is blocked, and when to search for a path again.
    detour: Option<Vec2>,
    replan_at: Tick,
    /// Where it stood on earlier ticks, the latest first.
    past_positions: VecDeque<Vec2>,
    pub(super) boss_phase: Option<BossPhase>,
}

impl Enemy {
    pub(super) fn new(
        id: ActorId,
        kind: EnemyKind,
        position: Vec2,
        encounter: Encounter,
        health_factor: f32,
        now: Tick,
    ) -> Enemy {
        let rules = &RULES.fight;
        let growth = if kind.is_boss() { rules.boss_health_per_depth } else { rules.health_per_depth };
        let hp = kind.row().hp * encounter.scale(growth) * health_factor;
        Enemy {
            id,
            kind,
            position,
            facing: Vec2::Y,
            hp,
            max_hp: hp,
            might: encounter.scale(rules.damage_per_depth),
            pace: 1.0,
            haste: 1.0,
            hit_shards: kind.row().hit_shards,
            kill_shards: kind.row().kill_shards,
            casts_left: RULES.objectives.clutch,
            retreat_until: now,
            pose: Pose::Spawning,
            since: now,
            span: Ticks::from_seconds(rules.spawn_time),
            knockback: Vec2::ZERO,
            detour: None,
            replan_at: now,
            past_positions: VecDeque::with_capacity(REWIND_TICKS),
            boss_phase: kind.is_boss().then(|| BossPhase::new(now)),
        }
    }

    /// Applies the extra strength that enemies have at that depth outside the ember halls.
    pub(super) fn scale_for_outer_biome(&mut self, encounter: Encounter) {
        let rules = &RULES.wilds;
        let fury = encounter.scale(rules.damage_per_depth).min(rules.most_damage);
        if self.kind.is_boss() {
            self.might *= 1.0 + (fury - 1.0) * rules.boss_share;
        } else {
            self.might *= fury;
            self.max_hp *= encounter.scale(rules.health_per_depth).min(rules.most_health);
            self.hp = self.max_hp;
        }
        self.pace = encounter.scale(rules.pace_per_depth).min(rules.most_pace);
        self.haste = encounter.scale(rules.haste_per_depth).min(rules.most_haste);
    }

    pub fn id(&self) -> ActorId {
        self.id
    }

    pub fn kind(&self) -> EnemyKind {
        self.kind
    }

    pub fn position(&self) -> Vec2 {
        self.position
    }

    pub fn radius(&self) -> f32 {
        self.kind.row().radius
    }

    pub(super) fn is_charging(&self) -> bool {
        self.pose == Pose::Charge
    }

    /// Multiplies both its health and its full health.
    pub(super) fn scale_health(&mut self, factor: f32) {
        self.hp *= factor;
        self.max_hp *= factor;
    }

    /// Makes it pay no shards, so that an endless supply of enemies cannot be farmed.
    pub(super) fn remove_reward(&mut self) {
        self.hit_shards = 0;
        self.kill_shards = 0;
    }

    /// Records its position for lag compensation, and applies one tick of knockback.
    pub(super) fn begin_tick(&mut self, tiles: &Tiles) {
        self.past_positions.truncate(REWIND_TICKS - 1);
        self.past_positions.push_front(self.position);
        if self.knockback.length() > 0.01 {
            self.shift(tiles, self.knockback * KNOCKBACK_RATE);
            self.knockback *= 1.0 - KNOCKBACK_RATE;
        }
    }

    pub(super) fn damage(&self) -> f32 {
        self.kind.row().damage * self.might * self.boss_phase.as_ref().map_or(1.0, |boss_phase| boss_phase.rules().fury)
    }

    /// Whether its guard stops a hit that travels along `direction`.
    pub(super) fn blocks(&self, direction: Vec2) -> bool {
        self.is_guarding() && guard_covers(self.facing, direction)
    }

    /// Whether it is a boss that takes no damage until it has played its phase.
    pub(super) fn is_immune(&self) -> bool {
        self.boss_phase.as_ref().is_some_and(|phase| phase.is_immune)
    }

    pub(super) fn stagger(&mut self, now: Tick) {
        self.take_pose(Pose::Hurt, now, STAGGER);
    }

    /// Where it stood `ticks` ago, or at the oldest tick that is kept.
    pub fn position_before(&self, ticks: usize) -> Vec2 {
        ticks.min(self.past_positions.len()).checked_sub(1).map_or(self.position, |index| self.past_positions[index])
    }

    /// Knocks it back along a unit vector, and staggers it if its kind can be staggered.
    pub(super) fn recoil(&mut self, direction: Vec2, now: Tick) {
        self.knockback = direction * self.kind.row().knockback;
        if self.kind.row().staggers {
            self.stagger(now);
        }
    }

    pub(super) fn actor(&self) -> Actor {
        Actor {
            id: self.id,
            kind: ActorKind::Enemy(self.kind),
            position: self.position,
            facing: self.facing,
            radius: self.kind.row().radius,
            hp: self.hp,
            max_hp: self.max_hp,
            pose: self.pose,
            since: self.since,
            span: self.span,
            variant: self.boss_phase.as_ref().map_or(0, BossPhase::number),
            shielded: self.is_guarding() || self.is_immune(),
            ..Actor::default()
        }
    }

    fn take_pose(&mut self, pose: Pose, now: Tick, span: Ticks) {
        self.pose = pose;
        self.since = now;
        self.span = span;
    }

    fn is_guarding(&self) -> bool {
        self.kind.row().guards && self.pose == Pose::Run
    }

    pub(super) fn shift(&mut self, tiles: &Tiles, delta: Vec2) {
        if self.kind.row().behaviour != Behaviour::Hatch {
            self.position =
                slide(tiles, self.position, delta, self.collision_radius(), |tile| !self.kind.can_stand_on(tile));
        }
    }

    fn collision_radius(&self) -> f32 {
        self.kind.row().radius.min(MAX_COLLISION_RADIUS)
    }

    /// Runs one tick of its behaviour against the hero at `target`. Returns true when its wind-up ends and it attacks.
    pub(super) fn chase(&mut self, tiles: &Tiles, target: Vec2, can_heal: bool, now: Tick) -> bool {
        let row = self.kind.row();
        let towards = target - self.position;
        let recovery = Ticks::from_seconds(row.recovery / self.haste);
        let is_busy = now < self.since + self.span;
        match (self.pose, row.behaviour) {
            (Pose::Charge, _) => {
                let from = self.position;
                let stride = RULES.fight.charge_speed * self.haste / TICKS_PER_SECOND as f32;
                self.shift(tiles, self.facing * stride);
                if !is_busy || (self.position - from).dot(self.facing) < stride * 0.7 {
                    self.take_pose(Pose::Recover, now, recovery);
                }
            }
            _ if is_busy => {}
            (Pose::WindUp, Behaviour::Charge) => {
                let seconds = (row.reach + OVERRUN) / (RULES.fight.charge_speed * self.haste);
                self.take_pose(Pose::Charge, now, Ticks::from_seconds(seconds));
            }
            (Pose::WindUp, _) => {
                self.take_pose(Pose::Recover, now, recovery);
                self.retreat_until = now + recovery + RETREAT_TIME;
                return true;
            }
            (_, Behaviour::Shoot) if now < self.retreat_until && towards.length() < RETREAT_WITHIN => {
                self.walk(tiles, -towards, now)
            }
            _ if can_heal || self.can_attack(tiles, target) => {
                self.facing = towards.normalize_or(self.facing);
                self.take_pose(Pose::WindUp, now, Ticks::from_seconds(row.wind_up / self.haste));
            }
            (_, Behaviour::Heal) if towards.length() < RETREAT_WITHIN => self.walk(tiles, -towards, now),
            (Pose::Idle, Behaviour::Hatch) => {}
            (_, Behaviour::Hatch) => self.take_pose(Pose::Idle, now, Ticks::ZERO),
            (Pose::Idle, Behaviour::Heal) if towards.length() < row.reach => {}
            (_, Behaviour::Heal) if towards.length() < row.reach * WIND_UP_REACH => {
                self.take_pose(Pose::Idle, now, Ticks::ZERO)
            }
            _ => {
                if now >= self.replan_at || self.detour.is_some_and(|point| point.distance(self.position) < 0.1) {
                    let extra_cost = |_, tile| self.kind.can_stand_on(tile).then_some(0);
                    let point = path::waypoint(tiles, self.position, target, self.collision_radius(), extra_cost);
                    self.detour = point.filter(|&point| point != target);
                    self.replan_at = now + REPLAN_EVERY;
                }
                self.walk(tiles, self.detour.unwrap_or(target) - self.position, now);
            }
        }
        false
    }

    fn can_attack(&self, tiles: &Tiles, target: Vec2) -> bool {
        let row = self.kind.row();
        let is_near = self.position.distance(target) <= row.reach * WIND_UP_REACH;
        let is_open = |radius, open: &dyn Fn(Tile) -> bool| {
            path::is_straight(tiles, self.position, target, radius, |_, tile| open(tile))
        };
        match row.behaviour {
            Behaviour::Chase | Behaviour::Boss => is_near,
            Behaviour::Shoot if row.missile.is_some_and(|missile| missile.burst.is_some()) => is_near,
            Behaviour::Shoot => is_near && is_open(0.0, &|tile| !tile.is_solid()),
            Behaviour::Charge => is_near && is_open(RULES.motion.radius * 0.9, &|tile| self.kind.can_stand_on(tile)),
            Behaviour::Heal => false,
            Behaviour::Hatch => self.casts_left > 0,
        }
    }

    fn walk(&mut self, tiles: &Tiles, way: Vec2, now: Tick) {
        let row = self.kind.row();
        let heading = way.normalize_or(self.facing);
        self.facing =
            if self.is_guarding() { self.facing.rotate_towards(heading, GUARD_TURN).normalize() } else { heading };
        if self.pose != Pose::Run {
            self.take_pose(Pose::Run, now, Ticks::ZERO);
        }
        let ground = match tiles.under(self.position) {
            tile if self.kind.swims(tile) => RULES.fight.swim_pace,
            Tile::Water => RULES.motion.water_pace,
            _ => 1.0,
        };
        let pace = self.boss_phase.as_ref().map_or(1.0, |boss_phase| boss_phase.rules().pace) * self.pace * ground;
        self.shift(tiles, heading * row.speed * pace / TICKS_PER_SECOND as f32);
    }
}

#[cfg(test)]
impl Enemy {
    pub fn set_hp(&mut self, hp: f32) {
        self.hp = hp;
    }

    pub fn set_position(&mut self, position: Vec2) {
        self.position = position;
    }
}

/// Where an enemy of that kind comes to rest after a hit along a unit vector.
pub(crate) fn knockback_end(tiles: &Tiles, from: Vec2, direction: Vec2, kind: EnemyKind) -> Vec2 {
    let row = kind.row();
    slide(tiles, from, direction * row.knockback, row.radius.min(MAX_COLLISION_RADIUS), |tile| !kind.can_stand_on(tile))
}

/// How much of a knockback has happened after that many ticks.
pub(crate) fn knockback_share(ticks: f64) -> f32 {
    1.0 - (1.0 - KNOCKBACK_RATE).powf(ticks.max(0.0) as f32)
}

/// Whether a guard that faces `facing` stops a hit that travels along `direction`.
pub(crate) fn guard_covers(facing: Vec2, direction: Vec2) -> bool {
    -direction.dot(facing) >= GUARD_COSINE
}

impl EnemyKind {
    fn swims(self, tile: Tile) -> bool {
        self.row().swims.is_some_and(|ground| ground.covers(tile))
    }

    pub(crate) fn can_stand_on(self, tile: Tile) -> bool {
        (tile.is_safe() && tile != Tile::Door) || tile == Tile::Water || self.swims(tile)
    }
}
