//! Whole sagas: how they end, and who wins.

use std::collections::BTreeSet;

use glam::Vec2;

use crate::{
    Seed, Ticks,
    saga::{
        Broadcast, Class, Entry, Language, Mark, Overlord, Record, SECOND, Saga, SagaReplica, Side, Speaker, TUNING,
    },
};

/// Plays a saga to its end screen, and returns its record, its chronicle and the seconds with no hero standing.
fn play(seed: u64, number: u64) -> (Record, Vec<Entry>, u32) {
    let mut saga = Saga::new(Seed(seed), number);
    let mut chronicle = Vec::new();
    let mut empty = 0;
    while saga.ending().is_none() {
        saga.step();
        chronicle.extend_from_slice(saga.said());
        empty += u32::from(saga.every(SECOND) && saga.focus().is_none());
    }
    (saga.record, chronicle, empty)
}

/// Plays the seeds `1..=count`, the overlords in rotation, and checks what must hold of each saga.
fn survey(count: u64) -> (Vec<Record>, Vec<u32>) {
    let check = |seed| {
        let (record, chronicle, empty) = play(seed, seed);
        assert!(record.seconds <= 12 * 90 && record.longest_stall < 30.0, "{record:?}");
        assert!(record.winner == Side::Heroes || (record.waves, record.seconds) == (12, 12 * 90), "{record:?}");
        let mut taunts = BTreeSet::new();
        for entry in &chronicle {
            assert!(entry.text(Language::English).is_some() && entry.text(Language::Russian).is_some(), "{entry:?}");
            let is_taunt = entry.line().starts_with(record.overlord.key());
            assert!(!is_taunt || taunts.insert(entry.line()), "{entry:?} is said twice");
        }
        (record, empty)
    };
    (1..=count).map(check).unzip()
}

#[test]
fn over_200_seeds_every_saga_ends_and_the_sides_are_even() {
    let (records, empty) = survey(200);

    let wins = |side, overlord: Option<Overlord>| {
        records
            .iter()
            .filter(|record| record.winner == side && overlord.is_none_or(|one| one == record.overlord))
            .count()
    };
    for &overlord in Overlord::ALL {
        let won = wins(Side::Overlord, Some(overlord));
        let lost = wins(Side::Heroes, Some(overlord));
        println!("{overlord:?} won {won} and lost {lost}");
        assert!(won > 0 && lost > 0);
    }
    let mut lengths: Vec<u32> =
        records.iter().filter(|record| record.winner == Side::Heroes).map(|record| record.seconds).collect();
    lengths.sort_unstable();
    println!(
        "the heroes won in {:?} s (least, median, most)",
        [0, lengths.len() / 2, lengths.len() - 1].map(|place| lengths[place])
    );
    println!("{} sagas reached floor 4", records.iter().filter(|record| record.floor == 4).count());
    println!("the longest stall was {:.1} s", records.iter().map(|record| record.longest_stall).fold(0.0, f32::max));
    println!(
        "nobody stood for {} s of {}",
        empty.iter().sum::<u32>(),
        records.iter().map(|record| record.seconds).sum::<u32>()
    );
    assert!((70..=130).contains(&wins(Side::Heroes, None)));
}

#[test]
fn the_same_seed_gives_the_same_chronicle() {
    assert_eq!(play(7, 1), play(7, 1));
    assert_ne!(play(7, 1).1, play(8, 1).1);
    assert_ne!(play(7, 1).1[1..], play(7, 5).1[1..]);
}

#[test]
fn the_overlords_take_turns() {
    let rulers = (1..=5).map(|number| Saga::new(Seed(1), number).overlord()).collect::<Vec<_>>();

    assert_eq!(rulers, [Overlord::Vorthak, Overlord::Nyx, Overlord::Skarn, Overlord::Hex, Overlord::Vorthak]);
}

