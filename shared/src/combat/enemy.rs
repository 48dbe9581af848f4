//! An enemy, and the chase that every kind shares: walk up, wind up, strike, recover.

use std::collections::VecDeque;

use glam::Vec2;

use super::{
    Actor, ActorId, ActorKind, Arena, Cue, CueKind, EnemyKind, Pose, boss::Reign, collide::slide, encounter::Fight,
    rules::RULES,
};
use crate::{
    TICKS_PER_SECOND, Tick, Ticks,
    world::{Tile, Tiles, path},
};

/// How far back a strike may be judged: 200 ms.
pub(super) const REWIND_TICKS: usize = 12;
const RETHINK: Ticks = Ticks(12);
const STAGGER: Ticks = Ticks::from_seconds(0.2);
/// The share of a knockback that is spent each tick.
const KNOCK_RATE: f32 = 0.25;
/// An enemy starts its wind-up at this share of its reach, so that a hero who stands still is hit.
const CLOSE_IN: f32 = 0.85;
/// However large an enemy is, it fits between two pillars.
const WIDEST_FOOTPRINT: f32 = 0.42;

#[derive(Clone, Debug)]
pub(super) struct Enemy {
    pub id: ActorId,
    pub kind: EnemyKind,
    pub position: Vec2,
    facing: Vec2,
    pub hp: f32,
    pub max_hp: f32,
    /// The factor on its damage for the room's depth.
    pub might: f32,
    pose: Pose,
    since: Tick,
    span: Ticks,
    knock: Vec2,
    /// The point to walk to while the hero is out of sight, and when to think again.
    detour: Option<Vec2>,
    rethink_at: Tick,
    /// Where it stood on earlier ticks, the latest first.
    trail: VecDeque<Vec2>,
    pub reign: Option<Reign>,
}

impl Enemy {
    pub fn new(id: ActorId, kind: EnemyKind, position: Vec2, fight: &Fight, now: Tick) -> Enemy {
        let rules = &RULES.fight;
        let growth = if kind.is_boss() { rules.boss_health_per_depth } else { rules.health_per_depth };
        let hp = kind.row().hp * fight.encounter.scale(growth) * fight.crowd;
        Enemy {
            id,
            kind,
            position,
            facing: Vec2::Y,
            hp,
            max_hp: hp,
            might: fight.encounter.scale(rules.damage_per_depth),
            pose: Pose::Spawning,
            since: now,
            span: Ticks::from_seconds(rules.spawn_time),
            knock: Vec2::ZERO,
            detour: None,
            rethink_at: now,
            trail: VecDeque::with_capacity(REWIND_TICKS),
            reign: kind.is_boss().then(|| Reign::new(now)),
        }
    }

    /// Where it stood `ticks` ago, as far back as is remembered.
    pub fn position_before(&self, ticks: usize) -> Vec2 {
        ticks.min(self.trail.len()).checked_sub(1).map_or(self.position, |index| self.trail[index])
    }

    /// Knocks it back along a unit vector, and staggers it if it is the kind to.
    pub fn recoil(&mut self, direction: Vec2, now: Tick) {
        self.knock = direction * self.kind.row().knockback;
        if self.kind.row().staggers {
            self.take_pose(Pose::Hurt, now, STAGGER);
        }
    }

