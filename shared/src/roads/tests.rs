//! The rules of the shared game.

use std::collections::BTreeSet;

use rand::RngExt;

use super::*;
use crate::{
    Seed,
    content::Key,
    progress::{Pile, Refusal, Shards, Sheet},
    protocol::{
        Notice, encode,
        roads::{Event, GateView, GraveView, RoadNews, SealView, Sites},
    },
    world::{Direction, Generator, RoomKind, Tile},
};

const TODAY: UnixMillis = 20_000 * DAY;

fn cell(x: i32) -> Cell {
    [x, 0, 0].try_into().unwrap()
}

fn name(number: usize) -> Name {
    format!("Hero{number}").parse().unwrap()
}

fn hero(number: usize, at: Cell) -> Sheet {
    let mut sheet = Sheet::new(name(number));
    (sheet.cell, sheet.standing.deepest, sheet.progress.best_clear) = (at, at.depth(), at.depth());
    sheet.build.boons = vec!["spray".parse().unwrap()];
    sheet
}

/// A world in which that many heroes have played today, as deep as the first seal.
fn world(heroes: usize) -> Roads {
    let mut roads = Roads::new(Content::default(), []);
    roads.set_time(TODAY);
    (0..heroes).for_each(|number| _ = roads.note_seen(&hero(number, cell(12))));
    roads
}

fn kill_lieutenant(roads: &mut Roads, hero: usize, at: Cell) -> bool {
    roads.wound(&name(hero), at, 1.0, roads.lieutenant_worth(at))
}

fn break_ring(roads: &mut Roads) {
    for road in Direction::ALL {
        while !kill_lieutenant(roads, 0, Cell::on_road(road, Depth(12)).unwrap()) {}
    }
}

#[test]
fn seals_stand_every_twelve_rooms_of_a_road_and_gates_in_its_boss_rooms() {
    let roads = world(0);
    let along = |has: &dyn Fn(Cell) -> bool| (0..=24).filter(|&x| has(cell(-x))).collect::<Vec<_>>();
    let off_road = [11, 1, 0].try_into().unwrap();

    assert_eq!(along(&|cell| roads.seal(cell).is_some()), [12, 24]);
    assert_eq!(along(&|cell| roads.gate(cell).is_some()), [6, 9, 12, 15, 18, 21, 24]);
    assert!(roads.seal(off_road).is_none() && roads.gate(off_road).is_none());
}

#[test]
fn a_seal_takes_two_and_a_half_lieutenants_for_each_recent_hero_who_could_reach_it() {
    for (heroes, lieutenants) in [(1, 3), (4, 10), (200, 500)] {
        let mut roads = world(heroes);
        roads.note_seen(&hero(999, cell(5)));
        let kills = (1..).find(|_| kill_lieutenant(&mut roads, 0, cell(12)));
        assert_eq!(kills, Some(lieutenants));
    }
}

#[test]
fn wounds_last_and_heroes_who_stop_playing_stop_counting() {
    let mut roads = world(10);
    (0..10).for_each(|hero| _ = kill_lieutenant(&mut roads, hero, cell(12)));

    roads.set_time(TODAY + 8 * DAY);
    roads.note_seen(&hero(0, cell(12)));

    assert_eq!(roads.road_views()[Direction::East as usize].health, 60);
    assert_eq!([(); 2].map(|()| kill_lieutenant(&mut roads, 0, cell(12))), [false, true]);
}

