//! Walking, collision and the dash.

use glam::Vec2;

use super::fixture::*;
use crate::{
    combat::{CueKind, EnemyKind, Input, Pose},
    protocol::decode,
    world::{Spot, Tile},
};

fn dash() -> Input {
    Input::default().dash(true)
}

/// A pillar whose middle is at (0, −2).
fn with_pillar() -> Fixture {
    let mut fixture = Fixture::quiet(1);
    fixture.arena.tiles_mut().set(Spot::new(6, 3), Tile::Pillar);
    fixture
}

#[test]
fn hero_walks_3_6_units_a_second_in_any_direction() {
    for stick in [Vec2::X, Vec2::NEG_Y, Vec2::new(1.0, 1.0), Vec2::new(-30.0, 40.0)] {
        let mut fixture = Fixture::quiet(1);
        fixture.hold(Input::moving(stick), 60);
        assert!(fixture.position().distance(stick.normalize() * 3.6) < 0.02, "{stick} led to {}", fixture.position());
    }
}

#[test]
fn half_tilt_is_half_speed() {
    let mut fixture = Fixture::quiet(1);
    fixture.hold(Input::moving(Vec2::X / 2.0), 60);
    assert!((fixture.position().x - 1.8).abs() < 0.02);
}

#[test]
fn stride_upgrade_makes_the_walk_18_percent_longer() {
    let mut fixture = Fixture::quiet(1);
    fixture.sheet_mut().progress.strides = 1;
    fixture.hold(Input::moving(Vec2::X), 60);
    assert_at(fixture.position(), 4.248, 0.0);
}

#[test]
fn stick_that_is_not_a_number_moves_nobody() {
    let mut fixture = Fixture::quiet(1);
    for stick in [Vec2::NAN, Vec2::INFINITY, Vec2::new(1.0, f32::NAN), Vec2::new(f32::NEG_INFINITY, 0.0)] {
        fixture.hold(Input::moving(stick), 5);
    }
    assert_eq!((fixture.position(), fixture.of(fixture.hero).body().facing()), (Vec2::ZERO, NORTH));
}

#[test]
fn no_bytes_make_a_hero_faster_than_full_tilt() {
    for stick in [[127, 127], [128, 128], [128, 0], [127, 128]] {
        let mut fixture = Fixture::quiet(1);
        fixture.hold(decode(&[stick[0], stick[1], 0b1111_1000, 0]).unwrap(), 60);
        assert_near(fixture.position().length(), 3.6);
    }
}

#[test]
fn walls_enclose_eleven_by_nine_tiles() {
    for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let mut fixture = Fixture::quiet(1);
        fixture.hold(Input::moving(Vec2::new(x, z)), 240);
        assert_at(fixture.position(), x * 5.2, z * 4.2);
    }
}

#[test]
fn hero_slides_along_a_wall_without_catching() {
    let mut fixture = Fixture::quiet(1);
    fixture.put(fixture.hero, Vec2::new(-5.0, 4.2));
    fixture.hold(Input::moving(Vec2::ONE), 60);
    assert_at(fixture.position(), -5.0 + 2.546, 4.2);
}

#[test]
fn pillar_stops_a_walk() {
    let mut fixture = with_pillar();
    fixture.hold(Input::moving(NORTH), 60);
    assert_at(fixture.position(), 0.0, -1.2);
}

#[test]
fn pillar_stops_a_dash() {
    let mut fixture = with_pillar();
    fixture.tick(dash());
    fixture.wait(30);
    assert_at(fixture.position(), 0.0, -1.2);
}

#[test]
fn dash_goes_forward_in_several_steps_along_the_last_movement() {
    let mut fixture = Fixture::quiet(1);
    fixture.tick(Input::moving(Vec2::NEG_X));
    fixture.wait(10);

    fixture.tick(dash());
    let dashing = fixture.until(|fixture| fixture.actor(fixture.hero).pose != Pose::Dash);

    assert_lasts(dashing, 0.13);
    assert_at(fixture.position(), -0.06 - 2.2, 0.0);
}

#[test]
fn dash_cannot_be_steered() {
    let mut fixture = Fixture::quiet(1);
    fixture.tick(dash());
    fixture.hold(Input::moving(Vec2::X), 7);
    assert_at(fixture.position(), 0.0, -2.2);
}

#[test]
fn dash_has_a_cooldown_of_1_05_seconds() {
    let mut fixture = Fixture::quiet(1);
    fixture.hold(dash(), 150);

    let dashes = fixture.cued(CueKind::Dash);

    assert_eq!(dashes.len(), 3);
    assert_lasts(dashes[1].tick.since(dashes[0].tick).0, 1.05);
}

#[test]
fn dash_pressed_during_its_cooldown_is_not_queued() {
    let mut fixture = Fixture::quiet(1);
    fixture.hold(dash(), 30);
    fixture.wait(120);
    assert_eq!(fixture.cued(CueKind::Dash).len(), 1);
}

#[test]
fn dash_grants_0_48_seconds_of_invulnerability() {
    assert_lasts(Fixture::duel(EnemyKind::GRUNT, FAR).ticks_to_be_hurt(dash()), 0.48);
}

#[test]
fn cooldowns_carry_through_a_door() {
    let mut fixture = Fixture::quiet(1);
    let mut next = Fixture::quiet(2);
    fixture.tick(dash());
    next.hero = next.arena.enter(fixture.arena.leave(fixture.hero).unwrap(), Vec2::ZERO, NORTH);
    next.hold(dash(), 30);
    assert_eq!(next.position(), Vec2::ZERO);
}

#[test]
fn hero_whose_player_goes_quiet_stops_running() {
    let mut fixture = Fixture::quiet(1);
    fixture.tick(Input::moving(Vec2::X));
    assert_eq!(fixture.actor(fixture.hero).pose, Pose::Run);
    (0..30).for_each(|_| fixture.arena.step());
    assert_eq!(fixture.actor(fixture.hero).pose, Pose::Idle);
}
