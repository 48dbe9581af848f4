//! An arena that a test can arrange, run and watch.

use glam::Vec2;

use crate::{
    Seed,
    combat::{
        Actor, ActorId, ActorKind, Arena, Cue, CueKind, Encounter, EnemyKind, Hero, Input, Outcome,
        objects::{CircleSpec, Glow},
    },
    content::Content,
    progress::{Item, Sheet},
    world::{Biome, Cell, Direction, Generator, Room, RoomKind, Spot},
};

pub const NORTH: Vec2 = Vec2::NEG_Y;
/// Out of every reach, for a hero in the middle of the room.
pub const FAR: Vec2 = Vec2::new(-4.0, -4.0);
pub const UP_STAIR: Vec2 = Vec2::new(5.0, 4.0);
pub const DOWN_STAIR: Vec2 = Vec2::new(5.0, -4.0);

pub struct Fixture {
    pub arena: Arena,
    pub room: Room,
    pub hero: ActorId,
    pub cues: Vec<Cue>,
    pub outcomes: Vec<Outcome>,
    /// Whether enemies are put back where they stood after each tick.
    pub pinned: bool,
}

impl Fixture {
    /// A hero facing north in the middle of a room with six exits, no pillars and no fight.
    pub fn quiet(depth: i32) -> Fixture {
        let mut room = Room::bare(cell_at(depth));
        for way in Direction::ALL {
            let stair = Spot::new(11, if way == Direction::Up { 9 } else { 1 });
            room.carve(way, Room::door_spot(way).unwrap_or(stair));
        }
        Fixture::new(room, Seed(1), Vec2::ZERO)
    }

    /// A hero who has just come by the south door into the fight of a generated room, made one of the ember halls.
    pub fn fight(depth: i32, seed: u64) -> Fixture {
        let mut room = Generator::without_templates(Seed(seed)).room(cell_at(depth), &Default::default());
        room.biome = Biome::Ember;

        let arrival = room.arrival(Direction::South);
        let mut fixture = Fixture::new(room, Seed(seed), arrival);
        fixture.engage(fixture.hero);
        fixture
    }

    /// A hero in the middle of a bare room of any biome and kind, whose fight has just begun.
    pub fn wild(biome: Biome, kind: RoomKind, depth: i32, seed: u64) -> Fixture {
        let mut fixture = Fixture::new(Room { biome, kind, ..Room::bare(cell_at(depth)) }, Seed(seed), Vec2::ZERO);
        fixture.engage(fixture.hero);
        fixture
    }

    /// Like [`Fixture::wild`], with other content.
    pub fn with_content(content: Content, biome: Biome, kind: RoomKind, depth: i32) -> Fixture {
        let mut fixture =
            Fixture::in_room(Room { biome, kind, ..Room::bare(cell_at(depth)) }, Seed(0), Vec2::ZERO, content);
        fixture.engage(fixture.hero);
        fixture
    }

    /// An unshielded hero in the middle of a room, against one enemy that has just appeared and is pinned.
    pub fn duel(kind: EnemyKind, at: Vec2) -> Fixture {
        Fixture::duel_at_depth(1, kind, at)
    }

    pub fn duel_at_depth(depth: i32, kind: EnemyKind, at: Vec2) -> Fixture {
        let mut fixture = Fixture::quiet(depth);
        fixture.engage(fixture.hero);
        fixture.against(kind, at)
    }

    /// Makes the fight a duel.
    pub fn against(self, kind: EnemyKind, at: Vec2) -> Fixture {
        let mut fixture = self;
        fixture.arena.empty_fight();
        fixture.arena.hero_mut(fixture.hero).unwrap().drop_shield();
        fixture.arena.spawn(kind, at);
        Fixture { pinned: true, ..fixture }
    }

    fn new(room: Room, seed: Seed, at: Vec2) -> Fixture {
        Fixture::in_room(room, seed, at, Content::default())
    }

    pub fn in_room(room: Room, seed: Seed, at: Vec2, content: Content) -> Fixture {
        let mut arena = Arena::with_content(&room, seed, content);
        let hero = arena.enter(Hero::new(Sheet::with_content("Ada".parse().unwrap(), content)), at, NORTH);
        Fixture { arena, room, hero, cues: Vec::new(), outcomes: Vec::new(), pinned: false }
    }

    pub fn wearing(mut self, key: &str) -> Fixture {
        let item = Item::named(key).unwrap();
        self.sheet_mut().kit.worn[item.slot().unwrap() as usize] = Some(item);
        self
    }

    pub fn unpinned(self) -> Fixture {
        Fixture { pinned: false, ..self }
    }

    /// Adds another hero, who owes nothing.
    pub fn visitor(&mut self, name: &str, at: Vec2) -> ActorId {
        self.arena.enter(Hero::new(Sheet::new(name.parse().unwrap())), at, NORTH)
    }

    /// Adds another hero, who owes the fight.
    pub fn fighter(&mut self, name: &str, at: Vec2) -> ActorId {
        let id = self.visitor(name, at);
        self.engage(id);
        id
    }

    pub fn engage(&mut self, id: ActorId) {
        self.arena.engage(id, Encounter::of(&self.room).unwrap());
    }

    pub fn tick(&mut self, input: Input) {
        self.tick_as(self.hero, input);
    }

