//! The heroes in an arena, and the rules that apply to them as a group.

mod attack;
mod body;
mod damage;
mod hazards;
mod hero;
mod input;
mod powers;
mod revival;
mod state;

pub(crate) use attack::{FINISHER, combo_damage, in_sweep};
pub use body::Body;
pub(crate) use body::{Actions, BodyExtras};
use glam::Vec2;
pub use hero::Hero;
use hero::Role;
pub use input::Input;
pub(crate) use state::{HeroExtras, HeroState};

use super::{
    Actor, ActorId, RulesVersion,
    context::{Context, Target},
    hit::Hit,
};
use crate::{
    Tick, Ticks,
    progress::Win,
    world::{Depth, Tiles},
};

/// A hero who sends no input for this long stops their running animation.
const IDLE_AFTER: Ticks = Ticks(20);

#[derive(Clone, Debug, Default)]
pub(crate) struct Heroes {
    /// In order of arrival, which is also the order of their ids.
    list: Vec<Hero>,
}

impl Heroes {
    pub fn all(&self) -> &[Hero] {
        &self.list
    }

    pub fn get(&self, id: ActorId) -> Option<&Hero> {
        self.index_of(id).map(|index| &self.list[index])
    }

    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut Hero> {
        self.index_of(id).map(|index| &mut self.list[index])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Hero> {
        self.list.iter_mut()
    }

    /// The first hero that `is_wanted` accepts.
    pub fn find_mut(&mut self, is_wanted: impl Fn(&Hero) -> bool) -> Option<&mut Hero> {
        self.list.iter_mut().find(|hero| is_wanted(hero))
    }

    /// The heroes that enemies attack: fighters who have not fallen.
    pub fn targets(&self) -> impl Iterator<Item = &Hero> + Clone {
        self.list.iter().filter(|hero| hero.is_target())
    }

    /// The position of the target nearest to a point.
    pub fn nearest_target(&self, from: Vec2) -> Option<Vec2> {
        self.targets().map(Hero::position).min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
    }

    /// The hero who gets the credit for a kill: `preferred` if they are in the fight, or else its first fighter.
    pub fn credited(&mut self, preferred: ActorId) -> Option<&mut Hero> {
        let index = self.index_of(preferred).filter(|&index| self.list[index].is_fighter());
        index.or_else(|| self.list.iter().position(Hero::is_fighter)).map(|index| &mut self.list[index])
    }

    pub fn count_fighters(&self) -> usize {
        self.list.iter().filter(|hero| hero.is_fighter()).count()
    }

    /// Whether any hero has won a fight here during this visit, and is in none now.
    pub fn any_finished(&self) -> bool {
        self.list.iter().any(|hero| hero.role == Role::Finished)
    }

    /// Their actors, fighters first.
    pub fn actors(&self, now: Tick) -> impl Iterator<Item = Actor> {
        let heroes = |fighting| self.list.iter().filter(move |hero| hero.is_fighter() == fighting);
        heroes(true).chain(heroes(false)).map(move |hero| hero.actor(now))
    }

    /// Adds a hero under a new id. Only their sheet, and the cooldowns of their attack and dash, carry over from their last arena.
    pub fn add(&mut self, cx: &mut Context, hero: Hero, position: Vec2, facing: Vec2) -> &mut Hero {
        let mut hero = Hero { id: cx.ids.allocate(), body: hero.body, last_input: cx.now, ..Hero::new(hero.sheet) };
        hero.place(position, facing);
        hero.body.extras = BodyExtras::default();
        self.list.push_mut(hero)
    }

    /// Adds a hero under the id that they have, or replaces the hero with that id.
    pub fn restore(&mut self, hero: Hero) {
        match self.get_mut(hero.id) {
            Some(existing) => *existing = hero,
            None => self.list.push(hero),
        }
    }

    pub fn remove(&mut self, id: ActorId) -> Option<Hero> {
        self.index_of(id).map(|index| self.list.remove(index))
    }

    pub fn move_off_solid_tiles(&mut self, tiles: &Tiles) {
        for hero in self.list.iter_mut().filter(|hero| tiles.under(hero.position()).is_solid()) {
            hero.move_to_nearest_floor(tiles);
        }
    }

    /// Stops the animations of heroes whose players send no input.
    pub fn rest_idle(&mut self, now: Tick) {
        for hero in self.list.iter_mut().filter(|hero| now.since(hero.last_input) > IDLE_AFTER) {
            hero.body.rest();
        }
    }

    pub fn step_hazards(&mut self, cx: &mut Context) {
        for hero in &mut self.list {
            hero.step_hazards(cx);
            hero.step_statuses(cx);
        }
    }

    /// Hits every hero within `radius` of `centre`. Returns the last one who was hurt.
    pub fn hurt_within(&mut self, cx: &mut Context, centre: Vec2, radius: f32, hit: &Hit) -> Option<Target> {
        let mut hurt = None;
        for hero in self.list.iter_mut().filter(|hero| hero.position().distance(centre) <= radius) {
            if hero.take_hit(cx, hit, centre) {
                hurt = Some(Target { id: hero.id, at: hero.position() });
            }
        }
        hurt
    }

    /// Revives and releases the fighters, and passes each to `reward`. Returns those who owed the fight, and have now
    /// earned a card.
    pub fn win_fight(
        &mut self,
        cx: &mut Context,
        depth: Depth,
        mut reward: impl FnMut(&mut Context, &mut Hero),
    ) -> Vec<ActorId> {
        let mut rewarded = Vec::new();
        let win = Win {
            cell: cx.terrain.cell(),
            kind: cx.terrain.kind(),
            biome: cx.terrain.biome(),
            with_friends: self.count_fighters() > 1,
        };
        for hero in self.list.iter_mut().filter(|hero| hero.is_fighter()) {
            if hero.sheet.is_fallen() {
                hero.revive(cx);
            }
            hero.statuses = Default::default();
            if std::mem::replace(&mut hero.role, Role::Finished) == Role::Owing {
                hero.sheet.progress.record_clear(depth);
                hero.sheet.add_fight_hunger();
                if cx.version >= RulesVersion::V2 {
                    hero.sheet.add_drafts_for(win, cx.now.0);
                }
                rewarded.push(hero.id);
            }
            reward(cx, hero);
        }
        rewarded
    }

    /// Releases the fighters, who have all fallen.
    pub fn lose_fight(&mut self) {
        for hero in self.list.iter_mut().filter(|hero| hero.is_fighter()) {
            hero.role = Role::Free;
            hero.revival = Ticks::ZERO;
        }
    }

    fn index_of(&self, id: ActorId) -> Option<usize> {
        self.list.binary_search_by_key(&id, |hero| hero.id).ok()
    }
}
