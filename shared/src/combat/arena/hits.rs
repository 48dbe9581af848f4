//! Resolves the hits that involve several parts of an arena: a hero's attacks, and the missiles and circles of any side.

use glam::Vec2;

use crate::{
    combat::{
        ActorId, FINISHER, Hero, combo_damage,
        context::{Context, Target},
        enemies::{Enemies, Enemy},
        heroes::Heroes,
        hit::{Hit, Origin, Side},
        in_sweep,
        objects::{Chests, CircleSpec, Circles, Contact, Missiles, Shot, look},
    },
    content::Trigger,
    progress::Slot,
};

/// Everyone who can be hit, and the parts that a hit can change.
pub(super) struct Targets<'a> {
    pub cx: &'a mut Context,
    pub heroes: &'a mut Heroes,
    pub enemies: &'a mut Enemies,
    pub chests: &'a mut Chests,
}

impl Targets<'_> {
    /// Swings or shoots a hero's weapon. A swing is tested against where the enemies stood `lag` ticks ago.
    pub fn strike(&mut self, id: ActorId, combo_step: u8, lag: usize, missiles: &mut Missiles, circles: &mut Circles) {
        let Some(hero) = self.heroes.get(id) else { return };
        let rules = hero.rules();
        let from = hero.position();
        let facing = hero.body().facing();
        let weapon = hero.sheet().gear(Slot::Weapon);
        let hit = Hit {
            origin: Origin::Attack { is_kick: combo_step == FINISHER },
            ..Hit::attack(id, Side::Heroes, combo_damage(rules, &hero.stats(), combo_step), "")
        };
        if let Some(speed) = weapon.bolt_speed {
            let line = [from, from + facing];
            let bolt = Shot::straight(hit, look::BOLT, line, speed, rules.hero.bolt_radius, rules.hero.bolt_range);
            missiles.fire(self.cx, circles, bolt);
            // The hero joins when they shoot, not when the bolt hits, so only their own input ever locks them in.
            self.join_fight(id);
        } else {
            self.hit_enemies(&hit, from, |enemy| {
                in_sweep(rules, weapon, from, facing, enemy.position_before(lag), enemy.row())
            });
        }
    }

    pub fn join_fight(&mut self, id: ActorId) {
        if let Some(hero) = self.heroes.get_mut(id)
            && hero.join_by_attacking(self.cx.tiles())
        {
            self.chests.admit(hero.sheet());
        }
    }

    /// Hits each enemy that `is_struck` accepts. Enemies that these hits spawn are not hit.
    pub fn hit_enemies(&mut self, hit: &Hit, from: Vec2, is_struck: impl Fn(&Enemy) -> bool) {
        let struck: Vec<_> = self.enemies.all().iter().filter(|enemy| is_struck(enemy)).map(Enemy::id).collect();
        for id in struck {
            self.hit_enemy(id, hit, from);
        }
    }

    /// Applies a hit that comes from the point `from`. Returns `None` if the enemy or the hit's hero has gone.
    pub fn hit_enemy(&mut self, id: ActorId, hit: &Hit, from: Vec2) -> Option<()> {
        let index = self.enemies.index_of(id)?;
        if hit.side == Side::Room {
            let enemy = Some(&self.enemies.all()[index]).filter(|enemy| enemy.treads())?;
            let hit = Hit { strength: self.cx.rules().traps.enemy_share, ..*hit };
            let hero = self.heroes.credited(enemy.last_attacker())?;
            self.enemies.take_hit(self.cx, index, hero, &hit, from);
        } else {
            if hit.is_attack() {
                self.join_fight(hit.by);
            }
            self.enemies.take_hit(self.cx, index, self.heroes.get_mut(hit.by)?, hit, from);
        }
        Some(())
    }

    pub fn hit_hero(&mut self, id: ActorId, hit: &Hit, from: Vec2) {
        if let Some(hero) = self.heroes.get_mut(id)
            && hero.take_hit(self.cx, hit, from)
            && let Some(enemy) = self.enemies.get_mut(hit.by).filter(|_| hit.is_attack())
        {
            enemy.trigger(self.cx, Trigger::Hit, Some(Target { id, at: hero.position() }));
        }
    }

    /// Hits the opponents that a circle covers.
    pub fn resolve_circle(&mut self, circle: &CircleSpec) {
        let CircleSpec { hit, centre, radius, .. } = circle;
        if hit.side != Side::Heroes {
            for hero in self.heroes.iter_mut() {
                if circle.covers(self.cx.tiles(), hero.position(), 0.0) {
                    hero.take_hit(self.cx, hit, *centre);
                }
            }
        }
        if hit.side != Side::Enemies {
            self.hit_enemies(hit, *centre, |enemy| enemy.position().distance(*centre) <= radius + enemy.radius());
        }
    }

    /// Hits an opponent that a missile touches. Returns true if a straight missile has hit one.
    pub fn resolve_missile(&mut self, shot: &Shot, contact: Contact) -> bool {
        let hit = &shot.hit;
        match contact {
            Contact::Passing { at, struck } => {
                let hero = (hit.side != Side::Heroes).then(|| self.pass_heroes(shot, at, struck)).flatten();
                let enemy = || (hit.side != Side::Enemies).then(|| self.pass_enemies(shot, at, struck)).flatten();
                hero.or_else(enemy).map(|id| struck.push(id)).is_some()
            }
            Contact::Burst { radius } if hit.side == Side::Heroes => {
                self.hit_enemies(hit, shot.at, |enemy| enemy.position().distance(shot.at) <= radius + enemy.radius());
                false
            }
            // The circle that was cast with the shot deals this damage.
            Contact::Burst { .. } => false,
        }
    }

    /// A missile passes through a hero who is not vulnerable.
    fn pass_heroes(&mut self, shot: &Shot, at: Vec2, struck: &[ActorId]) -> Option<ActorId> {
        let touches = |hero: &Hero| shot.touches(at, hero.position(), hero.rules().motion.radius);
        let now = self.cx.now;
        for hero in self.heroes.iter_mut().filter(|hero| touches(hero) && !hero.is_vulnerable(now)) {
            hero.note_miss(self.cx);
        }
        let id =
            self.heroes.find_mut(|hero| hero.is_vulnerable(now) && touches(hero) && !struck.contains(&hero.id()))?.id();
        self.hit_hero(id, &shot.hit, shot.source(at));
        Some(id)
    }

    fn pass_enemies(&mut self, shot: &Shot, at: Vec2, struck: &[ActorId]) -> Option<ActorId> {
        let touches =
            |enemy: &&Enemy| shot.touches(at, enemy.position(), enemy.radius()) && !struck.contains(&enemy.id());
        let id = self.enemies.all().iter().find(touches)?.id();
        self.hit_enemy(id, &shot.hit, shot.source(at)).map(|()| id)
    }
}
