//! The soak passes on the real game, repeats itself, and fails when the game is tampered with.

use std::sync::atomic::AtomicBool;

use hollow_realm::{HeroProbe, Realm};
use hollow_shared::{
    Seed,
    content::Count,
    progress::{Card, Deal, RichChest, Shards, Sheet},
    protocol::{Notice, Request},
    roads::{Career, Gate, RoadRecord, Seal},
    world::{Cell, Depth, Direction, Generator, Tile},
};
use hollow_store::{Change, Entry};

use super::{
    Counters, MINUTE, SECOND, Soak,
    audit::{
        hero_audit::{AuditContext, HeroAudit},
        roads_audit::RoadsAudit,
    },
    world::{Outage, World},
};

fn soak(seed: u64, players: u8, minutes: u64) -> Soak {
    Soak::run(Seed(seed), players, u64::from(players) * minutes * MINUTE, &AtomicBool::new(false)).unwrap()
}

/// A world in which a room has been cleared.
fn world_with_a_clear() -> World {
    let mut world = World::new(Seed(1), 3).unwrap();
    while world.realm.is_none() || !world.audit.expected.rooms.values().any(|room| !room.cleared_by.is_empty()) {
        world.tick().unwrap();
    }
    world
}

/// Ends a world, writes an entry that the audit does not know of, and returns the audit's error.
fn failure_after_writing(mut world: World, entry: Entry) -> String {
    world.end().unwrap();
    world.database.current.commit(&Change { entries: vec![entry], ..Change::default() }).unwrap();
    world.audit.server_stopped(&world.database.current).unwrap_err()
}

#[test]
fn a_short_soak_meets_every_kind_of_network_fault_and_passes_every_check() {
    let soak = soak(1, 6, 4);

    assert_eq!(soak.failure, None);
    for what in ["packets_lost", "packets_late", "packets_doubled", "disconnects", "clears", "picks", "chests"] {
        assert!(soak.counts.get(what).is_some_and(|&count| count > 0), "no {what} in {:?}", soak.counts);
    }
}

#[test]
fn a_soak_reaches_seals_and_gates() {
    let soak = soak(1, 8, 12);

    assert_eq!(soak.failure, None);
    for what in ["seal_attempts", "gate_payments"] {
        assert!(soak.counts.get(what).is_some_and(|&count| count > 0), "no {what} in {:?}", soak.counts);
    }
}

#[test]
fn a_wound_a_payment_or_a_reward_that_is_lost_or_doubled_is_noticed() {
    let cell = Cell::on_road(Direction::East, Depth(12)).unwrap();
    let result = |tamper: fn(&mut Seal, &mut Gate, &mut Career)| {
        let mut seal = Seal { cell, wounds: Seal::HEALTH, broken_at: Some(1) };
        let mut gate = Gate { cell, paid: Shards(50), built_at: None };
        let mut career = Career::new("Ada".parse().unwrap());
        (career.wounds, career.payments) = (vec![(cell, Seal::HEALTH)], vec![(cell, 50)]);
        (career.seals, career.earned) = (vec![cell], Shards(3000));
        career.counts.insert(Count::GateShards, 50);
        tamper(&mut seal, &mut gate, &mut career);
        let records = [RoadRecord::Seal(seal), RoadRecord::Gate(gate), RoadRecord::Career(career)];
        RoadsAudit::default().commit(&records, &mut Counters::default())
    };

    assert_eq!(result(|_, _, _| {}), Ok(()));
    assert!(result(|_, _, career| career.wounds[0].1 -= 1).unwrap_err().contains("wounds"));
    assert!(result(|_, gate, _| gate.paid.0 *= 2).unwrap_err().contains("payments"));
    assert!(result(|_, _, career| career.earned.0 *= 2).unwrap_err().contains("earned wrongly"));
    assert!(result(|_, _, career| _ = career.counts.insert(Count::Gifts, 1)).unwrap_err().contains("earned wrongly"));
    assert!(result(|_, _, career| career.counts.clear()).unwrap_err().contains("neither paid nor lost"));
}

#[test]
fn a_seed_gives_the_same_soak_every_time_and_another_seed_another() {
    let first = soak(7, 3, 1);

    assert_eq!(soak(7, 3, 1), first);
    assert_ne!(soak(8, 3, 1).checksum, first.checksum);
}

