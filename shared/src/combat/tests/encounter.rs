//! What a room's fight is made of, at each depth, and what winning it gives.

use super::stage::*;
use crate::{
    combat::{ActorKind, CueKind, Encounter, EnemyKind, Outcome},
    progress::Shards,
    world::{Cell, Depth, Room},
};

/// How many enemies come in each wave, when the boss is left for last.
fn waves(depth: i32) -> Vec<usize> {
    let (mut stage, mut waves) = (Stage::fight(depth, 0), Vec::new());
    loop {
        assert!(stage.enemies().len() <= 12 && stage.sheet().offer().is_none());
        waves.push(stage.count(EnemyKind::GRUNT) + stage.count(EnemyKind::ELITE));
        stage.arena.enemies.retain(|enemy| enemy.kind.is_boss());
        stage.wait(1);
        if stage.cued(CueKind::Wave).len() < waves.len() {
            return waves;
        }
    }
}

#[test]
fn start_chamber_has_no_fight() {
    assert_eq!(Encounter::of(&Room::bare(Cell::ORIGIN)), None);
}

#[test]
fn room_holds_its_number_plus_two_enemies_and_every_third_has_an_elite_and_the_boss() {
    let rosters = [(1, [3, 0, 0]), (2, [4, 0, 0]), (3, [4, 1, 1]), (4, [6, 0, 0]), (5, [7, 0, 0]), (6, [7, 1, 1])];
    for (depth, expected) in rosters {
        let stage = Stage::fight(depth, 0);
        assert_eq!([EnemyKind::GRUNT, EnemyKind::ELITE, EnemyKind::ASH_KEEPER].map(|kind| stage.count(kind)), expected);
    }
}

#[test]
fn elite_is_the_final_enemy() {
    assert_eq!(Stage::fight(3, 0).enemies().last().unwrap().kind, ActorKind::Enemy(EnemyKind::ELITE));
}

#[test]
fn room_holds_its_number_plus_two_chests_up_to_eight() {
    let chests = [1, 2, 3, 5, 6, 7, 1000].map(|depth| Stage::fight(depth, 0).all(ActorKind::Chest).len());
    assert_eq!(chests, [3, 4, 5, 7, 8, 8, 8]);
}

#[test]
fn enemies_and_chests_stand_apart_on_floor_tiles_away_from_the_hero() {
    let mut nearest = f32::MAX;
    for seed in 0..200 {
        let stage = Stage::fight(1 + seed as i32 % 3, seed);
        let spots: Vec<_> = [stage.enemies(), stage.all(ActorKind::Chest)].concat();
        for (index, spot) in spots.iter().map(|actor| actor.position).enumerate() {
            assert_eq!((spot, stage.room.tiles.under(spot).symbol()), (spot.round(), '.'));
            assert!(spots[..index].iter().all(|other| other.position.distance(spot) > 1.4), "seed {seed}");
            nearest = nearest.min(spot.distance(stage.position()));
        }
    }
    assert!((3.0..3.05).contains(&nearest), "{nearest}");
}

#[test]
fn at_most_twelve_are_alive_and_the_rest_come_in_up_to_three_waves() {
    assert_eq!(waves(10), [12]);
    assert_eq!(waves(11), [7, 6]);
    assert_eq!(waves(23), [9, 8, 8]);
    assert_eq!(waves(1000), [12, 12, 12]);
    assert_eq!(waves(1_000_000_000), [12, 12, 12]);
}

#[test]
fn boss_takes_one_of_the_twelve_places_in_each_wave() {
    assert_eq!(waves(9), [11]);
    assert_eq!(waves(12), [11, 3]);
    assert_eq!(waves(999), [11, 11, 11]);
}

#[test]
fn health_damage_and_rewards_scale_only_past_the_third_room() {
    for (depth, grunt, boss, damage, kill) in
        [(3, 2.0, 30.0, 0.5, 25), (4, 2.44, 42.0, 0.525, 26), (23, 10.8, 270.0, 1.0, 50)]
    {
        assert_near(Stage::duel_at_depth(depth, EnemyKind::ASH_KEEPER, FAR).enemy().hp, boss);
        let mut duel = Stage::duel_at_depth(depth, EnemyKind::GRUNT, NORTH * 0.7);
        assert_near(duel.enemy().hp, grunt);
        duel.next(CueKind::Slam);
        assert_near(5.0 - duel.sheet().hp, damage);

        duel.sheet_mut().progress.blades = 20;
        duel.strike();
        assert_eq!(duel.sheet().shards, Shards(kill));
    }
}

#[test]
fn clear_comes_with_the_last_enemy_and_owes_one_card() {
    let mut stage = Stage::fight(2, 0);
    stage.arena.enemies.truncate(1);
    stage.wait(5);
    assert!(stage.of(stage.hero).is_held() && stage.outcomes.is_empty());

    stage.slay_all();
    stage.wait(60);

    assert_eq!(stage.outcomes, [Outcome::Cleared(vec![stage.hero])]);
    assert_eq!((&stage.sheet().progress.owed, stage.sheet().progress.best_clear), (&vec![Depth(2)], Depth(2)));
    assert!(!stage.of(stage.hero).is_held() && !stage.arena.is_fighting());
}

#[test]
fn abandoned_fight_is_no_clear_and_starts_anew_for_the_next_hero() {
    let mut stage = Stage::fight(1, 0);
    stage.arena.enemies.truncate(1);
    let hero = stage.arena.leave(stage.hero).unwrap();
    stage.wait(1);
    assert_eq!((stage.arena.scene().actors.len(), stage.outcomes.len(), hero.sheet().offer()), (0, 0, None));

    stage.fighter("Bo", glam::Vec2::ZERO);

    assert_eq!(stage.enemies().len(), 3);
}
