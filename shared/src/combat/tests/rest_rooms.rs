//! The rooms that are no fight.

use super::fixture::{Fixture, NORTH, assert_near};
use crate::{
    Seed,
    combat::{ActorKind, Input, Outcome},
    content::Content,
    progress::{Deal, Find, Item, Refusal, Shards},
    world::{Cell, Direction, Generator, RoomKind},
};

/// A hero who has just come into the first room of this kind on the way up.
fn visit(kind: RoomKind, seed: u64) -> Fixture {
    let generator = Generator::new(Seed(seed));
    let mut rooms = (4..).map(|y| generator.room([0, y, 0].try_into().unwrap(), &Default::default()));
    let room = rooms.find(|room| room.kind == kind).unwrap();
    let (cell, at) = (room.cell, room.arrival(Direction::South));
    let mut fixture = Fixture::in_room(room, Seed(seed), at, Content::default());
    fixture.sheet_mut().cell = cell;
    assert!(!fixture.sheet().owes(&fixture.room));
    fixture
}

fn use_shrine(fixture: &mut Fixture) -> Option<Find> {
    fixture.put(fixture.hero, fixture.all(ActorKind::Shrine)[0].position);
    fixture.outcomes.clear();
    fixture.tick(Input::default().interact(true));
    fixture.outcomes.iter().find_map(|outcome| if let Outcome::Found(_, find) = outcome { Some(*find) } else { None })
}

#[test]
fn spring_heals_and_feeds_once_in_a_run() {
    let mut room = visit(RoomKind::Spring, 1);
    room.sheet_mut().hp = 1.0;
    room.sheet_mut().kit.hunger = 80;
    assert_eq!((use_shrine(&mut room), use_shrine(&mut room)), (Some(Find::Rest), None));
    assert_eq!((room.sheet().hp, room.sheet().kit.hunger), (5.0, 0));
}

#[test]
fn altar_takes_health_but_never_the_last_and_gives_a_boon_shards_or_nothing() {
    let mut finds = [0; 3];
    for seed in 0..40 {
        let mut room = visit(RoomKind::Gamble, seed);
        room.sheet_mut().hp = 1.5;
        assert_eq!(use_shrine(&mut room), None);
        room.sheet_mut().hp = 5.0;

        let find = use_shrine(&mut room).unwrap();

        let sheet = room.sheet();
        assert_near(sheet.hp, 3.5);
        assert_eq!(
            (find == Find::Boon, find == Find::Shards(sheet.shards)),
            (sheet.build.options.len() == 3, sheet.shards.0 > 0)
        );
        finds[usize::from(find == Find::Boon) + 2 * usize::from(find == Find::Nothing)] += 1;
    }
    assert!(finds.iter().all(|&count| count >= 3), "{finds:?}");
}

#[test]
fn secret_opens_after_three_hits_on_its_wall() {
    let mut room = visit(RoomKind::Secret, 1);
    for _ in 0..3 {
        assert_eq!(use_shrine(&mut room), None);
        assert_eq!(room.all(ActorKind::CrackedWall)[0].position, room.position() + NORTH);
        room.strike();
    }
    assert_eq!(use_shrine(&mut room), Some(Find::Shards(room.sheet().shards)));
}

#[test]
fn every_puzzle_starts_shut_and_some_set_of_plates_opens_it() {
    for seed in 0..20 {
        let opens = |set: u32| {
            let mut room = visit(RoomKind::Puzzle, seed);
            for (_, plate) in room.all(ActorKind::Plate).iter().enumerate().filter(|(bit, _)| set >> bit & 1 != 0) {
                room.put(room.hero, plate.position);
                room.wait(1);
            }
            use_shrine(&mut room) == Some(Find::Boon)
        };
        assert!(!opens(0) && (1..256).any(opens), "seed {seed}");
    }
}

#[test]
fn merchant_trades_but_sells_no_travel() {
    let mut room = visit(RoomKind::Merchant, 1);
    room.sheet_mut().shards = Shards(100_000);
    let hero = room.arena.hero_mut(room.hero).unwrap();
    assert_eq!(hero.deal(Deal::Buy(Item::named("miser-charm").unwrap()), &room.room), Ok(()));
    assert_eq!(hero.deal(Deal::Travel(Cell::ORIGIN), &room.room), Err(Refusal::NoCheckpoint));
}
