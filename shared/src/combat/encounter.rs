//! The life of a room's fight: who is in it, what spawns, and how it ends.

use glam::Vec2;
use rand::seq::{IteratorRandom, SliceRandom};

use super::{
    ActorId, Arena, Cue, CueKind, EnemyKind, Outcome, enemy::Enemy, hero::Role, objective::Quest, rules::RULES,
};
use crate::{
    progress::Shards,
    world::{Biome, Depth, Room, RoomKind, Tile},
};

/// Spawns keep this far from one another where the floor allows, which leaves a tile between neighbours.
const SEPARATION: f32 = 1.4;
/// How far behind the middle of the room, as seen by the first hero, the boss rises.
const BOSS_SETBACK: f32 = 2.2;

/// What a room's fight is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encounter {
    pub(super) depth: Depth,
    pub(super) boss: bool,
}

impl Encounter {
    /// The fight of a room, unless it is a safe one.
    pub fn of(room: &Room) -> Option<Encounter> {
        (room.kind != RoomKind::Start)
            .then(|| Encounter { depth: room.cell.depth(), boss: room.kind == RoomKind::Boss })
    }

    /// A factor that is 1 through the first depths and then grows by `rate` a depth.
    pub(super) fn scale(self, rate: f32) -> f32 {
        1.0 + rate * self.depth.0.saturating_sub(RULES.fight.unscaled_depth) as f32
    }

    pub(super) fn reward(self, shards: u64) -> Shards {
        Shards((shards as f32 * self.scale(RULES.fight.reward_per_depth)).round() as u64)
    }
}

/// A fight in progress.
#[derive(Clone, Debug)]
pub(super) struct Fight {
    pub encounter: Encounter,
    /// Enemies still to come, the next one last.
    pub waiting: Vec<EnemyKind>,
    /// The factor on enemy health for the number of fighters.
    pub crowd: f32,
}

impl Arena {
    /// Binds a hero to the encounter that they owe, starting it unless it is already going.
    pub fn engage(&mut self, id: ActorId, encounter: Encounter) {
        let Some(index) = self.hero_index(id) else { return };
        self.hold(index, Role::Owing);
        self.heroes[index].shield(self.now, RULES.hero.arrival_shield);
        if self.fight.is_none() {
            self.fight = Some(Fight { encounter, waiting: self.roster(encounter), crowd: 1.0 });
            self.begin_quest(encounter.depth);
            self.lay_chests(encounter);
        }
        self.chests.admit(&self.heroes[index].sheet);
    }

    /// Starts a fight with no enemies, chests or objective, which [`Arena::step`] never ends, refills or scales.
    pub(super) fn open_fight(&mut self) {
        let encounter = Encounter { depth: Depth(1), boss: false };
        (self.fight, self.quest) = (Some(Fight { encounter, waiting: Vec::new(), crowd: 1.0 }), Quest::Open);
    }

    pub(super) fn step_fight(&mut self) {
        let Some(fight) = self.fight.as_ref().filter(|_| !matches!(self.quest, Quest::Open)) else { return };
        let (waiting, depth) = (!fight.waiting.is_empty(), fight.encounter.depth);
        if !self.heroes.iter().any(|hero| hero.is_target()) {
            return self.lose();
        }
        self.fit_to_fighters();
        if !matches!(self.quest, Quest::Slay) {
            self.step_quest(depth);
        } else if waiting && self.enemies.iter().all(|enemy| enemy.kind.is_boss()) {
            self.spawn_wave();
            self.cues.push(Cue::new(self.now, CueKind::Wave, ActorId::default(), Vec2::ZERO, 0.0));
        }
    }

    /// Whether the objective is met, and the fight not yet closed.
    pub(super) fn is_won(&self) -> bool {
        self.objective().is_some_and(|objective| objective.done >= objective.total)
    }

    /// How many more enemies the limit on living ones allows.
    pub(super) fn vacancies(&self) -> usize {
        RULES.fight.most_alive.saturating_sub(self.enemies.len())
    }

    /// One of the biome's enemies.
    pub(super) fn draw_enemy(&mut self, depth: Depth) -> EnemyKind {
        if let [(only, ..)] = self.setting.biome.row().pool[..] {
            return only.0;
        }
        let pool = self.setting.biome.row().pool.iter().filter(|&&(_, _, least)| depth.0 >= least);
        let lots = pool.flat_map(|&(kind, weight, _)| std::iter::repeat_n(kind.0, weight as usize));
        lots.choose(&mut self.rng).unwrap_or(EnemyKind::GRUNT)
    }

    /// Makes the newest enemy pay nothing, as befits one of an endless supply.
    pub(super) fn disown_last(&mut self) {
        if let Some(enemy) = self.enemies.last_mut() {
            (enemy.hit_shards, enemy.kill_shards) = (0, 0);
        }
    }

    /// Everyone who will come, the first to come last.
    fn roster(&mut self, encounter: Encounter) -> Vec<EnemyKind> {
        let rules = &RULES.fight;
        // The boss may hold a place through every wave.
        let room = (rules.most_alive - usize::from(encounter.boss)) * rules.most_waves;
        let count = (encounter.depth.0.saturating_add(rules.extra_enemies) as usize).min(room);
        let mut roster: Vec<_> = (0..count).map(|_| self.draw_enemy(encounter.depth)).collect();
        if encounter.boss {
            roster[0] = EnemyKind::ELITE;
            roster.push(self.setting.biome.row().boss.0);
        }
        roster
    }

