//! What each kind of enemy is, and how it chases and strikes.

use glam::Vec2;

use super::fixture::*;
use crate::{
    combat::{CueKind, EnemyKind, Pose},
    content::Behaviour,
    world::{Spot, Tile},
};

const GRUNT: EnemyKind = EnemyKind::GRUNT;
const ELITE: EnemyKind = EnemyKind::ELITE;
const KEEPER: EnemyKind = EnemyKind::ASH_KEEPER;
const CLOSE: Vec2 = Vec2::new(0.0, -0.7);

fn winding_up(kind: EnemyKind) -> Fixture {
    let mut duel = Fixture::duel(kind, CLOSE);
    duel.until(|duel| duel.enemy().pose == Pose::WindUp);
    duel
}

#[test]
fn grunt_has_2_hp_the_larger_elite_5_and_the_ash_keeper_30() {
    for (kind, hp, radius) in [(GRUNT, 2.0, 0.3), (ELITE, 5.0, 0.38), (KEEPER, 30.0, 0.62)] {
        let enemy = Fixture::fight(3, 0).all(crate::combat::ActorKind::Enemy(kind))[0];
        assert_eq!((enemy.hp, enemy.max_hp, enemy.radius), (hp, hp, radius));
    }
}

#[test]
fn grunt_is_red_and_orange_the_elite_purple_and_the_ash_keeper_dark_with_a_magenta_ring() {
    let looks = [GRUNT, ELITE, KEEPER].map(|kind| (kind.key(), kind.colour(), kind.aura(), kind.is_boss()));
    let expected = [
        ("grunt", [214, 64, 38], [255, 138, 42], false),
        ("elite", [134, 62, 204], [196, 112, 255], false),
        ("ash-keeper", [66, 30, 104], [255, 56, 204], true),
    ];
    assert_eq!(looks, expected);
}

#[test]
fn enemy_rises_before_it_moves() {
    let mut duel = Fixture::duel(GRUNT, FAR).unpinned();
    assert_eq!(duel.enemy().pose, Pose::Spawning);
    assert_lasts(duel.until(|duel| duel.enemy().position != FAR), 0.6);
}

#[test]
fn enemies_chase_the_hero_each_at_its_own_speed() {
    for (kind, speed) in [(GRUNT, 1.25), (ELITE, 1.65), (KEEPER, 0.75)] {
        let mut duel = Fixture::duel(kind, FAR).unpinned();
        duel.wait(40);
        let before = duel.enemy().position.length();
        duel.wait(60);
        assert_near(before - duel.enemy().position.length(), speed);
    }
}

#[test]
fn enemy_winds_up_strikes_and_recovers() {
    for (kind, wind_up, damage, recovery) in
        [(GRUNT, 0.35, 0.5, 0.9), (ELITE, 0.35, 1.0, 0.65), (KEEPER, 0.55, 1.0, 1.2)]
    {
        let mut duel = winding_up(kind);
        assert_lasts(duel.until(|duel| duel.sheet().hp < 5.0), wind_up);
        assert_near(5.0 - duel.sheet().hp, damage);
        duel.put(duel.hero, Vec2::ZERO);
        assert_lasts(duel.until(|duel| duel.enemy().pose == Pose::WindUp), recovery);
    }
}

#[test]
fn blow_misses_a_hero_who_has_stepped_out_of_reach() {
    for (kind, reach) in [(GRUNT, 0.95), (ELITE, 1.05), (KEEPER, 1.3)] {
        let is_hurt_at = |distance: f32| {
            let mut duel = winding_up(kind);
            duel.put(duel.hero, CLOSE + Vec2::Y * distance);
            duel.next(CueKind::Slam);
            duel.sheet().hp < 5.0
        };
        assert!(is_hurt_at(reach - 0.01) && !is_hurt_at(reach + 0.01), "{}", kind.key());
    }
}

#[test]
fn hit_interrupts_only_a_grunt() {
    for (kind, interrupted) in [(GRUNT, true), (ELITE, false), (KEEPER, false)] {
        let mut duel = winding_up(kind);
        let blow = duel.enemy().span.0;
        duel.strike();
        duel.wait(blow);
        assert_eq!(duel.cued(CueKind::Slam).is_empty(), interrupted, "{}", kind.key());
    }
}

#[test]
fn enemies_find_their_way_out_of_a_pocket_of_pillars() {
    // A boss with moves attacks from wherever it stands.
    let strikes = |kind: &EnemyKind| {
        matches!(kind.built_in().behaviour, Behaviour::Chase | Behaviour::Boss) && kind.built_in().moves.is_empty()
    };
    for kind in EnemyKind::all().filter(|kind| strikes(kind) && kind.built_in().speed > 0.0) {
        let mut duel = Fixture::duel(kind, Vec2::new(0.0, -3.0)).unpinned();
        for (column, row) in [(5, 2), (5, 3), (6, 3), (7, 3), (7, 2)] {
            duel.arena.tiles_mut().set(Spot::new(column, row), Tile::Pillar);
        }
        duel.sheet_mut().hp = 1000.0;
        duel.next(CueKind::Slam);
        assert!(duel.enemy().position.distance(duel.position()) < kind.built_in().reach.max(1.5), "{}", kind.key());
    }
}

#[test]
fn every_enemy_reaches_a_hero_who_hugs_the_far_side_of_any_pillar() {
    for seed in 0..6 {
        let tiles = Fixture::fight(1, seed).room.tiles;
        let pillars = tiles.iter().filter(|&(_, tile)| tile == Tile::Pillar).map(|(spot, _)| tiles.centre(spot));
        for (pillar, side) in pillars.flat_map(|at| [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|side| (at, side))) {
            // These attack nobody.
            for kind in
                EnemyKind::all().filter(|kind| !matches!(kind.built_in().behaviour, Behaviour::Heal | Behaviour::Stand))
            {
                let mut duel = Fixture::duel(kind, pillar - side).unpinned();
                *duel.arena.tiles_mut() = tiles.clone();
                duel.sheet_mut().hp = 1000.0;
                duel.put(duel.hero, pillar + side * 0.8);
                // Without inputs, no recoil carries the hero out of hiding.
                let arrives = (0..480).any(|_| {
                    duel.arena.step();
                    duel.enemy().pose == Pose::WindUp
                });
                assert!(arrives, "seed {seed}: a {} is stuck at {}", kind.key(), duel.enemy().position);
            }
        }
    }
}

#[test]
fn enemies_do_not_stand_inside_one_another() {
    let mut duel = Fixture::duel(GRUNT, FAR).unpinned();
    duel.arena.spawn(GRUNT, FAR);
    duel.wait(30);
    assert!(duel.enemies()[0].position.distance(duel.enemies()[1].position) > 0.59);
}
