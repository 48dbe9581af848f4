//! How an enemy moves: its walk, the knockback of a hit, and pushes that can end in a wall or a hazard.

use glam::Vec2;

use super::{Enemy, Surroundings};
use crate::{
    TICKS_PER_SECOND, Tick, Ticks,
    combat::{
        ActorId, CueKind, Pose,
        collide::slide,
        context::{Context, Owner, Target, Triggered},
        hit::Hit,
    },
    content::{EnemyRow, Facts, Rules, StatusEffect, Trigger},
    world::{Tile, Tiles, path},
};

/// How far lag compensation may rewind an enemy: 200 ms.
pub(super) const REWIND_TICKS: usize = 12;
const REPLAN_EVERY: Ticks = Ticks(12);
/// The share of a knockback that is spent each tick.
const KNOCKBACK_RATE: f32 = 0.25;
/// The collision radius is capped, so that every enemy fits between two pillars.
const MAX_COLLISION_RADIUS: f32 = 0.42;
/// A push with less than this left is too weak to be a slam.
const MIN_SLAM: f32 = 0.15;

/// Who is behind a push, and how many effects led to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    by: ActorId,
    link: u8,
}

impl EnemyRow {
    pub(super) fn swims_in(&self, tile: Tile) -> bool {
        self.swims.is_some_and(|ground| ground.covers(tile))
    }

    pub(crate) fn can_stand_on(&self, tile: Tile) -> bool {
        (tile.is_safe() && tile != Tile::Door) || tile == Tile::Water || self.swims_in(tile)
    }

    fn collision_radius(&self) -> f32 {
        self.radius.min(MAX_COLLISION_RADIUS)
    }

    /// Where it ends up after a move. Hazards stop it unless the move `is_forced`, and always stop a boss.
    fn slide(&self, tiles: &Tiles, from: Vec2, delta: Vec2, is_forced: bool) -> Vec2 {
        let crosses_hazards = is_forced && !self.is_boss();
        let blocks = |tile| if crosses_hazards { is_wall(tile) } else { !self.can_stand_on(tile) };
        if self.is_rooted() { from } else { slide(tiles, from, delta, self.collision_radius(), blocks) }
    }
}

fn is_wall(tile: Tile) -> bool {
    tile.is_solid() || tile == Tile::Door
}

impl Enemy {
    /// Records its position for lag compensation, and applies one tick of knockback. Returns the push that has just
    /// slammed it into a wall, if one has.
    pub(super) fn begin_tick(&mut self, tiles: &Tiles) -> Option<Push> {
        self.past_positions.copy_within(..REWIND_TICKS - 1, 1);
        self.past_positions[0] = self.position;
        self.past_ticks = (self.past_ticks + 1).min(REWIND_TICKS);
        if self.knockback.length() <= 0.01 {
            self.push = None;
            return None;
        }
        let from = self.position;
        let delta = self.knockback * KNOCKBACK_RATE;
        self.position = self.row.slide(tiles, from, delta, self.push.is_some() || self.is_stranded);
        let is_stopped =
            self.knockback.length() > MIN_SLAM && (self.position - from).dot(delta) < delta.length_squared() / 2.0;
        self.knockback *= 1.0 - KNOCKBACK_RATE;
        let has_slammed = is_stopped && self.push.is_some() && self.touches_wall(tiles);
        self.push.take_if(|_| has_slammed)
    }

    pub(super) fn touches_wall(&self, tiles: &Tiles) -> bool {
        let reach = self.row.collision_radius() + 0.05;
        slide(tiles, self.position, Vec2::splat(1e-4), reach, is_wall).distance(self.position) > 0.01
    }

    pub(super) fn slam_into_wall(&mut self, around: &mut Surroundings, push: Push) {
        self.knockback = Vec2::ZERO;
        around.cx.cue_by(push.by, CueKind::WallSlam, self.id, self.position, 0.0);
        if !self.row.is_boss() {
            self.stagger(around.cx.now);
        }
        if let Some(hero) = around.heroes.get(push.by) {
            let triggered = Triggered {
                trigger: Trigger::Slam,
                owner: Owner::Hero(push.by),
                target: Some(Target { id: self.id, at: self.position }),
                facts: Facts { target_statuses: self.statuses.shown(), ..Facts::default() },
                link: push.link,
            };
            hero.queue(around.cx, triggered);
        }
    }

