//! Several heroes in one room: who is in the fight, how it grows, and revival.

use glam::Vec2;

use super::fixture::*;
use crate::{
    combat::{ActorId, CueKind, EnemyKind, Input, Outcome, Pose},
    protocol::Status,
    world::{Depth, Direction},
};

fn leaves_by_the_east_door(fixture: &mut Fixture, id: ActorId) -> bool {
    fixture.put(id, Vec2::new(5.0, 0.0));
    (0..20).for_each(|_| fixture.tick_as(id, Input::moving(Vec2::X)));
    fixture.outcomes.contains(&Outcome::Exit(id, Direction::East))
}

/// The hero has fallen in the middle of the room, and a friend fights on that far away.
fn fallen_with_friend_at(distance: f32) -> (Fixture, ActorId) {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
    let friend = duel.fighter("Bo", Vec2::X * distance);
    duel.fell(duel.hero);
    (duel, friend)
}

#[test]
fn visitor_passes_through_unchased_and_unhurt() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR).unpinned();
    let bo = duel.visitor("Bo", FAR + Vec2::new(-0.5, 0.0));
    duel.blast(Input::default(), 1.0);
    duel.wait(120);

    assert!(duel.enemy().position.x > FAR.x + 1.0);
    assert_eq!((duel.of(bo).sheet().hp, duel.enemy().max_hp), (5.0, 2.0));
    assert!(leaves_by_the_east_door(&mut duel, bo));
}

#[test]
fn visitor_who_swings_at_nothing_stays_free() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
    let bo = duel.visitor("Bo", Vec2::ZERO);
    duel.strike_as(bo);
    assert!(leaves_by_the_east_door(&mut duel, bo));
}

#[test]
fn visitor_who_strikes_is_held_and_attacked_but_earns_no_card() {
    let mut duel = Fixture::duel(EnemyKind::ELITE, FAR);
    let bo = duel.visitor("Bo", FAR + Vec2::Y * 0.7);
    duel.strike_as(bo);
    assert_eq!(duel.next(CueKind::Hurt).actor, bo);
    assert!(!leaves_by_the_east_door(&mut duel, bo));

    duel.slay_all();

    assert_eq!(duel.outcomes, [Outcome::Cleared(vec![duel.hero])]);
    assert!(duel.of(bo).sheet().offer().is_none() && leaves_by_the_east_door(&mut duel, bo));
}

#[test]
fn second_hero_joins_the_fight_that_is_going_and_both_earn_a_card() {
    let mut fixture = Fixture::fight(1, 0);
    fixture.arena.enemies_mut().truncate(1);
    let bo = fixture.fighter("Bo", Vec2::ZERO);
    assert_eq!(fixture.enemies().len(), 1);
    fixture.slay_all();
    assert_eq!(fixture.outcomes, [Outcome::Cleared(vec![fixture.hero, bo])]);
    assert_eq!(fixture.of(bo).sheet().progress.owed, [Depth(1)]);
}

#[test]
fn hero_who_walks_in_a_second_after_a_clear_does_not_lock_the_winner_in_again() {
    for winner_strikes in [false, true] {
        let mut fixture = Fixture::quiet(1);
        let ada = fixture.hero;
        fixture.engage(ada);
        fixture.slay_all();
        fixture.wait(60);

        let bo = fixture.fighter("Bo", Vec2::new(0.0, 3.1));
        assert_eq!(fixture.enemies().len(), 3);
        if winner_strikes {
            fixture.arena.enemies_mut()[0].set_position(NORTH);
            assert_near(fixture.strike(), 1.0);
        }

        assert!(leaves_by_the_east_door(&mut fixture, ada));
        assert!(!leaves_by_the_east_door(&mut fixture, bo));
        fixture.slay_all();
        assert_eq!(fixture.outcomes.last(), Some(&Outcome::Cleared(vec![bo])));
        assert_eq!(fixture.sheet().progress.owed, [Depth(1)]);
    }
}

#[test]
fn winner_is_left_alone_by_a_newcomers_fight() {
    let mut fixture = Fixture::fight(3, 0);
    fixture.slay_all();
    let bo = fixture.fighter("Bo", fixture.position());
    fixture.until(|fixture| fixture.of(bo).sheet().is_fallen());
    assert_eq!((fixture.sheet().hp, fixture.arena.is_fighting()), (5.0, false));
}

#[test]
fn enemy_health_grows_with_the_fighters_up_to_four() {
    let mut duel = Fixture::duel(EnemyKind::ELITE, FAR);
    for (name, hp) in [("Bo", 8.0), ("Cy", 11.0), ("Di", 14.0), ("Ed", 14.0)] {
        duel.fighter(name, Vec2::ZERO);
        duel.wait(1);
        assert_near(duel.enemy().hp, hp);
    }
    let late = duel.arena.spawn(EnemyKind::GRUNT, FAR);
    assert_near(duel.actor(late).hp, 5.6);
}

