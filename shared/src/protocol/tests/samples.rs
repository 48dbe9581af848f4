//! One of every message, for the recordings. No two fields of a type are alike, so that a swap shows, and nothing comes
//! from the game's tuning, which may change.

use glam::Vec2;
use serde::de::DeserializeOwned;

use crate::{
    Name, Seed, Tick, Ticks,
    combat::{Actor, ActorId, ActorKind, Body, Cue, CueKind, EnemyKind, Input, Pose, Scene},
    content::{PowerId, Statuses},
    progress::{Card, Choice, Deal, Find, Item, Refusal, Shards, Slot},
    protocol::{
        Charted, Companion, DeepRun, Denial, Entered, Frame, Inputs, Loadout, Notice, Own, PartyRequest, Reason,
        Request, Scope, Status, Visit, Welcome, encode,
        login::{Answer, Credentials, Hello, WorldId},
        moderation::{CommandError, Explanation, ModerationNews, Role, Verb},
        roads::{
            CareerView, Event, Foe, GateView, GraveView, Heroes, Overview, RoadNews, RoadRequest, RoadView, SealView,
            Sites,
        },
        write_view,
    },
    saga::{Entry, News, Overlord, Side},
    world::{Biome, Cell, Depth, Direction, Room, RoomKind, Spot, Tiles},
};

pub const SAGA: u64 = 300;

/// A value by the names of its fields, which may be private.
fn value<T: DeserializeOwned>(fields: &str) -> T {
    toml::from_str(&fields.replace("; ", "\n")).unwrap()
}

fn ada() -> Name {
    "Ада".parse().unwrap()
}

fn bram() -> Name {
    "Bram".parse().unwrap()
}

fn cell(x: i32) -> Cell {
    [x, -2, 300].try_into().unwrap()
}

fn visit() -> Visit {
    Visit::default().next().next()
}

fn item(number: u8) -> Item {
    Item::from_number(number).unwrap()
}

pub fn hello() -> Hello {
    Hello { version: 1 }
}

pub fn claim() -> Credentials {
    let password = Some("sesame".into());
    let reset_code = Some(vec![5, 6]);
    let host_pass = Some([7; 32]);
    Credentials { name: ada(), public_key: [1; 32], signature: vec![2, 3, 4], password, reset_code, host_pass }
}

pub fn answers() -> Vec<Answer> {
    vec![Answer::Refused(Reason::Banned), Answer::Proceed(WorldId([9; 16])), Answer::Ticket(vec![1, 2, 3])]
}

pub fn inputs() -> Inputs {
    let west = Input::moving(Vec2::NEG_X).attack(true).seeing(Tick(0x105));
    let inputs = vec![west, Input::moving(Vec2::Y).dash(true), Input::default().interact(true)];
    Inputs { visit: visit(), snapshot: Tick(300), first: 9, inputs }
}

pub fn requests() -> Vec<Request> {
    vec![
        Request::Pick { card: Card::Purse, exit: Some(Direction::North), visit: visit() },
        Request::Restart,
        Request::BeginAfresh,
        Request::Eat,
        Request::Pause(true),
        Request::Say { scope: Scope::World, text: "Привет".into() },
        Request::Who,
        Request::Unstuck,
        Request::Deal(Deal::Buy(item(3))),
        Request::Party(PartyRequest::Leave),
        Request::Watch(true),
        Request::Revision(2),
        Request::StopWaiting { leave: true },
        Request::Ping(Vec2::new(1.5, -2.0)),
        Request::SagaSpeed(4),
        Request::Roads(RoadRequest::TakeWeapon(8)),
        Request::Draft {
            choice: Choice::Take { option: 2, replace: Some(5) },
            serial: 300,
            exit: Some(Direction::Up),
            visit: visit(),
        },
        Request::Command("/kick Bram".into()),
    ]
}

pub fn deals() -> Vec<Deal> {
    use Deal::*;
    let [a, b, c, d, e] = [1, 2, 3, 4, 5].map(item);
    let many = Shards(300);
    let few = Shards(7);
    vec![
        Buy(a),
        Sell(b),
        Deposit(many),
        Withdraw(few),
        Equip(c),
        Unequip(Slot::Charm),
        Drop(d),
        Eat(e),
        Travel(cell(1)),
    ]
}

