//! What a saga can read and change of enemies, and the sleepers that it keeps outside the arena.

use glam::Vec2;

use super::{Enemies, Enemy};
use crate::{
    Ticks,
    combat::{Actor, ActorId, EnemyKind, Pose, context::Context},
};

/// A copy of the facts about an enemy that a saga reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EnemyInfo {
    pub id: ActorId,
    pub kind: EnemyKind,
    pub at: Vec2,
    pub facing: Vec2,
    pub radius: f32,
    pub hp: f32,
    pub max_hp: f32,
}

impl EnemyInfo {
    pub fn of(enemy: &Enemy) -> EnemyInfo {
        let &Enemy { id, kind, position, facing, hp, max_hp, .. } = enemy;
        EnemyInfo { id, kind, at: position, facing, radius: enemy.radius(), hp, max_hp }
    }
}

/// A sleeping enemy. It is kept outside its arena, so it is not stepped and cannot be hit.
#[derive(Clone, Debug)]
pub(crate) struct Sleeper(Enemy);

impl Sleeper {
    pub fn enemy(&self) -> EnemyInfo {
        EnemyInfo::of(&self.0)
    }

    pub fn actor(&self) -> Actor {
        Actor { pose: Pose::Idle, since: Default::default(), span: Ticks::ZERO, ..self.0.actor() }
    }
}

impl Enemies {
    pub fn spawn_scaled(&mut self, cx: &mut Context, kind: EnemyKind, at: Vec2, health: f32, might: f32) -> ActorId {
        let enemy = self.spawn(cx, kind, at);
        enemy.scale_health(health);
        enemy.might *= might;
        enemy.id
    }

    /// Removes all but the first `count` enemies. Returns how many it removed.
    pub fn truncate(&mut self, count: usize) -> usize {
        let removed = self.list.len().saturating_sub(count);
        self.list.truncate(count);
        removed
    }

    pub fn put_to_sleep(&mut self, id: ActorId) -> Option<Sleeper> {
        self.index_of(id).map(|index| Sleeper(self.list.remove(index)))
    }

    pub fn wake(&mut self, sleeper: Sleeper) {
        self.list.push(sleeper.0);
    }

    pub fn scale_health(&mut self, sleepers: &mut [Sleeper], factor: f32) {
        for enemy in self.with_sleepers(sleepers) {
            enemy.scale_health(factor);
        }
    }

    pub fn scale_damage(&mut self, sleepers: &mut [Sleeper], ids: &[ActorId], factor: f32) {
        for enemy in self.with_sleepers(sleepers).filter(|enemy| ids.contains(&enemy.id)) {
            enemy.might *= factor;
        }
    }

    pub fn change_health(&mut self, sleepers: &mut [Sleeper], change: impl Fn(EnemyInfo) -> f32) {
        for enemy in self.with_sleepers(sleepers) {
            enemy.hp = enemy.max_hp.min(enemy.hp + change(EnemyInfo::of(enemy)));
        }
    }

    pub fn rewind(&mut self, earlier: &EnemyInfo) {
        if let Some(enemy) = self.list.iter_mut().find(|enemy| enemy.id == earlier.id) {
            enemy.position = earlier.at;
            enemy.hp = enemy.max_hp * earlier.hp / earlier.max_hp;
        }
    }

    fn with_sleepers<'a>(&'a mut self, sleepers: &'a mut [Sleeper]) -> impl Iterator<Item = &'a mut Enemy> {
        self.list.iter_mut().chain(sleepers.iter_mut().map(|sleeper| &mut sleeper.0))
    }
}