#[test]
fn wounded_enemy_keeps_its_share_of_health_as_fighters_come_and_go() {
    let mut duel = Fixture::duel(EnemyKind::ELITE, NORTH * 1.5);
    duel.strike();
    let bo = duel.fighter("Bo", Vec2::ZERO);
    duel.wait(1);
    assert_near(duel.enemy().hp, 6.4);
    duel.arena.leave(bo);
    duel.wait(1);
    assert_near(duel.enemy().hp, 4.0);
}

#[test]
fn heroes_neither_hurt_nor_block_one_another() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
    let bo = duel.fighter("Bo", NORTH);
    duel.wait(100);
    duel.hold(Input::moving(NORTH).attack(true), 30);
    assert_at(duel.position(), 0.0, -1.8);
    assert_eq!((duel.of(bo).sheet().hp, duel.of(bo).body().position()), (5.0, NORTH));
}

#[test]
fn enemy_chases_the_nearest_fighter_who_stands() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, Vec2::X * 2.0).unpinned();
    let bo = duel.fighter("Bo", Vec2::X * 3.9);
    duel.until(|duel| duel.enemy().pose == Pose::Run);
    assert_at(duel.enemy().facing, 1.0, 0.0);
    duel.fell(bo);
    assert_at(duel.enemy().facing, -1.0, 0.0);
}

#[test]
fn friend_who_stands_by_for_two_seconds_revives_a_fallen_hero() {
    let (mut duel, _) = fallen_with_friend_at(1.09);
    assert!(Status::of(duel.of(duel.hero), &duel.arena).revivable);

    // The tick of the fall has counted already.
    assert_lasts(1 + duel.until(|duel| !duel.sheet().is_fallen()), 2.0);

    assert_near(duel.sheet().hp, 2.0);
    assert_eq!(duel.outcomes, [Outcome::Fell(duel.hero), Outcome::Revived(duel.hero)]);
    assert!(duel.of(duel.hero).is_held());
    assert_lasts(duel.ticks_to_be_hurt(Input::default()), 1.2);
}

#[test]
fn friend_out_of_reach_revives_nobody() {
    let (mut duel, _) = fallen_with_friend_at(1.11);
    duel.wait(300);
    assert!(duel.sheet().is_fallen() && duel.arena.is_fighting());
}

#[test]
fn revival_ebbs_while_the_friend_is_away() {
    let (mut duel, friend) = fallen_with_friend_at(1.0);
    duel.wait(59);
    assert_eq!(duel.actor(duel.hero).variant, 50);
    duel.put(friend, Vec2::X * 3.0);
    duel.wait(30);
    assert_eq!(duel.actor(duel.hero).variant, 25);
}

#[test]
fn win_raises_nobody_who_fell_in_an_earlier_fight() {
    let (mut duel, friend) = fallen_with_friend_at(3.0);
    duel.fell(friend);
    duel.fighter("Cy", Vec2::NEG_X * 3.0);
    duel.wait(5);
    duel.slay_all();
    assert!(duel.sheet().is_fallen() && duel.sheet().offer().is_none());
    assert!(!Status::of(duel.of(duel.hero), &duel.arena).revivable);
}

#[test]
fn any_hero_revives_a_fallen_one_after_the_fight_is_lost() {
    let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
    duel.fell(duel.hero);
    duel.wait(300);
    assert_eq!((duel.arena.is_fighting(), duel.sheet().log.killer.as_deref()), (false, Some("test")));

    duel.visitor("Bo", Vec2::X);

    assert_lasts(duel.until(|duel| !duel.sheet().is_fallen()), 2.0);
    assert_near(duel.sheet().hp, 2.0);
    assert_eq!((duel.sheet().offer(), &duel.sheet().log.killer), (None, &None));
}

#[test]
fn kill_counts_for_the_hero_who_dealt_it() {
    let mut fixture = Fixture::fight(1, 0);
    let bo = fixture.fighter("Bo", Vec2::ZERO);
    fixture.arena.hit_enemy(fixture.hero, 0, 1.0, Vec2::ZERO);
    fixture.arena.hit_enemies(bo, 100.0, Vec2::ZERO, |_| true);
    assert_eq!([fixture.hero, bo].map(|id| fixture.of(id).sheet().log.kills), [0, 3]);
}

#[test]
fn win_raises_a_fallen_fighter_and_gives_them_the_card() {
    let (mut duel, _) = fallen_with_friend_at(3.0);
    duel.slay_all();
    assert!(!duel.sheet().is_fallen() && duel.sheet().offer().is_some());
}