#[test]
fn a_room_that_is_generated_again_is_noticed() {
    let world = world_with_a_clear();
    let mut room = world.audit.expected.rooms.values().find(|room| !room.cleared_by.is_empty()).unwrap().clone();
    room.cleared_by.clear();

    assert!(failure_after_writing(world, Entry::Room(room)).contains("a record that no commit stored"));
}

#[test]
fn a_face_that_is_not_carved_is_noticed() {
    let mut world = World::new(Seed(1), 1).unwrap();
    let mut room = Generator::new(Seed(1)).room(Cell::ORIGIN, &Default::default());
    room.tiles.set(room.aperture(Direction::East).unwrap(), Tile::Wall);
    world.database.current.commit(&Change { entries: vec![Entry::Room(room)], ..Change::default() }).unwrap();

    let result = (0..MINUTE).try_for_each(|_| world.tick());

    assert!(result.unwrap_err().contains("needed repair"));
}

#[test]
fn play_goes_on_after_each_kind_of_outage_in_the_middle_of_a_commit() {
    let mut world = world_with_a_clear();
    let outages = [false, true].map(|is_written| [Outage::Crash { is_written }, Outage::FailedCommit { is_written }]);

    for outage in outages.concat().into_iter().chain([Outage::Stop]) {
        while !world.realm.as_ref().is_some_and(Realm::is_storing) {
            world.tick().unwrap();
        }
        let realm = world.realm.take().unwrap();
        world.stop_server(realm, outage).unwrap();
        let before = world.player_ticks;
        (0..30 * SECOND).try_for_each(|_| world.tick()).unwrap();
        assert!(world.player_ticks > before + 10 * SECOND, "nobody came back after {outage:?}");
    }

    assert_eq!(world.end(), Ok(()));
}

#[test]
fn shards_cards_checkpoints_and_chests_from_nowhere_are_noticed() {
    let sheet = Sheet::new("Ada".parse().unwrap());
    let result = |gift: fn(&mut Sheet)| {
        let mut richer = sheet.clone();
        let mut wins = Default::default();
        let mut counters = Counters::default();
        gift(&mut richer);
        let probe = HeroProbe { sheet: &richer, connected: true, guest: false, room: None };
        HeroAudit::new(&sheet, 0)
            .check_tick(probe, &mut AuditContext { now: 1, ending: None, wins: &mut wins, counters: &mut counters })
    };

    assert_eq!(result(|_| {}), Ok(()));
    assert!(result(|sheet| sheet.shards += Shards(1)).unwrap_err().contains("gained or lost"));
    assert!(result(|sheet| sheet.progress.owed.push(Depth(1))).unwrap_err().contains("a card twice"));
    assert!(result(|sheet| sheet.checkpoint.progress.blades += 1).unwrap_err().contains("moved a checkpoint"));
    let chest = |sheet: &mut Sheet| sheet.waiting_chests.push((Cell::ORIGIN, RichChest::Locked));
    assert!(result(chest).unwrap_err().contains("a chest from no fight"));
}

#[test]
fn a_deal_that_is_made_twice_or_told_too_soon_or_too_often_is_noticed() {
    let mut sheet = Sheet::new("Ada".parse().unwrap());
    let deal = Deal::Deposit(Shards(5));
    sheet.shards = Shards(10);
    let after = |banked: u64| {
        let mut hero_audit = HeroAudit::new(&sheet, 0);
        let mut sheet = sheet.clone();
        (sheet.shards, sheet.kit.bank) = (Shards(10 - banked), Shards(banked));
        hero_audit.requested(&Request::Deal(deal), &sheet, &mut Counters::default()).map(|()| hero_audit)
    };
    assert!(after(10).is_err());
    assert!(after(5).unwrap().check_sent(&Notice::Dealt(deal)).unwrap_err().contains("before it was on disk"));

    let mut hero_audit = after(5).unwrap();
    hero_audit.batch_taken();
    hero_audit.batch_committed();

    assert_eq!(hero_audit.check_sent(&Notice::Dealt(deal)), Ok(()));
    assert!(hero_audit.check_sent(&Notice::Dealt(deal)).unwrap_err().contains("more often"));
    assert!(hero_audit.check_sent(&Notice::Picked(Card::Blade)).is_err());
}
