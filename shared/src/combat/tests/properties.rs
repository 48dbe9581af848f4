//! What holds in any fight, whatever the players press.

use glam::Vec2;
use rand::RngExt;

use super::stage::*;
use crate::{
    Seed,
    combat::{ActorKind, Input, Scene},
    protocol::decode,
};

/// Two tough heroes mash their controls for twenty seconds, in raw bytes.
fn mash(depth: i32, seed: u64, presses: u64) -> (Stage, Vec<Scene>) {
    let mut stage = Stage::fight(depth, seed);
    let heroes = [stage.hero, stage.fighter("Bo", Vec2::ZERO)];
    let progress = &mut stage.sheet_mut().progress;
    (progress.vitality, progress.strides) = (20, 9);
    stage.sheet_mut().hp = 45.0;
    let (mut rng, mut scenes) = (Seed(presses).rng(), Vec::new());
    for _ in 0..80 {
        let inputs: [Input; 2] = heroes.map(|_| decode(&rng.random::<[u8; 4]>()).unwrap());
        for _ in 0..15 {
            stage.arena.act(heroes[1], inputs[1]);
            stage.tick(inputs[0]);
            scenes.push(stage.arena.scene());
        }
    }
    (stage, scenes)
}

#[test]
fn same_seed_and_inputs_give_the_same_fight() {
    for depth in [1, 3, 12] {
        let ((one, seen), (other, seen_again)) = (mash(depth, 7, 8), mash(depth, 7, 8));
        assert!(seen == seen_again && one.cues == other.cues && one.outcomes == other.outcomes);
        assert_eq!(one.sheet(), other.sheet());
        assert!(seen != mash(depth, 8, 8).1 && seen != mash(depth, 7, 9).1);
    }
}

#[test]
fn nobody_ever_overlaps_a_wall_or_a_pillar_or_has_impossible_health() {
    for seed in 0..40 {
        let (stage, scenes) = mash(1 + seed as i32 % 12, seed, seed);
        let bodies = scenes.iter().flat_map(|scene| &scene.actors);
        for actor in bodies.filter(|actor| matches!(actor.kind, ActorKind::Hero | ActorKind::Enemy(_))) {
            let rim = [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|side| actor.position + side * 0.29);
            assert!(rim.iter().all(|&point| !stage.room.tiles.under(point).is_solid()), "seed {seed}: {actor:?}");
            assert!((0.0..=actor.max_hp).contains(&actor.hp) && actor.facing.is_normalized(), "seed {seed}: {actor:?}");
        }
    }
}

#[test]
fn hero_who_has_left_can_do_nothing() {
    let mut stage = Stage::fight(1, 0);
    let gone = stage.visitor("Bo", Vec2::ZERO);
    stage.arena.leave(gone);
    let before = stage.arena.scene();

    stage.arena.act(gone, Input::moving(Vec2::X).attack(true).interact(true));
    stage.engage(gone);

    assert!(stage.arena.leave(gone).is_none() && stage.arena.take_outcomes().is_empty());
    assert_eq!(stage.arena.scene(), before);
}