    pub fn actor(&self) -> Actor {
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
            variant: self.reign.as_ref().map_or(0, Reign::number),
            shielded: false,
        }
    }

    fn take_pose(&mut self, pose: Pose, now: Tick, span: Ticks) {
        (self.pose, self.since, self.span) = (pose, now, span);
    }

    fn shift(&mut self, tiles: &Tiles, delta: Vec2) {
        self.position = slide(tiles, self.position, delta, self.footprint(), |tile| !walkable(tile));
    }

    fn footprint(&self) -> f32 {
        self.kind.row().radius.min(WIDEST_FOOTPRINT)
    }

    /// One tick against the hero at `prey`. True when its attack comes down.
    fn chase(&mut self, tiles: &Tiles, prey: Vec2, now: Tick) -> bool {
        let row = self.kind.row();
        if now < self.since + self.span {
            return false;
        }
        if self.pose == Pose::WindUp {
            self.take_pose(Pose::Recover, now, Ticks::from_seconds(row.recovery));
            return true;
        }
        if self.position.distance(prey) <= row.reach * CLOSE_IN {
            self.facing = (prey - self.position).normalize_or(self.facing);
            self.take_pose(Pose::WindUp, now, Ticks::from_seconds(row.wind_up));
            return false;
        }
        if self.pose != Pose::Run {
            self.take_pose(Pose::Run, now, Ticks::ZERO);
        }
        if now >= self.rethink_at || self.detour.is_some_and(|point| point.distance(self.position) < 0.1) {
            let toll = |_, tile| walkable(tile).then_some(0);
            self.detour =
                path::waypoint(tiles, self.position, prey, self.footprint(), toll).filter(|&point| point != prey);
            self.rethink_at = now + RETHINK;
        }
        self.facing = (self.detour.unwrap_or(prey) - self.position).normalize_or(self.facing);
        let pace = self.reign.as_ref().map_or(1.0, |reign| reign.rules().pace);
        self.shift(tiles, self.facing * row.speed * pace / TICKS_PER_SECOND as f32);
        false
    }
}

/// Where an enemy of that kind comes to rest after a hit along a unit vector.
pub(crate) fn knocked_to(tiles: &Tiles, from: Vec2, direction: Vec2, kind: EnemyKind) -> Vec2 {
    let row = kind.row();
    slide(tiles, from, direction * row.knockback, row.radius.min(WIDEST_FOOTPRINT), |tile| !walkable(tile))
}

/// How much of a knockback has happened after that many ticks.
pub(crate) fn knocked_share(ticks: f64) -> f32 {
    1.0 - (1.0 - KNOCK_RATE).powf(ticks.max(0.0) as f32)
}

fn walkable(tile: Tile) -> bool {
    tile.is_safe() && tile != Tile::Door
}

impl Arena {
    pub(super) fn step_enemies(&mut self) {
        for index in 0..self.enemies.len() {
            let prey = self.nearest_target(self.enemies[index].position);
            let enemy = &mut self.enemies[index];
            enemy.trail.truncate(REWIND_TICKS - 1);
            enemy.trail.push_front(enemy.position);
            if enemy.knock.length() > 0.01 {
                enemy.shift(&self.tiles, enemy.knock * KNOCK_RATE);
                enemy.knock *= 1.0 - KNOCK_RATE;
            }
            if prey.is_some_and(|prey| enemy.chase(&self.tiles, prey, self.now)) {
                self.slam(index);
            }
            self.step_boss(index);
        }
        self.spread_enemies();
    }

    fn nearest_target(&self, from: Vec2) -> Option<Vec2> {
        let targets = self.heroes.iter().filter(|hero| hero.is_target()).map(|hero| hero.body.position);
        targets.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
    }

    fn slam(&mut self, index: usize) {
        let enemy = &self.enemies[index];
        let (row, from) = (enemy.kind.row(), enemy.position);
        let damage = row.damage * enemy.might * enemy.reign.as_ref().map_or(1.0, |reign| reign.rules().fury);
        self.cues.push(Cue::new(self.now, CueKind::Slam, enemy.id, from, row.reach));
        for hero in 0..self.heroes.len() {
            if self.heroes[hero].body.position.distance(from) <= row.reach {
                self.hurt_hero(hero, damage, from);
            }
        }
    }

    /// Eases overlapping enemies apart. The smaller gives way more.
    fn spread_enemies(&mut self) {
        for split in 1..self.enemies.len() {
            let (earlier, rest) = self.enemies.split_at_mut(split);
            let one = &mut rest[0];
            for other in earlier {
                let (mine, theirs) = (one.kind.row().radius, other.kind.row().radius);
                let apart = one.position - other.position;
                let overlap = mine + theirs - apart.length();
                if overlap > 0.0 {
                    let push = apart.normalize_or(Vec2::X) * overlap * 0.3 / (mine + theirs);
                    one.shift(&self.tiles, push * theirs);
                    other.shift(&self.tiles, -push * mine);
                }
            }
        }
    }
}
