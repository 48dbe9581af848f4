//! The arena: it holds the parts of a fight, and calls them in order.

mod challenges;
mod hits;
mod powers;
mod scripting;
mod state;
#[cfg(test)]
mod test_access;

use glam::Vec2;
use hits::Targets;
pub(crate) use state::ArenaState;

use super::{
    Actions, ActorId, Cue, Encounter, FINISHER, Hero, Input, Objective, Outcome, RulesVersion, Scene,
    context::{Context, Owner, Terrain, Triggered},
    enemies::{Enemies, Occupied, Surroundings},
    fight::{Battlefield, Fight},
    heroes::Heroes,
    objects::{Beacons, Chests, Circles, Missiles, RestRoom, Sentries, Shot, Traps},
};
use crate::{
    Seed, Tick, Ticks,
    content::{Content, Facts},
    progress::RichChest,
    world::{Room, RoomKind, Tiles},
};

/// A place where heroes walk and fight.
#[derive(Clone, Debug)]
pub struct Arena {
    cx: Context,
    heroes: Heroes,
    chests: Chests,
    rest_room: RestRoom,
    /// Without a fight, the parts below are empty.
    fight: Option<Fight>,
    enemies: Enemies,
    circles: Circles,
    missiles: Missiles,
    beacons: Beacons,
    traps: Traps,
    sentries: Sentries,
}

impl Arena {
    /// The empty arena of a room, with its biome's enemies, its objective and its pressure.
    pub fn of(room: &Room, seed: Seed) -> Arena {
        Arena::with_content(room, seed, Content::default())
    }

    /// Like [`Arena::of`], with a world's own content. Its heroes' sheets should have the same.
    #[doc(hidden)]
    pub fn with_content(room: &Room, seed: Seed, content: Content) -> Arena {
        Arena::with_rules(room, seed, content, RulesVersion::CURRENT)
    }

    pub(crate) fn with_rules(room: &Room, seed: Seed, content: Content, version: RulesVersion) -> Arena {
        Arena::on(Context::new(Terrain::of(room, content, version), seed, content, version))
    }

    /// An empty arena whose fights are those of the ember halls. Every random draw in it comes from `seed`.
    pub(crate) fn new(tiles: Tiles, seed: Seed) -> Arena {
        Arena::on(Context::new(Terrain::plain(tiles), seed, Content::default(), RulesVersion::CURRENT))
    }

    fn on(mut cx: Context) -> Arena {
        Arena {
            rest_room: RestRoom::new(&mut cx),
            cx,
            heroes: Heroes::default(),
            chests: Chests::default(),
            fight: None,
            enemies: Enemies::default(),
            circles: Circles::default(),
            missiles: Missiles::default(),
            beacons: Beacons::default(),
            traps: Traps::default(),
            sentries: Sentries::default(),
        }
    }

    /// Replaces the tiles after the room was repaired. A hero whose tile has become solid moves to the nearest floor.
    pub fn set_tiles(&mut self, tiles: Tiles) {
        self.heroes.move_off_solid_tiles(&tiles);
        *self.cx.terrain.tiles_mut() = tiles;
    }

    /// The arena's clock.
    pub fn now(&self) -> Tick {
        self.cx.now
    }

    /// Whether a fight is going on.
    pub fn is_fighting(&self) -> bool {
        self.fight.is_some()
    }

    /// Its heroes, in order of arrival.
    pub fn heroes(&self) -> &[Hero] {
        self.heroes.all()
    }

    /// The hero with that id.
    pub fn hero(&self, id: ActorId) -> Option<&Hero> {
        self.heroes.get(id)
    }

    /// The hero with that id, to change.
    pub fn hero_mut(&mut self, id: ActorId) -> Option<&mut Hero> {
        self.heroes.get_mut(id)
    }

    /// One bit for each chest, by its `variant`, that a hero can still open.
    pub fn unopened_chests(&self, id: ActorId) -> u16 {
        self.hero(id).map_or(0, |hero| self.chests.unopened_by(hero.sheet()))
    }

    /// The fight's goal and progress, while there is a fight.
    pub(crate) fn objective(&self) -> Option<Objective> {
        self.fight.as_ref()?.objective(&self.cx, &self.enemies, &self.beacons)
    }

    /// How fast deep water takes breath here, in percent.
    pub(crate) fn pressure(&self) -> u8 {
        self.cx.terrain.pressure(self.cx.rules())
    }

    #[doc(hidden)]
    pub fn room_kind(&self) -> RoomKind {
        self.cx.terrain.kind()
    }

    pub(crate) fn content(&self) -> Content {
        self.cx.content
    }