#[test]
fn waves_come_every_90_seconds_and_events_about_every_18() {
    const EVENTS: [&str; 10] =
        ["bard", "traitor", "egg", "rewind", "collapse", "pedlar", "cache", "swarm", "blessing", "brawl"];
    let (record, chronicle, _) = play(4, 1);
    let times = |topics: &[&str]| {
        let on_topic = |entry: &&Entry| {
            entry.speaker == Speaker::Chronicle && topics.contains(&entry.line().rsplit_once('-').unwrap().0)
        };
        chronicle.iter().filter(on_topic).map(|entry| entry.second).collect::<Vec<_>>()
    };

    assert_eq!(times(&["wave", "last-wave"]), (0..u32::from(record.waves)).map(|wave| wave * 90).collect::<Vec<_>>());
    assert!((17..=20).contains(&(record.seconds / times(&EVENTS).len() as u32)));
}

#[test]
fn a_wave_reinforces_a_party_and_replaces_one_that_was_wiped() {
    let mut saga = Saga::bare(Overlord::Nyx, &[Class::Paladin, Class::Ranger, Class::Wizard]);
    saga.begin_wave();
    assert_eq!(
        saga.party.members.iter().map(|member| member.class).collect::<Vec<_>>(),
        [Class::Rogue, Class::Paladin, Class::Ranger, Class::Wizard]
    );
    let old: Vec<_> = saga.party.members.iter().map(|member| member.id).collect();
    saga.floor.arena.add_circle(Vec2::ZERO, 9.0, 2.0, 99.0);
    saga.idle(3.0);

    saga.begin_wave();

    assert_eq!((saga.party.standing().count(), saga.record.heroes_lost), (4, 4));
    assert!(saga.party.members.iter().all(|member| !old.contains(&member.id)));
}

#[test]
fn the_last_stair_is_sealed_until_the_overlords_own_lieutenant_dies() {
    let mut lieutenants = BTreeSet::new();
    for number in 1..=4 {
        let mut saga = Saga::new(Seed(1), number);
        while saga.may_descend() {
            saga.descend();
        }
        let (lieutenant, kind) = saga.floor.boss.unwrap();
        assert_eq!((saga.plan().floor, saga.count(Mark::Seal)), (3, 1));

        saga.slay(lieutenant);

        assert!(saga.may_descend() && saga.count(Mark::Seal) == 0 && saga.ending().is_none());
        lieutenants.insert(kind);
    }
    assert_eq!(lieutenants.len(), 4);
}

#[test]
fn killing_the_demon_king_wins_and_the_end_screen_lasts_ten_seconds() {
    let mut saga = Saga::new(Seed(1), 1);
    let king = saga.reach_king();
    assert_eq!(saga.arena().enemy(king).unwrap().kind.key(), "demon-king");

    saga.slay(king);

    assert_eq!(saga.ending().map(|record| (record.winner, record.floor)), Some((Side::Heroes, 4)));
    let ticks = std::iter::from_fn(|| (!saga.is_over()).then(|| saga.step())).count();
    assert_eq!(ticks as u32, Ticks::from_seconds(10.0).0);
}

#[test]
fn a_party_that_stands_still_is_seen_to_stall() {
    let mut saga = Saga::bare(Overlord::Nyx, &[Class::Paladin]);

    saga.idle(31.0);

    assert!(saga.record.longest_stall > 30.0);
}

/// The length of a value's debug text counts every item of every collection in it, however deep.
#[test]
fn fifty_sagas_in_a_row_hold_no_more_than_the_first_ones() {
    let mut broadcast = Broadcast::default();
    let mut replica = SagaReplica::default();
    let mut peaks = Vec::new();
    for number in 1..=50 {
        let mut saga = Saga::new(Seed(9), number);
        while !saga.is_over() {
            saga.step();
            // Frames are slow to build, so the saga is broadcast only at its start and on the end screen.
            if saga.ending().is_some() || saga.age() < TUNING.saga.end_screen.0 {
                let messages = broadcast.follow(&saga);
                messages.news.iter().for_each(|news| replica.receive(news));
                messages.snapshots.iter().for_each(|bytes| replica.receive_snapshot(bytes));
            }
        }
        peaks.push(format!("{saga:?}{broadcast:?}{replica:?}").len());
    }

    let [first, last] = [&peaks[..25], &peaks[25..]].map(|half| *half.iter().max().unwrap());
    assert!(last < first + first / 5, "{peaks:?}");
    assert_eq!(replica.records().len(), 20);
}
