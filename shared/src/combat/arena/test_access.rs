//! For tests: direct access to an arena's parts, to set up situations that play would take long to reach.

use glam::Vec2;

use super::Arena;
use crate::{
    combat::{
        ActorId, EnemyKind,
        enemies::Enemy,
        hit::{Hit, Side},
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
        self.traps.clear();
    }

    pub(crate) fn spawn(&mut self, kind: EnemyKind, at: Vec2) -> ActorId {
        self.enemies.spawn(&mut self.cx, kind, at).id()
    }

    pub(crate) fn cast_circle(&mut self, spec: CircleSpec) {
        self.circles.cast(&mut self.cx, spec);
    }

    pub(crate) fn hurt_hero(&mut self, id: ActorId, damage: f32, source: Vec2) {
        self.heroes.get_mut(id).unwrap().take_hit(
            &mut self.cx,
            &Hit::attack(id, Side::Enemies, damage, "test"),
            source,
        );
    }

    pub(crate) fn hit_enemy(&mut self, by: ActorId, index: usize, damage: f32, from: Vec2) {
        let id = self.enemies.all()[index].id();
        self.targets().hit_enemy(id, &Hit::attack(by, Side::Heroes, damage, ""), from);
        self.run_triggers();
    }

    pub(crate) fn hit_enemies(&mut self, by: ActorId, damage: f32, from: Vec2, is_struck: impl Fn(&Enemy) -> bool) {
        self.targets().hit_enemies(&Hit::attack(by, Side::Heroes, damage, ""), from, is_struck);
    }

    pub(crate) fn give_trait(&mut self, enemy: ActorId, number: u8) {
        self.enemies.get_mut(enemy).unwrap().give_trait(&self.cx, number);
    }

    pub(in crate::combat) fn apply_hit(&mut self, enemy: ActorId, hit: &Hit, from: Vec2) {
        self.targets().hit_enemy(enemy, hit, from);
    }

    /// Replaces the fight's traps with one.
    pub(crate) fn set_trap(&mut self, at: Vec2, number: u8) {
        self.cx.terrain.marks_mut().traps = vec![(at, number)];
        self.traps.clear();
        self.traps.place(&mut self.cx);
    }
}
