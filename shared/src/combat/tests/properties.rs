//! What holds in any fight, whatever the players press.

use glam::Vec2;
use rand::RngExt;

use super::fixture::*;
use crate::{
    Seed,
    combat::{ActorKind, Input, Scene},
    protocol::decode,
};

/// Two tough heroes mash their controls for twenty seconds, in raw bytes.
fn mash(depth: i32, seed: u64, presses: u64) -> (Fixture, Vec<Scene>) {
    let mut fixture = Fixture::fight(depth, seed);
    let heroes = [fixture.hero, fixture.fighter("Bo", Vec2::ZERO)];
    let progress = &mut fixture.sheet_mut().progress;
    progress.vitality = 20;
    progress.strides = 9;
    fixture.sheet_mut().hp = 45.0;
    let mut rng = Seed(presses).rng();
    let mut scenes = Vec::new();
    for _ in 0..80 {
        let inputs: [Input; 2] = heroes.map(|_| decode(&rng.random::<[u8; 4]>()).unwrap());
        for _ in 0..15 {
            fixture.arena.act(heroes[1], inputs[1]);
            fixture.tick(inputs[0]);
            scenes.push(fixture.arena.scene());
        }
    }
    (fixture, scenes)
}

#[test]
fn same_seed_and_inputs_give_the_same_fight() {
    for depth in [1, 3, 12] {
        let (one, seen) = mash(depth, 7, 8);
        let (other, seen_again) = mash(depth, 7, 8);
        assert!(seen == seen_again && one.cues == other.cues && one.outcomes == other.outcomes);
        assert_eq!(one.sheet(), other.sheet());
        assert!(seen != mash(depth, 8, 8).1 && seen != mash(depth, 7, 9).1);
    }
}

#[test]
fn nobody_ever_overlaps_a_wall_or_a_pillar_or_has_impossible_health() {
    for seed in 0..40 {
        let (fixture, scenes) = mash(1 + seed as i32 % 12, seed, seed);
        let bodies = scenes.iter().flat_map(|scene| &scene.actors);
        for actor in bodies.filter(|actor| matches!(actor.kind, ActorKind::Hero | ActorKind::Enemy(_))) {
            let rim = [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|side| actor.position + side * 0.29);
            assert!(rim.iter().all(|&point| !fixture.room.tiles.under(point).is_solid()), "seed {seed}: {actor:?}");
            assert!((0.0..=actor.max_hp).contains(&actor.hp) && actor.facing.is_normalized(), "seed {seed}: {actor:?}");
        }
    }
}

#[test]
fn hero_who_has_left_can_do_nothing() {
    let mut fixture = Fixture::fight(1, 0);
    let gone = fixture.visitor("Bo", Vec2::ZERO);
    fixture.arena.leave(gone);
    let before = fixture.arena.scene();

    fixture.arena.act(gone, Input::moving(Vec2::X).attack(true).interact(true));
    fixture.engage(gone);

    assert!(fixture.arena.leave(gone).is_none() && fixture.arena.take_outcomes().is_empty());
    assert_eq!(fixture.arena.scene(), before);
}