#[test]
fn any_wounds_add_up_to_the_seal_and_each_hero_is_paid_once_across_reloads() {
    for seed in 0..50 {
        let (mut rng, mut roads, mut stored) = (Seed(seed).rng(), world(4), Vec::new());
        let mut banks: Vec<_> = (0..5).map(|number| hero(number, cell(12))).collect();
        let mut wounders = BTreeSet::new();
        for _ in 0..120 {
            let who = rng.random_range(0..4);
            if roads.seal(cell(12)).unwrap().broken_at.is_none() {
                wounders.insert(who);
            }
            roads.wound(&name(who), cell(12), rng.random_range(0.01..0.4), roads.lieutenant_worth(cell(12)));
            roads.collect(&mut banks[rng.random_range(0..5)]);
            stored.extend(roads.take_changed());
            if rng.random_bool(0.1) {
                roads = Roads::new(Content::default(), stored.clone());
                roads.set_time(TODAY);
            }
        }
        banks.iter_mut().for_each(|sheet| _ = roads.collect(sheet));

        assert_eq!(roads.wounds[&cell(12)].values().sum::<u64>(), Seal::HEALTH);
        assert!((0..5).all(|who| banks[who].kit.bank == Shards(if wounders.contains(&who) { 3000 } else { 0 })));
        assert!(stored.iter().all(|record| record.fault().is_none()));
    }
}

#[test]
fn a_ring_ends_once_for_each_hero_who_has_come_as_deep_and_credits_those_who_broke_it() {
    let mut roads = world(2);
    roads.note_seen(&hero(2, cell(3)));
    kill_lieutenant(&mut roads, 1, cell(12));
    assert_eq!(roads.last_fight_for(&name(0)), None);

    break_ring(&mut roads);
    assert_eq!([0, 1, 2].map(|hero| roads.last_fight_for(&name(hero))), [Some(Depth(12)), Some(Depth(12)), None]);
    (0..2).for_each(|_| roads.end_ring(&name(0), Depth(12)));

    assert_eq!(roads.last_fight_for(&name(0)), None);
    assert_eq!(roads.career(&name(0)).unwrap().earned, Shards(6 * 3000 + 6000));
    assert_eq!(roads.credits(Depth(12)), [name(0), name(1)]);
    assert!(roads.road_views().iter().all(|road| (road.next, road.health) == (Depth(24), 100)));
}

