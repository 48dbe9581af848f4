//! For tests: direct access to an arena's parts, to set up situations that play would take long to reach.

use glam::Vec2;

use super::{Arena, hits::Attacker};
use crate::{
    combat::{
        ActorId, EnemyKind,
        enemies::Enemy,
        objects::{Chests, CircleSpec, Circles},
    },
    world::Tiles,
};

impl Arena {
    pub(crate) fn tiles(&self) -> &Tiles {
        self.cx.tiles()
    }

    pub(crate) fn tiles_mut(&mut self) -> &mut Tiles {
        self.cx.terrain.tiles_mut()
    }

    pub(crate) fn set_level(&mut self, level: i32) {
        self.cx.terrain.set_level(level);
    }

    pub(crate) fn enemies_mut(&mut self) -> &mut Vec<Enemy> {
        self.enemies.all_mut()
    }

    pub(crate) fn circles_mut(&mut self) -> &mut Circles {
        &mut self.circles
    }

    /// Removes the fight's enemies, those still to come, and its chests.
    pub(crate) fn empty_fight(&mut self) {
        self.enemies.clear();
        self.fight.as_mut().unwrap().cancel_waves();
        self.chests = Chests::default();
    }

    pub(crate) fn spawn(&mut self, kind: EnemyKind, at: Vec2) -> ActorId {
        self.enemies.spawn(&mut self.cx, kind, at).id()
    }

    pub(crate) fn cast_circle(&mut self, spec: CircleSpec) {
        self.circles.cast(&mut self.cx, spec);
    }

    pub(crate) fn hurt_hero(&mut self, id: ActorId, damage: f32, source: Vec2) {
        self.heroes.get_mut(id).unwrap().hurt(&mut self.cx, "test", damage, source);
    }

    pub(crate) fn hit_enemy(&mut self, by: ActorId, index: usize, damage: f32, from: Vec2) {
        self.attacker(by).hit(index, damage, from);
    }

    pub(crate) fn hit_enemies(&mut self, by: ActorId, damage: f32, from: Vec2, is_struck: impl Fn(&Enemy) -> bool) {
        self.attacker(by).hit_all(damage, from, is_struck);
    }

    fn attacker(&mut self, id: ActorId) -> Attacker<'_> {
        let Arena { cx, heroes, chests, enemies, .. } = self;
        Attacker { cx, hero: heroes.get_mut(id).unwrap(), enemies, chests }
    }
}
