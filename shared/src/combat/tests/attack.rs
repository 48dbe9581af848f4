//! The sword: combo, queue, cone, reach, knockback and what a hit pays.

use glam::Vec2;

use super::fixture::*;
use crate::{
    Tick,
    combat::{CueKind, EnemyKind, Input, Pose},
    progress::Shards,
};

const AHEAD: Vec2 = Vec2::new(0.0, -1.5);

fn attack() -> Input {
    Input::default().attack(true)
}

fn is_hit(kind: EnemyKind, degrees: f32, distance: f32) -> bool {
    Fixture::duel(kind, Vec2::from_angle(degrees.to_radians()).rotate(NORTH) * distance).strike() > 0.0
}

#[test]
fn every_third_hit_deals_one_extra_damage() {
    let mut duel = Fixture::duel(EnemyKind::ASH_KEEPER, AHEAD);
    for expected in [1.0, 1.0, 2.0, 1.0, 1.0, 2.0] {
        assert_near(duel.strike(), expected);
    }
}

#[test]
fn blade_upgrade_adds_one_to_every_hit() {
    let mut duel = Fixture::duel(EnemyKind::ASH_KEEPER, AHEAD);
    duel.sheet_mut().progress.blades = 1;
    for expected in [2.0, 2.0, 3.0] {
        assert_near(duel.strike(), expected);
    }
}

#[test]
fn combo_cycles_right_left_kick() {
    let mut fixture = Fixture::quiet(1);
    let poses = [(); 4].map(|()| {
        fixture.strike();
        fixture.actor(fixture.hero).pose
    });
    assert_eq!(poses, [Pose::Right, Pose::Left, Pose::Kick, Pose::Right]);
}

#[test]
fn attack_has_a_cooldown_of_0_34_seconds() {
    let mut fixture = Fixture::quiet(1);
    fixture.hold(attack(), 30);
    let swings = fixture.cued(CueKind::Swing);
    assert_lasts(swings[1].tick.since(swings[0].tick).0, 0.34);
}

#[test]
fn swing_is_shown_for_longer_than_its_cooldown() {
    let mut fixture = Fixture::quiet(1);
    fixture.tick(attack());
    assert_lasts(fixture.until(|fixture| fixture.actor(fixture.hero).pose == Pose::Idle), 0.5);
}

#[test]
fn one_press_is_one_swing() {
    let mut fixture = Fixture::quiet(1);
    fixture.tick(attack());
    fixture.wait(120);
    assert_eq!(fixture.cued(CueKind::Swing).len(), 1);
}

#[test]
fn presses_during_the_cooldown_queue_one_attack_for_its_end() {
    let mut fixture = Fixture::quiet(1);
    for _ in 0..3 {
        fixture.tick(attack());
        fixture.wait(3);
    }
    fixture.wait(120);

    let swings = fixture.cued(CueKind::Swing);

    assert_eq!(swings.len(), 2);
    assert_lasts(swings[1].tick.since(swings[0].tick).0, 0.34);
}

#[test]
fn sword_reaches_enemies_within_1_58_and_the_boss_within_1_82() {
    for (kind, reach) in [(EnemyKind::GRUNT, 1.58), (EnemyKind::ELITE, 1.58), (EnemyKind::ASH_KEEPER, 1.82)] {
        assert!(is_hit(kind, 0.0, reach - 0.005), "{}", kind.key());
        assert!(!is_hit(kind, 0.0, reach + 0.005), "{}", kind.key());
    }
}

#[test]
fn sword_hits_only_in_a_forward_cone() {
    for kind in EnemyKind::all() {
        let hits = [0.0, 74.5, -74.5, 75.5, -75.5, 180.0].map(|degrees| is_hit(kind, degrees, 1.2));
        assert_eq!(hits, [true, true, true, false, false, false], "{}", kind.key());
    }
}

#[test]
fn enemy_on_top_of_the_hero_is_hit_from_any_side() {
    assert!(is_hit(EnemyKind::GRUNT, 180.0, 0.2) && is_hit(EnemyKind::GRUNT, 0.0, 0.0));
}