    pub fn tick_as(&mut self, id: ActorId, input: Input) {
        let places: Vec<_> = self.arena.enemies().map(|enemy| (enemy.id, enemy.at)).collect();
        self.arena.act(id, input.seeing(self.arena.now()));
        self.arena.step();
        for enemy in self.arena.enemies_mut().iter_mut().filter(|_| self.pinned) {
            if let Some(&(_, position)) = places.iter().find(|place| place.0 == enemy.id()) {
                enemy.set_position(position);
            }
        }
        self.cues.extend(self.arena.drain_cues());
        self.outcomes.extend(self.arena.take_outcomes());
    }

    pub fn hold(&mut self, input: Input, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(input));
    }

    pub fn wait(&mut self, ticks: u32) {
        self.hold(Input::default(), ticks);
    }

    /// Stands still until the condition holds. Returns the ticks that took.
    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Fixture) -> bool) -> u32 {
        for ticks in 0..3600 {
            if is_so(self) {
                return ticks;
            }
            self.wait(1);
        }
        panic!("it never happened");
    }

    /// Stands still until the next cue of a kind.
    #[track_caller]
    pub fn next(&mut self, kind: CueKind) -> Cue {
        let earlier = self.cued(kind).len();
        self.until(|fixture| fixture.cued(kind).len() > earlier);
        self.cued(kind)[earlier]
    }

    pub fn cued(&self, kind: CueKind) -> Vec<Cue> {
        self.cues.iter().filter(|cue| cue.kind == kind).copied().collect()
    }

    /// Attacks once the sword is ready. Returns how much health the enemies lost.
    pub fn strike(&mut self) -> f32 {
        self.strike_as(self.hero)
    }

    pub fn strike_as(&mut self, id: ActorId) -> f32 {
        while self.of(id).body().attack_wait().0 > 0 {
            self.tick_as(id, Input::default());
        }
        let before = self.enemies();
        self.tick_as(id, Input::default().attack(true));
        let share_left = |id| self.enemies().iter().find(|enemy| enemy.id == id).map_or(0.0, |it| it.hp / it.max_hp);
        before.iter().map(|enemy| enemy.hp - share_left(enemy.id) * enemy.max_hp).sum()
    }

    /// Lets one tick pass under a blast that covers the whole room.
    pub fn blast(&mut self, input: Input, damage: f32) {
        self.arena.cast_circle(CircleSpec::new(Glow::Purple, Vec2::NEG_Y, 50.0, 0.0, damage));
        self.tick(input);
    }

    /// Ticks under constant blasts until the hero is hurt, of which the first has that input.
    pub fn ticks_to_be_hurt(&mut self, first: Input) -> u32 {
        let hp = self.sheet().hp;
        let is_hurt = |ticks: &u32| {
            self.blast(if *ticks == 1 { first } else { Input::default() }, 0.25);
            self.sheet().hp < hp
        };
        (1..600).find(is_hurt).expect("the hero is hurt in the end")
    }

    /// Strikes one hero down, whatever shields them.
    pub fn fell(&mut self, id: ActorId) {
        self.arena.hero_mut(id).unwrap().drop_shield();
        self.arena.hurt_hero(id, 1000.0, Vec2::ZERO);
        self.wait(1);
    }

    /// Takes away all the living enemies, and lets one tick pass.
    pub fn slay_all(&mut self) {
        self.arena.enemies_mut().clear();
        self.wait(1);
    }

    pub fn put(&mut self, id: ActorId, at: Vec2) {
        self.arena.hero_mut(id).unwrap().body_mut().place(at, NORTH);
    }

    pub fn of(&self, id: ActorId) -> &Hero {
        self.arena.hero(id).unwrap()
    }

    pub fn sheet(&self) -> &Sheet {
        self.of(self.hero).sheet()
    }

    pub fn sheet_mut(&mut self) -> &mut Sheet {
        self.arena.hero_mut(self.hero).unwrap().sheet_mut()
    }

    pub fn position(&self) -> Vec2 {
        self.of(self.hero).body().position()
    }

    pub fn actor(&self, id: ActorId) -> Actor {
        self.arena.scene().actors.into_iter().find(|actor| actor.id == id).unwrap()
    }

    pub fn all(&self, kind: ActorKind) -> Vec<Actor> {
        self.arena.scene().actors.into_iter().filter(|actor| actor.kind == kind).collect()
    }

    pub fn count(&self, kind: EnemyKind) -> usize {
        self.all(ActorKind::Enemy(kind)).len()
    }

    pub fn enemies(&self) -> Vec<Actor> {
        self.arena.scene().actors.into_iter().filter(|actor| matches!(actor.kind, ActorKind::Enemy(_))).collect()
    }

    /// The enemy that came first.
    pub fn enemy(&self) -> Actor {
        self.enemies()[0]
    }
}

fn cell_at(depth: i32) -> Cell {
    [0, 0, -depth].try_into().unwrap()
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.005, "{actual} is not {expected}");
}

#[track_caller]
pub fn assert_at(actual: Vec2, x: f32, z: f32) {
    assert!(actual.distance(Vec2::new(x, z)) < 0.005, "{actual} is not [{x}, {z}]");
}

/// Asserts a length of time, to the nearest sixtieth of a second.
#[track_caller]
pub fn assert_lasts(ticks: u32, seconds: f32) {
    assert_eq!(ticks, (seconds * 60.0).round() as u32, "ticks in {seconds} s");
}
