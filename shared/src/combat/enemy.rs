//! An enemy, and the chase that every kind shares: walk up, wind up, attack, recover.

use std::collections::VecDeque;

use glam::Vec2;

use super::{
    Actor, ActorId, ActorKind, Arena, Encounter, EnemyKind, Pose, bestiary::Behaviour, boss::Reign, collide::slide,
    encounter::Fight, rules::RULES,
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
/// Shooters and healers back away from a hero who is nearer than this.
const SHY_OF: f32 = 2.6;
/// How long a shooter may do so between shots.
const FLIGHT: Ticks = Ticks::from_seconds(0.7);
/// Radians a tick by which a raised guard turns, so that it can be flanked.
const GUARD_TURN: f32 = 0.035;
/// A guard covers about 70 degrees to either side.
const GUARD_COSINE: f32 = 0.35;
/// How far past its reach a charge carries.
const OVERRUN: f32 = 1.0;

#[derive(Clone, Debug)]
pub(super) struct Enemy {
    pub id: ActorId,
    pub kind: EnemyKind,
    pub position: Vec2,
    pub facing: Vec2,
    pub hp: f32,
    pub max_hp: f32,
    /// The factor on its damage for the room's depth.
    pub might: f32,
    /// The factors on its walk, and on all else that it does, for the room's depth.
    pace: f32,
    pub haste: f32,
    pub hit_shards: u64,
    pub kill_shards: u64,
    /// How many more times a nest can hatch, or a healer heal.
    pub clutch: u8,
    shy_until: Tick,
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
            pace: 1.0,
            haste: 1.0,
            hit_shards: kind.row().hit_shards,
            kill_shards: kind.row().kill_shards,
            clutch: RULES.objectives.clutch,
            shy_until: now,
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

    /// Makes it as fierce as the lands beyond the ember halls are at that depth.
    pub fn run_wild(&mut self, encounter: Encounter) {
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

    pub fn damage(&self) -> f32 {
        self.kind.row().damage * self.might * self.reign.as_ref().map_or(1.0, |reign| reign.rules().fury)
    }

    /// Whether its guard stops a hit that travels along `direction`.
    pub fn blocks(&self, direction: Vec2) -> bool {
        self.is_guarding() && guard_covers(self.facing, direction)
    }

    pub fn stagger(&mut self, now: Tick) {
        self.take_pose(Pose::Hurt, now, STAGGER);
    }

    /// Where it stood `ticks` ago, as far back as is remembered.
    pub fn position_before(&self, ticks: usize) -> Vec2 {
        ticks.min(self.trail.len()).checked_sub(1).map_or(self.position, |index| self.trail[index])
    }

    /// Knocks it back along a unit vector, and staggers it if it is the kind to.
    pub fn recoil(&mut self, direction: Vec2, now: Tick) {
        self.knock = direction * self.kind.row().knockback;
        if self.kind.row().staggers {
            self.stagger(now);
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
            shielded: self.is_guarding(),
            ..Actor::default()
        }
    }

    fn take_pose(&mut self, pose: Pose, now: Tick, span: Ticks) {
        (self.pose, self.since, self.span) = (pose, now, span);
    }

    fn is_guarding(&self) -> bool {
        self.kind.row().guards && self.pose == Pose::Run
    }

    fn shift(&mut self, tiles: &Tiles, delta: Vec2) {
        if self.kind.row().behaviour != Behaviour::Hatch {
            self.position = slide(tiles, self.position, delta, self.footprint(), |tile| !self.kind.can_tread(tile));
        }
    }

    fn footprint(&self) -> f32 {
        self.kind.row().radius.min(WIDEST_FOOTPRINT)
    }

    /// One tick against the hero at `prey`. True when its attack comes down.
    fn chase(&mut self, tiles: &Tiles, prey: Vec2, has_patient: bool, now: Tick) -> bool {
        let row = self.kind.row();
        let (towards, recovery) = (prey - self.position, Ticks::from_seconds(row.recovery / self.haste));
        let is_busy = now < self.since + self.span;
        match (self.pose, row.behaviour) {
            (Pose::Charge, _) => {
                let (from, stride) = (self.position, RULES.fight.charge_speed * self.haste / TICKS_PER_SECOND as f32);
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
                self.shy_until = now + recovery + FLIGHT;
                return true;
            }
            (_, Behaviour::Shoot) if now < self.shy_until && towards.length() < SHY_OF => {
                self.walk(tiles, -towards, now)
            }
            _ if has_patient || self.can_attack(tiles, prey) => {
                self.facing = towards.normalize_or(self.facing);
                self.take_pose(Pose::WindUp, now, Ticks::from_seconds(row.wind_up / self.haste));
            }
            (_, Behaviour::Mend) if towards.length() < SHY_OF => self.walk(tiles, -towards, now),
            (Pose::Idle, Behaviour::Hatch) => {}
            (_, Behaviour::Hatch) => self.take_pose(Pose::Idle, now, Ticks::ZERO),
            (Pose::Idle, Behaviour::Mend) if towards.length() < row.reach => {}
            (_, Behaviour::Mend) if towards.length() < row.reach * CLOSE_IN => {
                self.take_pose(Pose::Idle, now, Ticks::ZERO)
            }
            _ => {
                if now >= self.rethink_at || self.detour.is_some_and(|point| point.distance(self.position) < 0.1) {
                    let toll = |_, tile| self.kind.can_tread(tile).then_some(0);
                    let point = path::waypoint(tiles, self.position, prey, self.footprint(), toll);
                    (self.detour, self.rethink_at) = (point.filter(|&point| point != prey), now + RETHINK);
                }
                self.walk(tiles, self.detour.unwrap_or(prey) - self.position, now);
            }
        }
        false
    }

    fn can_attack(&self, tiles: &Tiles, prey: Vec2) -> bool {
        let row = self.kind.row();
        let is_near = self.position.distance(prey) <= row.reach * CLOSE_IN;
        let is_open = |radius, open: &dyn Fn(Tile) -> bool| {
            path::is_straight(tiles, self.position, prey, radius, |_, tile| open(tile))
        };
        match row.behaviour {
            Behaviour::Chase | Behaviour::Keeper => is_near,
            Behaviour::Shoot if row.missile.is_some_and(|missile| missile.burst.is_some()) => is_near,
            Behaviour::Shoot => is_near && is_open(0.0, &|tile| !tile.is_solid()),
            Behaviour::Charge => is_near && is_open(RULES.motion.radius * 0.9, &|tile| self.kind.can_tread(tile)),
            Behaviour::Mend => false,
            Behaviour::Hatch => self.clutch > 0,
        }
    }

    fn walk(&mut self, tiles: &Tiles, way: Vec2, now: Tick) {
        let (row, heading) = (self.kind.row(), way.normalize_or(self.facing));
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
        let pace = self.reign.as_ref().map_or(1.0, |reign| reign.rules().pace) * self.pace * ground;
        self.shift(tiles, heading * row.speed * pace / TICKS_PER_SECOND as f32);
    }
}

/// Where an enemy of that kind comes to rest after a hit along a unit vector.
pub(crate) fn knocked_to(tiles: &Tiles, from: Vec2, direction: Vec2, kind: EnemyKind) -> Vec2 {
    let row = kind.row();
    slide(tiles, from, direction * row.knockback, row.radius.min(WIDEST_FOOTPRINT), |tile| !kind.can_tread(tile))
}

/// How much of a knockback has happened after that many ticks.
pub(crate) fn knocked_share(ticks: f64) -> f32 {
    1.0 - (1.0 - KNOCK_RATE).powf(ticks.max(0.0) as f32)
}

/// Whether a guard that faces `facing` stops a hit that travels along `direction`.
pub(crate) fn guard_covers(facing: Vec2, direction: Vec2) -> bool {
    -direction.dot(facing) >= GUARD_COSINE
}

impl EnemyKind {
    fn swims(self, tile: Tile) -> bool {
        self.row().swims.is_some_and(|ground| ground.covers(tile))
    }

    pub(crate) fn can_tread(self, tile: Tile) -> bool {
        (tile.is_safe() && tile != Tile::Door) || tile == Tile::Water || self.swims(tile)
    }
}

impl Arena {
    pub(super) fn step_enemies(&mut self) {
        for index in 0..self.enemies.len() {
            let (prey, has_patient) = (self.nearest_target(self.enemies[index].position), self.has_patient(index));
            let enemy = &mut self.enemies[index];
            enemy.trail.truncate(REWIND_TICKS - 1);
            enemy.trail.push_front(enemy.position);
            if enemy.knock.length() > 0.01 {
                enemy.shift(&self.tiles, enemy.knock * KNOCK_RATE);
                enemy.knock *= 1.0 - KNOCK_RATE;
            }
            if let Some(prey) = prey.filter(|&prey| enemy.chase(&self.tiles, prey, has_patient, self.now)) {
                self.attack(index, prey);
            } else if enemy.pose == Pose::Charge {
                let reach = enemy.kind.row().radius + RULES.motion.radius;
                self.maul(index, reach);
            }
            self.step_boss(index);
        }
        self.spread_enemies();
    }

    fn nearest_target(&self, from: Vec2) -> Option<Vec2> {
        let targets = self.heroes.iter().filter(|hero| hero.is_target()).map(|hero| hero.body.position);
        targets.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
    }

    /// Eases overlapping enemies apart. The smaller gives way more.
    fn spread_enemies(&mut self) {
        for split in 1..self.enemies.len() {
            let (earlier, rest) = self.enemies.split_at_mut(split);
            let one = &mut rest[0];
            let mine = one.kind.row().radius;
            for other in earlier {
                let theirs = other.kind.row().radius;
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
