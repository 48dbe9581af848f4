//! Requests, notices and input packets.

use glam::Vec2;
use rand::RngExt;

use crate::{
    Name, Seed, Tick,
    combat::{ActorId, Arena, Hero, Input, Motion},
    progress::{Card, Item, Kit, Pile, RunLog, Shards, Sheet},
    protocol::{
        Companion, Entered, ExitPreview, Inputs, MAX_MESSAGE_BYTES, Notice, Reason, Request, RunSummary, Visit,
        Welcome, decode, encode,
    },
    world::{Biome, Cell, Depth, Direction, Generator, RoomKind},
};

fn ada() -> Name {
    "Ада".parse().unwrap()
}

fn far_cell() -> Cell {
    [-1_000_000_000; 3].try_into().unwrap()
}

/// The arrival of a hero whose every number is large.
fn entered(cleared_by: Vec<Name>) -> Entered {
    let mut room = Generator::new(Seed(1)).room(far_cell(), &Default::default());
    room.cleared_by = cleared_by;
    let pile = Pile { cell: far_cell(), position: Vec2::ONE, shards: Shards(u64::MAX) };
    let mut sheet = Sheet { run: u32::MAX, shards: Shards(u64::MAX), pile: Some(pile), ..Sheet::new(ada()) };
    sheet.arrive(far_cell());
    sheet.progress.record_clear(Depth(u32::MAX));
    let mut arena = Arena::new(room.tiles.clone(), Seed(1));
    let id = arena.enter(Hero::new(sheet), Vec2::ONE, Vec2::X);
    let entered = Entered::new(Visit::default().next(), arena.hero(id).unwrap(), &arena, room);
    Entered { via: Some(Direction::Down), last_input: u64::MAX, ..entered }
}

fn notices() -> Vec<Notice> {
    vec![
        Notice::Welcome(Welcome::new(ada(), Seed(u64::MAX), 4.0)),
        Notice::Entered(entered(vec![ada()]).into()),
        Notice::Status(entered(Vec::new()).status),
        Notice::Met(ActorId(7), ada()),
        Notice::Parted(ActorId(7)),
        Notice::Cleared(far_cell(), vec![ada(), ada()]),
        Notice::Picked(Card::Stride),
        Notice::Fell(far_cell()),
        Notice::Lit(Cell::ORIGIN),
        Notice::Recovered(Shards(300)),
        Notice::Paused(true),
        Notice::Goodbye(Reason::ShuttingDown),
    ]
}

fn requests() -> [Request; 5] {
    let pick = Request::Pick { card: Card::Vitality, exit: Some(Direction::North), visit: Visit::default().next() };
    [pick, Request::Restart, Request::BeginAfresh, Request::Eat, Request::Pause(true)]
}

fn inputs(count: usize) -> Inputs {
    let input = Input::moving(Vec2::NEG_X).attack(true).interact(true).seeing(Tick(0x105));
    Inputs { visit: Visit::default().next(), snapshot: Tick(300), first: 9, inputs: vec![input; count] }
}

#[test]
fn every_message_reads_back_the_same() {
    notices().into_iter().for_each(|notice| assert_eq!(decode(&encode(&notice)), Some(notice)));
    requests().into_iter().for_each(|request| assert_eq!(decode(&encode(&request)), Some(request)));
    assert_eq!(decode(&encode(&inputs(60))), Some(inputs(60)));
}

#[test]
fn unknown_message_is_skipped() {
    assert_eq!(decode::<Notice>(&[120, 1, 2, 3]), None);
    assert_eq!(decode::<Request>(&[120, 1, 2, 3]), None);
}

#[test]
fn later_cards_reasons_kinds_and_biomes_read_as_unknown() {
    assert_eq!(decode(&[6, 120]), Some(Notice::Picked(Card::Unknown)));
    assert_eq!(decode(&[11, 120]), Some(Notice::Goodbye(Reason::Unknown)));
    assert_eq!(decode(&[120, 120]), Some((RoomKind::Unknown, Biome::Unknown)));
}

#[test]
fn fields_that_a_later_version_appends_are_ignored() {
    for notice in notices() {
        assert_eq!(decode(&[encode(&notice), vec![9; 5]].concat()), Some(notice));
    }
    let grown = |known: Vec<u8>| [known, vec![9; 5]].concat();
    let welcome = encode(&(ada(), Seed(1), 1.0f32, grown(encode(&Motion::default())), ""));
    assert_eq!(decode(&welcome), Some(Welcome::new(ada(), Seed(1), 1.0)));

    let known = Entered { template: None, ..entered(Vec::new()) };
    let parts = [encode(&known.body), encode(&known.status), encode(&known.room)].map(grown);
    assert_eq!(
        decode(&encode(&(known.visit, known.tick, known.hero, known.via, known.last_input, parts, false))),
        Some(known)
    );
}

