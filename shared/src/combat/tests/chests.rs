//! Chests: who opens them, from how near, and for what.

use glam::Vec2;

use super::fixture::*;
use crate::{
    Seed,
    combat::{ActorId, ActorKind, Arena, CueKind, Encounter, EnemyKind, Input},
    progress::{RichChest, Shards},
    world::{RoomKind, Spot, Tile},
};

fn win(fixture: &mut Fixture) {
    while fixture.arena.is_fighting() {
        fixture.slay_all();
    }
}

fn won(depth: i32, seed: u64) -> Fixture {
    let mut fixture = Fixture::fight(depth, seed);
    win(&mut fixture);
    fixture
}

/// A quiet treasury with one tile of lava, and a hero who could open both of its rich chests.
fn rich_room() -> Fixture {
    let mut fixture = Fixture::quiet(1).wearing("cinder-charm");
    fixture.room.kind = RoomKind::Treasury;
    fixture.room.tiles.set(Spot::new(2, 2), Tile::Lava);
    fixture.sheet_mut().cell = fixture.room.cell;
    fixture.sheet_mut().kit.keys = 5;
    enter_anew(&mut fixture);
    fixture
}

/// Moves the hero to a new arena of the same room, and puts back the chests that wait for them, as a server does.
fn enter_anew(fixture: &mut Fixture) {
    let hero = fixture.arena.leave(fixture.hero).unwrap();
    let waiting: Vec<_> = hero.sheet().chests_waiting_in(fixture.room.cell).collect();
    fixture.arena = Arena::of(&fixture.room, Seed(2));
    fixture.hero = fixture.arena.enter(hero, Vec2::ZERO, NORTH);
    for chest in waiting {
        fixture.arena.restore_chest(fixture.hero, Encounter::of(&fixture.room).unwrap(), chest);
    }
}

/// The hero has come back to both rich chests of a room that they won.
fn back_at_rich_chests() -> Fixture {
    let mut fixture = rich_room();
    fixture.engage(fixture.hero);
    win(&mut fixture);
    enter_anew(&mut fixture);
    fixture
}

/// Visits every chest, and says how many shards that paid.
fn loot(fixture: &mut Fixture, id: ActorId) -> u64 {
    let before = fixture.of(id).sheet().shards.0;
    for chest in fixture.all(ActorKind::Chest) {
        fixture.put(id, chest.position);
        fixture.tick_as(id, Input::default());
    }
    fixture.of(id).sheet().shards.0 - before
}

fn step_out_and_back(fixture: &mut Fixture) {
    let hero = fixture.arena.leave(fixture.hero).unwrap();
    fixture.hero = fixture.arena.enter(hero, Vec2::ZERO, NORTH);
}

fn join_by_striking(fixture: &mut Fixture, id: ActorId) {
    fixture.put(id, Vec2::ZERO);
    fixture.arena.spawn(EnemyKind::ELITE, NORTH);
    assert!(fixture.strike_as(id) > 0.0);
}

#[test]
fn walking_within_0_76_claims_a_chest_for_40_shards() {
    let mut fixture = Fixture::fight(1, 0);
    let chest = fixture.all(ActorKind::Chest)[0].position;
    for (distance, shards, unopened) in [(0.765, 0, 0b111), (0.755, 40, 0b110)] {
        fixture.put(fixture.hero, chest + Vec2::X * distance);
        fixture.wait(10);
        assert_eq!((fixture.sheet().shards, fixture.arena.unopened_chests(fixture.hero)), (Shards(shards), unopened));
    }
}

#[test]
fn deep_chests_pay_more() {
    assert_eq!(won(23, 0).sheet().shards, Shards(8 * 80));
}

#[test]
fn one_chest_in_four_heals_a_wounded_hero_by_one_instead() {
    let mut heals = 0;
    for seed in 0..800 {
        let mut fixture = Fixture::fight(7, seed);
        fixture.sheet_mut().progress.vitality = 10;
        win(&mut fixture);
        let shards = fixture.sheet().shards.0;

        let healed = fixture.cued(CueKind::Heal).len();
        assert_eq!((fixture.sheet().hp, shards), (5.0 + healed as f32, (8 - healed as u64) * 48));
        heals += healed;
    }
    assert!((1510..1690).contains(&heals), "{heals} of 6400");
}

#[test]
fn each_fighter_claims_each_chest_once() {
    let mut fixture = Fixture::fight(1, 0);
    let ada = fixture.hero;
    let bo = fixture.fighter("Bo", Vec2::ZERO);
    assert_eq!([ada, bo, ada, bo].map(|id| loot(&mut fixture, id)), [120, 120, 0, 0]);
}

#[test]
fn visitor_claims_nothing_until_they_join_the_fight() {
    let mut fixture = Fixture::fight(1, 0);
    let bo = fixture.visitor("Bo", Vec2::ZERO);
    assert_eq!(loot(&mut fixture, bo), 0);
    join_by_striking(&mut fixture, bo);
    assert_eq!(loot(&mut fixture, bo), 120);
}

#[test]
fn coming_back_pays_no_chest_twice() {
    let mut fixture = won(1, 0);
    let ada = fixture.hero;
    loot(&mut fixture, ada);
    step_out_and_back(&mut fixture);
    let ada = fixture.hero;
    assert_eq!(loot(&mut fixture, ada), 0);
}

