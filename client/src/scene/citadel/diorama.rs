//! The small 3D scenes in the HUD's panels: the overlord on the throne, and the tower.
//!
//! A second camera would be too slow on a software renderer, so each scene is placed just in front of the main camera,
//! and scaled nearly flat.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::saga::{FLOORS, Overlord, Plan, Side, Speaker};

use super::{camera, floor_mesh, furniture, overlords, tower::plans};
use crate::{
    assets::Palette,
    scene::{
        above,
        render::{
            camera::FIELD_OF_VIEW,
            material::{self, MaterialKind},
            procedural::{ModelColours, ProceduralModel, SIDES},
            shape_builder::{ShapeBuilder, dim},
            shared_meshes::SharedMeshes,
        },
        state::{SceneState, citadel_floor::section},
    },
    session::Connection,
    state::Step,
};

/// The distance of a diorama from the camera, and the factor that its depth is scaled by. It is near enough to
/// cover even the own hero, who is drawn over the rest of the scene.
const DISTANCE: f32 = 1.5;
const FLATNESS: f32 = 0.08;
const CAST_SECONDS: f32 = 1.4;

/// A transparent HUD node that a diorama is seen through. The diorama is 2 units high, and is scaled to fit the node.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum DioramaViewport {
    Throne,
    Tower,
}

/// The data that a diorama was built from. It is built again when that changes.
#[derive(Component, PartialEq)]
#[require(Transform, Visibility)]
enum Diorama {
    Throne(Overlord),
    Tower(Vec<Plan>),
}

#[derive(Component)]
#[require(Transform, Visibility)]
enum DioramaPart {
    /// Stretches to the width of the viewport.
    Backdrop,
    Overlord,
    Arm,
    Crystal,
    /// A flame of this size.
    Flame(f32),
    Floor(u8),
    /// Marks the party on the floor that it is a child of.
    Party(u8),
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (build.in_set(Step::Spawn), (place_in_viewports.after(camera::aim), animate).in_set(Step::Animate)),
    );
}

fn build(
    (scene, connection): (Res<SceneState>, Option<Res<Connection>>),
    built: Query<(Entity, &Diorama)>,
    (palette, shared): (Res<Palette>, Res<SharedMeshes>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let board = scene.citadel.and(connection.as_ref()).and_then(|connection| connection.session.saga_replica().board());
    let wanted = board.map(|it| {
        [Diorama::Throne(it.overlord), Diorama::Tower(plans(&scene, connection.as_deref()).cloned().collect())]
    });
    for (entity, _) in built.iter().filter(|built| !wanted.iter().flatten().any(|diorama| diorama == built.1)) {
        commands.entity(entity).despawn();
    }
    for diorama in wanted.into_iter().flatten().filter(|diorama| !built.iter().any(|built| built.1 == diorama)) {
        let mut scene = commands.spawn(Visibility::Hidden);
        scene.with_children(|scene| match &diorama {
            Diorama::Throne(overlord) => throne_room(scene, *overlord, &mut meshes, &shared, &palette),
            Diorama::Tower(plans) => tower(scene, plans, &mut meshes, &shared, &palette),
        });
        scene.insert(diorama);
    }
}

/// A backdrop for the whole diorama, with a gradient from `edge` to `middle`.
fn backdrop(scene: &mut ChildSpawnerCommands, meshes: &mut Assets<Mesh>, edge: Color, middle: Color) {
    let sheet = ShapeBuilder::mesh(|shape| {
        let rim =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (-1.0, 1.0), (-1.0, 0.0), (-1.0, -1.0)];
        let fan = [(Vec3::Y * 0.15, middle)].into_iter().chain(rim.map(|(x, y)| (Vec3::new(x, y, 0.0), edge)));
        shape.blend(&fan.collect::<Vec<_>>());
    });
    scene.spawn((DioramaPart::Backdrop, material::unlit(MaterialKind::Matte, &meshes.add(sheet), Color::WHITE, 1.0)));
}

