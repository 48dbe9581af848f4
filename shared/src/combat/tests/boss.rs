//! A boss's phases, circles and summons, and the checkpoint that its death lights.

use glam::Vec2;

use super::fixture::*;
use crate::{
    combat::{Actor, ActorKind, CueKind, EnemyKind, Outcome, Pose},
    world::{Cell, Depth},
};

const PURPLE: u8 = 0;
const ORANGE: u8 = 1;
const PULSE: u8 = 2;

/// A pinned boss out of reach, one tick after its health has come to `hp`.
fn wounded_to(hp: f32) -> Fixture {
    let mut duel = Fixture::duel(EnemyKind::ASH_KEEPER, FAR);
    duel.arena.enemies_mut()[0].set_hp(hp);
    duel.wait(1);
    duel
}

/// A boss that has just begun a phase, without its summons and its pulse.
fn in_phase(phase: u8) -> Fixture {
    let mut duel = wounded_to([30.0, 15.0, 5.0][usize::from(phase) - 1]);
    duel.until(|duel| duel.enemy().variant == phase);
    duel.arena.enemies_mut().truncate(1);
    duel.arena.circles_mut().clear();
    duel
}

fn next_cast(duel: &mut Fixture) -> Vec<Actor> {
    duel.until(|duel| duel.all(ActorKind::Circle).is_empty());
    duel.until(|duel| !duel.all(ActorKind::Circle).is_empty());
    duel.all(ActorKind::Circle)
}

#[test]
fn boss_rises_in_the_back_half_of_the_room() {
    for seed in 0..20 {
        let boss = Fixture::fight(3, seed).all(ActorKind::Enemy(EnemyKind::ASH_KEEPER));
        assert!(boss.len() == 1 && boss[0].position.y < -1.0, "{boss:?}");
    }
}

#[test]
fn phase_two_begins_at_66_percent_and_phase_three_at_33() {
    for (hp, phase) in [(30.0, 1), (19.81, 1), (19.8, 2), (9.91, 2), (9.9, 3), (0.5, 3)] {
        let mut duel = wounded_to(hp);
        duel.wait(5);
        assert_eq!(duel.enemy().variant, phase, "at {hp} HP");
    }
}

#[test]
fn each_phase_change_is_announced_once_and_summons_grunts() {
    let mut duel = wounded_to(30.0);
    for (hp, announced, grunts) in [(25.0, &[][..], 0), (19.0, &[2.0], 2), (12.0, &[2.0], 2), (9.0, &[2.0, 3.0], 5)] {
        duel.arena.enemies_mut()[0].set_hp(hp);
        duel.wait(10);
        assert_eq!(duel.cued(CueKind::Phase).iter().map(|cue| cue.amount).collect::<Vec<_>>(), announced);
        assert_eq!((duel.count(EnemyKind::GRUNT), duel.enemies().len()), (grunts, grunts + 1));
    }
}

#[test]
fn blow_that_skips_a_phase_still_brings_its_summons() {
    let mut duel = wounded_to(5.0);
    duel.wait(2);
    assert_eq!(duel.count(EnemyKind::GRUNT), 5);
}

#[test]
fn summons_never_bring_the_living_above_twelve() {
    let mut fixture = Fixture::fight(9, 0);
    fixture.arena.enemies_mut()[0].set_hp(1.0);
    fixture.sheet_mut().hp = 1e5;
    fixture.until(|fixture| fixture.enemy().variant == 3);
    assert_eq!(fixture.enemies().len(), 12);
}

#[test]
fn phase_change_casts_a_large_circle_round_the_boss() {
    for (distance, damage) in [(2.59, 1.2), (2.61, 0.0)] {
        let mut duel = wounded_to(19.0);
        duel.arena.enemies_mut().truncate(1);
        let pulse = duel.all(ActorKind::Circle)[0];
        assert_eq!((pulse.variant, pulse.position), (PULSE, FAR));
        duel.put(duel.hero, FAR + Vec2::X * distance);

        assert_lasts(duel.until(|duel| duel.all(ActorKind::Circle).is_empty()), 1.4);
        assert_near(5.0 - duel.sheet().hp, damage);
    }
}

#[test]
fn circle_is_cast_at_the_hero_and_hurts_only_those_still_inside_when_it_expires() {
    for (stepped, damage) in [(0.0, 1.0), (1.19, 1.0), (1.21, 0.0)] {
        let mut duel = in_phase(1);
        duel.put(duel.hero, Vec2::ONE);
        let circles = next_cast(&mut duel);
        assert_eq!((circles.len(), circles[0].variant, circles[0].position), (1, PURPLE, Vec2::ONE));
        duel.wait(30);
        assert_eq!(duel.sheet().hp, 5.0);
        duel.put(duel.hero, Vec2::ONE + Vec2::X * stepped);

        assert_lasts(30 + duel.until(|duel| duel.all(ActorKind::Circle).is_empty()), 1.05);
        assert_near(5.0 - duel.sheet().hp, damage);
    }
}

#[test]
fn later_phases_add_an_orange_circle_nearby_that_hurts_too() {
    for (phase, damage) in [(2, 1.2), (3, 1.4)] {
        let mut duel = in_phase(phase);
        let circles = next_cast(&mut duel);
        assert_eq!(circles.iter().map(|circle| circle.variant).collect::<Vec<_>>(), [PURPLE, ORANGE]);
        assert_near(circles[1].position.distance(circles[0].position), 1.7);

        duel.put(duel.hero, circles[1].position);
        duel.next(CueKind::Blast);

        assert_near(5.0 - duel.sheet().hp, damage);
    }
}

