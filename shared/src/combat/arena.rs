//! A tile grid and its actors, stepped one tick at a time.

use glam::Vec2;
use rand_chacha::ChaCha8Rng;

use super::{
    ActorId, Cue, CueKind, Hero, Input, Scene,
    chest::Chests,
    circle::Circle,
    encounter::Fight,
    enemy::Enemy,
    hero::Role,
    missile::Missile,
    objective::{Beacon, Quest},
    rules::RULES,
};
use crate::{
    Seed, Tick, Ticks,
    progress::Item,
    world::{Biome, Direction, Room, RoomKind, Tile, Tiles},
};

/// A hero with no input for this long stops running on the spot.
const QUIET: Ticks = Ticks(20);

/// Something that happened in an arena and that the world outside it must act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// A hero walked into a door or chose a stair. They stay here until [`Arena::leave`] takes them out.
    Exit(ActorId, Direction),
    /// A hero pressed interact away from any stair.
    Interacted(ActorId),
    /// A hero fell.
    Fell(ActorId),
    /// A fallen hero stood up.
    Revived(ActorId),
    /// The fight was won. Lists the heroes who owed it, whose sheets now hold its card.
    Cleared(Vec<ActorId>),
    /// A hero spent a key on a treasury's chest, which held this.
    Looted(ActorId, Item),
}

/// What an arena knows of the room that it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    pub biome: Biome,
    pub kind: RoomKind,
    pub level: i32,
}

/// A place where heroes walk and fight.
#[derive(Clone, Debug)]
pub struct Arena {
    pub(super) tiles: Tiles,
    /// Where the torches and the brazier stand. They block nobody, but nothing is set down on them.
    pub(super) fixtures: Vec<Vec2>,
    pub(super) now: Tick,
    pub(super) rng: ChaCha8Rng,
    pub(super) last_id: u32,
    pub(super) heroes: Vec<Hero>,
    pub(super) enemies: Vec<Enemy>,
    pub(super) circles: Vec<Circle>,
    pub(super) missiles: Vec<Missile>,
    pub(super) chests: Chests,
    pub(super) setting: Setting,
    pub(super) quest: Quest,
    /// Enemies killed in this fight.
    pub(super) slain: u16,
    pub(super) fight: Option<Fight>,
    pub(super) cues: Vec<Cue>,
    /// How many of the cues belong to a tick that has been stepped.
    stepped_cues: usize,
    pub(super) outcomes: Vec<Outcome>,
}

impl Arena {
    /// The empty arena of a room, with its biome's enemies, its objective and its pressure.
    pub fn of(room: &Room, seed: Seed) -> Arena {
        let setting = Setting { biome: room.biome, kind: room.kind, level: room.cell.y() };
        let fixtures = room.torches.iter().map(|&torch| room.tiles.centre(torch)).chain(room.brazier()).collect();
        Arena { setting, fixtures, ..Arena::new(room.tiles.clone(), seed) }
    }

    /// An empty arena whose fights are those of the ember halls. Every random draw in it comes from `seed`.
    pub(crate) fn new(tiles: Tiles, seed: Seed) -> Arena {
        Arena {
            tiles,
            fixtures: Vec::new(),
            now: Tick(1),
            rng: seed.rng(),
            last_id: 0,
            heroes: Vec::new(),
            enemies: Vec::new(),
            circles: Vec::new(),
            missiles: Vec::new(),
            chests: Chests::default(),
            setting: Setting { biome: Biome::Ember, kind: RoomKind::Combat, level: 0 },
            quest: Quest::default(),
            slain: 0,
            fight: None,
            cues: Vec::new(),
            stepped_cues: 0,
            outcomes: Vec::new(),
        }
    }

    /// Takes the tiles of a room that was repaired. A hero whose tile has become solid steps onto the nearest floor.
    pub fn set_tiles(&mut self, tiles: Tiles) {
        for hero in self.heroes.iter_mut().filter(|hero| tiles.under(hero.body.position).is_solid()) {
            hero.body.position = tiles.nearest_floor(hero.body.position);
            hero.sheet.position = hero.body.position;
        }
        self.tiles = tiles;
    }

    /// The arena's clock.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// Whether a fight is going on.
    pub fn is_fighting(&self) -> bool {
        self.fight.is_some()
    }

    /// Its heroes, in order of arrival.
    pub fn heroes(&self) -> &[Hero] {
        &self.heroes
    }

    /// One hero.
    pub fn hero(&self, id: ActorId) -> Option<&Hero> {
        self.hero_index(id).map(|index| &self.heroes[index])
    }

    /// One hero, to change.
    pub fn hero_mut(&mut self, id: ActorId) -> Option<&mut Hero> {
        self.hero_index(id).map(|index| &mut self.heroes[index])
    }

    /// Sets a hero down, free to pass through. [`Arena::engage`] makes them fight.
    pub fn enter(&mut self, mut hero: Hero, position: Vec2, facing: Vec2) -> ActorId {
        let id = self.next_id();
        let mut body = hero.body;
        body.place(position, facing);
        hero.sheet.position = position;
        self.heroes.push(Hero { id, body, last_input: self.now, ..Hero::new(hero.sheet) });
        id
    }

