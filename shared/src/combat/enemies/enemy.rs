//! An enemy, and the chase that every kind shares: walk up, wind up, attack, recover.

use glam::Vec2;

use super::{
    boss::BossPhase,
    movement::{Push, REWIND_TICKS},
    traits::Trait,
};
use crate::{
    TICKS_PER_SECOND, Tick, Ticks,
    combat::{
        Actor, ActorId, ActorKind, Encounter, EnemyKind, Pose, context::Context, hit::Hit, status_timers::StatusTimers,
    },
    content::{Behaviour, EnemyRow, Rules, StatusEffect},
    world::{Biome, Tile, Tiles, path},
};

#[derive(Clone, Debug)]
pub(crate) struct Enemy {
    pub(super) id: ActorId,
    pub(super) kind: EnemyKind,
    pub(super) row: &'static EnemyRow,
    pub(super) rules: &'static Rules,
    pub(super) position: Vec2,
    pub(super) facing: Vec2,
    pub(super) hp: f32,
    pub(super) max_hp: f32,
    /// The factor on its damage for the room's depth.
    pub(super) might: f32,
    /// The factors for the room's depth: `pace` on its walk, and `haste` on its attacks.
    pub(super) pace: f32,
    pub(super) haste: f32,
    pub(super) hit_shards: u64,
    pub(super) kill_shards: u64,
    /// How many more times a nest can hatch, or a healer heal.
    pub(super) casts_left: u8,
    retreat_until: Tick,
    pub(super) pose: Pose,
    pub(super) since: Tick,
    pub(super) span: Ticks,
    pub(super) knockback: Vec2,
    /// Set while the knockback is a push, which hazards do not stop.
    pub(super) push: Option<Push>,
    /// Whether it has been pushed onto ground that it cannot stand on.
    pub(super) is_stranded: bool,
    pub(super) statuses: StatusTimers,
    /// What its burn does each time.
    pub(super) burn: Option<Hit>,
    /// The hero who gets the credit if the room kills it.
    pub(super) last_attacker: ActorId,
    pub(super) elite: Option<Trait>,
    /// The point to walk to while the direct line is blocked, and when to search for a path again.
    pub(super) detour: Option<Vec2>,
    pub(super) replan_at: Tick,
    /// Where it stood on earlier ticks, the latest first.
    pub(super) past_positions: [Vec2; REWIND_TICKS],
    /// How many of those it has been alive for.
    pub(super) past_ticks: usize,
    pub(super) boss_phase: Option<BossPhase>,
}

impl Enemy {
    pub(super) fn new(
        cx: &mut Context,
        kind: EnemyKind,
        position: Vec2,
        encounter: Encounter,
        health_factor: f32,
    ) -> Enemy {
        let row = cx.content.tables().enemy(kind);
        let rules = cx.rules();
        let now = cx.now;
        let growth = if row.is_boss() { rules.fight.boss_health_per_depth } else { rules.fight.health_per_depth };
        let hp = row.hp * encounter.scale(rules, growth) * health_factor * rules.difficulty.health;
        let mut enemy = Enemy {
            id: cx.ids.allocate(),
            kind,
            row,
            rules,
            position,
            facing: Vec2::Y,
            hp,
            max_hp: hp,
            might: encounter.might(cx, row.is_boss()),
            pace: 1.0,
            haste: rules.difficulty.haste,
            hit_shards: row.hit_shards,
            kill_shards: row.kill_shards,
            casts_left: rules.objectives.clutch,
            retreat_until: now,
            pose: Pose::Spawning,
            since: now,
            span: Ticks::from_seconds(row.entrance.unwrap_or(rules.fight.spawn_time)),
            knockback: Vec2::ZERO,
            push: None,
            is_stranded: false,
            statuses: StatusTimers::default(),
            burn: None,
            last_attacker: ActorId::default(),
            elite: None,
            detour: None,
            replan_at: now,
            past_positions: [Vec2::ZERO; REWIND_TICKS],
            past_ticks: 0,
            boss_phase: row.is_boss().then(|| BossPhase::new(&rules.phases, now)),
        };
        if cx.terrain.biome() != Biome::Ember {
            enemy.scale_for_outer_biome(encounter);
        }
        enemy
    }

    /// Applies the extra health and speed that enemies have at that depth outside the ember halls.
    fn scale_for_outer_biome(&mut self, encounter: Encounter) {
        let wilds = &self.rules.wilds;
        let scale = |rate| encounter.scale(self.rules, rate);
        if !self.row.is_boss() {
            self.max_hp *= scale(wilds.health_per_depth).min(wilds.most_health);
            self.hp = self.max_hp;
        }
        self.pace = scale(wilds.pace_per_depth).min(wilds.most_pace);
        self.haste *= scale(wilds.haste_per_depth).min(wilds.most_haste);
    }

