//! The soak passes on the real game, repeats itself, and fails when the game is tampered with.

use std::sync::atomic::AtomicBool;

use hollow_shared::{
    Seed,
    protocol::Reason,
    world::{Cell, Direction, Room, Tile},
};

use super::{MINUTE, Soak, world::World};
use crate::store::{Change, Entry};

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
    let mut room: Room = hollow_shared::world::Generator::new(Seed(1)).room(Cell::ORIGIN, &Default::default());
    room.tiles.set(room.aperture(Direction::East).unwrap(), Tile::Wall);
    world.database.commit(&Change { entries: vec![Entry::Room(room)], ..Change::default() }).unwrap();

    let verdict = (0..MINUTE).try_for_each(|_| world.tick());

    assert!(verdict.unwrap_err().contains("needed repair"));
}