#[test]
fn arrival_with_eight_of_the_longest_names_and_a_full_input_packet_each_fit_one_packet() {
    let longest: Name = "𠀀".repeat(24).parse().unwrap();
    assert!(encode(&Notice::Entered(entered(vec![longest; 8]).into())).len() <= MAX_MESSAGE_BYTES);
    assert!(encode(&inputs(Inputs::MAX)).len() <= MAX_MESSAGE_BYTES);
}

#[test]
fn arrival_with_four_of_the_longest_names_and_the_fullest_kit_fits_one_packet() {
    let mut arrival = entered(vec!["𠀀".repeat(24).parse().unwrap(); 4]);
    let kit = &mut arrival.status.kit;
    let item = Item::KEY;
    kit.bank = Shards(u64::MAX);
    kit.worn = [Some(item); 3];
    kit.pack = vec![item; Kit::PACK];
    kit.lit = vec![far_cell(); Kit::LIT];
    assert!(encode(&Notice::Entered(arrival.into())).len() <= MAX_MESSAGE_BYTES);
}

#[test]
fn six_exits_and_a_party_of_the_longest_names_and_the_longest_run_each_fit_one_packet() {
    let longest: Name = "𠀀".repeat(24).parse().unwrap();
    let room = entered(Vec::new()).room;
    let mut sheet = Sheet::new(ada());
    sheet.log.killer = Some("k".repeat(RunLog::MAX_KILLER_BYTES));
    sheet.log.ticks = u64::MAX;

    for notice in [
        Notice::Exits(Direction::ALL.map(|way| ExitPreview::new(way, &room, u32::MAX, Some(longest.clone()))).into()),
        Notice::Absent(vec![longest.clone(); Companion::MAX]),
        Notice::Pinged { from: longest, cell: far_cell(), position: Vec2::ONE },
        Notice::Run(RunSummary::of(&sheet)),
    ] {
        assert!(encode(&notice).len() <= MAX_MESSAGE_BYTES, "{notice:?}");
    }
}

#[test]
fn truncated_message_is_never_read() {
    let cuts = |bytes: Vec<u8>| (0..bytes.len()).map(move |length| bytes[..length].to_vec());
    // A released server's `Entered` ends before the template, so a cut from there on reads as that.
    let released = Notice::Entered(Entered { template: None, ..entered(vec![ada()]) }.into());
    let is_unread = |cut: Vec<u8>| {
        decode::<Notice>(&cut).is_none_or(|read| read == released && cut.starts_with(&encode(&released)))
    };
    assert!(notices().iter().map(encode).flat_map(cuts).all(is_unread));
    assert!(requests().iter().map(encode).flat_map(cuts).all(|cut| decode::<Request>(&cut).is_none()));
    assert!(cuts(encode(&inputs(3))).all(|cut| decode::<Inputs>(&cut).is_none()));
}

#[test]
fn impossible_values_are_not_read() {
    assert_eq!(decode::<Notice>(&encode(&(3u8, 7u8, "a\u{1b}[2J"))), None);
    assert_eq!(decode::<Notice>(&encode(&(7u8, [i32::MIN; 3]))), None);
    assert_eq!(decode::<Inputs>(&encode(&(1u8, 1u64, 1u64, u64::MAX))), None);
}

#[test]
fn mutated_message_is_skipped_or_reads_as_one_that_can_be_written_again() {
    let intact = [notices().iter().map(encode).collect(), requests().map(|it| encode(&it)).to_vec()].concat();
    let intact = [intact, vec![encode(&inputs(4))]].concat();
    let mut rng = Seed(1).rng();
    for mut bytes in intact.into_iter().cycle().take(40_000) {
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            bytes[at] = rng.random();
        }
        assert!(decode::<Notice>(&bytes).is_none_or(|read| decode::<Notice>(&encode(&read)).is_some()));
        // Requests are compared as bytes, since a ping may hold a NaN.
        let rewrite = |bytes: &[u8]| decode::<Request>(bytes).map(|read| encode(&read));
        assert!(rewrite(&bytes).is_none_or(|written| rewrite(&written) == Some(written)));
        assert!(decode::<Inputs>(&bytes).is_none_or(|read| decode(&encode(&read)) == Some(read)));
    }
}