    /// Raises enemies at free spots, as many as the limit on living enemies allows.
    pub(super) fn summon(&mut self, kinds: impl IntoIterator<Item = EnemyKind>) {
        for kind in kinds.into_iter().take(self.vacancies()) {
            let position = match (kind.is_boss(), self.heroes.iter().find(|hero| hero.is_target())) {
                (true, Some(hero)) => {
                    self.tiles.nearest_floor(-hero.body.position.normalize_or(Vec2::Y) * BOSS_SETBACK)
                }
                _ => self.free_spot(),
            };
            self.spawn(kind, position);
        }
    }

    pub(super) fn spawn(&mut self, kind: EnemyKind, position: Vec2) -> ActorId {
        let id = self.next_id();
        if let Some(fight) = &self.fight {
            let mut enemy = Enemy::new(id, kind, position, fight, self.now);
            if self.setting.biome != Biome::Ember {
                enemy.run_wild(fight.encounter);
            }
            self.enemies.push(enemy);
        }
        id
    }

    /// A random floor tile with no fixture, away from the heroes and from all else, or the least crowded one.
    pub(super) fn free_spot(&mut self) -> Vec2 {
        let floors = self.tiles.iter().filter(|&(_, tile)| tile == Tile::Floor);
        let mut spots: Vec<Vec2> = floors.map(|(spot, _)| self.tiles.centre(spot)).collect();
        spots.shuffle(&mut self.rng);
        spots.retain(|spot| !self.fixtures.contains(spot));
        let room_at = |spot: Vec2| {
            let heroes = self.heroes.iter().map(|hero| hero.body.position.distance(spot) / RULES.fight.spawn_clearance);
            let things = self.enemies.iter().map(|enemy| enemy.position).chain(self.chests.positions());
            let beacons = self.quest.beacons().iter().map(|beacon| beacon.position.distance(spot) / (2.0 * SEPARATION));
            heroes.chain(beacons).chain(things.map(|thing| thing.distance(spot) / SEPARATION)).fold(1.0, f32::min)
        };
        let roomiest = || spots.iter().max_by(|a, b| room_at(**a).total_cmp(&room_at(**b)));
        spots.iter().find(|spot| room_at(**spot) >= 1.0).or_else(roomiest).copied().unwrap_or_default()
    }

    /// Sends in the next even share of the enemies who wait.
    pub(super) fn spawn_wave(&mut self) {
        let Some(fight) = &mut self.fight else { return };
        let room = RULES.fight.most_alive.saturating_sub(self.enemies.len()).max(1);
        let size = fight.waiting.len().div_ceil(fight.waiting.len().div_ceil(room).max(1));
        // The boss holds a place through every wave, so an even first wave could leave too many for the last.
        let size = if fight.encounter.boss { room.min(fight.waiting.len()) } else { size };
        let wave = fight.waiting.split_off(fight.waiting.len() - size);
        self.summon(wave.into_iter().rev());
    }

    /// Keeps enemy health in step with the number of fighters, each enemy keeping its share.
    fn fit_to_fighters(&mut self) {
        let fighters = self.heroes.iter().filter(|hero| hero.is_fighter()).count().clamp(1, RULES.fight.most_fighters);
        let crowd = 1.0 + RULES.fight.health_per_fighter * (fighters - 1) as f32;
        let Some(fight) = self.fight.as_mut().filter(|fight| fight.crowd != crowd) else { return };
        for enemy in &mut self.enemies {
            enemy.hp *= crowd / fight.crowd;
            enemy.max_hp *= crowd / fight.crowd;
        }
        fight.crowd = crowd;
    }

    pub(super) fn win(&mut self) {
        let Some(fight) = self.fight.take() else { return };
        self.clear_field();
        let mut owed = Vec::new();
        for index in 0..self.heroes.len() {
            if !self.heroes[index].is_fighter() {
                continue;
            }
            if self.heroes[index].sheet.is_fallen() {
                self.revive(index);
            }
            let hero = &mut self.heroes[index];
            if std::mem::replace(&mut hero.role, Role::Finished) == Role::Owing {
                hero.sheet.progress.record_clear(fight.encounter.depth);
                hero.sheet.kit.tire();
                owed.push(hero.id);
            }
        }
        self.outcomes.push(Outcome::Cleared(owed));
    }

    fn clear_field(&mut self) {
        self.enemies.clear();
        self.circles.clear();
        self.missiles.clear();
        self.quest = Quest::default();
    }

    fn lose(&mut self) {
        self.fight = None;
        self.clear_field();
        // Chests that an earlier winner may still loot outlast a newcomer's defeat.
        if !self.heroes.iter().any(|hero| hero.role == Role::Finished) {
            self.chests = Default::default();
        }
        for hero in self.heroes.iter_mut().filter(|hero| hero.is_fighter()) {
            (hero.role, hero.revival) = (Role::Free, Default::default());
        }
    }
}
