//! The living enemies of a fight, and their turn in each tick.

mod attacks;
mod boss;
mod damage;
mod enemy;
mod movement;
mod moves;
mod scripting;
mod spawning;
mod statuses;
mod traits;

pub(super) use attacks::MISSILE_RANGE;
pub(super) use enemy::Enemy;
pub(crate) use enemy::guard_covers;
use glam::Vec2;
pub(crate) use movement::{knockback_end, knockback_share};
pub(crate) use scripting::{EnemyInfo, Sleeper};
pub(super) use spawning::Occupied;

use super::{
    Actor, ActorId, CueKind, Encounter,
    context::Context,
    heroes::Heroes,
    objects::{Beacons, Chests, CircleSpec, Circles, Missiles, Shot},
};
use crate::{
    content::{Rules, Trigger},
    world::Tiles,
};

/// The parts of an arena that enemies attack, attack with, or avoid when they spawn.
pub(crate) struct Surroundings<'a> {
    pub cx: &'a mut Context,
    pub heroes: &'a mut Heroes,
    pub circles: &'a mut Circles,
    pub missiles: &'a mut Missiles,
    pub chests: &'a Chests,
    pub beacons: &'a Beacons,
}

impl Surroundings<'_> {
    fn fire(&mut self, shot: Shot) {
        self.missiles.fire(self.cx, self.circles, shot);
    }

    fn cast(&mut self, circle: CircleSpec) {
        self.circles.cast(self.cx, circle);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Enemies {
    /// In the order that they act.
    list: Vec<Enemy>,
    /// The fight that new enemies and rewards are scaled for.
    encounter: Encounter,
    /// The factor on enemy health for the number of fighters.
    health_factor: f32,
    killed: u16,
    /// The enemy whose death wins a challenge.
    leader: Option<ActorId>,
}

impl Default for Enemies {
    fn default() -> Enemies {
        Enemies { list: Vec::new(), encounter: Encounter::UNSCALED, health_factor: 1.0, killed: 0, leader: None }
    }
}

impl Enemies {
    /// Prepares for a new fight.
    pub fn reset(&mut self, encounter: Encounter) {
        *self = Enemies { encounter, ..Enemies::default() };
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub fn all(&self) -> &[Enemy] {
        &self.list
    }

    #[cfg(test)]
    pub fn all_mut(&mut self) -> &mut Vec<Enemy> {
        &mut self.list
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// How many have been killed in this fight.
    pub fn killed(&self) -> u16 {
        self.killed
    }

    pub fn index_of(&self, id: ActorId) -> Option<usize> {
        self.list.iter().position(|enemy| enemy.id == id)
    }

    /// The leader of a challenge, while it lives.
    pub fn leader(&self) -> Option<&Enemy> {
        self.list.iter().find(|enemy| Some(enemy.id) == self.leader)
    }

    /// Kills the leader, with nobody's hit.
    pub fn remove_leader(&mut self, cx: &mut Context) {
        if let Some(index) = self.leader.and_then(|leader| self.index_of(leader)) {
            let dead = self.list.remove(index);
            cx.cue(CueKind::Kill, dead.id, dead.position, 0.0);
        }
    }

    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut Enemy> {
        self.list.iter_mut().find(|enemy| enemy.id == id)
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.list.iter().map(Enemy::actor)
    }

    /// Scales enemy health to the number of fighters. Each enemy keeps its share of full health.
    pub fn scale_to_fighters(&mut self, rules: &Rules, fighters: usize) {
        let fighters = fighters.clamp(1, rules.fight.most_fighters);
        let factor = 1.0 + rules.fight.health_per_fighter * (fighters - 1) as f32;
        if factor != self.health_factor {
            for enemy in &mut self.list {
                enemy.scale_health(factor / self.health_factor);
            }
            self.health_factor = factor;
        }
    }

    /// Lets each enemy move and attack. Enemies that spawn during this tick first act in the next.
    pub fn step(&mut self, around: &mut Surroundings) {
        for index in 0..self.list.len() {
            let target = around.heroes.nearest_target(self.list[index].position);
            let can_heal = self.can_heal(index);
            let enemy = &mut self.list[index];
            if let Some(push) = enemy.begin_tick(around.cx.tiles()) {
                enemy.slam_into_wall(around, push);
            }
            enemy.trigger(around.cx, Trigger::Timer, None);
            let (tiles, now) = (around.cx.tiles(), around.cx.now);
            if enemy.is_casting() {
                self.step_move(index, around);
            } else if let Some(target) = target.filter(|&target| enemy.chase(tiles, target, can_heal, now)) {
                self.attack(index, target, around);
            } else if enemy.is_charging() {
                enemy.hurt_heroes_within(enemy.radius() + around.cx.rules().motion.radius, around);
            }
            self.step_boss(index, around);
        }
        self.separate(around.cx.tiles());
    }

    /// Pushes overlapping enemies apart. The smaller one moves more.
    fn separate(&mut self, tiles: &Tiles) {
        for split in 1..self.list.len() {
            let (earlier, rest) = self.list.split_at_mut(split);
            let one = &mut rest[0];
            let mine = one.radius();
            for other in earlier {
                let theirs = other.radius();
                let apart = one.position - other.position;
                let overlap = mine + theirs - apart.length();
                if overlap > 0.0 {
                    let push = apart.normalize_or(Vec2::X) * overlap * 0.3 / (mine + theirs);
                    one.shift(tiles, push * theirs);
                    other.shift(tiles, -push * mine);
                }
            }
        }
    }
}
