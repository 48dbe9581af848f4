//! The extra controls that a saga has over an arena, to run a Citadel floor or to meddle in a boss fight.

use glam::Vec2;

use super::Arena;
use crate::{
    Seed, Tick, Ticks,
    combat::{
        ActorId, CueKind, EnemyInfo, EnemyKind, Hero, Sleeper,
        enemies::Occupied,
        fight::Fight,
        hit::{Hit, Side},
        objects::{CircleSpec, Flight, Glow, Shot, look},
    },
    world::{Depth, Tiles},
};

const ARROW_SPEED: f32 = 13.0;
const ARROW_RANGE: f32 = 9.0;
const ARROW_RADIUS: f32 = 0.2;
const FIREBALL_SPEED: f32 = 7.0;
/// The factor on the health of an enemy that an overlord adds to a room's fight.
const INTRUDER_HEALTH: f32 = 0.5;

/// The arena as a whole.
impl Arena {
    /// An arena whose fight never ends.
    pub(crate) fn of_citadel(tiles: Tiles, seed: Seed) -> Arena {
        Arena { fight: Some(Fight::scripted()), ..Arena::new(tiles, seed) }
    }

    /// Steps, then removes the enemies that the step added, such as a boss's summons. Returns how many there were.
    pub(crate) fn step_without_summons(&mut self) -> usize {
        let before = self.enemies.count();
        self.step();
        self.enemies.truncate(before)
    }

    /// Sets the clock, so that an arena that has not been stepped matches another.
    pub(crate) fn set_clock(&mut self, now: Tick) {
        self.cx.now = now;
    }

    /// An id for an actor that the arena does not hold.
    pub(crate) fn allocate_id(&mut self) -> ActorId {
        self.cx.ids.allocate()
    }

    pub(crate) fn push_cue(&mut self, kind: CueKind, actor: ActorId, at: Vec2, amount: f32) {
        self.cx.cue(kind, actor, at, amount);
    }

    /// Casts a circle that hurts the heroes inside it after `seconds`.
    pub(crate) fn add_circle(&mut self, centre: Vec2, radius: f32, seconds: f32, damage: f32) {
        self.circles.cast(&mut self.cx, CircleSpec::new(Glow::Orange, centre, radius, seconds, damage));
    }

    /// The id, centre and radius of each circle.
    pub(crate) fn circle_areas(&self) -> impl Iterator<Item = (ActorId, Vec2, f32)> {
        self.circles.actors().map(|circle| (circle.id, circle.position, circle.radius))
    }

    pub(crate) fn clear_circles_and_missiles(&mut self) {
        self.circles.clear();
        self.missiles.clear();
        self.sentries.clear();
    }

    /// The depth of the fight, while a boss lives in it.
    pub(crate) fn boss_depth(&self) -> Option<Depth> {
        let encounter = self.fight.as_ref().map(Fight::encounter).filter(|encounter| encounter.has_boss())?;
        self.enemies.all().iter().any(|enemy| enemy.row().is_boss()).then_some(encounter.depth())
    }
}

/// Its enemies.
impl Arena {
    pub(crate) fn enemies(&self) -> impl Iterator<Item = EnemyInfo> {
        self.enemies.all().iter().map(EnemyInfo::of)
    }

    pub(crate) fn enemy(&self, id: ActorId) -> Option<EnemyInfo> {
        self.enemies.index_of(id).map(|index| EnemyInfo::of(&self.enemies.all()[index]))
    }

    /// Spawns an enemy into the current fight, with factors on its health and its damage.
    pub(crate) fn spawn_scaled(&mut self, kind: EnemyKind, at: Vec2, health: f32, might: f32) -> ActorId {
        self.enemies.spawn_scaled(&mut self.cx, kind, at, health, might)
    }

    /// Adds an enemy to a room's own fight, near a point or at any free spot. Returns `None` if too many are alive.
    pub(crate) fn add_intruder(&mut self, kind: EnemyKind, near: Option<Vec2>, cue: CueKind) -> Option<()> {
        let Arena { cx, heroes, chests, enemies, beacons, .. } = self;
        if enemies.free_slots(cx) == 0 {
            return None;
        }
        let at = match near {
            Some(near) => cx.tiles().nearest_floor(near),
            None => enemies.free_spot(cx, Occupied { heroes, chests, beacons }),
        };
        let id = enemies.spawn_scaled(cx, kind, at, INTRUDER_HEALTH, 1.0);
        cx.cue(cue, id, at, 0.0);
        Some(())
    }

    /// Takes an enemy out of the arena, until [`Arena::wake`] puts it back.
    pub(crate) fn put_to_sleep(&mut self, id: ActorId) -> Option<Sleeper> {
        self.enemies.put_to_sleep(id)
    }