pub fn party_requests() -> Vec<PartyRequest> {
    use PartyRequest::*;
    vec![Invite(ada()), Accept(bram()), Leave, TravelTo(ada())]
}

pub fn notices() -> Vec<Notice> {
    let motion = value(
        "radius = 0.5; attack_cooldown = 1.0; attack_animation = 1.5; dash_distance = 2.0; dash_time = 2.5; \
        water_pace = 3.0; deep_water_pace = 3.5; snared_pace = 4.0",
    );
    // Four flags cannot all differ in one status, so they are set another way in this one.
    let other = Status { fighting: true, held: true, revivable: false, trading: false, ..status() };
    let hero = ActorId(7);
    let via = Some(Direction::Down);
    let body = body();
    let entered = Entered {
        visit: visit(),
        tick: Tick(300),
        hero,
        via,
        last_input: 9,
        body,
        status: other,
        room: room(),
        citadel: true,
        template: Some(value("key = 'moat'; mirror = [true, false]")),
    };
    let Room { kind, biome, sockets, .. } = room();
    vec![
        Notice::Welcome(Welcome { name: ada(), seed: Seed(u64::MAX), speed: 8.0, motion, server: "Embers".into() }),
        Notice::Entered(entered.into()),
        Notice::Status(status()),
        Notice::Met(hero, ada()),
        Notice::Parted(hero),
        Notice::Cleared(cell(1), vec![ada(), bram()]),
        Notice::Picked(Card::Stride),
        Notice::Fell(cell(2)),
        Notice::Lit(cell(3)),
        Notice::Recovered(Shards(300)),
        Notice::Paused(true),
        Notice::Goodbye(Reason::ShuttingDown),
        Notice::Said { from: Some(ada()), scope: Scope::Room, text: "Привет".into() },
        Notice::Joined(ada()),
        Notice::Left(bram()),
        Notice::Players { total: 300, players: vec![(ada(), cell(4))] },
        Notice::Denied(Denial::PartyFull),
        Notice::Mended(room().into()),
        Notice::Dealt(Deal::Deposit(Shards(7))),
        Notice::DealRefused(Refusal::TooPoor),
        Notice::Looted(item(5)),
        Notice::Party(vec![Companion { name: bram(), cell: cell(5), health: 60, checkpoint: cell(6), via }]),
        Notice::Invited(ada()),
        Notice::Charted(vec![Charted { cell: cell(7), kind, biome, sockets, cleared_by: Some(bram()) }]),
        Notice::Deepest(vec![DeepRun { name: ada(), run: 3, depth: Depth(17) }]),
        Notice::Saga(News::Began(SAGA)),
        Notice::Meddled(entry("{ Overlord = 'skarn' }")),
        Notice::Prize(Shards(500)),
        Notice::Exits(vec![value("way = '+y'; biome = 'magma'; kind = 'nests'; heroes = 2; first_hero = 'Bram'")]),
        Notice::Run(value(
            "upgrades = { blades = 1, vitality = 2, strides = 3, owed = 4 }; deepest = 9; deepest_run = 10; kills = 11; \
            at_checkpoint = { blades = 5, vitality = 6, strides = 7, owed = 8 }; seconds = 12; killer = 'lava'",
        )),
        Notice::Absent(vec![bram()]),
        Notice::Waiting(value("choosing = [3]; leaving = [[4, '-x']]; seconds_left = 5")),
        Notice::Pinged { from: ada(), cell: cell(2), position: Vec2::new(1.5, -2.0) },
        Notice::Retreated(cell(3)),
        Notice::SharedWin(cell(4)),
        Notice::SagaSpeed(4),
        Notice::InvitationSent(bram()),
        Notice::Content { part: vec![7, 8, 9], is_last: true },
        Notice::Drafted(Choice::Reroll),
        Notice::Found(Find::Shards(Shards(300))),
        RoadNews::Won(Foe::Shade).into(),
        ModerationNews::Unmuted.into(),
    ]
}