    pub fn row(&self) -> &'static EnemyRow {
        self.row
    }

    /// Whether it can set off a trap. A boss cannot, and no trap hurts one.
    pub fn treads(&self) -> bool {
        !self.row.is_boss() && self.pose != Pose::Spawning
    }

    pub fn last_attacker(&self) -> ActorId {
        self.last_attacker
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

    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    pub fn radius(&self) -> f32 {
        self.row.radius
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

    pub(super) fn damage(&self) -> f32 {
        self.row.damage * self.might * self.boss_phase.as_ref().map_or(1.0, |boss_phase| boss_phase.rules().fury)
    }

    /// Whether its guard stops a hit that travels along `direction`.
    pub(super) fn blocks(&self, direction: Vec2) -> bool {
        self.is_guarding() && guard_covers(self.rules, self.facing, direction)
    }

    /// Whether it is a boss that takes no damage until it has played its phase, or while its tether holds.
    pub(super) fn is_immune(&self) -> bool {
        self.boss_phase.as_ref().is_some_and(|phase| phase.is_immune || phase.moves.is_tethered())
    }

    pub(super) fn stagger(&mut self, now: Tick) {
        self.take_pose(Pose::Hurt, now, Ticks::from_seconds(self.rules.enemies.stagger));
    }

    pub(super) fn actor(&self) -> Actor {
        Actor {
            id: self.id,
            kind: ActorKind::Enemy(self.kind),
            position: self.position,
            facing: self.facing,
            radius: self.row.radius,
            hp: self.hp,
            max_hp: self.max_hp,
            pose: self.pose,
            since: self.since,
            span: self.span,
            variant: self.boss_phase.as_ref().map_or(0, BossPhase::number),
            shielded: self.is_guarding() || self.is_immune(),
            statuses: self.statuses.shown(),
            power: self.boss_phase.as_ref().map_or(self.elite.map(|elite| elite.number), |phase| phase.moves.shown()),
            ..Actor::default()
        }
    }

    pub(super) fn take_pose(&mut self, pose: Pose, now: Tick, span: Ticks) {
        self.pose = pose;
        self.since = now;
        self.span = span;
    }

    pub(super) fn is_guarding(&self) -> bool {
        self.row.guards && self.pose == Pose::Run && !self.statuses.has(StatusEffect::Brittle)
    }

    pub(super) fn is_busy(&self, now: Tick) -> bool {
        now < self.since + self.span
    }

    /// Runs one tick of its behaviour against the hero at `target`. Returns true when its wind-up ends and it attacks.
    pub(super) fn chase(&mut self, tiles: &Tiles, target: Vec2, can_heal: bool, now: Tick) -> bool {
        let row = self.row;
        let towards = target - self.position;
        let haste = self.haste * self.soak_pace();
        let recovery = Ticks::from_seconds(row.recovery / haste);
        let is_busy = self.is_busy(now);
        match (self.pose, row.behaviour) {
            (Pose::Charge, _) => {
                let from = self.position;
                let stride = self.rules.fight.charge_speed * self.haste / TICKS_PER_SECOND as f32;
                self.shift(tiles, self.facing * stride);
                if !is_busy || (self.position - from).dot(self.facing) < stride * 0.7 {
                    self.take_pose(Pose::Recover, now, recovery);
                }
            }
            _ if is_busy => {}
            _ if self.is_stranded => self.walk(tiles, tiles.nearest_floor(self.position) - self.position, now),
            (Pose::WindUp, Behaviour::Charge) => {
                let seconds = (row.reach + self.rules.enemies.overrun) / (self.rules.fight.charge_speed * self.haste);
                self.take_pose(Pose::Charge, now, Ticks::from_seconds(seconds));
            }
            (Pose::WindUp, _) => {
                self.take_pose(Pose::Recover, now, recovery);
                self.retreat_until = now + recovery + Ticks::from_seconds(self.rules.enemies.retreat_time);
                return true;
            }
            (_, Behaviour::Shoot)
                if now < self.retreat_until && towards.length() < self.rules.enemies.retreat_within =>
            {
                self.walk(tiles, -towards, now)
            }
            _ if can_heal || self.can_attack(tiles, target) => {
                self.facing = towards.normalize_or(self.facing);
                self.take_pose(Pose::WindUp, now, Ticks::from_seconds(row.wind_up / haste));
            }
            (_, Behaviour::Heal) if towards.length() < self.rules.enemies.retreat_within => {
                self.walk(tiles, -towards, now)
            }
            (Pose::Idle, Behaviour::Hatch | Behaviour::Stand) => {}
            (_, Behaviour::Hatch | Behaviour::Stand) => self.take_pose(Pose::Idle, now, Ticks::ZERO),
            (Pose::Idle, Behaviour::Heal) if towards.length() < row.reach => {}
            (_, Behaviour::Heal) if towards.length() < row.reach * self.rules.enemies.wind_up_reach => {
                self.take_pose(Pose::Idle, now, Ticks::ZERO)
            }
            _ => self.approach(tiles, target, now),
        }
        false
    }

    fn can_attack(&self, tiles: &Tiles, target: Vec2) -> bool {
        let row = self.row;
        let is_near = self.position.distance(target) <= row.reach * self.rules.enemies.wind_up_reach;
        let is_open = |radius, open: &dyn Fn(Tile) -> bool| {
            path::is_straight(tiles, self.position, target, radius, |_, tile| open(tile))
        };
        match row.behaviour {
            Behaviour::Chase | Behaviour::Boss => is_near,
            Behaviour::Shoot if row.missile.is_some_and(|missile| missile.burst.is_some()) => is_near,
            Behaviour::Shoot => is_near && is_open(0.0, &|tile| !tile.is_solid()),
            Behaviour::Charge if self.statuses.has(StatusEffect::Web) => false,
            Behaviour::Charge => is_near && is_open(self.rules.motion.radius * 0.9, &|tile| row.can_stand_on(tile)),
            Behaviour::Heal | Behaviour::Stand => false,
            Behaviour::Hatch => self.casts_left > 0,
        }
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

/// Whether a guard that faces `facing` stops a hit that travels along `direction`.
pub(crate) fn guard_covers(rules: &Rules, facing: Vec2, direction: Vec2) -> bool {
    -direction.dot(facing) >= rules.enemies.guard_cosine
}
