//! What a room's fight is made of, at each depth, and what winning it gives.

use super::fixture::*;
use crate::{
    combat::{ActorKind, CueKind, Encounter, EnemyKind, Outcome},
    progress::Shards,
    world::{Cell, Depth, Room},
};

/// How many enemies come in each wave, when the boss is left for last.
fn waves(depth: i32) -> Vec<usize> {
    let mut fixture = Fixture::fight(depth, 0);
    let mut waves = Vec::new();
    loop {
        assert!(fixture.enemies().len() <= 12 && fixture.sheet().offer().is_none());
        waves.push(fixture.count(EnemyKind::GRUNT) + fixture.count(EnemyKind::ELITE));
        fixture.arena.enemies_mut().retain(|enemy| enemy.kind().is_boss());
        fixture.wait(1);
        if fixture.cued(CueKind::Wave).len() < waves.len() {
            return waves;
        }
    }
}

#[test]
fn hearth_has_no_fight() {
    assert_eq!(Encounter::of(&Room::bare(Cell::ORIGIN)), None);
}

#[test]
fn room_holds_its_number_plus_two_enemies_and_every_third_has_an_elite_and_the_boss() {
    let rosters = [(1, [3, 0, 0]), (2, [4, 0, 0]), (3, [4, 1, 1]), (4, [6, 0, 0]), (5, [7, 0, 0]), (6, [7, 1, 1])];
    for (depth, expected) in rosters {
        let fixture = Fixture::fight(depth, 0);
        assert_eq!(
            [EnemyKind::GRUNT, EnemyKind::ELITE, EnemyKind::ASH_KEEPER].map(|kind| fixture.count(kind)),
            expected
        );
    }
}

#[test]
fn elite_is_the_final_enemy() {
    assert_eq!(Fixture::fight(3, 0).enemies().last().unwrap().kind, ActorKind::Enemy(EnemyKind::ELITE));
}

#[test]
fn room_holds_its_number_plus_two_chests_up_to_eight() {
    let chests = [1, 2, 3, 5, 6, 7, 1000].map(|depth| Fixture::fight(depth, 0).all(ActorKind::Chest).len());
    assert_eq!(chests, [3, 4, 5, 7, 8, 8, 8]);
}

#[test]
fn enemies_and_chests_stand_apart_on_floor_tiles_away_from_the_hero() {
    let mut nearest = f32::MAX;
    for seed in 0..200 {
        let fixture = Fixture::fight(1 + seed as i32 % 3, seed);
        let spots: Vec<_> = [fixture.enemies(), fixture.all(ActorKind::Chest)].concat();
        for (index, spot) in spots.iter().map(|actor| actor.position).enumerate() {
            assert_eq!((spot, fixture.room.tiles.under(spot).symbol()), (spot.round(), '.'));
            assert!(spots[..index].iter().all(|other| other.position.distance(spot) > 1.4), "seed {seed}");
            nearest = nearest.min(spot.distance(fixture.position()));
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
        [(3, 2.0, 30.0, 0.5, 25), (4, 2.44, 66.0, 0.525, 26), (23, 10.8, 750.0, 1.0, 50)]
    {
        assert_near(Fixture::duel_at_depth(depth, EnemyKind::ASH_KEEPER, FAR).enemy().hp, boss);
        let mut duel = Fixture::duel_at_depth(depth, EnemyKind::GRUNT, NORTH * 0.7);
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
    let mut fixture = Fixture::fight(2, 0);
    fixture.arena.enemies_mut().truncate(1);
    fixture.wait(5);
    assert!(fixture.of(fixture.hero).is_held() && fixture.outcomes.is_empty());

    fixture.slay_all();
    fixture.wait(60);

    assert_eq!(fixture.outcomes, [Outcome::Cleared(vec![fixture.hero])]);
    assert_eq!((&fixture.sheet().progress.owed, fixture.sheet().progress.best_clear), (&vec![Depth(2)], Depth(2)));
    assert!(!fixture.of(fixture.hero).is_held() && !fixture.arena.is_fighting());
}

#[test]
fn abandoned_fight_is_no_clear_and_starts_anew_for_the_next_hero() {
    let mut fixture = Fixture::fight(1, 0);
    fixture.arena.enemies_mut().truncate(1);
    let hero = fixture.arena.leave(fixture.hero).unwrap();
    fixture.wait(1);
    assert_eq!((fixture.enemies().len(), fixture.outcomes.len(), hero.sheet().offer()), (0, 0, None));

    fixture.fighter("Bo", glam::Vec2::ZERO);

    assert_eq!((fixture.enemies().len(), fixture.all(ActorKind::Chest).len()), (3, 3));
}
