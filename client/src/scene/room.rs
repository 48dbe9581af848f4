//! Builds the current room when the hero arrives, and keeps the previous one in view while the camera moves.

pub mod biome_props;
pub mod decoration;
pub mod exits;
pub mod fixtures;
pub mod flames;
pub mod masonry;
pub mod terrain;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, block_on, futures::check_ready},
};
use hollow_shared::world::{Sockets, Tiles};

use super::{
    above,
    render::{
        camera::{TRANSITION_SECONDS, previous_room_offset},
        material,
        shared_meshes::SharedMeshes,
    },
    state::SceneState,
};
use crate::platform::IS_BROWSER;
use crate::{assets::Palette, state::Step};

/// How long a new room's mesh may be missing. For that long the room is still hidden by the fog or the fade from black.
const MESH_WAIT_SECONDS: f32 = 0.12;

/// The task that builds a room's mesh on another thread.
#[derive(Component)]
struct MeshTask(Task<Mesh>);

/// The room that the hero is in, with the tiles that its mesh was built from. Its fixtures are its children.
#[derive(Component)]
struct CurrentRoom {
    visit: u32,
    plan: (Tiles, Sockets),
}

/// The room that the hero has just left. Its fixtures are no longer animated.
#[derive(Component)]
pub struct PreviousRoom;

/// The place of the Hearth's portal. The Citadel's plugin draws it.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Portal;

pub fn plugin(app: &mut App) {
    app.add_plugins((exits::plugin, fixtures::plugin, flames::plugin, terrain::plugin));
    app.add_systems(Update, (despawn_previous_rooms, build, finish_meshes).chain().in_set(Step::Spawn));
}

/// Builds the room on every arrival, and again when the server repairs its tiles.
fn build(
    scene: Res<SceneState>,
    built: Query<(Entity, &CurrentRoom)>,
    palette: Res<Palette>,
    shared: Res<SharedMeshes>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    if scene.citadel.is_some() {
        return built.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
    }
    if let Ok((entity, built)) = built.single() {
        match scene.via.filter(|via| !via.is_vertical() && built.visit != scene.visit) {
            _ if built.visit == scene.visit
                && (&built.plan.0, built.plan.1) == (&scene.room.tiles, scene.room.sockets) =>
            {
                return;
            }
            Some(via) => {
                _ = commands
                    .entity(entity)
                    .remove::<CurrentRoom>()
                    .insert((PreviousRoom, Transform::from_translation(previous_room_offset(via))))
            }
            None => commands.entity(entity).despawn(),
        }
    }
    let plan = scene.room.clone();
    let colours = palette.clone();
    let stone = MeshTask(AsyncComputeTaskPool::get().spawn(async move { masonry::build(&plan, &colours) }));
    let built = CurrentRoom { visit: scene.visit, plan: (scene.room.tiles.clone(), scene.room.sockets) };
    let mut room = commands.spawn((built, stone, Transform::default(), Visibility::default()));
    room.with_children(|room| fixtures::spawn(room, &scene, &shared, &palette));
    if let Some(at) = scene.portal {
        room.with_child((Portal, Transform::from_translation(above(at, 0.0))));
    }
    room.with_children(|room| terrain::spawn_liquids(room, &scene.room, &palette, &mut meshes));
    if let Some(edges) = terrain::danger_edges(&scene.room.tiles, palette.danger) {
        room.with_child(material::glow(&meshes.add(edges), Color::WHITE));
    }
}

/// Attaches each finished mesh. It blocks on the task once the room is visible, as a repaired room always is.
fn finish_meshes(
    mut rooms: Query<(Entity, &mut MeshTask)>,
    scene: Res<SceneState>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (room, mut task) in &mut rooms {
        // A browser has one thread, which runs the task between two frames. Waiting for it there would never end.
        let must_wait = scene.age > MESH_WAIT_SECONDS && !IS_BROWSER;
        if let Some(mesh) = if must_wait { Some(block_on(&mut task.0)) } else { check_ready(&mut task.0) } {
            let stone = meshes.add(mesh);
            commands.entity(room).remove::<MeshTask>().insert(material::lit(&stone, Color::WHITE));
        }
    }
}

fn despawn_previous_rooms(scene: Res<SceneState>, left: Query<Entity, With<PreviousRoom>>, mut commands: Commands) {
    if scene.age == 0.0 || scene.age > TRANSITION_SECONDS {
        for room in &left {
            commands.entity(room).despawn();
        }
    }
}