    /// Adds a hero, who is free to pass through. [`Arena::engage`] makes them fight.
    pub fn enter(&mut self, hero: Hero, position: Vec2, facing: Vec2) -> ActorId {
        self.heroes.add(&mut self.cx, hero, position, facing).id()
    }

    /// Removes a hero. One who leaves an unfinished fight loses its rewards, so the chests they opened in it shut
    /// again.
    pub fn leave(&mut self, id: ActorId) -> Option<Hero> {
        let hero = self.heroes.remove(id)?;
        if hero.is_held() && !hero.sheet().is_fallen() {
            self.chests.forfeit(hero.sheet());
        }
        Some(hero)
    }

    /// Locks a hero into the encounter that they owe, and starts it unless a fight is already going on.
    pub fn engage(&mut self, id: ActorId, encounter: Encounter) {
        let Some(hero) = self.heroes.get_mut(id) else { return };
        hero.join_as_owing(&self.cx);
        if self.fight.is_none() {
            self.begin_fight(encounter);
        }
        if let Some(hero) = self.heroes.get(id) {
            self.chests.admit(hero.sheet());
        }
    }

    /// Puts back a chest that a hero left shut after winning `encounter` here, and lets them open it.
    pub fn restore_chest(&mut self, id: ActorId, encounter: Encounter, chest: RichChest) {
        let Arena { cx, heroes, chests, enemies, beacons, .. } = self;
        let Some(hero) = heroes.get(id) else { return };
        let free_spot = |cx: &mut Context, chests: &Chests| enemies.free_spot(cx, Occupied { heroes, chests, beacons });
        chests.restore(cx, hero.sheet(), encounter, chest, free_spot);
    }

    /// Applies one of a hero's inputs. The caller limits them to one a tick, on average.
    pub fn act(&mut self, id: ActorId, input: Input) {
        let Some(hero) = self.heroes.get_mut(id).filter(|hero| !hero.sheet().is_fallen()) else { return };
        let actions = hero.apply_input(&mut self.cx, input);
        if self.is_fighting() {
            self.fight_with(id, actions, input.lag(self.cx.now));
        }
        let Arena { cx, heroes, chests, rest_room, .. } = self;
        let Some(hero) = heroes.get_mut(id) else { return };
        if actions.struck.is_some() {
            rest_room.strike(cx, hero);
        }
        if actions.plunged {
            return hero.take_chasm_damage(cx);
        }
        chests.open_nearby(cx, hero);
        match hero.exit_taken(cx.tiles(), input) {
            Some(direction) => cx.events.push_outcome(Outcome::Exit(id, direction)),
            None if input.interacts() && !rest_room.interact(cx, hero) => {
                cx.events.push_outcome(Outcome::Interacted(id))
            }
            None => {}
        }
    }

    /// Advances everything but the heroes' own moves by one tick.
    pub fn step(&mut self) {
        self.cx.now = self.cx.now + Ticks(1);
        self.cx.events.begin_tick(self.cx.now);
        self.heroes.rest_idle(self.cx.now);
        self.heroes.step_hazards(&mut self.cx);
        self.rest_room.step(&mut self.cx, &self.heroes);
        if self.objective().is_some_and(|objective| objective.done >= objective.total) {
            self.win();
        } else if self.fight.is_some() {
            self.step_fight();
        } else if self.cx.version >= RulesVersion::V2 {
            self.heroes.step_revivals(&mut self.cx);
        }
        self.cx.triggered.clear();
        self.cx.events.end_tick();
    }

    /// Has the processor fetch what the next step will read. It changes nothing.
    #[doc(hidden)]
    pub fn prefetch(&self) {
        crate::prefetch(self.heroes.all());
        crate::prefetch(self.enemies.all());
        self.cx.tiles().prefetch();
        self.chests.prefetch();
        self.missiles.prefetch();
        self.circles.prefetch();
        self.traps.prefetch();
    }