fn throne_room(
    scene: &mut ChildSpawnerCommands,
    overlord: Overlord,
    meshes: &mut Assets<Mesh>,
    shared: &SharedMeshes,
    palette: &Palette,
) {
    let colour = palette.overlord(overlord);
    let colours = ModelColours::new(dim(colour, 0.36), colour, palette);
    backdrop(scene, meshes, palette.panel, dim(colour, 0.22));
    let place =
        Transform::from_xyz(0.0, -0.86, 1.0).with_rotation(Quat::from_rotation_x(0.16) * Quat::from_rotation_y(PI));
    scene.spawn((place.with_scale(Vec3::splat(0.68)), Visibility::default())).with_children(|room| {
        let hall = ProceduralModel::new(meshes, &colours, |solid, _, colours| {
            furniture::throne(solid, colours);
            for side in SIDES {
                solid.at(Transform::from_xyz(side * 1.25, 0.0, -0.1), |stand| {
                    stand.lathe(
                        6,
                        &[(0.24, 0.0), (0.07, 0.15), (0.06, 0.6), (0.22, 0.78), (0.0, 0.78)],
                        dim(colours.iron, 0.5),
                    );
                });
                for course in 0..6 {
                    let foot = Vec3::new(side * 1.68, course as f32 * 0.42 - 0.05, 0.5);
                    solid.block(foot, Vec3::new(0.3, 0.4, 0.3), 0.03, dim(colours.iron.mix(&colours.aura, 0.3), 0.1));
                }
            }
        });
        hall.spawn_matte(room);
        let body = ProceduralModel::new(meshes, &colours, |solid, glowing, colours| {
            overlords::seated(overlord, solid, glowing, colours)
        });
        let arm = ProceduralModel::new(meshes, &colours, overlords::arm);
        room.spawn(DioramaPart::Overlord).with_children(|seat| {
            body.spawn_matte(seat);
            let shoulder = Transform::from_translation(overlords::SHOULDER);
            seat.spawn((DioramaPart::Arm, shoulder)).with_children(|joint| arm.spawn_matte(joint));
        });
        let crystal = meshes.add(ShapeBuilder::mesh(|shape| crystal(shape, colour)));
        room.spawn((DioramaPart::Crystal, material::glow(&crystal, Color::WHITE)));
        let halo = |at: Vec3, size: f32| {
            let place = Transform::from_translation(at).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
            (material::light(&shared.halo, colour, 0.8), place.with_scale(Vec3::splat(size)))
        };
        room.spawn(halo(Vec3::new(0.0, 2.2, 0.3), 0.55));
        for side in SIDES {
            let at = Vec3::new(side * 1.25, 0.76, -0.1);
            room.spawn(halo(at + Vec3::new(0.0, 0.2, 0.3), 0.6));
            for (size, ahead, tint) in [(0.52, 0.0, colour), (0.3, -0.2, palette.cream)] {
                room.spawn((
                    DioramaPart::Flame(size),
                    material::glow(&shared.flame, tint),
                    Transform::from_translation(at + Vec3::Z * ahead),
                ));
            }
        }
    });
}

/// Each facet has its own shade, so that the crystal's rotation is visible.
fn crystal(shape: &mut ShapeBuilder, colour: Color) {
    let mut facet = 0.0_f32;
    shape.radial(6, |shape| {
        facet += 1.0;
        let [left, right] = SIDES.map(|side| Vec3::new(side * 0.1, 0.0, 0.173));
        let glint = (facet * TAU / 3.0).sin() * 0.3 + 0.3;
        shape.face(&[left, right, Vec3::Y * 0.3], colour.mix(&Color::WHITE, glint));
        shape.face(&[right, left, Vec3::Y * -0.26], dim(colour, 0.9 - glint));
    });
    shape.radial(3, |shape| shape.gem([0.0, 0.0, 0.42], 0.04, colour.mix(&Color::WHITE, 0.5)));
}

fn tower(
    scene: &mut ChildSpawnerCommands,
    plans: &[Plan],
    meshes: &mut Assets<Mesh>,
    shared: &SharedMeshes,
    palette: &Palette,
) {
    backdrop(scene, meshes, palette.panel, palette.panel);
    for plan in plans {
        let outline = meshes.add(floor_mesh::outline(plan, palette.colour(section(plan.theme), "map")));
        let height = 1.0 - (f32::from(plan.floor) + 0.5) * 2.0 / FLOORS as f32;
        let place = Transform::from_xyz(0.08, height * 0.92, 1.5)
            .with_rotation(Quat::from_rotation_x(0.3) * Quat::from_rotation_y(-0.3));
        let mut floor = scene
            .spawn((DioramaPart::Floor(plan.floor), material::unlit(MaterialKind::Matte, &outline, Color::WHITE, 1.0)));
        floor.insert(place.with_scale(Vec3::splat(0.04)));
        floor.with_child((DioramaPart::Party(plan.floor), material::glow(&shared.spark, palette.gold)));
    }
}

