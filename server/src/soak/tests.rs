//! The soak passes on the real game, repeats itself, and fails when the game is tampered with.

use std::sync::atomic::AtomicBool;

use hollow_shared::{
    Seed,
    progress::{Card, Deal, Shards, Sheet},
    protocol::{Notice, Reason, Request},
    world::{Cell, Depth, Direction, Generator, Tile},
};

use super::{
    MINUTE, SECOND, Soak, Tally,
    book::{Book, Scene},
    world::{Outage, World},
};
use crate::{
    realm::{Realm, Seen},
    store::{Change, Entry},
};

fn soak(seed: u64, players: u8, minutes: u64) -> Soak {
    Soak::run(Seed(seed), players, u64::from(players) * minutes * MINUTE, &AtomicBool::new(false)).unwrap()
}

/// A world in which a room has been cleared.
fn played() -> World {
    let mut world = World::new(Seed(1), 3).unwrap();
    while world.realm.is_none() || !world.audit.archive.rooms.values().any(|room| !room.cleared_by.is_empty()) {
        world.tick().unwrap();
    }
    world
}

/// What the audit says when a world ends with this written behind its back.
fn verdict_on(mut world: World, entry: Entry) -> String {
    world.realm.as_mut().unwrap().close(Reason::ShuttingDown);
    world.end().unwrap();
    world.database.commit(&Change { entries: vec![entry], ..Change::default() }).unwrap();
    world.audit.stopped(&world.database).unwrap_err()
}

#[test]
fn a_short_soak_meets_every_kind_of_network_fault_and_keeps_every_promise() {
    let soak = soak(1, 6, 4);

    assert_eq!(soak.failure, None);
    for what in ["packets_lost", "packets_late", "packets_doubled", "disconnects", "clears", "picks", "chests"] {
        assert!(soak.counts.get(what).is_some_and(|&count| count > 0), "no {what} in {:?}", soak.counts);
    }
}

#[test]
fn a_seed_gives_the_same_soak_every_time_and_another_seed_another() {
    let first = soak(7, 3, 1);

    assert_eq!(soak(7, 3, 1), first);
    assert_ne!(soak(8, 3, 1).checksum, first.checksum);
}

#[test]
fn a_room_that_is_generated_again_is_noticed() {
    let world = played();
    let mut room = world.audit.archive.rooms.values().find(|room| !room.cleared_by.is_empty()).unwrap().clone();
    room.cleared_by.clear();

    assert!(verdict_on(world, Entry::Room(room)).contains("a record that no commit stored"));
}

#[test]
fn a_face_that_is_not_carved_is_noticed() {
    let mut world = World::new(Seed(1), 1).unwrap();
    let mut room = Generator::new(Seed(1)).room(Cell::ORIGIN, &Default::default());
    room.tiles.set(room.aperture(Direction::East).unwrap(), Tile::Wall);
    world.database.commit(&Change { entries: vec![Entry::Room(room)], ..Change::default() }).unwrap();

    let verdict = (0..MINUTE).try_for_each(|_| world.tick());

    assert!(verdict.unwrap_err().contains("needed repair"));
}

#[test]
fn play_goes_on_after_each_kind_of_outage_in_the_middle_of_a_commit() {
    let mut world = played();
    let outages = [false, true].map(|lands| [Outage::Crash { lands }, Outage::FailedCommit { lands }]);

    for outage in outages.concat().into_iter().chain([Outage::Stop]) {
        while !world.realm.as_ref().is_some_and(Realm::is_storing) {
            world.tick().unwrap();
        }
        let realm = world.realm.take().unwrap();
        world.go_down(realm, outage).unwrap();
        let before = world.player_ticks;
        (0..30 * SECOND).try_for_each(|_| world.tick()).unwrap();
        assert!(world.player_ticks > before + 10 * SECOND, "nobody came back after {outage:?}");
    }

    assert_eq!(world.end(), Ok(()));
}

#[test]
fn shards_or_a_card_from_nowhere_are_noticed() {
    let sheet = Sheet::new("Ada".parse().unwrap());
    let verdict = |gift: fn(&mut Sheet)| {
        let (mut richer, mut cleared, mut tally) = (sheet.clone(), Default::default(), Tally::default());
        gift(&mut richer);
        let seen = Seen { sheet: &richer, connected: true, guest: false, stand: None };
        Book::open(&sheet, 0)
            .follow(seen, &mut Scene { now: 1, ending: None, cleared: &mut cleared, tally: &mut tally })
    };

    assert_eq!(verdict(|_| {}), Ok(()));
    assert!(verdict(|sheet| sheet.shards += Shards(1)).unwrap_err().contains("gained or lost"));
    assert!(verdict(|sheet| sheet.progress.owed.push(Depth(1))).unwrap_err().contains("a card twice"));
}

#[test]
fn a_deal_that_is_made_twice_or_told_too_soon_or_too_often_is_noticed() {
    let (mut sheet, deal) = (Sheet::new("Ada".parse().unwrap()), Deal::Deposit(Shards(5)));
    sheet.shards = Shards(10);
    let after = |banked: u64| {
        let (mut book, mut sheet) = (Book::open(&sheet, 0), sheet.clone());
        (sheet.shards, sheet.kit.bank) = (Shards(10 - banked), Shards(banked));
        book.requested(&Request::Deal(deal), &sheet, &mut Tally::default()).map(|()| book)
    };
    assert!(after(10).is_err());
    assert!(after(5).unwrap().check_told(&Notice::Dealt(deal)).unwrap_err().contains("before it was on disk"));

    let mut book = after(5).unwrap();
    book.batch_taken();
    book.batch_landed();

    assert_eq!(book.check_told(&Notice::Dealt(deal)), Ok(()));
    assert!(book.check_told(&Notice::Dealt(deal)).unwrap_err().contains("more often"));
    assert!(book.check_told(&Notice::Picked(Card::Blade)).is_err());
}
