//! Doors and stairs: whom they hold, and that they are taken only on purpose.

use glam::Vec2;

use super::fixture::*;
use crate::{
    combat::{EnemyKind, Input, Outcome},
    world::{Direction, Tile},
};

const SIDES: [Direction; 4] = [Direction::East, Direction::West, Direction::South, Direction::North];
const STAIRS: [(Vec2, Direction); 2] = [(UP_STAIR, Direction::Up), (DOWN_STAIR, Direction::Down)];

#[test]
fn free_hero_leaves_by_walking_into_a_door() {
    for side in SIDES {
        let mut fixture = Fixture::quiet(1);
        fixture.hold(Input::moving(side.heading()), 100);
        assert_eq!(fixture.outcomes.first(), Some(&Outcome::Exit(fixture.hero, side)));
    }
}

#[test]
fn doors_hold_a_hero_who_owes_the_fight_until_it_is_won() {
    for side in SIDES {
        let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
        duel.hold(Input::moving(side.heading()).dash(true), 200);
        assert_eq!((duel.room.tiles.under(duel.position()), duel.outcomes.len()), (Tile::Floor, 0));

        duel.slay_all();
        duel.hold(Input::moving(side.heading()), 10);

        assert_eq!(duel.outcomes.last(), Some(&Outcome::Exit(duel.hero, side)));
    }
}

#[test]
fn stair_is_taken_by_interacting_on_it_and_never_by_walking_over_it() {
    for (stair, way) in STAIRS {
        let mut fixture = Fixture::quiet(1);
        fixture.put(fixture.hero, stair - Vec2::X);
        fixture.hold(Input::moving(Vec2::X), 60);
        assert_eq!(fixture.outcomes, []);
        fixture.tick(Input::default().interact(true));
        assert_eq!(fixture.outcomes, [Outcome::Exit(fixture.hero, way)]);
    }
}

#[test]
fn interacting_beside_a_stair_does_not_take_it() {
    let mut fixture = Fixture::quiet(1);
    fixture.put(fixture.hero, UP_STAIR - Vec2::X);
    fixture.tick(Input::default().interact(true));
    assert_eq!(fixture.outcomes, [Outcome::Interacted(fixture.hero)]);
}

#[test]
fn stairs_hold_a_hero_who_owes_the_fight() {
    for (stair, _) in STAIRS {
        let mut duel = Fixture::duel(EnemyKind::GRUNT, FAR);
        duel.put(duel.hero, stair);
        duel.tick(Input::default().interact(true));
        assert_eq!(duel.outcomes, [Outcome::Interacted(duel.hero)]);
    }
}

#[test]
fn being_knocked_onto_a_stair_or_into_a_door_does_not_take_it() {
    for (edge, tile) in [(Vec2::new(4.4, 4.0), Tile::StairUp), (Vec2::new(5.4, 0.0), Tile::Door)] {
        let mut fixture = Fixture::quiet(1);
        fixture.put(fixture.hero, edge);
        fixture.arena.hero_mut(fixture.hero).unwrap().body_mut().recoil = Some(Vec2::X * 0.3);
        fixture.wait(30);
        assert_eq!((fixture.room.tiles.under(fixture.position()), fixture.outcomes.len()), (tile, 0));
    }
}

#[test]
fn hero_who_joins_a_fight_from_a_doorway_is_shut_in_and_not_out() {
    for by_striking in [true, false] {
        let mut duel = Fixture::duel(EnemyKind::ELITE, Vec2::new(0.0, 3.6));
        let bo = duel.visitor("Bo", Vec2::new(0.0, 5.0));
        if by_striking {
            assert_near(duel.strike_as(bo), 1.0)
        } else {
            duel.engage(bo)
        }
        assert!(duel.of(bo).is_held());
        assert_eq!(duel.room.tiles.under(duel.of(bo).sheet().position), Tile::Floor);
    }
}