fn place_in_viewports(
    mut dioramas: Query<(&Diorama, &mut Transform, &mut Visibility, &Children), Without<Camera>>,
    mut parts: Query<(&DioramaPart, &mut Transform), (Without<Diorama>, Without<Camera>)>,
    viewports: Query<(&DioramaViewport, &ComputedNode, &UiGlobalTransform)>,
    (camera, window): (Single<&Transform, With<Camera>>, Single<&Window>),
) {
    let screen = window.physical_size().as_vec2().max(Vec2::ONE);
    let pixel = DISTANCE * (FIELD_OF_VIEW / 2.0).tan() * 2.0 / screen.y;
    for (diorama, mut transform, mut visibility, children) in &mut dioramas {
        let wanted =
            if matches!(diorama, Diorama::Throne(_)) { DioramaViewport::Throne } else { DioramaViewport::Tower };
        let viewport = viewports.iter().find(|viewport| *viewport.0 == wanted && !viewport.1.is_empty());
        visibility.set_if_neq(if viewport.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        let Some((_, node, at)) = viewport else { continue };
        let middle = (at.translation - screen / 2.0) * Vec2::new(pixel, -pixel);
        let size = node.size.y / 2.0 * pixel;
        let place = Transform::from_translation(middle.extend(-DISTANCE));
        transform.set_if_neq(**camera * place.with_scale(Vec3::new(size, size, size * FLATNESS)));
        let mut parts = parts.iter_many_mut(children);
        while let Some((part, mut transform)) = parts.fetch_next() {
            if matches!(part, DioramaPart::Backdrop) {
                transform.set_if_neq(Transform::from_scale(Vec3::new(node.size.x / node.size.y, 1.0, 1.0)));
            }
        }
    }
}

/// The overlord raises a hand whenever they speak. In defeat they bow, and the crystal falls.
fn animate(
    mut parts: Query<(&DioramaPart, &mut Transform, Option<&mut MeshTag>)>,
    connection: If<Res<Connection>>,
    time: Res<Time>,
    (mut lines, mut casting, mut bowed): (Local<u64>, Local<f32>, Local<f32>),
) {
    let saga_replica = connection.session.saga_replica();
    let seconds = time.elapsed_secs_wrapped();
    let delta = time.delta_secs();
    let fresh =
        saga_replica.lines_received().saturating_sub(std::mem::replace(&mut *lines, saga_replica.lines_received()));
    let spoke =
        saga_replica.chronicle().rev().take(fresh as usize).any(|it| matches!(it.speaker, Speaker::Overlord(_)));
    *casting = if spoke && *casting == 0.0 { 1.0 } else { (*casting - delta / CAST_SECONDS).max(0.0) };
    let (front, winner) = saga_replica.board().map_or((0, None), |board| (board.floor, board.winner));
    bowed.smooth_nudge(&f32::from(winner == Some(Side::Heroes)), 3.0, delta);
    let cast = if winner == Some(Side::Overlord) { 1.0 } else { (*casting * PI).sin() * (1.0 - *bowed) };
    for (part, mut transform, tag) in &mut parts {
        match *part {
            DioramaPart::Backdrop => {}
            DioramaPart::Overlord => {
                let turn = Quat::from_rotation_x(-*bowed * 0.7) * Quat::from_rotation_z((seconds * 0.8).sin() * 0.02);
                transform.rotation = turn;
                transform.translation = Vec3::Y * 0.6 - turn * Vec3::Y * 0.6;
            }
            DioramaPart::Arm => transform.rotation = Quat::from_rotation_z(cast * 0.9 - *bowed * 0.6),
            DioramaPart::Crystal => {
                transform.rotate_y(delta * (1.3 + cast * 6.0) * (1.0 - *bowed));
                transform.translation =
                    Vec3::new(0.0, 2.28 + (seconds * 1.6).sin() * 0.04, 0.0).lerp(Vec3::new(-0.75, 0.15, -0.6), *bowed);
                transform.scale = Vec3::splat(1.0 + cast * 0.15 - *bowed * 0.4);
            }
            DioramaPart::Flame(size) => {
                let lick = (seconds * 11.0 + transform.translation.x).sin() * 0.1 + cast * 0.4;
                transform.scale = Vec3::new(1.0, 1.0 + lick, 1.0) * size * (1.0 - *bowed * 0.9);
            }
            DioramaPart::Floor(floor) => {
                if let Some(mut tag) = tag {
                    tag.set_if_neq(material::tag(Color::WHITE, if floor == front { 1.0 } else { 0.5 }));
                }
            }
            DioramaPart::Party(floor) => {
                let at = saga_replica.action().filter(|action| action.0 == floor).map(|action| action.1);
                transform.translation = above(at.unwrap_or_default(), 2.8 + (seconds * 4.0).sin() * 0.4);
                transform.scale = Vec3::splat(if at.is_some() { 2.6 } else { 0.001 });
            }
        }
    }
}
