//! Resolves the hits that involve several parts of an arena: a hero's attacks, and missiles of either side.

use glam::Vec2;

use crate::{
    combat::{
        BOLT_RANGE, Hero, combo_damage,
        context::Context,
        enemies::{Enemies, Enemy},
        heroes::Heroes,
        in_sweep,
        objects::{Chests, Circles, Contact, Flight, Missiles, Shot, Side, look},
    },
    content::RULES,
    progress::Slot,
};

/// Wide, since a bolt is aimed with the same stick that moves the hero.
const BOLT_RADIUS: f32 = 0.25;

/// A hero who attacks, and the parts that the attack can change.
pub(super) struct Attacker<'a> {
    pub cx: &'a mut Context,
    pub hero: &'a mut Hero,
    pub enemies: &'a mut Enemies,
    pub chests: &'a mut Chests,
}

impl Attacker<'_> {
    /// Swings or shoots the hero's weapon. A swing is tested against where the enemies stood `lag` ticks ago.
    pub fn strike(&mut self, combo_step: u8, lag: usize, missiles: &mut Missiles, circles: &mut Circles) {
        let from = self.hero.position();
        let facing = self.hero.body().facing();
        let weapon = self.hero.sheet().kit.gear(Slot::Weapon);
        let damage = combo_damage(&self.hero.stats(), combo_step);
        if let Some(speed) = weapon.bolt_speed {
            let bolt = Shot {
                by: self.hero.id(),
                side: Side::Heroes,
                look: look::BOLT,
                from,
                at: from + facing,
                speed,
                radius: BOLT_RADIUS,
                damage,
                flight: Flight::Straight { range: BOLT_RANGE },
                snare: 0.0,
                cause: "bolt",
            };
            missiles.fire(self.cx, circles, bolt);
            // The hero joins when they shoot, not when the bolt hits, so only their own input ever locks them in.
            self.join_fight();
        } else {
            self.hit_all(damage, from, |enemy| {
                in_sweep(weapon, from, facing, enemy.position_before(lag), enemy.kind())
            });
        }
    }

    /// Hits each enemy that `is_struck` accepts. Enemies that these hits spawn are not hit.
    pub fn hit_all(&mut self, damage: f32, from: Vec2, is_struck: impl Fn(&Enemy) -> bool) {
        let struck: Vec<_> = self.enemies.all().iter().filter(|enemy| is_struck(enemy)).map(Enemy::id).collect();
        for id in struck {
            if let Some(index) = self.enemies.index_of(id) {
                self.hit(index, damage, from);
            }
        }
    }

    /// Hits the enemy at `index` with damage that comes from the point `from`.
    pub fn hit(&mut self, index: usize, damage: f32, from: Vec2) {
        self.join_fight();
        self.enemies.take_hit(self.cx, index, self.hero, damage, from);
    }

    fn join_fight(&mut self) {
        if self.hero.join_by_attacking(self.cx.tiles()) {
            self.chests.admit(self.hero.sheet());
        }
    }
}

/// Hurts whoever of the other side a missile touches. Returns true if a straight missile has hit, and so stops.
pub(super) fn resolve_missile(
    cx: &mut Context,
    heroes: &mut Heroes,
    enemies: &mut Enemies,
    chests: &mut Chests,
    shot: &Shot,
    contact: Contact,
) -> bool {
    match (shot.side, contact) {
        (Side::Heroes, Contact::Passing { at }) => {
            let struck = enemies.all().iter().position(|enemy| shot.touches(at, enemy.position(), enemy.radius()));
            let Some((hero, index)) = heroes.get_mut(shot.by).zip(struck) else { return false };
            Attacker { cx, hero, enemies, chests }.hit(index, shot.damage, shot.source(at));
            true
        }
        (Side::Heroes, Contact::Burst { radius }) => {
            if let Some(hero) = heroes.get_mut(shot.by) {
                let is_struck = |enemy: &Enemy| enemy.position().distance(shot.at) <= radius + enemy.radius();
                Attacker { cx, hero, enemies, chests }.hit_all(shot.damage, shot.at, is_struck);
            }
            false
        }
        (Side::Enemies, Contact::Passing { at }) => {
            // A missile passes through a shielded hero.
            let is_struck =
                |hero: &Hero| hero.is_vulnerable(cx.now) && shot.touches(at, hero.position(), RULES.motion.radius);
            let Some(hero) = heroes.find_mut(is_struck) else { return false };
            if shot.snare > 0.0 {
                hero.snare(cx, shot.snare);
            }
            hero.hurt(cx, shot.cause, shot.damage, shot.source(at));
            true
        }
        // The circle that was cast with the shot deals this damage.
        (Side::Enemies, Contact::Burst { .. }) => false,
    }
}
