//! Water, lava and chasms, and the charms against them.

use glam::Vec2;
use rand::RngExt;

use super::fixture::*;
use crate::{
    Seed,
    combat::{Actor, ActorKind, Arena, CueKind, Encounter, Hero, Input, Outcome, Pose},
    progress::{Shards, Sheet},
    world::{Generator, Spot, Tile},
};

/// A quiet room whose three rows north of the hero's are all of one tile.
fn beside(tile: Tile) -> Fixture {
    let mut fixture = Fixture::quiet(1);
    (1..12).for_each(|column| (2..5).for_each(|row| fixture.arena.tiles_mut().set(Spot::new(column, row), tile)));
    fixture
}

fn within(tile: Tile) -> Fixture {
    let mut fixture = beside(tile);
    fixture.put(fixture.hero, NORTH * 2.0);
    fixture
}

#[test]
fn water_slows_all_but_the_wearer_of_the_eel_charm() {
    for (mut fixture, pace) in [
        (within(Tile::Water), 0.6),
        (within(Tile::DeepWater), 0.5),
        (within(Tile::DeepWater).wearing("eel-charm"), 1.0),
    ] {
        fixture.hold(Input::moving(Vec2::X), 60);
        assert_near(fixture.position().x, 3.6 * pace);
        assert_eq!(fixture.sheet().hp, 5.0);
    }
}

#[test]
fn breath_runs_out_before_deep_water_hurts_and_sooner_further_down() {
    for (level, pressure, ticks) in [(7, 100, 251), (0, 100, 251), (-10, 200, 131), (-1000, 250, 107)] {
        let mut fixture = within(Tile::DeepWater);
        fixture.arena.set_level(level);
        let took = fixture.until(|fixture| fixture.sheet().hp < 5.0);
        assert!(took.abs_diff(ticks) <= 1, "{took} ticks at {level}");
        assert_eq!((fixture.arena.pressure(), fixture.of(fixture.hero).breath()), (pressure, 0));
        assert_near(5.0 - fixture.sheet().hp, 0.004 * f32::from(pressure));

        fixture.put(fixture.hero, Vec2::ZERO);
        fixture.wait(91);
        assert_eq!((fixture.of(fixture.hero).breath(), fixture.cued(CueKind::Choke).len()), (100, 1));
    }
}

#[test]
fn lava_burns_with_no_fight_and_one_who_falls_in_it_lies_on_the_shore() {
    let mut fixture = within(Tile::Lava).wearing("plate");
    assert_lasts(fixture.until(|fixture| fixture.sheet().hp < 5.0), 0.2);
    assert_near(fixture.sheet().hp, 4.4);
    fixture.next(CueKind::Fall);
    assert_eq!(
        (&fixture.outcomes, fixture.sheet().log.killer.as_deref()),
        (&vec![Outcome::Fell(fixture.hero)], Some("lava"))
    );
    assert_eq!(fixture.arena.tiles().under(fixture.sheet().position), Tile::Floor);
}

#[test]
fn each_charm_wards_against_its_own_ground_alone() {
    let grounds = [(Tile::DeepWater, "eel-charm"), (Tile::Lava, "cinder-charm"), (Tile::Chasm, "feather-charm")];
    for ((tile, ward), (_, charm)) in grounds.into_iter().flat_map(|ground| grounds.map(|other| (ground, other))) {
        let mut fixture = within(tile).wearing(charm);
        fixture.wait(300);
        assert_eq!(fixture.sheet().hp == 5.0, charm == ward, "{charm} on {tile:?}");
    }
}

#[test]
fn fall_returns_the_hero_to_the_edge_at_a_cost_and_a_held_key_does_not_repeat_it_at_once() {
    let mut fixture = beside(Tile::Chasm);
    fixture.hold(Input::moving(NORTH), 9);
    assert_eq!((fixture.position(), fixture.sheet().hp), (Vec2::ZERO, 4.25));
    fixture.hold(Input::moving(NORTH), 59);
    assert_eq!(fixture.cued(CueKind::Plunge).len(), 1);
}

#[test]
fn dash_crosses_one_tile_of_chasm_or_lava() {
    for tile in [Tile::Chasm, Tile::Lava] {
        let mut fixture = Fixture::quiet(1);
        fixture.arena.tiles_mut().set(Spot::new(6, 4), tile);
        fixture.tick(Input::default().dash(true));
        fixture.wait(30);
        assert_at(fixture.position(), 0.0, -2.2);
        assert_eq!(fixture.sheet().hp, 5.0);
    }
}

#[test]
fn rich_chest_lies_on_hazardous_ground_and_opens_only_to_one_who_stands_on_it() {
    for (charm, shards) in [("eel-charm", 0), ("feather-charm", 160)] {
        let mut fixture = beside(Tile::Chasm).wearing(charm);
        fixture.engage(fixture.hero);
        fixture.slay_all();
        fixture.sheet_mut().shards = Shards(0);
        let chest = fixture.all(ActorKind::Chest).into_iter().find(|chest| chest.radius > 0.0).unwrap();
        fixture.put(fixture.hero, chest.position);
        fixture.wait(1);
        assert_eq!(
            (fixture.arena.tiles().under(chest.position), fixture.sheet().shards),
            (Tile::Chasm, Shards(shards))
        );
    }
}

#[test]
fn in_any_room_nobody_ends_up_in_a_wall_and_only_a_hit_puts_an_enemy_on_ground_that_it_cannot_tread() {
    for seed in 0..60 {
        let room =
            Generator::new(Seed(seed)).room([4 + seed as i32 % 20, -2, 1].try_into().unwrap(), &Default::default());
        let mut arena = Arena::of(&room, Seed(seed));
        let mut rng = Seed(seed).rng();
        let id = arena.enter(Hero::new(Sheet { hp: 1e5, ..Sheet::new("Ada".parse().unwrap()) }), NORTH * 3.1, NORTH);
        Encounter::of(&room).into_iter().for_each(|encounter| arena.engage(id, encounter));
        let mut struck = Vec::new();
        for _ in 0..80 {
            let input =
                Input::moving(Vec2::from_angle(rng.random_range(0.0..7.0))).attack(true).dash(rng.random_bool(0.2));
            for _ in 0..15 {
                arena.act(id, input);
                arena.step();
                assert!(!room.tiles.under(arena.hero(id).unwrap().body().position()).is_solid(), "seed {seed}");
                assert!(arena.enemies().count() <= 12, "seed {seed}");
                let hits = arena.drain_cues().filter(|cue| matches!(cue.kind, CueKind::Hit | CueKind::Harm));
                struck.extend(hits.map(|cue| cue.actor));
                // A boss jumps over anything at the end of a wind-up.
                let jumps = |actor: &Actor| actor.pose == Pose::WindUp && actor.variant > 0;
                for enemy in arena.scene().actors.iter().filter(|actor| !jumps(actor)) {
                    let ActorKind::Enemy(kind) = enemy.kind else { continue };
                    let tile = room.tiles.under(enemy.position);
                    let was_pushed = struck.contains(&enemy.id) && !kind.is_boss() && !tile.is_solid();
                    assert!(kind.built_in().can_stand_on(tile) || was_pushed, "seed {seed}: {enemy:?}");
                }
            }
        }
    }
}