pub fn moderation_news() -> Vec<ModerationNews> {
    let why = |seconds| Explanation { reason: "spam".into(), seconds_left: Some(seconds) };
    vec![
        ModerationNews::Role(Role::Host),
        ModerationNews::Ignoring(bram(), true),
        ModerationNews::Muted(why(300)),
        ModerationNews::Unmuted,
        ModerationNews::Dismissed(why(301)),
        ModerationNews::Done(Verb::Ban, bram(), Some(300)),
        ModerationNews::Failed(CommandError::AdminOnly),
        ModerationNews::Reported { by: ada(), name: bram(), reason: "spam".into() },
        ModerationNews::Stopping(why(302)),
        ModerationNews::StopCancelled,
        ModerationNews::Gift(Shards(300), Some("potion".into())),
        ModerationNews::Renamed(bram()),
        ModerationNews::TurnedBack,
        ModerationNews::Deleted,
    ]
}

pub fn road_requests() -> Vec<RoadRequest> {
    vec![
        RoadRequest::Challenge(Foe::LastBoss),
        RoadRequest::PayGate(Shards(300)),
        RoadRequest::Travel(cell(6)),
        RoadRequest::TakeWeapon(8),
        RoadRequest::Wear(Some(7)),
    ]
}

fn heroes() -> Heroes {
    Heroes { names: vec![ada(), bram()], total: 5 }
}

pub fn road_events() -> Vec<Event> {
    vec![
        Event::SealBroken(cell(12), heroes()),
        Event::GateBuilt(cell(6), heroes()),
        Event::RingEnded(Depth(24), ada()),
        Event::Record(Depth(31), bram()),
        Event::GraveBeaten(cell(5), heroes(), Shards(200)),
        Event::GraveFaded(cell(4)),
    ]
}

pub fn road_news() -> Vec<RoadNews> {
    let roads = [1, 2, 3, 4, 5, 6].map(|ring| RoadView { next: Depth(12 * ring), health: 90 + ring as u8 });
    let sites = Sites {
        cell: cell(12),
        challenge: Some(Foe::Shade),
        party_challenge: Some(Foe::LastBoss),
        seal: Some(SealView { health: 400, overlord: 3, players: 7, wounded_by: heroes(), is_rewarded: true }),
        gate: Some(GateView { paid: Shards(8), left: Shards(9), paid_by: heroes() }),
        grave: Some(GraveView { owner: ada(), depth: Depth(13), boons: vec![PowerId(14)], is_beaten: false }),
    };
    let career = CareerView {
        counts: vec![1, 300],
        feats: vec![2, 3],
        look: Some(4),
        reach: Depth(5),
        last_fight: Some(Depth(12)),
        grave: Some(cell(6)),
    };
    vec![
        RoadNews::Overview(Overview { roads, citadel: Some((Overlord::Skarn, Side::Overlord)) }),
        RoadNews::Gates(vec![(Direction::Up, Depth(9))]),
        RoadNews::Sites(sites),
        RoadNews::Career(career),
        RoadNews::Happened(Event::GraveFaded(cell(4))),
        RoadNews::Missed(Event::GraveFaded(cell(5))),
        RoadNews::Rewarded(Shards(3000)),
        RoadNews::PaidGate(Shards(300)),
        RoadNews::Taunt(2, 9),
        RoadNews::Won(Foe::LastBoss),
        RoadNews::Ending { ring: Depth(12), heroes: 3 },
        RoadNews::Credits(vec![ada(), bram()]),
        RoadNews::GavePile(Shards(400)),
    ]
}

