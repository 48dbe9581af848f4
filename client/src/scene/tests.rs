//! The scene keeps up with the stage, and keeps nothing of the rooms behind it.

use bevy::prelude::*;
use hollow_shared::{
    brain::Pilot,
    world::{Direction, Spot, Tile},
};

use super::{Stage, effects::Fleeting, paint::Paint};
use crate::{
    autoplay::Autoplay,
    flags::Flags,
    input::{Action, Performs},
    rig::Rig,
};

/// Fights out that far along an axis, and walks home.
fn excursion(rig: &mut Rig, way: Direction, rooms: usize) {
    let route = [way, way.opposite()].into_iter().flat_map(|way| std::iter::repeat_n(way, rooms));
    rig.insert_resource(Autoplay::new(Pilot::along(route), None));
    rig.until("the way home", |rig| rig.world().resource::<Autoplay>().is_finished());
}

/// Entities, meshes and materials, once all that passes by itself has passed.
fn census(rig: &mut Rig) -> [usize; 3] {
    // The last to pass are the lines of the chat log, such as a meddling overlord's.
    rig.until("the room to settle", |rig| rig.stage().age > 12.5);
    let embers = rig.world_mut().query::<&Fleeting>().iter(rig.world()).count();
    assert!(embers < 80, "{embers} effects are alive in a quiet room");
    // The minimap rightly shows more as more is explored, up to its 25 rooms.
    let mut panels = rig.world_mut().query::<(Entity, &Performs)>();
    let mut family = rig.world_mut().query::<&Children>();
    let family = family.query(rig.world());
    let maps = panels.iter(rig.world()).filter(|panel| panel.1.0 == Action::Map);
    let minimap: usize = maps.map(|panel| family.iter_descendants(panel.0).count()).sum();
    assert!(minimap < 25 * 6 + 10, "the minimap has {minimap} nodes");
    let entities = rig.world_mut().query::<Entity>().iter(rig.world()).count() - embers - minimap;
    let world = rig.world();
    let materials = world.resource::<Assets<Paint>>().len() + world.resource::<Assets<StandardMaterial>>().len();
    [entities, world.resource::<Assets<Mesh>>().len(), materials]
}

#[test]
fn a_hundred_rooms_of_autoplay_leave_nothing_behind() {
    let mut rig = Rig::new(Flags { autoplay: true, ..default() });
    rig.insert_resource(Autoplay::new(Pilot::along([]), None));
    rig.play(12);
    excursion(&mut rig, Direction::North, 3);
    let (early, first_visit) = (census(&mut rig), rig.stage().visit);

    for (way, rooms) in Direction::ALL.into_iter().zip([4, 6, 8, 9, 11, 12]) {
        excursion(&mut rig, way, rooms);
    }

    assert!(rig.stage().visit - first_visit >= 100);
    assert_eq!(census(&mut rig), early);
    println!("entities, meshes and materials, after 6 rooms and after {}: {early:?}", rig.stage().visit - 1);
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
fn watching_a_whole_saga_leaves_nothing_behind() {
    let mut rig = Rig::new(default());
    let visit = |rig: &mut Rig, until: fn(&Rig) -> bool| {
        rig.watch(64);
        rig.until("enough of the saga", until);
        crate::link::leave(rig.world_mut());
        rig.settle();
        census(rig)
    };

    let early = visit(&mut rig, |rig| rig.theatre().lines_received() > 20);
    let late = visit(&mut rig, |rig| rig.theatre().board().is_some_and(|board| board.number > 1));

    assert_eq!(late, early);
}
