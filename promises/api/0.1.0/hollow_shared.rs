//! The public API of `hollow_shared` in one release. Written by `generate.py`: do not edit.

use glam::DVec3;
use hollow_shared::{Atlas, Name, NameError, Seed, TICKS_PER_SECOND, Tick, Ticks, Vec2};
use hollow_shared::brain::{Blocked, Pilot, Policy, Report, Trial};
use hollow_shared::combat::{Actor, ActorId, ActorKind, Arena, Body, Cue, CueKind, Encounter, EnemyKind, Goal, Hero, Input, Motion, Objective, Outcome, Pose, Scene};
use hollow_shared::progress::{Appetite, Card, Checkpoint, Deal, Item, Kit, Offer, Pile, Progress, Refusal, Shards, Sheet, Slot, Standing, Stats};
use hollow_shared::protocol::{Charted, Companion, DeepRun, Denial, Entered, Frame, Inputs, MAX_CHAT_CHARS, MAX_MESSAGE_BYTES, Notice, Own, PartyRequest, Reason, Request, SNAPSHOT_EVERY, Scope, Status, VERSION, Visit, Welcome};
use hollow_shared::protocol::login::{Answer, Claim, Hello, WorldId};
use hollow_shared::recording::{Divergence, Ending, Playback, Recorder, Recording, Unreadable};
use hollow_shared::replica::{Accuracy, Replica, View};
use hollow_shared::saga::{Airing, Barred, Board, BossBar, Broadcast, Class, Entry, FLOORS, Figure, GuestId, Hall, HallKind, Mark, Meddler, News, Overlord, Plan, Portrait, PropKind, Record, Saga, Side, Sign, Speaker, Theatre, Theme, Tongue};
use hollow_shared::world::{Biome, Cell, CellError, Depth, Direction, DirectionError, Fault, FaultKind, Generator, Hazard, Room, RoomKind, Sockets, Spot, Tile, Tiles, TilesError};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FromIterator;
use std::ops::{Add, AddAssign};
use std::str::FromStr;
use std::time::Duration;

