//! Adds enemies to a fight, and finds free spots for them and for objects.

use glam::Vec2;

use super::{Enemies, Enemy};
use crate::combat::{
    ActorId, Challenge, EnemyKind,
    context::Context,
    heroes::Heroes,
    objects::{Beacons, Chests},
};

/// The actors, other than enemies, that a spawn keeps away from.
#[derive(Clone, Copy)]
pub(crate) struct Occupied<'a> {
    pub heroes: &'a Heroes,
    pub chests: &'a Chests,
    pub beacons: &'a Beacons,
}

impl Enemies {
    /// How many more enemies may be alive at once.
    pub fn free_slots(&self, cx: &Context) -> usize {
        cx.rules().fight.most_alive.saturating_sub(self.list.len())
    }

    /// Adds an enemy, scaled for the fight. It does not check for a free slot.
    pub fn spawn(&mut self, cx: &mut Context, kind: EnemyKind, position: Vec2) -> &mut Enemy {
        let enemy = Enemy::new(cx, kind, position, self.encounter, self.health_factor);
        self.list.push_mut(enemy)
    }

    /// Spawns enemies at free spots, as many as there are free slots. Some may be elites.
    pub fn summon(&mut self, cx: &mut Context, occupied: Occupied, kinds: impl IntoIterator<Item = EnemyKind>) {
        for kind in kinds.into_iter().take(self.free_slots(cx)) {
            let position = match occupied.heroes.targets().next() {
                Some(hero) if cx.content.enemy(kind).is_boss() => across_the_room(cx, hero.position()),
                _ => self.marked_spot(cx, occupied).unwrap_or_else(|| self.free_spot(cx, occupied)),
            };
            self.spawn(cx, kind, position).draw_trait(cx);
        }
    }

    /// Spawns the leader of a challenge, across the room from a hero.
    pub fn spawn_leader(&mut self, cx: &mut Context, challenge: &Challenge, hero: Vec2) {
        let position = across_the_room(cx, hero);
        self.leader = Some(self.spawn_scaled(cx, challenge.leader(), position, 1.0, challenge.might));
    }

    /// Spawns enemies at free spots. They pay nothing and have no trait, so that a supply of them gains nobody anything.
    pub fn summon_unpaid(&mut self, cx: &mut Context, occupied: Occupied, kind: EnemyKind, count: u8) -> Vec<ActorId> {
        let slots = self.free_slots(cx).min(count.into());
        let spawn = |_| {
            let position = self.free_spot(cx, occupied);
            let enemy = self.spawn(cx, kind, position);
            enemy.remove_reward();
            enemy.id
        };
        (0..slots).map(spawn).collect()
    }

    /// Makes the newest enemy pay no shards.
    pub fn remove_newest_reward(&mut self) {
        if let Some(enemy) = self.list.last_mut() {
            enemy.remove_reward();
        }
    }

    /// A random floor tile that is clear of every actor and fixture. If there is none, the least crowded one.
    pub fn free_spot(&self, cx: &mut Context, occupied: Occupied) -> Vec2 {
        let spots = cx.terrain.shuffled_floor(&mut cx.rng);
        let clearance = |spot: &Vec2| self.clearance(cx, occupied, *spot);
        let least_crowded = || spots.iter().max_by(|a, b| clearance(a).total_cmp(&clearance(b)));
        spots.iter().find(|spot| clearance(spot) >= 1.0).or_else(least_crowded).copied().unwrap_or_default()
    }

    /// The first of the template's spawn marks that is clear.
    fn marked_spot(&self, cx: &Context, occupied: Occupied) -> Option<Vec2> {
        cx.terrain.marks().spawns.iter().copied().find(|&spot| self.clearance(cx, occupied, spot) >= 1.0)
    }

    /// 1 if everything is far enough from a spot, and less the nearer something is.
    fn clearance(&self, cx: &Context, occupied: Occupied, spot: Vec2) -> f32 {
        let rules = &cx.rules().fight;
        let heroes = occupied.heroes.all().iter().map(|hero| hero.position().distance(spot) / rules.spawn_clearance);
        let beacons = occupied.beacons.positions().map(|beacon| beacon.distance(spot) / (2.0 * rules.spawn_separation));
        let others = self.list.iter().map(Enemy::position).chain(occupied.chests.positions());
        heroes
            .chain(beacons)
            .chain(others.map(|other| other.distance(spot) / rules.spawn_separation))
            .fold(1.0, f32::min)
    }
}

fn across_the_room(cx: &Context, hero: Vec2) -> Vec2 {
    cx.tiles().nearest_floor(-hero.normalize_or(Vec2::Y) * cx.rules().boss.setback)
}