    /// Where it stood `ticks` ago, or at the oldest tick that is kept.
    pub fn position_before(&self, ticks: usize) -> Vec2 {
        ticks.min(self.past_ticks).checked_sub(1).map_or(self.position, |index| self.past_positions[index])
    }

    /// Knocks it back along a unit vector, and staggers it if its kind can be staggered. A deep room's kick is a push.
    pub(super) fn recoil(&mut self, cx: &Context, direction: Vec2, hit: &Hit) {
        let is_push = hit.is_kick() && cx.is_deep() && !self.row.is_rooted();
        let is_soaked = self.statuses.has(StatusEffect::Soak);
        if !self.is_casting() {
            self.knockback = direction * knockback_distance(self.rules, self.row, is_push, is_soaked);
            self.push = is_push.then_some(Push { by: hit.by, link: 0 });
        }
        if self.row.staggers && !self.is_casting() {
            self.stagger(cx.now);
        }
    }

    /// Adds an effect's push to its knockback. A heavy enemy moves less.
    pub(super) fn push(&mut self, delta: Vec2, hit: &Hit) {
        let weight = (self.row.knockback / self.rules.enemies.steady_knockback).min(1.0);
        let soak = if self.statuses.has(StatusEffect::Soak) { self.rules.statuses.soak_push } else { 1.0 };
        if !self.is_casting() && !self.row.is_rooted() {
            self.knockback += delta * weight * soak;
            self.push = Some(Push { by: hit.by, link: hit.link() });
        }
    }

    pub(super) fn shift(&mut self, tiles: &Tiles, delta: Vec2) {
        self.position = self.row.slide(tiles, self.position, delta, self.is_stranded);
    }

    /// Walks one tick towards `target`, round whatever is between.
    pub(super) fn approach(&mut self, tiles: &Tiles, target: Vec2, now: Tick) {
        if now >= self.replan_at || self.detour.is_some_and(|point| point.distance(self.position) < 0.1) {
            let extra_cost = |_, tile| self.row.can_stand_on(tile).then_some(0);
            let point = path::waypoint(tiles, self.position, target, self.row.collision_radius(), extra_cost);
            self.detour = point.filter(|&point| point != target);
            self.replan_at = now + REPLAN_EVERY;
        }
        self.walk(tiles, self.detour.unwrap_or(target) - self.position, now);
    }

    pub(super) fn walk(&mut self, tiles: &Tiles, way: Vec2, now: Tick) {
        let rules = self.rules;
        let heading = way.normalize_or(self.facing);
        let turned = || self.facing.rotate_towards(heading, rules.enemies.guard_turn).normalize();
        self.facing = if self.is_guarding() { turned() } else { heading };
        if self.pose != Pose::Run {
            self.take_pose(Pose::Run, now, Ticks::ZERO);
        }
        let ground = match tiles.under(self.position) {
            tile if self.row.swims_in(tile) => rules.fight.swim_pace,
            Tile::Water => rules.motion.water_pace,
            Tile::DeepWater | Tile::Lava if self.is_stranded => rules.motion.deep_water_pace,
            _ => 1.0,
        };
        let statuses = self.status_pace();
        let ground = if statuses < 1.0 { ground.min(statuses) } else { ground };
        let pace = self.boss_phase.as_ref().map_or(1.0, |boss_phase| boss_phase.rules().pace) * self.pace * ground;
        self.shift(tiles, heading * self.row.speed * pace / TICKS_PER_SECOND as f32);
    }
}

fn knockback_distance(rules: &Rules, row: &EnemyRow, is_push: bool, is_soaked: bool) -> f32 {
    let factor = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
    row.knockback * factor(is_push, rules.enemies.kick_push) * factor(is_soaked, rules.statuses.soak_push)
}

/// Where an enemy comes to rest after a weapon's hit along a unit vector. `is_push` is true for a deep room's kick.
pub(crate) fn knockback_end(
    rules: &Rules,
    tiles: &Tiles,
    (row, from): (&EnemyRow, Vec2),
    direction: Vec2,
    is_push: bool,
    is_soaked: bool,
) -> Vec2 {
    row.slide(tiles, from, direction * knockback_distance(rules, row, is_push, is_soaked), is_push)
}

/// How much of a knockback has happened after that many ticks.
pub(crate) fn knockback_share(ticks: f64) -> f32 {
    1.0 - (1.0 - KNOCKBACK_RATE).powf(ticks.max(0.0) as f32)
}