pub fn news() -> Vec<News> {
    let plan = "floor = 2; theme = 'flesh'; revision = 5; tiles = [2, 1, [16]]; torches = [{ column = 8, row = 9 }]; \
        halls = [{ kind = 'lair', middle = { column = 1, row = 2 }, reach = [3, 4] }]; \
        props = [['hoard', { column = 6, row = 7 }]]";
    let board = "number = 300; overlord = 'nyx'; floor = 2; wave = 3; waves = 4; seconds_left = 5; gold = 6; \
        party = [{ actor = 7, class = 'bard', name = 'Lute', hp = 1.5, max_hp = 2.5, cursed = true }]; \
        boss = { kind = 8, hp = 3.5, max_hp = 4.5 }; winner = 'heroes'; guests = [[9, 'Bram']]";
    let record = "number = 300; overlord = 'hex'; winner = 'overlord'; waves = 9; seconds = 770; floor = 4; \
        heroes_lost = 5; monsters_slain = 6; longest_stall = 4.5; guests = ['Bram']";
    let entry = News::Entry(entry("'Chronicle'"));
    vec![News::Began(SAGA), News::Plan(value(plan)), News::Board(value(board)), entry, News::Record(value(record))]
}

fn entry(speaker: &str) -> Entry {
    let words = "[['a', { Number = 3 }], ['b', { Term = 'ghoul' }], ['c', { Player = 'Bram' }]]";
    value(&format!("second = 61; speaker = {speaker}; line = 'taunt'; words = {words}"))
}

fn body() -> Body {
    value(
        "position = [1.5, -2.5]; heading = [3, -4]; attack_wait = 5; swing_left = 6; dash_wait = 7; dash_left = 8; \
        combo = 2; queued = true; running = false; recoil = [0.25, -0.75]; snared = 9; wary = 10",
    )
}

fn status() -> Status {
    let stats =
        "max_hp = 9.0; damage = 3.0; speed = 4.0; dash_cooldown = 50; attack_time = 0.5; armour = 0.25; ward = 'lava'";
    let mut kit: crate::progress::Kit =
        value("hunger = 36; keys = 2; bank = 900; worn = [5, 9, 12]; pack = [3, 4]; lit = [[3, 0, -3]]");
    kit.worn[1] = None;
    Status {
        run: 3,
        hp: 4.5,
        stats: value(stats),
        shards: Shards(130),
        rations: 4,
        best_depth: Depth(17),
        fighting: true,
        held: false,
        revivable: true,
        offer: Some(value("depth = 16; cards = ['blade', 'mend', 'ration']")),
        owed: 5,
        pile: Some(value("cell = [1, 2, 3]; position = [0.5, -1.5]; shards = 205")),
        checkpoint: cell(8),
        explored: [Direction::East, Direction::Down].into_iter().collect(),
        dangerous: [Direction::North].into_iter().collect(),
        kit,
        trading: false,
        objective: Some(value("goal = 'Nests'; done = 1; total = 3")),
        breath: 80,
        pressure: 120,
        base_damage: 2.0,
        loadout: loadout(),
    }
}

fn loadout() -> Loadout {
    let offer = Some(value("kind = 'skill'; school = 'magma'; serial = 300; options = [7, 8, 9]"));
    Loadout {
        boons: vec![PowerId(1), PowerId(2)],
        skill: Some(PowerId(50)),
        rerolls: 3,
        drafts: 4,
        kept_boons: 5,
        is_shrine_used: true,
        offer,
    }
}

fn room() -> Room {
    let mut rows = vec!["#...........#"; 11];
    rows[0] = "######D######";
    rows[3] = "#.O<>~WL_...#";
    rows[10] = "#############";
    Room {
        cell: cell(9),
        kind: RoomKind::Treasury,
        biome: Biome::Magma,
        revision: 2,
        sockets: [Direction::Up, Direction::Down, Direction::North].into_iter().collect(),
        tiles: Tiles::from_rows(&rows).unwrap(),
        torches: vec![Spot::new(5, 1)],
        cleared_by: vec![bram()],
        template: None,
    }
}

