//! Keeps the room on screen the one on the stage, and slides the last one away.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, block_on},
};
use hollow_shared::world::{Direction, Room, Sockets, Tiles};

use super::{
    Stage, above,
    citadel::{self, Marks},
    fixtures, masonry, paint,
    props::Props,
    terrain,
};
use crate::{app::Step, palette::Palette};

/// How long the camera takes to pass from room to room.
pub const PASSAGE_SECONDS: f32 = 0.55;

/// How long a new room's stone may be missing. Until then it is still lost in the fog, or behind the dark of a stair.
const LAYING_SECONDS: f32 = 0.12;

/// A room whose stone is being laid on another thread.
#[derive(Component)]
struct Laying(Task<Mesh>);

/// The stone of the room that the hero is in, as it was when built. Its fixtures are its children.
#[derive(Component)]
struct Built {
    visit: u32,
    plan: (Tiles, Sockets),
}

/// The room that the hero has just left. Its fixtures stay as they were.
#[derive(Component)]
pub struct Left;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (clear_away, build, finish_laying).chain().in_set(Step::Cast));
}

/// Where the last room lies from this one, after coming through a door that way.
pub fn behind(via: Direction) -> Vec3 {
    above(-via.heading() * Vec2::new(Room::WIDTH.into(), Room::HEIGHT.into()), -0.01)
}

/// Builds on every arrival, and again whenever the server mends the tiles.
fn build(
    stage: Res<Stage>,
    built: Query<(Entity, &Built)>,
    palette: Res<Palette>,
    (props, marks): (Res<Props>, Res<Marks>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    if stage.storey.is_some() {
        return built.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
    }
    if let Ok((entity, built)) = built.single() {
        match stage.via.filter(|via| !via.is_vertical() && built.visit != stage.visit) {
            _ if built.visit == stage.visit
                && (&built.plan.0, built.plan.1) == (&stage.room.tiles, stage.room.sockets) =>
            {
                return;
            }
            Some(via) => {
                _ = commands.entity(entity).remove::<Built>().insert((Left, Transform::from_translation(behind(via))))
            }
            None => commands.entity(entity).despawn(),
        }
    }
    let (plan, colours) = (stage.room.clone(), palette.clone());
    let stone = Laying(AsyncComputeTaskPool::get().spawn(async move { masonry::build(&plan, &colours) }));
    let built = Built { visit: stage.visit, plan: (stage.room.tiles.clone(), stage.room.sockets) };
    let mut room = commands.spawn((built, stone, Transform::default(), Visibility::default()));
    room.with_children(|room| fixtures::fit(room, &stage, &props, &palette));
    if let Some(at) = stage.room.portal() {
        room.with_children(|room| citadel::open_portal(room, at, &marks, &props, &palette));
    }
    room.with_children(|room| terrain::flood(room, &stage.room, &palette, &mut meshes));
}

/// A mended room is in plain view, so its stone is waited for.
fn finish_laying(
    mut rooms: Query<(Entity, &mut Laying)>,
    stage: Res<Stage>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (room, mut laying) in &mut rooms {
        if laying.0.is_finished() || stage.age > LAYING_SECONDS {
            let stone = meshes.add(block_on(&mut laying.0));
            commands.entity(room).remove::<Laying>().insert(paint::lit(&stone, Color::WHITE));
        }
    }
}

fn clear_away(stage: Res<Stage>, left: Query<Entity, With<Left>>, mut commands: Commands) {
    if stage.age == 0.0 || stage.age > PASSAGE_SECONDS {
        for room in &left {
            commands.entity(room).despawn();
        }
    }
}