fn api() {
    // hollow_shared::Atlas
    let _: fn(&mut Atlas, &Notice) -> bool = Atlas::receive;
    { fn check(a: &Atlas) -> impl Iterator<Item = &Charted> { Atlas::rooms(a) } }
    let _: fn(&Atlas, Cell) -> Option<&Charted> = Atlas::room;
    { fn check(a: &Atlas, b: &Charted) -> impl Iterator<Item = Direction> { Atlas::unexplored(a, b) } }
    let _: fn(&Atlas, Cell, Cell) -> Option<Vec<Cell>> = Atlas::way;
    let _: fn(&Atlas) -> &[Companion] = Atlas::party;
    let _: fn(&Atlas) -> Option<&Name> = Atlas::invitation;
    let _: fn(&mut Atlas) = Atlas::decline;
    let _: fn(&Atlas) -> &[DeepRun] = Atlas::deepest;
    implements!(Atlas: Send + Sync + Clone + Debug + Default);

    // hollow_shared::Name
    let _: fn(&Name) -> &str = Name::as_str;
    let _: fn(&Name) -> [String; 3] = Name::likenesses;
    implements!(Name: Send + Sync + Clone + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de> + FromStr<Err = NameError> + TryFrom<String, Error = NameError> + Display);
    implements!(String: From<Name>);

    // hollow_shared::NameError
    unit_variants!(NameError: Empty, TooLong);
    let _: fn(char) -> NameError = NameError::Character;
    implements!(NameError: Send + Sync + Clone + Debug + PartialEq + Eq + Error + Display);

    // hollow_shared::Seed
    let _: fn(u64) -> Seed = Seed;
    let _: fn(Seed, u64) -> Seed = Seed::mix;
    let _: fn(Seed, Cell) -> Seed = Seed::at;
    let _: fn(Seed) -> f64 = Seed::fraction;
    let _: fn(Seed) -> ChaCha8Rng = Seed::rng;
    implements!(Seed: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::TICKS_PER_SECOND
    let _: u32 = const { TICKS_PER_SECOND };

    // hollow_shared::Tick
    let _: fn(u64) -> Tick = Tick;
    let _: fn(Tick, Tick) -> Ticks = Tick::since;
    implements!(Tick: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de> + Add<Ticks, Output = Tick>);

    // hollow_shared::Ticks
    let _: fn(u32) -> Ticks = Ticks;
    let _: Ticks = const { Ticks::ZERO };
    { const fn check(a: f32) -> Ticks { Ticks::from_seconds(a) } }
    let _: fn(Ticks) -> f32 = Ticks::seconds;
    implements!(Ticks: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);
    implements!(Tick: Add<Ticks, Output = Tick>);

    // hollow_shared::Vec2
    let _: fn(Vec2) -> glam::Vec2 = |same| same;

    // hollow_shared::brain
    { use hollow_shared::brain; }

    // hollow_shared::brain::Blocked
    fields!(Blocked, Blocked { cell: Cell, direction: Direction });
    implements!(Blocked: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Error + Display);

    // hollow_shared::brain::Pilot
    { fn check(a: impl IntoIterator<Item = Direction>) -> Pilot { Pilot::along(a) } }
    let _: fn(Cell) -> Pilot = Pilot::towards;
    let _: fn(Seed) -> Pilot = Pilot::exploring;
    let _: fn(&Pilot) -> bool = Pilot::is_finished;
    let _: fn(&Pilot) -> Option<Blocked> = Pilot::blocked;
    let _: fn(&mut Pilot) -> Option<Request> = Pilot::take_request;
    let _: fn(&mut Pilot) = Pilot::rejoin;
    let _: fn(&mut Pilot, &View) -> Input = Pilot::input;
    implements!(Pilot: Send + Sync + Clone + Debug);

    // hollow_shared::brain::Policy
    unit_variants!(Policy: Mix, Blade, Vitality, Stride);
    let _: [Policy; 4] = const { Policy::ALL };
    let _: fn(Policy) -> &'static str = Policy::key;
    implements!(Policy: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);

    // hollow_shared::brain::Report
    fields!(Report, Report { depth: Depth, bosses: u32, cause: Option<&'static str>, stuck: bool, income: Shards, spent: Shards, bought: Vec<(Item, Depth)>, seconds: f32 });
    implements!(Report: Send + Sync + Clone + Debug + Default + PartialEq);

    // hollow_shared::brain::Trial
    let _: fn(Policy) -> Trial = Trial::new;
    let _: fn(Trial, Depth) -> Trial = Trial::to_depth;
    let _: fn(&Trial, Seed) -> Report = Trial::play;
    implements!(Trial: Send + Sync + Clone + Copy + Debug);

    // hollow_shared::combat
    { use hollow_shared::combat; }

    // hollow_shared::combat::Actor
    fields!(Actor, Actor { id: ActorId, kind: ActorKind, position: Vec2, facing: Vec2, radius: f32, hp: f32, max_hp: f32, pose: Pose, since: Tick, span: Ticks, variant: u8, shielded: bool, weapon: Option<Item>, armour: Option<Item> });
    implements!(Actor: Send + Sync + Clone + Copy + Debug + Default + PartialEq);

    // hollow_shared::combat::ActorId
    implements!(ActorId: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::combat::ActorKind
    unit_variants!(ActorKind: Unknown, Hero, Chest, Circle, Missile, Beacon);
    let _: fn(EnemyKind) -> ActorKind = ActorKind::Enemy;
    let _: fn(u8) -> ActorKind = ActorKind::Citadel;
    implements!(ActorKind: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);

    // hollow_shared::combat::Arena
    let _: fn(&Room, Seed) -> Arena = Arena::of;
    let _: fn(&mut Arena, Tiles) = Arena::set_tiles;
    let _: fn(&Arena) -> Tick = Arena::now;
    let _: fn(&Arena) -> bool = Arena::is_fighting;
    let _: fn(&Arena) -> &[Hero] = Arena::heroes;
    let _: fn(&Arena, ActorId) -> Option<&Hero> = Arena::hero;
    let _: fn(&mut Arena, ActorId) -> Option<&mut Hero> = Arena::hero_mut;
    let _: fn(&mut Arena, Hero, Vec2, Vec2) -> ActorId = Arena::enter;
    let _: fn(&mut Arena, ActorId) -> Option<Hero> = Arena::leave;
    let _: fn(&mut Arena, ActorId, Input) = Arena::act;
    let _: fn(&mut Arena) = Arena::step;
    let _: fn(&mut Arena) -> Vec<Outcome> = Arena::take_outcomes;
    { fn check(a: &mut Arena) -> impl Iterator<Item = Cue> + '_ { Arena::drain_cues(a) } }
    let _: fn(&Arena) -> Scene = Arena::scene;
    let _: fn(&Arena, ActorId) -> u16 = Arena::unopened_chests;
    let _: fn(&mut Arena, ActorId, Encounter) = Arena::engage;
    implements!(Arena: Send + Sync + Clone + Debug);

    // hollow_shared::combat::Body
    let _: fn(&Body) -> Vec2 = Body::position;
    let _: fn(&Body) -> Vec2 = Body::facing;
    let _: fn(&Body) -> Ticks = Body::attack_wait;
    let _: fn(&Body) -> Ticks = Body::dash_wait;
    implements!(Body: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::combat::Cue
    fields!(Cue, Cue { tick: Tick, kind: CueKind, actor: ActorId, by: ActorId, position: Vec2, amount: f32 });
    implements!(Cue: Send + Sync + Clone + Copy + Debug + PartialEq);

    // hollow_shared::combat::CueKind
    unit_variants!(CueKind: Swing, Dash, Hit, Kill, Hurt, Fall, Revive, Shards, Heal, Chest, Blast, Phase, Wave, Slam, Shoot, Impact, Block, Mend, Split, Snare, Loot, Kindle, Plunge, Burn, Choke);
    let _: fn(u8) -> CueKind = CueKind::Citadel;
    implements!(CueKind: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::combat::Encounter
    let _: fn(&Room) -> Option<Encounter> = Encounter::of;
    implements!(Encounter: Send + Sync + Clone + Copy + Debug + PartialEq);

    // hollow_shared::combat::EnemyKind
    let _: EnemyKind = const { EnemyKind::GRUNT };
    let _: EnemyKind = const { EnemyKind::ASH_KEEPER };
    { fn check() -> impl Iterator<Item = EnemyKind> { EnemyKind::all() } }
    let _: fn(EnemyKind) -> &'static str = EnemyKind::key;
    let _: fn(EnemyKind) -> bool = EnemyKind::is_boss;
    let _: fn(EnemyKind) -> [u8; 3] = EnemyKind::colour;
    let _: fn(EnemyKind) -> [u8; 3] = EnemyKind::aura;
    implements!(EnemyKind: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);

    // hollow_shared::combat::Goal
    unit_variants!(Goal: Slay, HoldOut, Nests, Beacons, Unknown);
    let _: fn(Goal) -> &'static str = Goal::key;
    implements!(Goal: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::combat::Hero
    let _: fn(Sheet) -> Hero = Hero::new;
    let _: fn(&Hero) -> ActorId = Hero::id;
    let _: fn(&Hero) -> &Sheet = Hero::sheet;
    let _: fn(&mut Hero) -> &mut Sheet = Hero::sheet_mut;
    let _: fn(&Hero) -> &Body = Hero::body;
    let _: fn(&mut Hero, Deal, &Room) -> Result<(), Refusal> = Hero::deal;
    let _: fn(&Hero, Deal, &Room) -> Result<(), Refusal> = Hero::may_deal;
    let _: fn(&Hero) -> bool = Hero::is_held;
    let _: fn(&Hero) -> bool = Hero::is_fighter;
    implements!(Hero: Send + Sync + Clone + Debug);

    // hollow_shared::combat::Input
    let _: fn(Vec2) -> Input = Input::moving;
    let _: fn(Input, bool) -> Input = Input::attack;
    let _: fn(Input, bool) -> Input = Input::dash;
    let _: fn(Input, bool) -> Input = Input::interact;
    let _: fn(Input, Tick) -> Input = Input::seeing;
    implements!(Input: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::combat::Motion
    fields!(Motion, Motion { radius: f32, attack_cooldown: f32, attack_animation: f32, dash_distance: f32, dash_time: f32, water_pace: f32, deep_water_pace: f32, snared_pace: f32 });
    implements!(Motion: Send + Sync + Clone + Copy + Debug + PartialEq + Serialize + for<'de> Deserialize<'de> + Default);

    // hollow_shared::combat::Objective
    fields!(Objective, Objective { goal: Goal, done: u16, total: u16 });
    implements!(Objective: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::combat::Outcome
    let _: fn(ActorId, Direction) -> Outcome = Outcome::Exit;
    let _: fn(ActorId) -> Outcome = Outcome::Interacted;
    let _: fn(ActorId) -> Outcome = Outcome::Fell;
    let _: fn(ActorId) -> Outcome = Outcome::Revived;
    let _: fn(Vec<ActorId>) -> Outcome = Outcome::Cleared;
    let _: fn(ActorId, Item) -> Outcome = Outcome::Looted;
    implements!(Outcome: Send + Sync + Clone + Debug + PartialEq);

    // hollow_shared::combat::Pose
    unit_variants!(Pose: Idle, Run, Right, Left, Kick, Dash, Hurt, Fallen, Spawning, WindUp, Recover, Charge);
    implements!(Pose: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);

    // hollow_shared::combat::Scene
    fields!(Scene, Scene { tick: Tick, actors: Vec<Actor> });
    implements!(Scene: Send + Sync + Clone + Debug + Default + PartialEq);

    // hollow_shared::progress
    { use hollow_shared::progress; }

    // hollow_shared::progress::Appetite
    unit_variants!(Appetite: Fed, Hungry, Starving);
    let _: fn(Appetite) -> &'static str = Appetite::key;
    implements!(Appetite: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord);

    // hollow_shared::progress::Card
    unit_variants!(Card: Blade, Vitality, Stride, Mend, Purse, Ration, Unknown);
    implements!(Card: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::progress::Checkpoint
    fields!(Checkpoint, Checkpoint { cell: Cell, progress: Progress });
    implements!(Checkpoint: Send + Sync + Clone + Debug + Default + PartialEq + Eq);

    // hollow_shared::progress::Deal
    let _: fn(Item) -> Deal = Deal::Buy;
    let _: fn(Item) -> Deal = Deal::Sell;
    let _: fn(Shards) -> Deal = Deal::Deposit;
    let _: fn(Shards) -> Deal = Deal::Withdraw;
    let _: fn(Item) -> Deal = Deal::Equip;
    let _: fn(Slot) -> Deal = Deal::Unequip;
    let _: fn(Item) -> Deal = Deal::Drop;
    let _: fn(Item) -> Deal = Deal::Eat;
    let _: fn(Cell) -> Deal = Deal::Travel;
    implements!(Deal: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::progress::Item
    let _: Item = const { Item::RATION };
    let _: Item = const { Item::KEY };
    { fn check() -> impl Iterator<Item = Item> { Item::all() } }
    let _: fn(u8) -> Option<Item> = Item::from_number;
    let _: fn(&str) -> Option<Item> = Item::named;
    let _: fn(Item) -> u8 = Item::number;
    let _: fn(Item) -> &'static str = Item::key;
    let _: fn(Item) -> Option<Slot> = Item::slot;
    let _: fn(Item) -> bool = Item::is_food;
    let _: fn(Item) -> Shards = Item::price;
    let _: fn(Item) -> Shards = Item::resale;
    implements!(Item: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::progress::Kit
    fields!(Kit, Kit { hunger: u8, keys: u8, bank: Shards, worn: [Option<Item>; 3], pack: Vec<Item>, lit: Vec<Cell> });
    let _: usize = const { Kit::PACK };
    let _: usize = const { Kit::LIT };
    let _: fn(&Kit) -> Appetite = Kit::appetite;
    { fn check(a: &Kit) -> impl Iterator<Item = Cell> + '_ { Kit::checkpoints(a) } }
    implements!(Kit: Send + Sync + Clone + Debug + Default + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::progress::Offer
    fields!(Offer, Offer { depth: Depth, cards: [Card; 3] });
    let _: fn(&Offer) -> bool = Offer::is_from_boss;
    implements!(Offer: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::progress::Pile
    fields!(Pile, Pile { cell: Cell, position: Vec2, shards: Shards });
    implements!(Pile: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::progress::Progress
    fields!(Progress, Progress { blades: u32, vitality: u32, strides: u32, owed: Vec<Depth>, best_depth: Depth, best_clear: Depth });
    let _: fn(&Progress) -> Stats = Progress::stats;
    implements!(Progress: Send + Sync + Clone + Debug + Default + PartialEq + Eq);

    // hollow_shared::progress::Refusal
    unit_variants!(Refusal: Fallen, InFight, NoCheckpoint, NotSold, TooPoor, NoRoom, NotCarried, NoUse, NoNeed, NotLit, Unknown);
    let _: fn(Refusal) -> &'static str = Refusal::key;
    implements!(Refusal: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de> + Error + Display);

    // hollow_shared::progress::Shards
    let _: fn(u64) -> Shards = Shards;
    implements!(Shards: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Serialize + for<'de> Deserialize<'de> + AddAssign + Display);

    // hollow_shared::progress::Sheet
    fields!(Sheet, Sheet { name: Name, cell: Cell, position: Vec2, run: u32, hp: f32, shards: Shards, rations: u32, progress: Progress, checkpoint: Checkpoint, pile: Option<Pile>, kit: Kit, standing: Standing });
    let _: fn(&Sheet) -> Option<Offer> = Sheet::offer;
    let _: fn(&mut Sheet, Card) -> bool = Sheet::pick;
    let _: fn(Name) -> Sheet = Sheet::new;
    let _: fn(&Sheet) -> Stats = Sheet::stats;
    let _: fn(&Sheet) -> bool = Sheet::is_fallen;
    let _: fn(&Sheet, &Room) -> bool = Sheet::owes;
    let _: fn(&mut Sheet, Cell) = Sheet::arrive;
    let _: fn(&mut Sheet) -> bool = Sheet::restart;
    let _: fn(&mut Sheet) -> bool = Sheet::begin_afresh;
    let _: fn(&mut Sheet, &Room) -> bool = Sheet::light;
    let _: fn(&Sheet) -> bool = Sheet::is_at_checkpoint;
    let _: fn(&mut Sheet) -> Option<Shards> = Sheet::recover_pile;
    let _: fn(&Sheet, &Sheet) -> Sheet = Sheet::retreated;
    implements!(Sheet: Send + Sync + Clone + Debug + PartialEq);

    // hollow_shared::progress::Slot
    unit_variants!(Slot: Weapon, Armour, Charm);
    let _: [Slot; 3] = const { Slot::ALL };
    let _: fn(Slot) -> &'static str = Slot::key;
    implements!(Slot: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::progress::Standing
    fields!(Standing, Standing { party: u64, deepest: Depth, deepest_run: u32 });
    implements!(Standing: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq);

    // hollow_shared::progress::Stats
    fields!(Stats, Stats { max_hp: f32, damage: f32, speed: f32, dash_cooldown: Ticks, attack_time: f32, armour: f32 });
    implements!(Stats: Send + Sync + Clone + Copy + Debug + PartialEq + Serialize + for<'de> Deserialize<'de> + Default);

    // hollow_shared::progress::fare
    let _: fn(Cell, Cell) -> Shards = hollow_shared::progress::fare;

    // hollow_shared::progress::stock
    { fn check(a: &Room) -> impl Iterator<Item = Item> + use<> { hollow_shared::progress::stock(a) } }

    // hollow_shared::protocol
    { use hollow_shared::protocol; }

    // hollow_shared::protocol::Charted
    fields!(Charted, Charted { cell: Cell, kind: RoomKind, biome: Biome, sockets: Sockets, cleared_by: Option<Name> });
    implements!(Charted: Send + Sync + Clone + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de> + From<&'static Room>);

    // hollow_shared::protocol::Companion
    fields!(Companion, Companion { name: Name, cell: Cell, health: u8, checkpoint: Cell, via: Option<Direction> });
    let _: usize = const { Companion::MOST };
    let _: fn(&Sheet, Option<Direction>) -> Companion = Companion::of;
    let _: fn(&Companion, Cell) -> Option<Direction> = Companion::exit_from;
    implements!(Companion: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::DeepRun
    fields!(DeepRun, DeepRun { name: Name, run: u32, depth: Depth });
    let _: usize = const { DeepRun::MOST };
    let _: fn(Name, u32, Depth) -> DeepRun = DeepRun::new;
    implements!(DeepRun: Send + Sync + Clone + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::Denial
    unit_variants!(Denial: TooSoon, InFight, NoSuchPlayer, PartyFull, NoCheckpoint, CitadelShut);
    implements!(Denial: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::Entered
    fields!(Entered, Entered { visit: Visit, tick: Tick, hero: ActorId, via: Option<Direction>, last_input: u64, body: Body, status: Status, room: Room, citadel: bool });
    let _: fn(Visit, &Hero, &Arena, Room) -> Entered = Entered::new;
    implements!(Entered: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::Frame
    let _: fn(&Scene) -> Frame = Frame::of;
    let _: fn(&Frame) -> Tick = Frame::tick;
    implements!(Frame: Send + Sync + Clone + Debug + Default + PartialEq + Eq);

    // hollow_shared::protocol::Inputs
    fields!(Inputs, Inputs { visit: Visit, snapshot: Tick, first: u64, inputs: Vec<Input> });
    let _: usize = const { Inputs::MOST };
    implements!(Inputs: Send + Sync + Clone + Debug + Default + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::MAX_CHAT_CHARS
    let _: usize = const { MAX_CHAT_CHARS };

    // hollow_shared::protocol::MAX_MESSAGE_BYTES
    let _: usize = const { MAX_MESSAGE_BYTES };

    // hollow_shared::protocol::Notice
    let _: fn(Welcome) -> Notice = Notice::Welcome;
    let _: fn(Box<Entered>) -> Notice = Notice::Entered;
    let _: fn(Status) -> Notice = Notice::Status;
    let _: fn(ActorId, Name) -> Notice = Notice::Met;
    let _: fn(ActorId) -> Notice = Notice::Parted;
    let _: fn(Cell, Vec<Name>) -> Notice = Notice::Cleared;
    let _: fn(Card) -> Notice = Notice::Picked;
    let _: fn(Cell) -> Notice = Notice::Fell;
    let _: fn(Cell) -> Notice = Notice::Lit;
    let _: fn(Shards) -> Notice = Notice::Recovered;
    let _: fn(bool) -> Notice = Notice::Paused;
    let _: fn(Reason) -> Notice = Notice::Goodbye;
    all_fields!(Notice::Said { from: Option<Name>, scope: Scope, text: String });
    let _: fn(Name) -> Notice = Notice::Joined;
    let _: fn(Name) -> Notice = Notice::Left;
    all_fields!(Notice::Players { total: u32, players: Vec<(Name, Cell)> });
    let _: fn(Denial) -> Notice = Notice::Denied;
    let _: fn(Box<Room>) -> Notice = Notice::Mended;
    let _: fn(Deal) -> Notice = Notice::Dealt;
    let _: fn(Refusal) -> Notice = Notice::DealRefused;
    let _: fn(Item) -> Notice = Notice::Looted;
    let _: fn(Vec<Companion>) -> Notice = Notice::Party;
    let _: fn(Name) -> Notice = Notice::Invited;
    let _: fn(Vec<Charted>) -> Notice = Notice::Charted;
    let _: fn(Vec<DeepRun>) -> Notice = Notice::Deepest;
    let _: fn(News) -> Notice = Notice::Saga;
    let _: fn(Entry) -> Notice = Notice::Meddled;
    let _: fn(Shards) -> Notice = Notice::Prize;
    implements!(Notice: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::Own
    let _: fn(&Hero, &Arena, Visit, u64) -> Own = Own::of;
    { fn check<'a>(a: &Own, b: &Frame, c: Option<&Frame>, d: impl Iterator<Item = &'a Cue>) -> Vec<u8> { Own::snapshot(a, b, c, d) } }
    implements!(Own: Send + Sync + Clone + Copy + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::PartyRequest
    unit_variants!(PartyRequest: Leave);
    let _: fn(Name) -> PartyRequest = PartyRequest::Invite;
    let _: fn(Name) -> PartyRequest = PartyRequest::Accept;
    let _: fn(Name) -> PartyRequest = PartyRequest::TravelTo;
    implements!(PartyRequest: Send + Sync + Clone + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::Reason
    unit_variants!(Reason: ClientTooNew, ClientTooOld, Full, ShuttingDown, Replaced, StorageFailed, DamagedHero, WrongPassword, NameTaken, Banned, NotAllowed, Kicked, TooManyLogins, WrongCode, Busy, Unknown);
    implements!(Reason: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + for<'de> Deserialize<'de> + Error + Display);

    // hollow_shared::protocol::Request
    unit_variants!(Request: Restart, BeginAfresh, Eat, Who, Unstuck);
    all_fields!(Request::Pick { card: Card, exit: Option<Direction>, visit: Visit });
    let _: fn(bool) -> Request = Request::Pause;
    all_fields!(Request::Say { scope: Scope, text: String });
    let _: fn(Deal) -> Request = Request::Deal;
    let _: fn(PartyRequest) -> Request = Request::Party;
    let _: fn(bool) -> Request = Request::Watch;
    implements!(Request: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::SNAPSHOT_EVERY
    let _: u64 = const { SNAPSHOT_EVERY };

    // hollow_shared::protocol::Scope
    unit_variants!(Scope: Room, World);
    implements!(Scope: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::Status
    fields!(Status, Status { run: u32, hp: f32, stats: Stats, shards: Shards, rations: u32, best_depth: Depth, fighting: bool, held: bool, revivable: bool, offer: Option<Offer>, owed: u32, pile: Option<Pile>, checkpoint: Cell, explored: Sockets, dangerous: Sockets, kit: Kit, trading: bool, objective: Option<Objective>, breath: u8, pressure: u8, base_damage: f32 });
    let _: fn(&Hero, &Arena) -> Status = Status::of;
    let _: fn(&Status) -> bool = Status::is_fallen;
    implements!(Status: Send + Sync + Clone + Debug + Default + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::VERSION
    let _: u32 = const { VERSION };

    // hollow_shared::protocol::Visit
    let _: fn(Visit) -> Visit = Visit::next;
    implements!(Visit: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::Welcome
    fields!(Welcome, Welcome { name: Name, seed: Seed, speed: f32, motion: Motion, server: String });
    let _: fn(Name, Seed, f32) -> Welcome = Welcome::new;
    implements!(Welcome: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::chat_line
    let _: fn(&str) -> Option<String> = hollow_shared::protocol::chat_line;

    // hollow_shared::protocol::decode
    { fn check<'a, T: Deserialize<'a>>(a: &'a [u8]) -> Option<T> { hollow_shared::protocol::decode::<T>(a) } }

    // hollow_shared::protocol::encode
    { fn check(a: &impl Serialize) -> Vec<u8> { hollow_shared::protocol::encode(a) } }

    // hollow_shared::protocol::login
    { use hollow_shared::protocol::login; }

    // hollow_shared::protocol::login::Answer
    let _: fn(Reason) -> Answer = Answer::Refused;
    let _: fn(WorldId) -> Answer = Answer::Proceed;
    let _: fn(Vec<u8>) -> Answer = Answer::Ticket;
    implements!(Answer: Send + Sync + Clone + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::login::Claim
    fields!(Claim, Claim { name: Name, public_key: [u8; 32], signature: Vec<u8>, password: Option<String>, reset_code: Option<Vec<u8>>, host_pass: Option<[u8; 32]> });
    let _: fn(Name, [u8; 32], Vec<u8>) -> Claim = Claim::new;
    implements!(Claim: Send + Sync + Clone + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::protocol::login::Hello
    fields!(Hello, Hello { version: u32 });
    implements!(Hello: Send + Sync + Clone + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de> + Default);

    // hollow_shared::protocol::login::WorldId
    let _: fn([u8; 16]) -> WorldId = WorldId;
    implements!(WorldId: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::recording
    { use hollow_shared::recording; }

    // hollow_shared::recording::Divergence
    let _: fn(Ticks) -> Divergence = Divergence::Differs;
    let _: fn(Ticks) -> Divergence = Divergence::Impossible;
    implements!(Divergence: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Error + Display);

    // hollow_shared::recording::Ending
    unit_variants!(Ending: Won, Lost, Abandoned, Unfinished);
    let _: fn(Ending) -> &'static str = Ending::key;
    implements!(Ending: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::recording::Playback
    let _: fn(Recording) -> Result<Playback, Divergence> = Playback::new;
    let _: fn(&Playback) -> &Replica = Playback::replica;
    let _: fn(&mut Playback) -> &mut Replica = Playback::replica_mut;
    let _: fn(&Playback) -> Ticks = Playback::played;
    let _: fn(&Playback) -> Option<Result<(), Divergence>> = Playback::verdict;
    let _: fn(&mut Playback, Duration) -> Vec<Notice> = Playback::advance;
    implements!(Playback: Send + Sync + Debug);

    // hollow_shared::recording::Recorder
    let _: fn(Seed, &Room, &Arena) -> Recorder = Recorder::new;
    let _: fn(&Recorder) -> Ticks = Recorder::length;
    let _: fn(&mut Recorder, &mut Arena, ActorId, Encounter) = Recorder::engage;
    let _: fn(&mut Recorder, &mut Arena, ActorId) -> Option<Hero> = Recorder::leave;
    let _: fn(&mut Recorder, &mut Arena, &Room) = Recorder::mend;
    let _: fn(&mut Recorder, &Arena, Overlord) = Recorder::begin_tick;
    let _: fn(&mut Recorder, &mut Arena, ActorId, Input) = Recorder::act;
    let _: fn(&mut Recorder, &Arena) -> bool = Recorder::end_tick;
    let _: fn(Recorder, &Arena) -> Recording = Recorder::finish;
    implements!(Recorder: Send + Sync + Clone + Debug);

    // hollow_shared::recording::Recording
    let _: usize = const { Recording::MOST_BYTES };
    let _: &str = const { Recording::EXTENSION };
    let _: fn(&Recording) -> Vec<u8> = Recording::to_bytes;
    let _: fn(&[u8]) -> Result<Recording, Unreadable> = Recording::from_bytes;
    let _: fn(&Recording) -> Seed = Recording::seed;
    let _: fn(&Recording) -> Cell = Recording::cell;
    let _: fn(&Recording) -> &[Name] = Recording::heroes;
    let _: fn(&Recording) -> Ticks = Recording::length;
    let _: fn(&Recording) -> Ending = Recording::ending;
    let _: fn(&Recording) -> &str = Recording::version;
    let _: fn(&Recording) -> bool = Recording::is_of_this_build;
    let _: fn(&Recording) -> Result<(), Divergence> = Recording::rerun;
    implements!(Recording: Send + Sync + Clone + Debug);

    // hollow_shared::recording::Unreadable
    unit_variants!(Unreadable: Foreign, TooLarge, Damaged);
    let _: fn(u8) -> Unreadable = Unreadable::Newer;
    implements!(Unreadable: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Error + Display);

    // hollow_shared::replica
    { use hollow_shared::replica; }

    // hollow_shared::replica::Accuracy
    fields!(Accuracy, Accuracy { snapshots: u64, corrections: u64, total_correction: f32, largest_correction: f32, hits_landed: u64, hits_missed: u64, hits_unforeseen: u64, ticks: u64, starved_ticks: u64 });
    implements!(Accuracy: Send + Sync + Clone + Copy + Debug + Default + PartialEq);

    // hollow_shared::replica::Replica
    let _: fn(&Replica) -> Option<&Welcome> = Replica::welcome;
    let _: fn(&Replica) -> Option<&View> = Replica::view;
    let _: fn(&Replica) -> Accuracy = Replica::accuracy;
    let _: fn(&Replica) -> bool = Replica::is_paused;
    let _: fn(&mut Replica, Request) = Replica::request;
    let _: fn(&mut Replica) -> Vec<Request> = Replica::take_requests;
    let _: fn(&mut Replica) -> Option<Inputs> = Replica::take_inputs;
    let _: fn(&mut Replica) -> Vec<Cue> = Replica::take_cues;
    let _: fn(&mut Replica, &Notice) = Replica::receive;
    let _: fn(&mut Replica, &[u8]) = Replica::receive_snapshot;
    { fn check(a: &mut Replica, b: Duration, c: impl FnMut(&View) -> Input) { Replica::advance(a, b, c) } }
    implements!(Replica: Send + Sync + Debug + Default);

    // hollow_shared::replica::View
    let _: fn(&View) -> Visit = View::visit;
    let _: fn(&View) -> &Room = View::room;
    let _: fn(&View) -> &Status = View::status;
    let _: fn(&View) -> &Actor = View::hero;
    let _: fn(&View) -> &Body = View::body;
    let _: fn(&View) -> &Motion = View::motion;
    let _: fn(&View) -> &[Actor] = View::others;
    let _: fn(&View) -> f64 = View::time;
    let _: fn(&View) -> bool = View::is_live;
    let _: fn(&View, ActorId) -> Option<&Name> = View::name;
    let _: fn(&View, &Actor) -> bool = View::can_open;
    let _: fn(&View, Card, Option<Direction>) -> Request = View::pick;
    implements!(View: Send + Sync + Debug);

    // hollow_shared::saga
    { use hollow_shared::saga; }

    // hollow_shared::saga::Airing
    fields!(Airing, Airing { news: Vec<News>, snapshots: Vec<Vec<u8>> });
    implements!(Airing: Send + Sync + Debug + Default);

    // hollow_shared::saga::Barred
    unit_variants!(Barred: Full, Ended);
    implements!(Barred: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Error + Display);

    // hollow_shared::saga::Board
    fields!(Board, Board { number: u64, overlord: Overlord, floor: u8, wave: u8, waves: u8, seconds_left: u32, gold: u32, party: Vec<Portrait>, boss: Option<BossBar>, winner: Option<Side>, guests: Vec<(ActorId, Name)> });
    implements!(Board: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::BossBar
    fields!(BossBar, BossBar { hp: f32, max_hp: f32 });
    let _: fn(&BossBar) -> EnemyKind = BossBar::kind;
    implements!(BossBar: Send + Sync + Clone + Copy + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Broadcast
    { fn check(a: impl IntoIterator<Item = Record>) -> Broadcast { Broadcast::new(a) } }
    let _: fn(&mut Broadcast, &Saga) -> Airing = Broadcast::follow;
    let _: fn(&Broadcast, &Saga) -> Vec<News> = Broadcast::catch_up;
    let _: fn(&Broadcast) -> Tick = Broadcast::newest;
    let _: fn(&Broadcast, &Saga, GuestId, Visit, u64, Tick, Tick) -> Option<Vec<u8>> = Broadcast::guest_snapshot;
    implements!(Broadcast: Send + Sync + Debug + Default);

    // hollow_shared::saga::Class
    unit_variants!(Class: Paladin, Ranger, Wizard, Rogue, Bard, Traitor, Unknown);
    let _: &[Class] = const { Class::ALL };
    let _: fn(Class) -> &'static str = Class::key;
    implements!(Class: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Entry
    fields!(Entry, Entry { second: u32, speaker: Speaker });
    let _: fn(&Entry) -> &str = Entry::line;
    let _: fn(&Entry, Tongue) -> Option<String> = Entry::text;
    implements!(Entry: Send + Sync + Clone + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::FLOORS
    let _: usize = const { FLOORS };

    // hollow_shared::saga::Figure
    let _: fn(Class) -> Figure = Figure::Member;
    let _: fn(Mark) -> Figure = Figure::Mark;
    let _: fn(ActorKind) -> Option<Figure> = Figure::of;
    let _: fn(&Actor) -> Option<EnemyKind> = Figure::former_kind;
    implements!(Figure: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);

    // hollow_shared::saga::GuestId
    implements!(GuestId: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);

    // hollow_shared::saga::Hall
    fields!(Hall, Hall { kind: HallKind, middle: Spot, reach: [i16; 2] });
    let _: fn(&Hall, Spot) -> bool = Hall::contains;
    implements!(Hall: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::HallKind
    unit_variants!(HallKind: Landing, Barracks, Treasury, Fountain, Sarcophagi, Lair, Heart, Stair, Throne, Unknown);
    let _: &[HallKind] = const { HallKind::ALL };
    let _: fn(HallKind) -> &'static str = HallKind::key;
    implements!(HallKind: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Mark
    unit_variants!(Mark: Glyph, Curse, Egg, TimeMage, Pedlar, Bones, Seal, Unknown);
    let _: &[Mark] = const { Mark::ALL };
    let _: fn(Mark) -> &'static str = Mark::key;
    implements!(Mark: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Meddler
    let _: fn(&mut Meddler, &mut Arena, Overlord) -> Option<Entry> = Meddler::meddle;
    implements!(Meddler: Send + Sync + Clone + Debug + Default);

    // hollow_shared::saga::News
    let _: fn(u64) -> News = News::Began;
    let _: fn(Box<Plan>) -> News = News::Plan;
    let _: fn(Box<Board>) -> News = News::Board;
    let _: fn(Entry) -> News = News::Entry;
    let _: fn(Box<Record>) -> News = News::Record;
    implements!(News: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Overlord
    unit_variants!(Overlord: Vorthak, Nyx, Skarn, Hex, Unknown);
    let _: &[Overlord] = const { Overlord::ALL };
    let _: fn(Overlord) -> &'static str = Overlord::key;
    let _: fn(u64) -> Overlord = Overlord::of_saga;
    implements!(Overlord: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Plan
    fields!(Plan, Plan { floor: u8, theme: Theme, revision: u32, tiles: Tiles, halls: Vec<Hall>, props: Vec<(PropKind, Spot)>, torches: Vec<Spot> });
    let _: fn(&Plan) -> Room = Plan::room;
    implements!(Plan: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Portrait
    fields!(Portrait, Portrait { actor: ActorId, class: Class, name: String, hp: f32, max_hp: f32, cursed: bool });
    implements!(Portrait: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::PropKind
    unit_variants!(PropKind: Fountain, Sarcophagus, Cocoon, Web, Hoard, Throne, Rubble, Unknown);
    let _: &[PropKind] = const { PropKind::ALL };
    let _: fn(PropKind) -> &'static str = PropKind::key;
    implements!(PropKind: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Record
    fields!(Record, Record { number: u64, overlord: Overlord, winner: Side, waves: u8, seconds: u32, floor: u8, heroes_lost: u32, monsters_slain: u32, longest_stall: f32, guests: Vec<Name> });
    let _: fn(u64, Overlord, Side) -> Record = Record::new;
    implements!(Record: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Saga
    let _: fn(&Saga) -> Board = Saga::board;
    let _: fn(&mut Saga, &Hero) -> Result<GuestId, Barred> = Saga::enter;
    let _: fn(&mut Saga, GuestId) -> Option<Hero> = Saga::leave;
    let _: fn(&Saga, GuestId) -> Option<&Hero> = Saga::guest;
    let _: fn(&mut Saga, GuestId, Input) -> bool = Saga::act;
    let _: fn(&Saga, GuestId) -> Shards = Saga::prize;
    let _: fn(Seed, u64) -> Saga = Saga::new;
    let _: fn(&Saga) -> u64 = Saga::number;
    let _: fn(&Saga) -> Overlord = Saga::overlord;
    let _: fn(&mut Saga) = Saga::step;
    let _: fn(&Saga) -> &[Entry] = Saga::said;
    let _: fn(&Saga) -> Option<&Record> = Saga::ending;
    let _: fn(&Saga) -> bool = Saga::is_over;
    let _: fn(&Saga) -> &Arena = Saga::arena;
    let _: fn(&Saga) -> &Plan = Saga::plan;
    let _: fn(&Saga) -> Scene = Saga::scene;
    implements!(Saga: Send + Sync + Clone + Debug);

    // hollow_shared::saga::Side
    unit_variants!(Side: Heroes, Overlord, Unknown);
    let _: &[Side] = const { Side::ALL };
    let _: fn(Side) -> &'static str = Side::key;
    implements!(Side: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Sign
    unit_variants!(Sign: Summon, Raise, Glyph, Unglyph, Curse, Wither, Rage, Song, Turn, Hatch, Rewind, Collapse, Gold, Arrive, Bless, Unknown);
    let _: &[Sign] = const { Sign::ALL };
    let _: fn(Sign) -> &'static str = Sign::key;
    let _: fn(CueKind) -> Option<Sign> = Sign::of;
    implements!(Sign: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Speaker
    unit_variants!(Speaker: Heroes, Chronicle);
    let _: fn(Overlord) -> Speaker = Speaker::Overlord;
    let _: fn(Speaker, Tongue) -> String = Speaker::tag;
    let _: fn(Speaker) -> [u8; 3] = Speaker::colour;
    implements!(Speaker: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Theatre
    let _: fn(&mut Theatre, &News) = Theatre::receive;
    let _: fn(&mut Theatre, &[u8]) = Theatre::receive_snapshot;
    let _: fn(&mut Theatre, Duration, f32) = Theatre::advance;
    let _: fn(&Theatre) -> Option<&Board> = Theatre::board;
    let _: fn(&Theatre, u8) -> Option<&Plan> = Theatre::plan;
    let _: fn(&Theatre, u8) -> &[Actor] = Theatre::actors;
    let _: fn(&Theatre) -> f64 = Theatre::shown;
    let _: fn(&Theatre) -> Option<(u8, Vec2)> = Theatre::action;
    let _: fn(&mut Theatre) -> Vec<Cue> = Theatre::take_cues;
    { fn check(a: &Theatre) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator { Theatre::chronicle(a) } }
    let _: fn(&Theatre) -> u64 = Theatre::lines_received;
    { fn check(a: &Theatre) -> impl DoubleEndedIterator<Item = &Record> + ExactSizeIterator { Theatre::records(a) } }
    let _: fn(&Theatre) -> Option<&Record> = Theatre::ending;
    implements!(Theatre: Send + Sync + Debug + Default);

    // hollow_shared::saga::Theme
    unit_variants!(Theme: Crypt, Ossuary, Webs, Flesh, Inferno, Unknown);
    let _: &[Theme] = const { Theme::ALL };
    let _: fn(Theme) -> &'static str = Theme::key;
    implements!(Theme: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::saga::Tongue
    unit_variants!(Tongue: English, Russian);
    let _: fn(&str) -> Option<Tongue> = Tongue::of;
    let _: fn(Tongue, &str, &str) -> Option<String> = Tongue::name;
    implements!(Tongue: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq);

    // hollow_shared::world
    { use hollow_shared::world; }

    // hollow_shared::world::Biome
    unit_variants!(Biome: Ember, Crypt, Drowned, Magma, Hollows, Unknown);
    let _: [Biome; 5] = const { Biome::ALL };
    let _: fn(Biome) -> &'static str = Biome::key;
    implements!(Biome: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::world::Cell
    let _: Cell = const { Cell::ORIGIN };
    let _: fn(Cell) -> Depth = Cell::depth;
    let _: fn(Cell) -> i32 = Cell::y;
    let _: fn(Cell, Direction) -> Option<Cell> = Cell::step;
    let _: fn(Cell, Direction) -> bool = Cell::is_outward;
    implements!(Cell: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de> + TryFrom<[i32; 3], Error = CellError> + FromStr<Err = CellError> + Display);
    implements!([i32; 3]: From<Cell>);

    // hollow_shared::world::CellError
    let _ = |value: CellError| matches!(value, CellError { .. });
    implements!(CellError: Send + Sync + Clone + Debug + PartialEq + Eq + Error + Display);

    // hollow_shared::world::Depth
    let _: fn(u32) -> Depth = Depth;
    implements!(Depth: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de> + Display);

    // hollow_shared::world::Direction
    unit_variants!(Direction: East, West, Up, Down, South, North);
    exhaustive!(Direction: East, West, Up, Down, South, North);
    let _: [Direction; 6] = const { Direction::ALL };
    let _: fn(Direction) -> Direction = Direction::opposite;
    let _: fn(Direction) -> bool = Direction::is_vertical;
    let _: fn(Direction) -> Vec2 = Direction::heading;
    let _: fn(Direction) -> &'static str = Direction::word;
    implements!(Direction: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de> + FromStr<Err = DirectionError> + Display);
    implements!(Sockets: FromIterator<Direction>);

    // hollow_shared::world::DirectionError
    let _ = |value: DirectionError| matches!(value, DirectionError { .. });
    implements!(DirectionError: Send + Sync + Clone + Debug + PartialEq + Eq + Error + Display);

    // hollow_shared::world::Fault
    fields!(Fault, Fault { kind: FaultKind, direction: Option<Direction>, tiles: Vec<Spot> });
    implements!(Fault: Send + Sync + Clone + Debug + PartialEq + Eq);

    // hollow_shared::world::FaultKind
    unit_variants!(FaultKind: OneSidedSocket, MissingAperture, MisalignedStair, WallHole, StrayAperture, BlockedLanding);
    let _: fn(FaultKind) -> u32 = FaultKind::step;
    implements!(FaultKind: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Display);

    // hollow_shared::world::Generator
    let _: fn(Seed) -> Generator = Generator::new;
    let _: fn(&Generator, Cell, Direction) -> bool = Generator::is_open;
    let _: fn(&Generator, Cell, &[Option<Room>; 6]) -> Room = Generator::room;
    implements!(Generator: Send + Sync + Clone + Debug);

    // hollow_shared::world::Hazard
    unit_variants!(Hazard: Water, Ocean, Lava, Chasm);
    let _: [Hazard; 4] = const { Hazard::ALL };
    let _: fn(Hazard) -> &'static str = Hazard::key;
    implements!(Hazard: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::world::Room
    fields!(Room, Room { cell: Cell, kind: RoomKind, biome: Biome, revision: u32, sockets: Sockets, tiles: Tiles, torches: Vec<Spot>, cleared_by: Vec<Name> });
    let _: fn(&Room) -> Option<Vec2> = Room::portal;
    let _: fn(&Room, Vec2) -> bool = Room::is_at_portal;
    let _: fn(&mut Room, Seed, [Option<&Room>; 6]) -> Vec<Fault> = Room::mend;
    let _: u8 = const { Room::WIDTH };
    let _: u8 = const { Room::HEIGHT };
    let _: u32 = const { Room::REVISION };
    let _: fn(Cell) -> Room = Room::bare;
    let _: fn(&Room) -> bool = Room::is_cleared;
    let _: fn(&Room) -> DVec3 = Room::anchor;
    let _: fn(&Room) -> (DVec3, DVec3) = Room::bounds;
    let _: fn(&Room, Direction) -> Option<Spot> = Room::aperture;
    let _: fn(&Room, Direction) -> Vec2 = Room::arrival;
    let _: fn(&Room, Vec2) -> Vec2 = Room::footing;
    let _: fn(&Room) -> Option<Vec2> = Room::brazier;
    let _: fn(&Room) -> Option<Hazard> = Room::hazard;
    implements!(Room: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);
    implements!(Charted: From<&'static Room>);

    // hollow_shared::world::RoomKind
    unit_variants!(RoomKind: Start, Combat, Boss, Siege, Nests, Beacons, Treasury, Unknown);
    let _: [RoomKind; 7] = const { RoomKind::ALL };
    let _: fn(RoomKind) -> &'static str = RoomKind::key;
    let _: fn(Depth) -> RoomKind = RoomKind::at;
    implements!(RoomKind: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::world::Sockets
    let _: fn(u8) -> Sockets = Sockets::from_bits;
    let _: fn(Sockets) -> u8 = Sockets::bits;
    let _: fn(Sockets, Direction) -> bool = Sockets::contains;
    let _: fn(&mut Sockets, Direction) = Sockets::insert;
    { fn check(a: Sockets) -> impl Iterator<Item = Direction> + Clone { Sockets::iter(a) } }
    implements!(Sockets: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Serialize + for<'de> Deserialize<'de> + FromIterator<Direction>);

    // hollow_shared::world::Spot
    all_fields!(Spot { column: i16, row: i16 });
    { const fn check(a: i16, b: i16) -> Spot { Spot::new(a, b) } }
    let _: fn(Spot, i16, i16) -> Spot = Spot::offset;
    implements!(Spot: Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + for<'de> Deserialize<'de>);

    // hollow_shared::world::Tile
    unit_variants!(Tile: Floor, Wall, Pillar, Door, StairUp, StairDown, Water, DeepWater, Lava, Chasm);
    let _: fn(Tile) -> bool = Tile::is_safe;
    let _: fn(Tile) -> bool = Tile::is_solid;
    implements!(Tile: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash);

    // hollow_shared::world::Tiles
    { fn check(a: &[impl AsRef<str>]) -> Result<Tiles, TilesError> { Tiles::from_rows(a) } }
    let _: fn(&Tiles) -> Vec<String> = Tiles::rows;
    let _: fn(u8, u8, &[u8]) -> Result<Tiles, TilesError> = Tiles::from_packed;
    let _: fn(&Tiles) -> Vec<u8> = Tiles::packed;
    let _: fn(&Tiles) -> u8 = Tiles::width;
    let _: fn(&Tiles) -> u8 = Tiles::height;
    let _: fn(&Tiles, Spot) -> Tile = Tiles::get;
    let _: fn(&mut Tiles, Spot, Tile) = Tiles::set;
    { fn check(a: &Tiles) -> impl Iterator<Item = (Spot, Tile)> + '_ { Tiles::iter(a) } }
    let _: fn(&Tiles, Tile) -> Option<Spot> = Tiles::find;
    let _: fn(&Tiles, Spot) -> Vec2 = Tiles::centre;
    let _: fn(&Tiles, Vec2) -> Spot = Tiles::spot_at;
    let _: fn(&Tiles, Vec2) -> Tile = Tiles::under;
    implements!(Tiles: Send + Sync + Clone + Debug + PartialEq + Eq + Hash + Serialize + for<'de> Deserialize<'de> + TryFrom<(u8, u8, Vec<u8>), Error = TilesError>);
    implements!((u8, u8, Vec<u8>): From<Tiles>);

    // hollow_shared::world::TilesError
    unit_variants!(TilesError: Shape);
    let _: fn(char) -> TilesError = TilesError::Symbol;
    let _: fn(u8) -> TilesError = TilesError::Code;
    implements!(TilesError: Send + Sync + Clone + Debug + PartialEq + Eq + Error + Display);
}