/// An actor of every kind, and the same a little later, when one has changed, one has gone and one has come.
pub fn scenes() -> [Scene; 2] {
    use ActorKind::*;
    let kinds = [Hero, Enemy(EnemyKind::ASH_KEEPER), Chest, Circle, Citadel(65), Missile, Beacon];
    // A new kind fails to compile here until it has a place in the list above, or in `powered_snapshot`.
    let (Unknown | Hero | Enemy(_) | Chest | Circle | Citadel(_) | Missile | Beacon | Zone | Sentry | Trap | Shrine
    | Plate | CrackedWall) = kinds[0];
    let full = Actor {
        id: ActorId(1),
        kind: Hero,
        position: Vec2::new(1.5, -2.25),
        facing: Vec2::Y,
        radius: 0.375,
        hp: 4.5,
        max_hp: 7.0,
        pose: Pose::Kick,
        since: Tick(290),
        span: Ticks(18),
        variant: 3,
        shielded: true,
        ..Actor::default()
    };
    let plain = |(id, kind): (u32, _)| Actor { id: ActorId(2 * id), kind, facing: Vec2::X, ..Actor::default() };
    let earlier: Vec<Actor> = [full].into_iter().chain((2..).zip(kinds).skip(1).map(plain)).collect();
    let mut later = earlier.clone();
    later[0] = Actor { position: Vec2::new(1.25, -2.25), hp: 3.5, pose: Pose::Hurt, ..full };
    later.remove(2);
    later.push(plain((100, Missile)));
    [Scene { tick: Tick(300), actors: earlier }, Scene { tick: Tick(303), actors: later }]
}

/// Newest first.
pub fn cues() -> [Cue; 2] {
    let cue = |tick, kind| Cue::new(Tick(tick), kind, ActorId(1), Vec2::new(0.5, -3.0), 1.25).by(ActorId(6));
    [cue(302, CueKind::Hurt), cue(301, CueKind::Citadel(4))]
}

/// A player's snapshot, whole and then as a difference.
pub fn snapshots() -> [Vec<u8>; 2] {
    let [earlier, later] = scenes().each_ref().map(Frame::of);
    let cues = cues();
    let own = Own { visit: visit(), last_input: 9, unopened_chests: 0b101, body: body(), extras: Default::default() };
    [own.snapshot(&earlier, None, [].iter()), own.snapshot(&later, Some(&earlier), cues.iter())]
}

/// A snapshot of one hero in gear. An actor's later fields are zero in [`scenes`], so that its bytes stay as they are.
pub fn geared_snapshot() -> Vec<u8> {
    let [mut scene, _] = scenes();
    scene.actors = vec![Actor { weapon: Item::named("hammer"), armour: Item::named("mail"), ..scene.actors[0] }];
    Own { visit: visit(), last_input: 9, unopened_chests: 0, body: body(), extras: Default::default() }.snapshot(
        &Frame::of(&scene),
        None,
        [].iter(),
    )
}

/// A snapshot with statuses, a skill's cooldown, and the actors that came with boons.
pub fn powered_snapshot() -> Vec<u8> {
    use ActorKind::*;
    let kinds = (1..).zip([Zone, Sentry, Trap, Shrine, Plate, CrackedWall]);
    let actors = kinds.map(|(id, kind)| Actor {
        id: ActorId(id),
        kind,
        facing: Vec2::X,
        statuses: Statuses(5),
        power: Some(2),
        ..Actor::default()
    });
    let frame = Frame::of(&Scene { tick: Tick(300), actors: actors.collect() });
    let extras = value("skill_wait = 11; haste = [12, 13]; leap = 14");
    Own { visit: visit(), last_input: 9, unopened_chests: 0, body: body(), extras }.snapshot(&frame, None, [].iter())
}

/// A spectator's snapshots: floor 2, the front, whole and then as a difference, and floor 4.
pub fn spectacles() -> [Vec<u8>; 3] {
    let [earlier, later] = scenes().each_ref().map(Frame::of);
    let cues = cues();
    let shot = |floor: u8, frame: &Frame, baseline: Option<&Frame>| {
        let mut bytes = encode(&(SAGA, floor, floor == 2, frame.tick()));
        write_view(frame, baseline, cues.iter().filter(|_| baseline.is_some()), &mut bytes);
        bytes
    };
    [shot(2, &earlier, None), shot(2, &later, Some(&earlier)), shot(4, &earlier, None)]
}
