//! Adds enemies to a fight, and finds free spots for them and for objects.

use glam::Vec2;

use super::{Enemies, Enemy};
use crate::{
    combat::{
        EnemyKind,
        context::Context,
        heroes::Heroes,
        objects::{Beacons, Chests},
    },
    content::RULES,
    world::Biome,
};

/// Spawns keep this far from one another where the floor allows, which leaves a tile between neighbours.
const SEPARATION: f32 = 1.4;
/// A boss spawns this far past the centre of the room, on the side away from the first hero.
const BOSS_SETBACK: f32 = 2.2;

/// The actors, other than enemies, that a spawn keeps away from.
#[derive(Clone, Copy)]
pub(crate) struct Occupied<'a> {
    pub heroes: &'a Heroes,
    pub chests: &'a Chests,
    pub beacons: &'a Beacons,
}

impl Enemies {
    /// How many more enemies may be alive at once.
    pub fn free_slots(&self) -> usize {
        RULES.fight.most_alive.saturating_sub(self.list.len())
    }

    /// Adds an enemy, scaled for the fight. It does not check for a free slot.
    pub fn spawn(&mut self, cx: &mut Context, kind: EnemyKind, position: Vec2) -> &mut Enemy {
        let mut enemy = Enemy::new(cx.ids.allocate(), kind, position, self.encounter, self.health_factor, cx.now);
        if cx.terrain.biome() != Biome::Ember {
            enemy.scale_for_outer_biome(self.encounter);
        }
        self.list.push_mut(enemy)
    }

    /// Spawns enemies at free spots, as many as there are free slots.
    pub fn summon(&mut self, cx: &mut Context, occupied: Occupied, kinds: impl IntoIterator<Item = EnemyKind>) {
        for kind in kinds.into_iter().take(self.free_slots()) {
            let position = match occupied.heroes.targets().next() {
                Some(hero) if kind.is_boss() => {
                    cx.tiles().nearest_floor(-hero.position().normalize_or(Vec2::Y) * BOSS_SETBACK)
                }
                _ => self.free_spot(cx, occupied),
            };
            self.spawn(cx, kind, position);
        }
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
        // 1 if everything is far enough from the spot, and less the nearer something is.
        let clearance = |spot: Vec2| {
            let heroes =
                occupied.heroes.all().iter().map(|hero| hero.position().distance(spot) / RULES.fight.spawn_clearance);
            let beacons = occupied.beacons.positions().map(|beacon| beacon.distance(spot) / (2.0 * SEPARATION));
            let others = self.list.iter().map(Enemy::position).chain(occupied.chests.positions());
            heroes.chain(beacons).chain(others.map(|other| other.distance(spot) / SEPARATION)).fold(1.0, f32::min)
        };
        let least_crowded = || spots.iter().max_by(|a, b| clearance(**a).total_cmp(&clearance(**b)));
        spots.iter().find(|spot| clearance(**spot) >= 1.0).or_else(least_crowded).copied().unwrap_or_default()
    }
}