    /// Takes a hero out. One who leaves a fight unfinished forfeits its pay, so the chests they opened in it shut again.
    pub fn leave(&mut self, id: ActorId) -> Option<Hero> {
        let hero = self.heroes.remove(self.hero_index(id)?);
        if hero.is_held() && !hero.sheet.is_fallen() {
            self.chests.forfeit(&hero.sheet);
        }
        Some(hero)
    }

    /// Applies one of a hero's inputs. The caller limits them to one a tick, on average.
    pub fn act(&mut self, id: ActorId, input: Input) {
        let Some(index) = self.hero_index(id) else { return };
        let (now, hero) = (self.now, &mut self.heroes[index]);
        if hero.sheet.is_fallen() {
            return;
        }
        let act = hero.body.step(input, &self.tiles, hero.is_held(), &hero.stats(), &RULES.motion);
        let at = hero.body.position;
        (hero.sheet.position, hero.last_input) = (at, now);
        if act.dashed {
            hero.shield(now, RULES.hero.dash_shield);
            self.cues.push(Cue::new(now, CueKind::Dash, id, at, 0.0));
        }
        if let Some(step) = act.struck {
            self.cues.push(Cue::new(now, CueKind::Swing, id, at, step.into()));
            self.strike(index, step, input.lag(now));
        }
        if act.plunged {
            return self.suffer(index, CueKind::Plunge, "chasm", RULES.hazards.plunge);
        }
        self.claim_chests(index);
        match self.exit_taken(&self.heroes[index], input) {
            Some(direction) => self.outcomes.push(Outcome::Exit(id, direction)),
            None if input.interacts() => self.outcomes.push(Outcome::Interacted(id)),
            None => {}
        }
    }

    /// Advances everything but the heroes' own moves by one tick.
    pub fn step(&mut self) {
        self.now = self.now + Ticks(1);
        // A snapshot of the last tick may already be out, and a client takes only cues that are newer than it.
        for cue in &mut self.cues[self.stepped_cues..] {
            cue.tick = self.now;
        }
        for hero in self.heroes.iter_mut().filter(|hero| self.now.since(hero.last_input) > QUIET) {
            hero.body.rest();
        }
        self.step_perils();
        if self.is_won() {
            self.win();
        } else if self.fight.is_some() {
            self.step_enemies();
            self.step_missiles();
            self.step_circles();
            self.step_revivals();
            self.step_fight();
        }
        self.stepped_cues = self.cues.len();
    }

    /// Takes what has happened since the last call.
    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.outcomes)
    }

    /// Takes the cues of the ticks stepped since the last call. Those of an input belong to the step that follows it.
    pub fn drain_cues(&mut self) -> impl Iterator<Item = Cue> + '_ {
        self.cues.drain(..std::mem::take(&mut self.stepped_cues))
    }

    /// What can be seen now, with the actors that matter most first, in case a crowd must be cut short.
    pub fn scene(&self) -> Scene {
        let heroes = |fighting| self.heroes.iter().filter(move |hero| hero.is_fighter() == fighting);
        let actors = (self.circles.iter().map(Circle::actor))
            .chain(self.enemies.iter().map(Enemy::actor))
            .chain(self.missiles.iter().map(Missile::actor))
            .chain(self.quest.beacons().iter().map(Beacon::actor))
            .chain(self.chests.actors())
            .chain(heroes(true).chain(heroes(false)).map(|hero| hero.actor(self.now)));
        Scene { tick: self.now, actors: actors.collect() }
    }

    pub(super) fn next_id(&mut self) -> ActorId {
        self.last_id = self.last_id.wrapping_add(1);
        ActorId(self.last_id)
    }

    pub(super) fn hero_index(&self, id: ActorId) -> Option<usize> {
        // Ids only rise, and heroes keep their order.
        self.heroes.binary_search_by_key(&id, |hero| hero.id).ok()
    }

    /// Makes the hero at `index` a fighter for having struck.
    pub(super) fn enlist(&mut self, index: usize) {
        match self.heroes[index].role {
            Role::Finished => self.heroes[index].role = Role::HelpingAgain,
            Role::Free => {
                self.hold(index, Role::Helping);
                self.chests.admit(&self.heroes[index].sheet);
            }
            _ => {}
        }
    }

    /// Shuts the doors to the hero at `index`, with them on the inside.
    pub(super) fn hold(&mut self, index: usize, role: Role) {
        let hero = &mut self.heroes[index];
        hero.role = role;
        if self.tiles.under(hero.body.position) == Tile::Door {
            hero.body.position = self.tiles.nearest_floor(hero.body.position);
            hero.sheet.position = hero.body.position;
        }
    }

    /// A way out is taken only on purpose: a door by walking at it, a stair by interacting on it.
    fn exit_taken(&self, hero: &Hero, input: Input) -> Option<Direction> {
        let at = hero.body.position;
        match self.tiles.under(at) {
            _ if hero.is_held() => None,
            Tile::StairUp if input.interacts() => Some(Direction::Up),
            Tile::StairDown if input.interacts() => Some(Direction::Down),
            Tile::Door => {
                let outward = self.tiles.centre(self.tiles.spot_at(at)).normalize_or_zero();
                let side = Direction::ALL.into_iter().find(|side| side.heading().dot(outward) > 0.99)?;
                (input.stick().dot(side.heading()) > 0.0).then_some(side)
            }
            _ => None,
        }
    }
}