#[test]
fn circles_come_faster_each_phase() {
    for (phase, seconds) in [(1, 2.9), (2, 2.4), (3, 1.9)] {
        let mut duel = in_phase(phase);
        let (first, second) = (next_cast(&mut duel)[0], next_cast(&mut duel)[0]);
        assert_lasts(second.since.since(first.since).0, seconds);
    }
}

#[test]
fn boss_walks_faster_and_strikes_harder_each_phase() {
    for (phase, speed, damage) in [(1, 0.75, 1.0), (2, 0.9375, 1.2), (3, 1.125, 1.4)] {
        let mut duel = in_phase(phase).unpinned();
        duel.until(|duel| duel.enemy().pose == Pose::Run);
        let before = duel.enemy().position;
        duel.wait(60);
        assert_near(duel.enemy().position.distance(before), speed);

        duel.put(duel.hero, duel.enemy().position + Vec2::X);
        duel.next(CueKind::Slam);
        assert_near(5.0 - duel.sheet().hp, damage);
    }
}

#[test]
fn circles_are_aimed_at_each_fighter_in_turn_and_never_at_a_visitor() {
    let mut duel = in_phase(1);
    duel.fighter("Bo", Vec2::new(3.0, 0.0));
    duel.visitor("Cy", Vec2::new(-3.0, 3.0));
    let aims = [(); 4].map(|()| next_cast(&mut duel)[0].position.x.round());
    assert_eq!(aims, [3.0, 0.0, 3.0, 0.0]);
}

#[test]
fn boss_room_is_won_only_when_the_boss_and_all_the_others_are_dead() {
    for boss_lives in [true, false] {
        let mut fixture = Fixture::fight(3, 0);
        fixture.arena.enemies_mut().retain(|enemy| enemy.kind().is_boss() == boss_lives);
        fixture.wait(5);
        assert!(fixture.arena.is_fighting() && fixture.sheet().offer().is_none());
        fixture.slay_all();
        assert!(fixture.sheet().offer().unwrap().is_from_boss());
    }
}

#[test]
fn circles_go_out_with_the_fight() {
    let mut duel = in_phase(1);
    next_cast(&mut duel);
    duel.slay_all();
    assert_eq!(duel.all(ActorKind::Circle), []);
}

/// Deals a lone boss a million damage on every tick. Returns the phase of each cast, and the ticks it lived.
fn overwhelm_boss_at(depth: i32) -> (Vec<u8>, u32) {
    let mut duel = Fixture::duel_at_depth(depth, EnemyKind::ASH_KEEPER, FAR);
    duel.sheet_mut().hp = 1e5;
    let mut casts = Vec::new();
    for ticks in 0..3600 {
        duel.arena.hit_enemies(duel.hero, 1e6, Vec2::ZERO, |enemy| enemy.kind().is_boss());
        if duel.count(EnemyKind::ASH_KEEPER) == 0 {
            return (casts, ticks);
        }
        duel.wait(1);
        let is_new = |circle: &Actor| circle.variant == PURPLE && circle.since == duel.arena.now();
        casts.extend(duel.all(ActorKind::Circle).iter().any(is_new).then(|| duel.enemy().variant));
    }
    panic!("the boss never died");
}

#[test]
fn deep_boss_casts_in_each_phase_however_hard_it_is_hit_and_then_dies() {
    for depth in [6, 30] {
        let (casts, ticks) = overwhelm_boss_at(depth);
        assert_eq!(casts, [1, 2, 3]);
        assert!(ticks.abs_diff(174 + 144 + 114) < 5, "{ticks}");
    }
}

#[test]
fn first_boss_dies_to_one_huge_blow() {
    assert_eq!(overwhelm_boss_at(3), (Vec::new(), 0));
}

#[test]
fn deep_boss_that_waits_for_its_phase_is_shown_shielded_and_pays_nothing_for_hits() {
    let mut duel = Fixture::duel_at_depth(6, EnemyKind::ASH_KEEPER, NORTH);
    duel.arena.hit_enemy(duel.hero, 0, 1e6, Vec2::ZERO);
    duel.wait(1);
    let shards = duel.sheet().shards;

    assert_eq!((duel.strike(), duel.sheet().shards), (0.0, shards));

    assert!(duel.enemy().shielded && duel.cued(CueKind::Block).len() == 1);
    assert_near(duel.enemy().hp / duel.enemy().max_hp, 0.66);
}

#[test]
fn boss_lights_the_checkpoint_of_each_fighter_and_of_no_visitor() {
    let mut fixture = Fixture::fight(3, 0);
    let cell = fixture.room.cell;
    let ada = fixture.hero;
    let bo = fixture.fighter("Bo", Vec2::X * 3.0);
    let cy = fixture.visitor("Cy", Vec2::ZERO);
    [ada, bo, cy].into_iter().for_each(|id| fixture.arena.hero_mut(id).unwrap().sheet_mut().arrive(cell));
    fixture.fell(bo);

    fixture.slay_all();

    assert_eq!([ada, bo, cy].map(|id| fixture.of(id).sheet().checkpoint.cell), [cell, cell, Cell::ORIGIN]);
    assert_eq!(fixture.sheet().checkpoint.progress.owed, [Depth(3)]);
    assert!(fixture.outcomes.ends_with(&[Outcome::Cleared(vec![ada, bo]), Outcome::Lit(ada), Outcome::Lit(bo)]));
}

#[test]
fn room_without_a_boss_moves_no_checkpoint() {
    let mut fixture = Fixture::fight(2, 0);
    fixture.sheet_mut().cell = fixture.room.cell;
    fixture.slay_all();
    assert!(fixture.sheet().offer().is_some() && fixture.sheet().checkpoint == Default::default());
}
