//! Damage to a hero, invulnerability and death.

use glam::Vec2;

use super::fixture::*;
use crate::combat::{ActorKind, CueKind, EnemyKind, Input, Outcome, Pose};

#[test]
fn hero_starts_with_five_of_five_hp_and_takes_fractional_damage() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
    let hero = duel.actor(duel.hero);
    assert_eq!((hero.hp, hero.max_hp), (5.0, 5.0));
    duel.blast(Input::default(), 0.75);
    assert_eq!(duel.sheet().hp, 4.25);
}

#[test]
fn damage_grants_brief_invulnerability() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
    assert_eq!(duel.ticks_to_be_hurt(Input::default()), 1);
    assert!(duel.actor(duel.hero).shielded);
    assert_lasts(duel.ticks_to_be_hurt(Input::default()), 0.7);
}

#[test]
fn entering_a_fight_grants_brief_invulnerability() {
    assert_lasts(Fixture::fight(1, 0).ticks_to_be_hurt(Input::default()), 1.2);
}

#[test]
fn dash_never_shortens_a_longer_invulnerability() {
    assert_lasts(Fixture::fight(1, 0).ticks_to_be_hurt(Input::default().dash(true)), 1.2);
}

#[test]
fn hurt_hero_recoils_from_the_blow() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, Vec2::new(-0.7, 0.0));
    duel.next(CueKind::Hurt);
    assert_eq!(duel.actor(duel.hero).pose, Pose::Hurt);
    duel.wait(20);
    assert!((0.275..0.3).contains(&duel.position().x) && duel.position().y == 0.0, "{}", duel.position());
}

#[test]
fn hero_falls_at_zero_hp_and_not_before() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
    duel.blast(Input::default(), 4.9);
    duel.wait(60);
    assert_eq!(duel.outcomes, []);

    duel.blast(Input::default(), 0.1);

    assert_eq!((duel.sheet().hp, duel.actor(duel.hero).pose), (0.0, Pose::Fallen));
    assert_eq!(duel.outcomes, [Outcome::Fell(duel.hero)]);
}

#[test]
fn fallen_hero_can_do_nothing() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
    duel.put(duel.hero, UP_STAIR);
    duel.fell(duel.hero);
    (duel.cues, duel.outcomes) = Default::default();

    duel.hold(Input::moving(NORTH).attack(true).dash(true).interact(true), 30);

    assert_eq!((duel.position(), duel.cues.len(), duel.outcomes.len()), (UP_STAIR, 0, 0));
}

#[test]
fn hero_who_stands_still_dies_and_the_fight_goes_with_them() {
    for (depth, seed) in (1..=3).flat_map(|depth| (0..10).map(move |seed| (depth, seed))) {
        let mut fixture = Fixture::fight(depth, seed);
        fixture.until(|fixture| fixture.sheet().is_fallen());

        assert_eq!(fixture.outcomes, [Outcome::Fell(fixture.hero)]);
        let kinds = fixture.arena.scene().actors.into_iter().map(|actor| actor.kind);
        assert!(kinds.eq(std::iter::repeat_n(ActorKind::Chest, depth as usize + 2).chain([ActorKind::Hero])));
        assert_eq!((fixture.arena.is_fighting(), fixture.sheet().offer()), (false, None));
    }
}

#[test]
fn killing_the_last_enemy_wins_before_a_circle_of_that_tick_goes_off() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, NORTH);
    duel.strike();
    duel.wait(20);
    duel.blast(Input::default().attack(true), 100.0);
    assert_eq!((duel.sheet().hp, &duel.outcomes), (5.0, &vec![Outcome::Cleared(vec![duel.hero])]));
}