#[test]
fn newcomers_fight_pays_the_winner_no_chest_twice() {
    let mut fixture = won(1, 0);
    let ada = fixture.hero;
    loot(&mut fixture, ada);
    let bo = fixture.fighter("Bo", Vec2::ZERO);
    join_by_striking(&mut fixture, ada);
    assert_eq!([ada, bo].map(|id| loot(&mut fixture, id)), [0, 120]);
}

#[test]
fn newcomers_defeat_leaves_the_winner_their_chests() {
    let mut fixture = back_at_rich_chests();
    let ada = fixture.hero;
    let bo = fixture.fighter("Bo", Vec2::X * 3.0);
    fixture.fell(bo);
    assert_eq!(loot(&mut fixture, ada), 160 + 240);
}

#[test]
fn hero_who_abandons_a_fight_and_its_pay_may_earn_its_chests_again() {
    let mut fixture = Fixture::fight(1, 0);
    let ada = fixture.hero;
    fixture.fighter("Bo", Vec2::ZERO);
    loot(&mut fixture, ada);
    step_out_and_back(&mut fixture);
    let ada = fixture.hero;
    fixture.engage(ada);
    assert_eq!(loot(&mut fixture, ada), 120);
}

#[test]
fn abandoning_a_later_fight_does_not_shut_chests_whose_pay_was_kept() {
    let mut fixture = won(1, 0);
    let ada = fixture.hero;
    loot(&mut fixture, ada);
    fixture.fighter("Bo", Vec2::ZERO);
    for _ in 0..2 {
        step_out_and_back(&mut fixture);
        let ada = fixture.hero;
        join_by_striking(&mut fixture, ada);
        assert!(fixture.of(ada).is_held());
        assert_eq!(fixture.arena.unopened_chests(ada), 0);
    }
}

#[test]
fn no_chest_or_enemy_is_set_down_on_a_torch_or_the_brazier() {
    for seed in 0..40 {
        let fixture = Fixture::fight(6, seed);
        let torches = fixture.room.torches.iter().map(|&torch| fixture.room.tiles.centre(torch));
        let fixtures: Vec<Vec2> = torches.chain(fixture.room.brazier()).collect();

        let actors = fixture.arena.scene().actors;

        assert_eq!(fixtures.len(), 5);
        assert!(actors.iter().all(|actor| !fixtures.contains(&actor.position)), "seed {seed}");
    }
}

#[test]
fn win_gives_each_fighter_the_plain_chests_that_they_have_not_opened_and_a_visitor_none() {
    let mut fixture = Fixture::fight(1, 0);
    let heroes = [fixture.hero, fixture.fighter("Bo", Vec2::ZERO), fixture.visitor("Cy", Vec2::ZERO)];
    fixture.put(fixture.hero, fixture.all(ActorKind::Chest)[0].position);
    fixture.wait(1);
    assert_eq!(fixture.sheet().shards, Shards(40));

    win(&mut fixture);

    assert_eq!(heroes.map(|id| fixture.of(id).sheet().shards.0), [120, 120, 0]);
    assert_eq!(heroes.map(|id| loot(&mut fixture, id)), [0; 3]);
}

#[test]
fn rich_chests_stay_shut_at_a_win_wait_for_the_hero_and_pay_once() {
    let mut fixture = back_at_rich_chests();
    let cell = fixture.room.cell;
    assert_eq!((fixture.sheet().shards, fixture.sheet().kit.keys), (Shards(120), 5));
    assert_eq!(fixture.sheet().waiting_chests, [(cell, RichChest::Locked), (cell, RichChest::OnHazard)]);
    let ada = fixture.hero;
    let bo = fixture.visitor("Bo", Vec2::ZERO);

    assert_eq!(fixture.arena.unopened_chests(bo), 0);
    assert_eq!([ada, ada].map(|id| loot(&mut fixture, id)), [160 + 240, 0]);

    enter_anew(&mut fixture);
    assert_eq!((fixture.all(ActorKind::Chest).len(), fixture.sheet().kit.keys), (0, 4));
}

#[test]
fn hero_who_came_back_for_rich_chests_earns_the_plain_ones_of_a_new_fight_and_no_rich_one_twice() {
    let mut fixture = back_at_rich_chests();
    let ada = fixture.hero;
    let before = fixture.sheet().shards.0 + loot(&mut fixture, ada);
    let bo = fixture.fighter("Bo", Vec2::X * 3.0);
    assert_eq!([ada, bo].map(|id| fixture.arena.unopened_chests(id)), [0, 0b11111]);

    join_by_striking(&mut fixture, ada);
    win(&mut fixture);

    assert_eq!((fixture.sheet().shards.0 - before, fixture.sheet().waiting_chests.len()), (5 + 120, 0));
    assert_eq!(fixture.of(bo).sheet().waiting_chests.len(), 2);
}

#[test]
fn hero_who_is_revived_after_a_lost_fight_opens_no_chest_twice_in_the_next() {
    let mut fixture = Fixture::fight(1, 0);
    let ada = fixture.hero;
    assert_eq!(loot(&mut fixture, ada), 120);
    fixture.fell(ada);
    fixture.visitor("Bo", fixture.position());
    fixture.next(CueKind::Revive);

    fixture.engage(ada);
    win(&mut fixture);

    assert_eq!(fixture.sheet().shards, Shards(120));
}