#[test]
fn cone_follows_the_last_movement() {
    let mut duel = Fixture::duel(EnemyKind::ELITE, Vec2::new(1.4, 0.0));
    assert_near(duel.strike(), 0.0);
    duel.tick(Input::moving(Vec2::X));
    assert_near(duel.strike(), 1.0);
}

#[test]
fn one_swing_hits_everyone_in_the_cone() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, AHEAD);
    for at in [Vec2::new(1.0, -1.0), Vec2::new(-1.0, -1.0), -AHEAD] {
        duel.arena.spawn(EnemyKind::GRUNT, at);
    }
    duel.strike();
    assert_eq!(duel.enemies().iter().map(|enemy| enemy.hp).collect::<Vec<_>>(), [1.0, 1.0, 1.0, 2.0]);
}

#[test]
fn hit_knocks_an_enemy_away_from_the_hero() {
    for (kind, knockback) in [(EnemyKind::GRUNT, 0.55), (EnemyKind::ELITE, 0.4), (EnemyKind::ASH_KEEPER, 0.1)] {
        let start = Vec2::new(0.6, -0.8);
        let mut duel = Fixture::duel(kind, start).unpinned();
        duel.strike();
        duel.wait(10);

        let moved = duel.enemy().position - start;

        assert_at(moved.normalize(), 0.6, -0.8);
        // The slide eases out, and has a little still to go.
        assert!((knockback * 0.95 - 0.005..knockback).contains(&moved.length()), "{} went {moved}", kind.key());
    }
}

#[test]
fn knockback_stops_at_a_wall_and_at_a_door() {
    for x in [0.0, 2.0] {
        let mut duel = Fixture::duel(EnemyKind::GRUNT, Vec2::new(x, -4.0)).unpinned();
        duel.put(duel.hero, Vec2::new(x, -3.0));
        duel.strike();
        duel.wait(10);
        assert_at(duel.enemy().position, x, -4.2);
    }
}

#[test]
fn wound_pays_5_shards_and_a_kill_25() {
    for (kind, totals) in [(EnemyKind::GRUNT, &[5, 30][..]), (EnemyKind::ELITE, &[5, 10, 15, 40])] {
        let mut duel = Fixture::duel(kind, AHEAD);
        for &total in totals {
            duel.strike();
            assert_eq!(duel.sheet().shards, Shards(total));
        }
        assert_eq!((duel.enemies().len(), duel.cued(CueKind::Kill).len()), (0, 1));
    }
}

#[test]
fn every_boss_hit_pays_4_shards() {
    let mut duel = Fixture::duel(EnemyKind::ASH_KEEPER, AHEAD);
    duel.strike();
    assert_eq!(duel.sheet().shards, Shards(4));
    duel.sheet_mut().progress.blades = 50;
    duel.strike();
    assert_eq!((duel.sheet().shards, duel.enemies().len()), (Shards(8), 0));
}

#[test]
fn miss_pays_nothing() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
    duel.strike();
    assert_eq!(duel.sheet().shards, Shards(0));
}

#[test]
fn strike_is_judged_against_what_the_attacker_saw_up_to_200_ms_back() {
    // The enemy was in reach until `gone` ticks ago, and the attacker claims to see `lag` ticks into the past.
    let lands = |gone: u32, lag: u64| {
        let mut duel = Fixture::duel(EnemyKind::ASH_KEEPER, AHEAD);
        duel.wait(60);
        duel.arena.enemies_mut()[0].set_position(FAR);
        duel.wait(gone - 1);
        duel.arena.act(duel.hero, attack().seeing(Tick(duel.arena.now().0 - lag)));
        duel.enemy().hp < 30.0
    };
    assert!(!lands(1, 0));
    assert!(lands(6, 6) && !lands(6, 5));
    assert!(lands(12, 12) && !lands(13, 13) && !lands(13, 50));
}

#[test]
fn cues_of_an_input_are_newer_than_the_tick_before_it() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, AHEAD);
    let already_shown = duel.arena.now();
    duel.strike();
    assert_eq!(duel.cues.len(), 3);
    assert!(duel.cues.iter().all(|cue| cue.tick > already_shown && cue.tick <= duel.arena.now()));
}
