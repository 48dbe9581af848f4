//! Tests that the scene follows its state, and leaks nothing from earlier rooms.

mod entity_counts;
mod moments;
mod pack_models;
mod readability;

use std::{collections::BTreeSet, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use hollow_shared::{
    brain::Pilot,
    progress::{Item, Slot},
    world::{Direction, Spot, Tile},
};

use self::entity_counts::EntityCounts;
use super::{actors::gear::GearPiece, room::fixtures::BrazierHint, state::SceneState};
use crate::{
    config::Flags,
    session::{Autoplay, Connection},
    test_app::TestApp,
};

/// A place in the Hearth where the HUD shows no prompt.
const ASIDE: Vec2 = Vec2::new(0.0, 3.1);

impl TestApp {
    /// Drops the connection, so that the scene's state stays as a test sets it.
    fn hold_scene_state(&mut self) {
        self.world_mut().remove_resource::<Connection>();
    }

    /// Runs that much of the scene's time, without waiting for it.
    fn run_scene_for(&mut self, seconds: f32) {
        const FRAME: Duration = Duration::from_millis(50);
        self.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        (0..(seconds / FRAME.as_secs_f32()) as u32).for_each(|_| self.update());
    }
}

/// Has the hero AI fight through that many rooms along an axis, and walk back.
fn excursion(app: &mut TestApp, way: Direction, rooms: usize) {
    let route = [way, way.opposite()].into_iter().flat_map(|way| std::iter::repeat_n(way, rooms));
    app.insert_resource(Autoplay::new(Pilot::along(route), None));
    app.until("the way home", |app| app.world().resource::<Autoplay>().is_finished());
}

#[test]
fn a_hundred_rooms_of_autoplay_leave_nothing_behind() {
    let mut app = TestApp::new(Flags { autoplay: true, ..default() });
    app.insert_resource(Autoplay::new(Pilot::along([]), None));
    app.play(12);
    excursion(&mut app, Direction::North, 3);
    let early = EntityCounts::take(&mut app, ASIDE);
    let first_visit = app.scene().visit;

    for (way, rooms) in Direction::ALL.into_iter().zip([4, 6, 8, 9, 11, 12]) {
        excursion(&mut app, way, rooms);
    }

    assert!(app.scene().visit - first_visit >= 100);
    let late = EntityCounts::take(&mut app, ASIDE);
    assert_eq!(late.totals, early.totals, "{}", late.changes_since(&early));
    println!("entities, meshes and materials, after 6 rooms and after {}: {:?}", app.scene().visit - 1, late.totals);
}

#[test]
fn entity_counts_name_the_entities_that_differ() {
    let mut app = TestApp::new(default());
    app.play(1);
    let portal = app.scene().portal.unwrap();

    let (aside, prompted) = (EntityCounts::take(&mut app, ASIDE), EntityCounts::take(&mut app, portal));

    let changes = prompted.changes_since(&aside);
    assert_eq!(prompted.totals[0], aside.totals[0] + 7, "{changes}");
    assert!(changes.contains("Enter the Citadel"), "{changes}");
}

#[test]
fn a_room_is_redrawn_when_its_tiles_are_mended() {
    let mut app = TestApp::new(default());
    let tall_corners_at = |app: &TestApp, place: Vec2| {
        let meshes = app.world().resource::<Assets<Mesh>>();
        let corners =
            meshes.iter().filter_map(|(_, mesh)| mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()).flatten();
        corners.filter(|&&[x, y, z]| y > 0.5 && Vec2::new(x, z).distance(place) < 0.7).count()
    };
    app.until("the room to be in view", |app| app.scene().age > 1.0);
    let landing = Spot::new(6, 1);
    let place = app.scene().room.tiles.centre(landing) + Vec2::Y * 0.3;

    app.edit::<SceneState>().room.tiles.set(landing, Tile::Pillar);
    app.settle();
    assert!(tall_corners_at(&app, place) > 0);

    app.edit::<SceneState>().room.tiles.set(landing, Tile::Floor);
    app.settle();
    assert_eq!(tall_corners_at(&app, place), 0);
}

#[test]
fn a_brazier_is_pointed_out_only_while_it_can_be_lit() {
    let mut app = TestApp::new(default());
    app.edit::<SceneState>().status.hp = 5.0;
    let cell = [3, 0, 0].try_into().unwrap();
    let mut beckons = |fighting, lit: &[_]| {
        let scene = app.edit::<SceneState>().into_inner();
        scene.room.cell = cell;
        scene.status.fighting = fighting;
        scene.status.kit.lit = lit.into();
        app.settle();
        app.world_mut()
            .query_filtered::<&Visibility, With<BrazierHint>>()
            .iter(app.world())
            .any(|it| it != Visibility::Hidden)
    };

    assert_eq!([beckons(true, &[]), beckons(false, &[]), beckons(false, &[cell])], [false, true, false]);
}

#[test]
fn watching_a_whole_saga_leaves_nothing_behind() {
    let mut app = TestApp::new(default());
    let visit = |app: &mut TestApp, until: fn(&TestApp) -> bool| {
        app.watch(64);
        app.until("enough of the saga", until);
        crate::session::leave(app.world_mut());
        app.settle();
        EntityCounts::take(app, ASIDE)
    };

    let early = visit(&mut app, |app| app.saga_replica().lines_received() > 20);
    let late = visit(&mut app, |app| app.saga_replica().board().is_some_and(|board| board.number > 1));

    assert_eq!(late.totals, early.totals, "{}", late.changes_since(&early));
}

#[test]
fn each_knight_shows_his_own_weapon_and_armour_and_then_his_sword_again() {
    let mut app = TestApp::new(default());
    let mut friend = app.scene().actors[0].clone();
    friend.actor.id = hollow_shared::protocol::decode(&[99]).unwrap();
    friend.actor.armour = Item::named("mail");
    app.edit::<SceneState>().actors.push(friend);
    let mut wear = |weapon: Option<Item>, armour: Option<Item>| {
        let own = &mut app.edit::<SceneState>().into_inner().actors[0].actor;
        own.weapon = weapon;
        own.armour = armour;
        app.settle();
        let mut pieces = app.world_mut().query_filtered::<&Name, With<GearPiece>>();
        let worn: BTreeSet<Item> = pieces.iter(app.world()).filter_map(|name| Item::named(name)).collect();
        let mut parts = app.world_mut().query_filtered::<(&Name, &Visibility), With<Mesh3d>>();
        let blades = parts.iter(app.world()).filter(|part| part.0.starts_with("sword") && part.1 != Visibility::Hidden);
        (worn, blades.count())
    };
    let with_friend = |item: Option<Item>| item.into_iter().chain(Item::named("mail")).collect::<BTreeSet<_>>();
    let in_slot = |slot| Item::all().filter(move |item| item.slot() == Some(slot)).map(Some);
    let look = |item: Item| Item::named(hollow_shared::content::Content::default().item(item).look.as_str());
    let (_, both) = wear(None, None);
    assert!(both > 0);

    for weapon in in_slot(Slot::Weapon) {
        assert_eq!(wear(weapon, None), (with_friend(weapon.and_then(look)), both / 2));
    }
    for armour in in_slot(Slot::Armour).chain([None]) {
        assert_eq!(wear(None, armour), (with_friend(armour), both));
    }
}