#[test]
fn a_hero_hears_each_of_an_overlords_taunts_before_any_repeats_and_all_four_hold_seals() {
    let mut roads = world(1);
    let seals = Direction::ALL.map(|road| Cell::on_road(road, Depth(12)).unwrap());

    let heard: BTreeSet<_> = (0..10).map(|_| roads.begin_attempt(&name(0), seals[0])).collect();

    assert_eq!(heard.len(), 10);
    assert_eq!(seals.iter().map(|&seal| roads.overlord(seal).0).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn a_gate_takes_no_more_than_its_price_and_carries_those_who_have_won_as_deep() {
    let mut roads = world(4);
    let [mut poor, mut rich] = [0, 1].map(|number| hero(number, cell(6)));
    (poor.shards, poor.kit.bank, rich.kit.bank) = (Shards(100), Shards(200), Shards(9000));
    let at_hearth = |depth| Sheet { cell: Cell::ORIGIN, ..hero(2, cell(depth)) };

    assert_eq!(roads.pay_gate(&mut poor, Shards(301)), Err(Refusal::TooPoor));
    assert_eq!(roads.pay_gate(&mut poor, Shards(250)), Ok(Shards(250)));
    assert_eq!(roads.check_travel(&at_hearth(6), cell(6)), Err(Refusal::NotLit));
    assert_eq!(roads.pay_gate(&mut rich, Shards(u64::MAX)), Ok(Shards(4550)));
    assert_eq!(roads.pay_gate(&mut rich, Shards(1)), Err(Refusal::NoNeed));

    assert_eq!((poor.shards, poor.kit.bank, rich.kit.bank), (Shards(0), Shards(50), Shards(4450)));
    assert_eq!(roads.gate_view(cell(6)).unwrap().paid_by.names, [name(1), name(0)]);
    assert_eq!([6, 5].map(|depth| roads.check_travel(&at_hearth(depth), cell(6))), [Ok(()), Err(Refusal::NotLit)]);
    assert_eq!(roads.check_travel(&hero(2, cell(7)), cell(6)), Err(Refusal::NoCheckpoint));
    assert_eq!([6, 7].map(|depth| roads.check_travel(&hero(2, cell(depth)), Cell::ORIGIN).is_ok()), [true, false]);
}

#[test]
fn a_lost_pile_fills_the_unbuilt_gates_from_where_it_lay_outward() {
    let mut roads = world(1);
    let mut lose = |at: [i32; 3], shards| {
        roads.give_lost_pile(
            &name(0),
            Pile { cell: at.try_into().unwrap(), position: Default::default(), shards: Shards(shards) },
        )
    };

    assert_eq!([lose([5, 0, 0], 900), lose([7, 1, 0], 4000), lose([7, 0, 0], 100)], [0, 4000, 100].map(Shards));

    assert_eq!(roads.career(&name(0)).unwrap().payments, [(cell(9), 3600), (cell(12), 500)]);
    assert_eq!(roads.built_gates(), [(Direction::East, Depth(9))]);
}

#[test]
fn graves_are_on_the_roads_and_at_most_one_to_a_hero_and_to_a_room() {
    let (mut roads, mut rng) = (world(0), Seed(1).rng());
    for _ in 0..2000 {
        let fell_in = [(); 3].map(|()| rng.random_range(-7..=7)).try_into().unwrap();
        roads.bury(&hero(rng.random_range(0..60), fell_in));

        let open =
            roads.careers.values().filter_map(|career| career.grave.as_ref()).filter(|it| it.rested_at.is_none());
        let mut cells: Vec<Cell> = open.map(|grave| grave.cell).collect();
        cells.sort();
        assert!(cells.iter().eq(roads.graves.keys()));
        assert!(cells.iter().all(|cell| cell.road().is_some() && cell.depth() >= Depth(4)));
    }
    assert!(roads.graves.len() > 20);
}

#[test]
fn a_shallow_fall_or_one_with_no_boon_leaves_no_grave() {
    let mut roads = world(0);
    roads.bury(&hero(0, cell(3)));
    roads.bury(&Sheet { build: Default::default(), ..hero(1, cell(9)) });

    assert!(roads.graves.is_empty() && roads.career(&name(1)).unwrap().count(Count::Falls) == 1);
}

#[test]
fn a_returning_hero_is_told_only_what_came_after_they_left() {
    let mut roads = world(2);
    while !kill_lieutenant(&mut roads, 1, cell(-12)) {}
    roads.bury(&hero(0, cell(5)));
    roads.note_seen(&hero(0, cell(12)));
    let grave = roads.grave(cell(5)).unwrap().1.clone();
    // Even a clock that goes back hides nothing.
    roads.set_time(TODAY - DAY);

    while !kill_lieutenant(&mut roads, 1, cell(12)) {}
    roads.beat_shade(&name(1), &name(0), &grave);
    roads.note_record(&name(1));

    let since = roads.note_seen(&hero(0, cell(12)));
    let by = Heroes { names: vec![name(1)], total: 1 };
    let expected = [
        Event::SealBroken(cell(12), by.clone()),
        Event::Record(Depth(12), name(1)),
        Event::GraveBeaten(cell(5), by, Shards(200)),
    ];
    assert_eq!(roads.missed_by(&name(0), since), expected);
    let since = roads.note_seen(&hero(0, cell(12)));
    assert_eq!(roads.missed_by(&name(0), since), []);
}

#[test]
fn each_feat_is_earned_at_its_goal_and_only_an_earned_crest_is_worn() {
    let feats = &Content::default().tables().story.feats;
    assert!(feats.len() >= 24);
    for (number, feat) in (0..).zip(feats) {
        let mut roads = world(0);
        let has = |roads: &Roads| roads.earned_feat(&name(0), number).is_some();
        let look = |roads: &Roads| roads.career(&name(0)).unwrap().look;

        roads.edit(&name(0), |career| career.raise(feat.count, feat.goal - 1));
        roads.wear(&name(0), Some(number));
        assert!(!has(&roads) && look(&roads).is_none(), "{}", feat.key);
        roads.edit(&name(0), |career| career.raise(feat.count, feat.goal));
        roads.wear(&name(0), Some(number));
        assert!(has(&roads) && look(&roads) == feat.crest.map(|_| feat.key), "{}", feat.key);
    }
}

#[test]
fn a_boon_of_the_seals_is_offered_only_once_that_many_are_broken() {
    let offered = |world_seals| -> BTreeSet<Key> {
        let draft = |number| {
            let mut sheet = hero(number, cell(6));
            sheet.build.world_seals = world_seals;
            sheet.add_draft_of(&[]);
            sheet.build.options
        };
        (0..600).flat_map(draft).collect()
    };
    let needs = |key: Key| Content::default().power_named(key).unwrap().1.seals;

    assert_eq!([0, 2, 6].map(|seals| offered(seals).into_iter().map(needs).max()), [Some(0), Some(2), Some(6)]);
}

#[test]
fn the_goal_is_the_nearest_seal_of_the_inner_ring_and_then_the_hearth() {
    let mut roads = world(1);
    let goal = |roads: &Roads, from: Cell| {
        let mut known = KnownRoads::default();
        known.overview = Some(crate::protocol::roads::Overview { roads: roads.road_views(), citadel: None });
        known.career = roads.career_view(&hero(0, from));
        known.goal(from, Content::default()).map(<[i32; 3]>::from)
    };
    assert_eq!([0, 2, 20].map(|x| goal(&roads, cell(x))), [[0, 0, -12], [12, 0, 0], [12, 0, 0]].map(Some));

    break_ring(&mut roads);
    assert_eq!(goal(&roads, cell(12)), Some([0; 3]));
    roads.end_ring(&name(0), Depth(12));
    assert_eq!(goal(&roads, cell(2)), Some([24, 0, 0]));
}

#[test]
fn sites_stand_apart_on_the_floor_in_every_room_of_a_road() {
    for (seed, road, depth) in (0..20)
        .flat_map(|seed| Direction::ALL.map(|road| (seed, road)))
        .flat_map(|(seed, road)| [0].into_iter().chain(4..=24).map(move |depth| (seed, road, Depth(depth))))
    {
        let room = Generator::new(Seed(seed)).room(Cell::on_road(road, depth).unwrap(), &Default::default());
        let places = room.site_places();
        // Only a grave stands outside the Hearth and the bosses' rooms.
        let used = if matches!(room.kind, RoomKind::Boss | RoomKind::Start) { &places[..] } else { &places[1..2] };
        let mut taken: Vec<_> = room.merchant().into_iter().chain(room.brazier()).collect();
        for &place in used {
            assert_eq!(room.tiles.under(place), Tile::Floor, "seed {seed}, {}", room.cell);
            assert!(taken.iter().all(|other| other.distance(place) > 1.4), "seed {seed}, {}", room.cell);
            taken.push(place);
        }
    }
}

#[test]
fn the_largest_news_fits_in_one_message() {
    let longest: Name = "𐐀".repeat(24).parse().unwrap();
    let heroes = Heroes { names: vec![longest.clone(); Heroes::MAX_NAMES], total: u32::MAX };
    let far = cell(999_999_996);
    let sites = Sites {
        seal: Some(SealView {
            health: 999,
            overlord: 3,
            players: u32::MAX,
            wounded_by: heroes.clone(),
            is_rewarded: true,
        }),
        gate: Some(GateView { paid: Shards(u64::MAX), left: Shards(u64::MAX), paid_by: heroes }),
        grave: Some(GraveView {
            owner: longest.clone(),
            depth: far.depth(),
            boons: vec![crate::content::PowerId(200); 32],
            is_beaten: true,
        }),
        cell: far,
        ..Sites::default()
    };
    let gates = (1..1000).map(|number| Gate { cell: cell(number * 999_999), paid: Shards(1), built_at: Some(1) });
    let gates = Roads::new(Content::default(), gates.map(RoadRecord::Gate)).built_gates();

    for news in [RoadNews::Sites(sites), RoadNews::Gates(gates), RoadNews::Credits(vec![longest; 10])] {
        assert!(encode(&Notice::from(news)).len() <= crate::protocol::MAX_MESSAGE_BYTES);
    }
}