    pub(crate) fn wake(&mut self, sleeper: Sleeper) {
        self.enemies.wake(sleeper);
    }

    /// Multiplies the health and the full health of every enemy and sleeper.
    pub(crate) fn scale_enemy_health(&mut self, sleepers: &mut [Sleeper], factor: f32) {
        self.enemies.scale_health(sleepers, factor);
    }

    /// Multiplies the damage of the listed enemies and sleepers.
    pub(crate) fn scale_enemy_damage(&mut self, sleepers: &mut [Sleeper], ids: &[ActorId], factor: f32) {
        self.enemies.scale_damage(sleepers, ids, factor);
    }

    /// Adds `change` to the health of each enemy and sleeper. It must not bring any to zero.
    pub(crate) fn change_enemy_health(&mut self, sleepers: &mut [Sleeper], change: impl Fn(EnemyInfo) -> f32) {
        self.enemies.change_health(sleepers, change);
    }

    /// Restores an enemy's earlier position and share of health, if it is still here.
    pub(crate) fn rewind_enemy(&mut self, earlier: &EnemyInfo) {
        self.enemies.rewind(earlier);
    }
}

/// Its heroes, and the attacks that only the saga's party has.
impl Arena {
    /// Adds a hero who is in the fight from the start.
    pub(crate) fn add_fighter(&mut self, hero: Hero, at: Vec2) -> ActorId {
        let hero = self.heroes.add(&mut self.cx, hero, at, Vec2::Y);
        hero.join_as_helper(&self.cx);
        hero.id()
    }

    /// The id and position of each fighter who has not fallen.
    pub(crate) fn standing_fighters(&self) -> impl Iterator<Item = (ActorId, Vec2)> {
        self.heroes.targets().map(|hero| (hero.id(), hero.position()))
    }

    pub(crate) fn fallen_positions(&self) -> impl Iterator<Item = Vec2> {
        self.heroes().iter().filter(|hero| hero.sheet().is_fallen()).map(Hero::position)
    }

    pub(crate) fn missing_health(&self, id: ActorId) -> f32 {
        self.hero(id).map_or(0.0, |hero| hero.stats().max_hp - hero.sheet().hp)
    }

    pub(crate) fn heal_hero(&mut self, id: ActorId, amount: f32) {
        if let Some(hero) = self.heroes.get_mut(id) {
            hero.heal(&mut self.cx, amount);
        }
    }

    /// Takes health from a hero through any shield, but never enough to fell them.
    pub(crate) fn drain_hero(&mut self, id: ActorId, amount: f32, cue: CueKind) {
        if let Some(hero) = self.heroes.get_mut(id) {
            hero.drain(&mut self.cx, amount, cue);
        }
    }

    pub(crate) fn shield_hero(&mut self, id: ActorId, seconds: f32) {
        if let Some(hero) = self.heroes.get_mut(id) {
            hero.shield(self.cx.now, seconds);
        }
    }

    pub(crate) fn revive_all(&mut self) {
        self.heroes.revive_all(&mut self.cx);
    }

    /// Restores a hero's earlier position and health, even if they have fallen since. Returns false if they have left.
    pub(crate) fn rewind_hero(&mut self, id: ActorId, at: Vec2, hp: f32) -> bool {
        self.heroes.get_mut(id).map(|hero| hero.rewind(at, hp)).is_some()
    }

    /// Hits one enemy on behalf of the hero `by`, with no swing.
    pub(crate) fn strike_directly(&mut self, enemy: ActorId, damage: f32, by: ActorId) {
        if let Some(from) = self.hero(by).map(Hero::position) {
            self.targets().hit_enemy(enemy, &Hit::attack(by, Side::Heroes, damage, ""), from);
        }
    }

    pub(crate) fn shoot_arrow(&mut self, by: ActorId, at: Vec2, damage: f32) {
        self.fire(self.arrow(by, at, damage));
    }

    /// Throws a fireball over all obstacles. Returns how long it will fly.
    pub(crate) fn throw_fireball(&mut self, by: ActorId, at: Vec2, burst: f32, damage: f32) -> Ticks {
        let flight = Flight::Arc { burst };
        let shot = Shot { look: look::FIREBALL, speed: FIREBALL_SPEED, flight, ..self.arrow(by, at, damage) };
        self.fire(shot);
        shot.span()
    }

    fn arrow(&self, by: ActorId, at: Vec2, damage: f32) -> Shot {
        let line = [self.hero(by).map_or(at, Hero::position), at];
        Shot::straight(
            Hit::attack(by, Side::Heroes, damage, ""),
            look::ARROW,
            line,
            ARROW_SPEED,
            ARROW_RADIUS,
            ARROW_RANGE,
        )
    }
}
