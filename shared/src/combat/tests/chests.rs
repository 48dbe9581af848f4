//! Chests: who opens them, from how near, and for what.

use glam::Vec2;

use super::stage::*;
use crate::{
    combat::{ActorId, ActorKind, CueKind, EnemyKind, Input},
    progress::Shards,
};

fn won(depth: i32, seed: u64) -> Stage {
    let mut stage = Stage::fight(depth, seed);
    while stage.arena.is_fighting() {
        stage.slay_all();
    }
    stage
}

/// Visits every chest, and says how many shards that paid.
fn loot(stage: &mut Stage, id: ActorId) -> u64 {
    let before = stage.of(id).sheet().shards.0;
    for chest in stage.all(ActorKind::Chest) {
        stage.put(id, chest.position);
        stage.tick_as(id, Input::default());
    }
    stage.of(id).sheet().shards.0 - before
}

fn step_out_and_back(stage: &mut Stage) {
    let hero = stage.arena.leave(stage.hero).unwrap();
    stage.hero = stage.arena.enter(hero, Vec2::ZERO, NORTH);
}

fn join_by_striking(stage: &mut Stage, id: ActorId) {
    stage.put(id, Vec2::ZERO);
    stage.arena.spawn(EnemyKind::ELITE, NORTH);
    assert!(stage.strike_as(id) > 0.0);
}

#[test]
fn walking_within_0_76_claims_a_chest_for_40_shards() {
    let mut stage = won(1, 0);
    let chest = stage.all(ActorKind::Chest)[0].position;
    for (distance, shards, unopened) in [(0.765, 0, 0b111), (0.755, 40, 0b110)] {
        stage.put(stage.hero, chest + Vec2::X * distance);
        stage.wait(10);
        assert_eq!((stage.sheet().shards, stage.arena.unopened_chests(stage.hero)), (Shards(shards), unopened));
    }
}

#[test]
fn deep_chests_pay_more() {
    let mut stage = won(23, 0);
    let hero = stage.hero;
    assert_eq!(loot(&mut stage, hero), 8 * 80);
}

#[test]
fn one_chest_in_four_heals_a_wounded_hero_by_one_instead() {
    let mut heals = 0;
    for seed in 0..800 {
        let mut stage = won(7, seed);
        let hero = stage.hero;
        stage.sheet_mut().progress.vitality = 10;
        let shards = loot(&mut stage, hero);

        let healed = stage.cued(CueKind::Heal).len();
        assert_eq!((stage.sheet().hp, shards), (5.0 + healed as f32, (8 - healed as u64) * 48));
        heals += healed;
    }
    assert!((1510..1690).contains(&heals), "{heals} of 6400");
}

#[test]
fn each_fighter_claims_each_chest_once() {
    let mut stage = Stage::fight(1, 0);
    let (ada, bo) = (stage.hero, stage.fighter("Bo", Vec2::ZERO));
    assert_eq!([ada, bo, ada, bo].map(|id| loot(&mut stage, id)), [120, 120, 0, 0]);
}

#[test]
fn visitor_claims_nothing_until_they_join_the_fight() {
    let mut stage = Stage::fight(1, 0);
    let bo = stage.visitor("Bo", Vec2::ZERO);
    assert_eq!(loot(&mut stage, bo), 0);
    join_by_striking(&mut stage, bo);
    assert_eq!(loot(&mut stage, bo), 120);
}

#[test]
fn coming_back_pays_no_chest_twice() {
    let mut stage = won(1, 0);
    let ada = stage.hero;
    loot(&mut stage, ada);
    step_out_and_back(&mut stage);
    let ada = stage.hero;
    assert_eq!(loot(&mut stage, ada), 0);
}

#[test]
fn newcomers_fight_pays_the_winner_no_chest_twice() {
    let mut stage = won(1, 0);
    let ada = stage.hero;
    loot(&mut stage, ada);
    let bo = stage.fighter("Bo", Vec2::ZERO);
    join_by_striking(&mut stage, ada);
    assert_eq!([ada, bo].map(|id| loot(&mut stage, id)), [0, 120]);
}

#[test]
fn newcomers_defeat_leaves_the_winner_their_chests() {
    let mut stage = won(1, 0);
    let (ada, bo) = (stage.hero, stage.fighter("Bo", Vec2::ZERO));
    stage.fell(bo);
    assert_eq!(loot(&mut stage, ada), 120);
}

#[test]
fn hero_who_abandons_a_fight_and_its_pay_may_earn_its_chests_again() {
    let mut stage = Stage::fight(1, 0);
    let ada = stage.hero;
    stage.fighter("Bo", Vec2::ZERO);
    loot(&mut stage, ada);
    step_out_and_back(&mut stage);
    let ada = stage.hero;
    stage.engage(ada);
    assert_eq!(loot(&mut stage, ada), 120);
}

#[test]
fn abandoning_a_later_fight_does_not_shut_chests_whose_pay_was_kept() {
    let mut stage = won(1, 0);
    let ada = stage.hero;
    loot(&mut stage, ada);
    stage.fighter("Bo", Vec2::ZERO);
    for _ in 0..2 {
        step_out_and_back(&mut stage);
        let ada = stage.hero;
        join_by_striking(&mut stage, ada);
        assert!(stage.of(ada).is_held());
        assert_eq!(stage.arena.unopened_chests(ada), 0);
    }
}

#[test]
fn no_chest_or_enemy_is_set_down_on_a_torch_or_the_brazier() {
    for seed in 0..40 {
        let stage = Stage::fight(6, seed);
        let torches = stage.room.torches.iter().map(|&torch| stage.room.tiles.centre(torch));
        let fixtures: Vec<Vec2> = torches.chain(stage.room.brazier()).collect();

        let actors = stage.arena.scene().actors;

        assert_eq!(fixtures.len(), 5);
        assert!(actors.iter().all(|actor| !fixtures.contains(&actor.position)), "seed {seed}");
    }
}
