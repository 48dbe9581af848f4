//! The scene keeps up with the stage, and keeps nothing of the rooms behind it.

mod census;

use std::collections::BTreeSet;

use bevy::prelude::*;
use hollow_shared::{
    brain::Pilot,
    progress::{Item, Slot},
    world::{Direction, Spot, Tile},
};

use self::census::Census;
use super::{Stage, fixtures::Beckon, gear::Worn};
use crate::{autoplay::Autoplay, flags::Flags, rig::Rig};

/// A place in the start chamber where the HUD offers nothing to do.
const ASIDE: Vec2 = Vec2::new(0.0, 3.1);

/// Fights out that far along an axis, and walks home.
fn excursion(rig: &mut Rig, way: Direction, rooms: usize) {
    let route = [way, way.opposite()].into_iter().flat_map(|way| std::iter::repeat_n(way, rooms));
    rig.insert_resource(Autoplay::new(Pilot::along(route), None));
    rig.until("the way home", |rig| rig.world().resource::<Autoplay>().is_finished());
}

#[test]
fn a_hundred_rooms_of_autoplay_leave_nothing_behind() {
    let mut rig = Rig::new(Flags { autoplay: true, ..default() });
    rig.insert_resource(Autoplay::new(Pilot::along([]), None));
    rig.play(12);
    excursion(&mut rig, Direction::North, 3);
    let (early, first_visit) = (Census::take(&mut rig, ASIDE), rig.stage().visit);

    for (way, rooms) in Direction::ALL.into_iter().zip([4, 6, 8, 9, 11, 12]) {
        excursion(&mut rig, way, rooms);
    }

    assert!(rig.stage().visit - first_visit >= 100);
    let late = Census::take(&mut rig, ASIDE);
    assert_eq!(late.totals, early.totals, "{}", late.changes_since(&early));
    println!("entities, meshes and materials, after 6 rooms and after {}: {:?}", rig.stage().visit - 1, late.totals);
}

#[test]
fn a_census_names_the_entities_that_differ() {
    let mut rig = Rig::new(default());
    rig.play(1);
    let portal = rig.stage().room.portal().unwrap();

    let (aside, prompted) = (Census::take(&mut rig, ASIDE), Census::take(&mut rig, portal));

    let changes = prompted.changes_since(&aside);
    assert_eq!(prompted.totals[0], aside.totals[0] + 4, "{changes}");
    assert!(changes.contains("Enter the Citadel"), "{changes}");
}

#[test]
fn a_room_is_redrawn_when_its_tiles_are_mended() {
    let mut rig = Rig::new(default());
    let tall_corners_at = |rig: &Rig, place: Vec2| {
        let meshes = rig.world().resource::<Assets<Mesh>>();
        let corners =
            meshes.iter().filter_map(|(_, mesh)| mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()).flatten();
        corners.filter(|&&[x, y, z]| y > 0.5 && Vec2::new(x, z).distance(place) < 0.7).count()
    };
    rig.until("the room to be in view", |rig| rig.stage().age > 1.0);
    let landing = Spot::new(6, 1);
    let place = rig.stage().room.tiles.centre(landing) + Vec2::Y * 0.3;

    rig.edit::<Stage>().room.tiles.set(landing, Tile::Pillar);
    rig.settle();
    assert!(tall_corners_at(&rig, place) > 0);

    rig.edit::<Stage>().room.tiles.set(landing, Tile::Floor);
    rig.settle();
    assert_eq!(tall_corners_at(&rig, place), 0);
}

#[test]
fn a_brazier_is_pointed_out_only_while_it_can_be_lit() {
    let mut rig = Rig::new(default());
    rig.edit::<Stage>().status.hp = 5.0;
    let cell = [3, 0, 0].try_into().unwrap();
    let mut beckons = |fighting, lit: &[_]| {
        let stage = rig.edit::<Stage>().into_inner();
        (stage.room.cell, stage.status.fighting, stage.status.kit.lit) = (cell, fighting, lit.into());
        rig.settle();
        rig.world_mut()
            .query_filtered::<&Visibility, With<Beckon>>()
            .iter(rig.world())
            .any(|it| it != Visibility::Hidden)
    };

    assert_eq!([beckons(true, &[]), beckons(false, &[]), beckons(false, &[cell])], [false, true, false]);
}

#[test]
fn watching_a_whole_saga_leaves_nothing_behind() {
    let mut rig = Rig::new(default());
    let visit = |rig: &mut Rig, until: fn(&Rig) -> bool| {
        rig.watch(64);
        rig.until("enough of the saga", until);
        crate::link::leave(rig.world_mut());
        rig.settle();
        Census::take(rig, ASIDE)
    };

    let early = visit(&mut rig, |rig| rig.theatre().lines_received() > 20);
    let late = visit(&mut rig, |rig| rig.theatre().board().is_some_and(|board| board.number > 1));

    assert_eq!(late.totals, early.totals, "{}", late.changes_since(&early));
}

#[test]
fn each_knight_shows_his_own_weapon_and_armour_and_then_his_sword_again() {
    let mut rig = Rig::new(default());
    let mut friend = rig.stage().cast[0].clone();
    (friend.actor.id, friend.actor.armour) = (hollow_shared::protocol::decode(&[99]).unwrap(), Item::named("mail"));
    rig.edit::<Stage>().cast.push(friend);
    let mut wear = |weapon: Option<Item>, armour: Option<Item>| {
        let own = &mut rig.edit::<Stage>().into_inner().cast[0].actor;
        (own.weapon, own.armour) = (weapon, armour);
        rig.settle();
        let mut pieces = rig.world_mut().query_filtered::<&Name, With<Worn>>();
        let worn: BTreeSet<Item> = pieces.iter(rig.world()).filter_map(|name| Item::named(name)).collect();
        let mut parts = rig.world_mut().query_filtered::<(&Name, &Visibility), With<Mesh3d>>();
        let blades = parts.iter(rig.world()).filter(|part| part.0.starts_with("sword") && part.1 != Visibility::Hidden);
        (worn, blades.count())
    };
    let with_friend = |item: Option<Item>| item.into_iter().chain(Item::named("mail")).collect::<BTreeSet<_>>();
    let in_slot = |slot| Item::all().filter(move |item| item.slot() == Some(slot)).map(Some);
    let (_, both) = wear(None, None);
    assert!(both > 0);

    for weapon in in_slot(Slot::Weapon) {
        assert_eq!(wear(weapon, None), (with_friend(weapon), both / 2));
    }
    for armour in in_slot(Slot::Armour).chain([None]) {
        assert_eq!(wear(None, armour), (with_friend(armour), both));
    }
}