    /// Takes what has happened since the last call.
    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        self.cx.events.take_outcomes()
    }

    /// Takes the cues of the ticks stepped since the last call. Those of an input belong to the step that follows it.
    pub fn drain_cues(&mut self) -> impl Iterator<Item = Cue> + '_ {
        self.cx.events.drain_cues()
    }

    /// What can be seen now. The actors that matter most come first, since a snapshot may have to drop the last ones.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        self.write_scene(&mut scene);
        scene
    }

    /// The same, into the memory of an earlier scene.
    #[doc(hidden)]
    pub fn write_scene(&self, scene: &mut Scene) {
        let actors = (self.circles.actors())
            .chain(self.enemies.actors())
            .chain(self.missiles.actors())
            .chain(self.traps.actors())
            .chain(self.rest_room.actors())
            .chain(self.beacons.actors())
            .chain(self.chests.actors())
            .chain(self.heroes.actors(self.cx.now))
            .chain(self.sentries.actors())
            .chain(self.circles.zones());
        scene.tick = self.cx.now;
        scene.actors.clear();
        actors.for_each(|actor| scene.actors.push(actor));
    }

    fn begin_fight(&mut self, encounter: Encounter) {
        let Arena { cx, heroes, chests, fight, enemies, beacons, .. } = self;
        *fight = Some(Fight::begin(encounter, &mut Battlefield { cx, heroes, enemies, chests, beacons }));
        chests.place(cx, encounter, |cx, chests| enemies.free_spot(cx, Occupied { heroes, chests, beacons }));
        self.traps.place(&mut self.cx);
    }

    /// Resolves a hero's attack, skill and dash, and the powers that they set off.
    fn fight_with(&mut self, id: ActorId, actions: Actions, lag: usize) {
        let Arena { cx, heroes, chests, enemies, circles, missiles, .. } = self;
        let mut targets = Targets { cx, heroes, enemies, chests };
        if let Some(combo_step) = actions.struck {
            targets.strike(id, combo_step, lag, missiles, circles);
        }
        if actions.used_skill {
            targets.join_fight(id);
        }
        let Some(hero) = heroes.get(id) else { return };
        let facts = Facts { is_third: actions.struck == Some(FINISHER), ..Facts::default() };
        for trigger in actions.triggers() {
            hero.queue(cx, Triggered { facts, ..Triggered::new(trigger, Owner::Hero(id)) });
        }
        self.run_triggers();
    }

    fn targets(&mut self) -> Targets<'_> {
        let Arena { cx, heroes, chests, enemies, .. } = self;
        Targets { cx, heroes, enemies, chests }
    }

    pub(super) fn fire(&mut self, shot: Shot) {
        self.missiles.fire(&mut self.cx, &mut self.circles, shot);
    }

    fn step_fight(&mut self) {
        let Arena { cx, heroes, chests, enemies, circles, missiles, beacons, sentries, .. } = self;
        enemies.step(&mut Surroundings { cx, heroes, circles, missiles, chests, beacons });
        enemies.step_statuses(cx, heroes);
        enemies.step_tethers(cx);
        for shot in sentries.step(cx, enemies.all().iter().map(|enemy| enemy.position())) {
            missiles.fire(cx, circles, shot);
        }
        missiles.step(cx, |cx, shot, contact| Targets { cx, heroes, enemies, chests }.resolve_missile(shot, contact));
        circles.step(cx, |cx, circle| Targets { cx, heroes, enemies, chests }.resolve_circle(circle));
        heroes.step_revivals(cx);
        self.step_timers();
        self.cast_leaders_boon();
        self.run_triggers();

        let Arena { cx, heroes, chests, fight: Some(fight), enemies, beacons, .. } = self else { return };
        if fight.is_scripted() {
            return;
        }
        if heroes.targets().next().is_some() {
            fight.step(&mut Battlefield { cx, heroes, enemies, chests, beacons });
        } else {
            self.lose();
        }
    }

    fn win(&mut self) {
        let Some(fight) = self.end_fight() else { return };
        let Arena { cx, heroes, chests, .. } = self;
        let mut lit = Vec::new();
        let rewarded = heroes.win_fight(cx, fight.encounter().depth(), |cx, hero| {
            if cx.version == RulesVersion::V1 {
                return;
            }
            chests.settle(cx, hero);
            if fight.encounter().has_boss() {
                let cell = hero.sheet().cell;
                hero.sheet_mut().set_checkpoint(cell);
                lit.push(Outcome::Lit(hero.id()));
            }
        });
        cx.events.push_outcome(Outcome::Cleared(rewarded));
        lit.into_iter().for_each(|outcome| cx.events.push_outcome(outcome));
    }

    fn lose(&mut self) {
        self.end_fight();
        // The chests stay, so that a fighter who is revived opens none twice. In the first version they stay only for a
        // hero who won an earlier fight here.
        if self.cx.version == RulesVersion::V1 && !self.heroes.any_finished() {
            self.chests = Chests::default();
        }
        self.heroes.lose_fight();
    }

    fn end_fight(&mut self) -> Option<Fight> {
        self.enemies.clear();
        self.circles.clear();
        self.missiles.clear();
        self.beacons.clear();
        self.traps.clear();
        self.sentries.clear();
        self.fight.take()
    }
}
