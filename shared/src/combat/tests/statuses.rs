//! The four statuses, and what the ground does to enemies.

use glam::Vec2;

use super::{
    boons::{afflict, against_dummies, content_with},
    fixture::{FAR, Fixture, NORTH, assert_near},
};
use crate::{
    combat::{CueKind, EnemyKind},
    content::StatusEffect,
    world::{Spot, Tile},
};

#[test]
fn burn_wounds_twice_a_second_until_it_ends() {
    let mut fight = against_dummies(content_with(""), &[FAR]);
    afflict(&mut fight, StatusEffect::Burn, 3.0);
    fight.wait(600);
    assert_near(fight.enemy().max_hp - fight.enemy().hp, 6.0 * 0.2);
}

#[test]
fn soak_slows_and_a_web_holds() {
    let walked = |status| {
        let mut fight = Fixture::duel_at_depth(4, EnemyKind::GRUNT, NORTH * 4.0).unpinned();
        fight.wait(40);
        afflict(&mut fight, status, 5.0);
        let from = fight.enemy().position;
        fight.wait(60);
        fight.enemy().position.distance(from) / 1.25
    };
    for (status, pace) in [(StatusEffect::Brittle, 1.0), (StatusEffect::Soak, 0.75), (StatusEffect::Web, 0.0)] {
        assert_near(walked(status), pace);
    }
}

#[test]
fn the_brittle_take_more_and_cannot_guard() {
    let mut fight = Fixture::duel_at_depth(4, EnemyKind::named("shield-bearer").unwrap(), NORTH * 1.5);
    fight.wait(45);
    assert_eq!(fight.strike(), 0.0);
    afflict(&mut fight, StatusEffect::Brittle, 5.0);
    assert_near(fight.strike(), 1.3);
}

/// Kicks a dummy towards a row of this ground.
fn kicked_onto(tile: Tile) -> Fixture {
    let mut fight = against_dummies(content_with(""), &[NORTH * 1.1, FAR]);
    (4..=8).for_each(|column| fight.arena.tiles_mut().set(Spot::new(column, 3), tile));
    (0..2).for_each(|_| _ = fight.strike());
    fight.wait(30);
    fight.pinned = false;
    fight.strike();
    fight.wait(45);
    fight
}

#[test]
fn kicked_enemy_falls_into_a_chasm_burns_in_lava_and_is_soaked_by_water() {
    let fallen = kicked_onto(Tile::Chasm);
    assert_eq!((fallen.enemies().len(), fallen.cued(CueKind::Kill)[0].by), (1, fallen.hero));
    let burnt = kicked_onto(Tile::Lava).enemy();
    assert!(burnt.statuses.contains(StatusEffect::Burn) && burnt.hp < burnt.max_hp * 0.9);
    assert!(kicked_onto(Tile::Water).enemy().statuses.contains(StatusEffect::Soak));
    assert_eq!(kicked_onto(Tile::Floor).enemy().statuses, Default::default());
    assert_eq!(kicked_onto(Tile::Wall).cued(CueKind::WallSlam).len(), 1);
    assert_eq!(fallen.position(), Vec2::ZERO);
}
