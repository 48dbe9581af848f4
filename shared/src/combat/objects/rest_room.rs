//! What stands in a room that is no fight: a shrine, and the plates or the cracked wall that may bar it.
//!
//! Anyone's work opens the shrine for all who are there. Each hero can use it once in a run.

use glam::Vec2;
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    combat::{Actor, ActorId, ActorKind, CueKind, Hero, Outcome, Pose, context::Context, heroes::Heroes},
    progress::{Draft, Find, Shards, purse},
    world::RoomKind,
};

/// How near a hero must be to strike a cracked wall, with any weapon.
const STRIKE_REACH: f32 = 1.9;

#[derive(Clone, Copy, Debug)]
struct Plate {
    id: ActorId,
    position: Vec2,
    is_lit: bool,
    is_pressed: bool,
}

#[derive(Clone, Copy, Debug)]
struct CrackedWall {
    id: ActorId,
    position: Vec2,
    hits_left: u8,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RestRoom {
    shrine: Option<(ActorId, Vec2)>,
    plates: Vec<Plate>,
    wall: Option<CrackedWall>,
}

impl RestRoom {
    /// It is empty in a fight's room.
    pub fn new(cx: &mut Context) -> RestRoom {
        let marks = cx.terrain.marks().clone();
        let Some(shrine) = marks.shrine else { return RestRoom::default() };
        let hits_left = cx.rules().rest.wall_hits;
        let plate = |position| Plate { id: cx.ids.allocate(), position, is_lit: true, is_pressed: false };
        let mut room = RestRoom {
            plates: marks.plates.into_iter().map(plate).collect(),
            wall: marks.cracked_wall.map(|position| CrackedWall { id: cx.ids.allocate(), position, hits_left }),
            shrine: Some((cx.ids.allocate(), shrine)),
        };
        room.scramble(cx);
        room
    }

    /// Presses some plates of the solved puzzle, so that pressing the same ones solves it.
    fn scramble(&mut self, cx: &mut Context) {
        let link = cx.rules().rest.plate_link;
        let count = self.plates.len();
        for index in (0..count).filter(|_| cx.rng.random_bool(0.6)) {
            self.flip(index, link);
        }
        if count > 0 && self.is_open() {
            self.flip(0, link);
        }
    }

    fn flip(&mut self, index: usize, link: f32) {
        let pressed = self.plates[index].position;
        for plate in self.plates.iter_mut().filter(|plate| plate.position.distance(pressed) <= link) {
            plate.is_lit = !plate.is_lit;
        }
    }

    fn is_open(&self) -> bool {
        self.plates.iter().all(|plate| plate.is_lit) && self.wall.is_none_or(|wall| wall.hits_left == 0)
    }

    /// Flips each plate that a hero has just stepped on, until the puzzle is solved. A dash passes over them.
    pub fn step(&mut self, cx: &mut Context, heroes: &Heroes) {
        let rules = &cx.rules().rest;
        for index in 0..self.plates.len() {
            let plate = &mut self.plates[index];
            let Plate { id, position, .. } = *plate;
            let presses = |hero: &Hero| {
                hero.position().distance(position) <= rules.plate_reach && hero.body().pose() != Pose::Dash
            };
            let is_pressed = heroes.all().iter().any(presses);
            if !std::mem::replace(&mut plate.is_pressed, is_pressed) && is_pressed && !self.is_open() {
                self.flip(index, rules.plate_link);
                cx.cue(CueKind::Unlock, id, position, self.is_open().into());
            }
        }
    }

    /// Applies a hero's attack to the cracked wall, if they face it from near enough.
    pub fn strike(&mut self, cx: &mut Context, hero: &Hero) {
        let Some(wall) = self.wall.as_mut().filter(|wall| wall.hits_left > 0) else { return };
        let towards = wall.position - hero.position();
        if towards.length() <= STRIKE_REACH && towards.dot(hero.body().facing()) > 0.0 {
            wall.hits_left -= 1;
            cx.cue(CueKind::Unlock, wall.id, wall.position, (wall.hits_left == 0).into());
        }
    }

    /// Lets a hero use the shrine. Returns false if they cannot.
    pub fn interact(&self, cx: &mut Context, hero: &mut Hero) -> bool {
        let rules = &cx.rules().rest;
        let cell = cx.terrain.cell();
        let Some((id, at)) = self.shrine else { return false };
        let cost = if cx.terrain.kind() == RoomKind::Gamble { hero.stats().max_hp * rules.gamble_cost } else { 0.0 };
        if !self.is_open()
            || hero.position().distance(at) > rules.reach
            || hero.sheet().build.used_shrines.contains(&cell)
            || hero.sheet().hp <= cost * 1.01
        {
            return false;
        }
        hero.sheet_mut().build.note_shrine(cell);
        cx.cue_by(hero.id(), CueKind::Chest, id, at, 0.0);
        if cost > 0.0 {
            hero.sheet_mut().wound(cost);
            cx.cue(CueKind::Hurt, hero.id(), hero.position(), cost);
        }
        let find = give_prize(cx, hero, id, at);
        cx.events.push_outcome(Outcome::Found(hero.id(), find));
        true
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        let actor = |id, kind, position| Actor { id, kind, position, radius: 0.4, ..Actor::default() };
        let shrine =
            self.shrine.map(|(id, at)| Actor { shielded: !self.is_open(), ..actor(id, ActorKind::Shrine, at) });
        let wall = self
            .wall
            .map(|wall| Actor { hp: wall.hits_left.into(), ..actor(wall.id, ActorKind::CrackedWall, wall.position) });
        let plate = move |plate: &Plate| Actor {
            variant: plate.is_lit.into(),
            ..actor(plate.id, ActorKind::Plate, plate.position)
        };
        shrine.into_iter().chain(wall).chain(self.plates.iter().map(plate))
    }
}

/// Gives a hero what the shrine `id` of this kind of room holds.
fn give_prize(cx: &mut Context, hero: &mut Hero, id: ActorId, at: Vec2) -> Find {
    let rules = &cx.rules().rest;
    let cell = cx.terrain.cell();
    let pay = |cx: &mut Context, hero: &mut Hero, times: f32| {
        Find::Shards(hero.pay(cx, Shards((purse(cx.rules(), cell.depth()).0 as f32 * times) as u64), id, at))
    };
    let draft = Draft::boon(cell, cx.terrain.biome());
    let offer = |cx: &Context, hero: &mut Hero, draft| {
        hero.sheet_mut().add_draft(draft, cx.now.0);
        Find::Boon
    };
    match cx.terrain.kind() {
        RoomKind::Spring => {
            hero.heal(cx, f32::MAX);
            hero.sheet_mut().kit.hunger = 0;
            Find::Rest
        }
        RoomKind::Gamble => match cx.rng.random_range(0.0..1.0) {
            roll if roll < rules.gamble_boon => {
                offer(cx, hero, Draft { school: None, luck: rules.gamble_luck, ..draft })
            }
            roll if roll < rules.gamble_boon + rules.gamble_shards => pay(cx, hero, rules.gamble_pay),
            _ => Find::Nothing,
        },
        RoomKind::Secret => {
            let find = pay(cx, hero, rules.secret_pay);
            if let Some(&item) = cx.biome().finds.choose(&mut cx.rng) {
                hero.give(cx, item, id, at);
            }
            find
        }
        _ => offer(cx, hero, draft),
    }
}
