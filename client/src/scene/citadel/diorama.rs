//! The small scenes in the HUD's panels: the overlord under the crystal, and the tower.
//!
//! A second camera would cost a software renderer dearly, so each hangs just before the lens, pressed nearly flat.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::saga::{FLOORS, Overlord, Plan, Side, Speaker};

use super::{director, furniture, overlords, section, stonework, tower::plans};
use crate::{
    app::Step,
    link::Link,
    palette::Palette,
    scene::{
        Stage, above,
        camera::FIELD_OF_VIEW,
        carving::{Carving, Hues, SIDES},
        paint::{self, Finish},
        props::Props,
        shape::{Shape, dim},
    },
};

/// How far before the lens a scene hangs, and what is left of its depth.
const DISTANCE: f32 = 3.0;
const FLATNESS: f32 = 0.08;
const CAST_SECONDS: f32 = 1.4;

/// A clear part of the HUD that a scene is seen through. The scene is 2 high, whatever the size of the node.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Peephole {
    Throne,
    Tower,
}

/// What a scene was built from.
#[derive(Component, PartialEq)]
#[require(Transform, Visibility)]
enum Diorama {
    Throne(Overlord),
    Tower(Vec<Plan>),
}

#[derive(Component)]
#[require(Transform, Visibility)]
enum Moving {
    /// Stretches to the width of the peephole.
    Backdrop,
    Overlord,
    Arm,
    Crystal,
    /// Stands at this size.
    Flame(f32),
    Floor(u8),
    /// Marks the party on the floor that it is a child of.
    Party(u8),
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(Step::Cast), (hang.after(director::aim), animate).in_set(Step::Animate)));
}

fn build(
    (stage, link): (Res<Stage>, Option<Res<Link>>),
    built: Query<(Entity, &Diorama)>,
    (palette, props): (Res<Palette>, Res<Props>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let board = stage.storey.and(link.as_ref()).and_then(|link| link.session.theatre().board());
    let wanted = board
        .map(|it| [Diorama::Throne(it.overlord), Diorama::Tower(plans(&stage, link.as_deref()).cloned().collect())]);
    for (entity, _) in built.iter().filter(|built| !wanted.iter().flatten().any(|diorama| diorama == built.1)) {
        commands.entity(entity).despawn();
    }
    for diorama in wanted.into_iter().flatten().filter(|diorama| !built.iter().any(|built| built.1 == diorama)) {
        let mut scene = commands.spawn(Visibility::Hidden);
        scene.with_children(|scene| match &diorama {
            Diorama::Throne(overlord) => throne_room(scene, *overlord, &mut meshes, &props, &palette),
            Diorama::Tower(plans) => tower(scene, plans, &mut meshes, &props, &palette),
        });
        scene.insert(diorama);
    }
}

/// A sheet behind the whole scene, which pales from `edge` to `middle`.
fn backdrop(scene: &mut ChildSpawnerCommands, meshes: &mut Assets<Mesh>, edge: Color, middle: Color) {
    let sheet = Shape::mesh(|shape| {
        let rim =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (-1.0, 1.0), (-1.0, 0.0), (-1.0, -1.0)];
        let fan = [(Vec3::Y * 0.15, middle)].into_iter().chain(rim.map(|(x, y)| (Vec3::new(x, y, 0.0), edge)));
        shape.blend(&fan.collect::<Vec<_>>());
    });
    scene.spawn((Moving::Backdrop, paint::unlit(Finish::Matte, &meshes.add(sheet), Color::WHITE, 1.0)));
}

fn throne_room(
    scene: &mut ChildSpawnerCommands,
    overlord: Overlord,
    meshes: &mut Assets<Mesh>,
    props: &Props,
    palette: &Palette,
) {
    let colour = palette.overlord(overlord);
    let hues = Hues::new(dim(colour, 0.36), colour, palette);
    backdrop(scene, meshes, palette.panel, dim(colour, 0.22));
    let place =
        Transform::from_xyz(0.0, -0.86, 1.0).with_rotation(Quat::from_rotation_x(0.16) * Quat::from_rotation_y(PI));
    scene.spawn((place.with_scale(Vec3::splat(0.68)), Visibility::default())).with_children(|room| {
        let hall = Carving::new(meshes, &hues, |solid, _, hues| {
            furniture::throne(solid, hues);
            for side in SIDES {
                solid.at(Transform::from_xyz(side * 1.25, 0.0, -0.1), |stand| {
                    stand.lathe(
                        6,
                        &[(0.24, 0.0), (0.07, 0.15), (0.06, 0.6), (0.22, 0.78), (0.0, 0.78)],
                        dim(hues.iron, 0.5),
                    );
                });
                for course in 0..6 {
                    let foot = Vec3::new(side * 1.68, course as f32 * 0.42 - 0.05, 0.5);
                    solid.block(foot, Vec3::new(0.3, 0.4, 0.3), 0.03, dim(hues.iron.mix(&hues.aura, 0.3), 0.1));
                }
            }
        });
        hall.spawn_in(Finish::Matte, room);
        let body =
            Carving::new(meshes, &hues, |solid, shining, hues| overlords::seated(overlord, solid, shining, hues));
        let arm = Carving::new(meshes, &hues, overlords::arm);
        room.spawn(Moving::Overlord).with_children(|seat| {
            body.spawn_in(Finish::Matte, seat);
            let shoulder = Transform::from_translation(overlords::SHOULDER);
            seat.spawn((Moving::Arm, shoulder)).with_children(|joint| arm.spawn_in(Finish::Matte, joint));
        });
        let crystal = meshes.add(Shape::mesh(|shape| crystal(shape, colour)));
        room.spawn((Moving::Crystal, paint::glow(&crystal, Color::WHITE)));
        let halo = |at: Vec3, size: f32| {
            let place = Transform::from_translation(at).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
            (paint::light(&props.halo, colour, 0.8), place.with_scale(Vec3::splat(size)))
        };
        room.spawn(halo(Vec3::new(0.0, 2.2, 0.3), 0.55));
        for side in SIDES {
            let at = Vec3::new(side * 1.25, 0.76, -0.1);
            room.spawn(halo(at + Vec3::new(0.0, 0.2, 0.3), 0.6));
            for (size, ahead, tint) in [(0.52, 0.0, colour), (0.3, -0.2, palette.cream)] {
                room.spawn((
                    Moving::Flame(size),
                    paint::glow(&props.flame, tint),
                    Transform::from_translation(at + Vec3::Z * ahead),
                ));
            }
        }
    });
}

/// Each facet has its own shade, so that it is seen to turn.
fn crystal(shape: &mut Shape, colour: Color) {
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
    props: &Props,
    palette: &Palette,
) {
    backdrop(scene, meshes, palette.panel, palette.panel);
    for plan in plans {
        let chart = meshes.add(stonework::chart(plan, palette.part(section(plan.theme), "map")));
        let height = 1.0 - (f32::from(plan.floor) + 0.5) * 2.0 / FLOORS as f32;
        let place = Transform::from_xyz(0.08, height * 0.92, 1.5)
            .with_rotation(Quat::from_rotation_x(0.3) * Quat::from_rotation_y(-0.3));
        let mut floor =
            scene.spawn((Moving::Floor(plan.floor), paint::unlit(Finish::Matte, &chart, Color::WHITE, 1.0)));
        floor.insert(place.with_scale(Vec3::splat(0.04)));
        floor.with_child((Moving::Party(plan.floor), paint::glow(&props.spark, palette.gold)));
    }
}

fn hang(
    mut dioramas: Query<(&Diorama, &mut Transform, &mut Visibility, &Children), Without<Camera>>,
    mut parts: Query<(&Moving, &mut Transform), (Without<Diorama>, Without<Camera>)>,
    peepholes: Query<(&Peephole, &ComputedNode, &UiGlobalTransform)>,
    (camera, window): (Single<&Transform, With<Camera>>, Single<&Window>),
) {
    let screen = window.physical_size().as_vec2().max(Vec2::ONE);
    let pixel = DISTANCE * (FIELD_OF_VIEW / 2.0).tan() * 2.0 / screen.y;
    for (diorama, mut transform, mut visibility, children) in &mut dioramas {
        let wanted = if matches!(diorama, Diorama::Throne(_)) { Peephole::Throne } else { Peephole::Tower };
        let hole = peepholes.iter().find(|hole| *hole.0 == wanted && !hole.1.is_empty());
        visibility.set_if_neq(if hole.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        let Some((_, node, at)) = hole else { continue };
        let (middle, size) = ((at.translation - screen / 2.0) * Vec2::new(pixel, -pixel), node.size.y / 2.0 * pixel);
        *transform = **camera * Transform::from_translation(middle.extend(-DISTANCE));
        transform.scale = Vec3::new(size, size, size * FLATNESS);
        let mut parts = parts.iter_many_mut(children);
        while let Some((part, mut transform)) = parts.fetch_next() {
            if matches!(part, Moving::Backdrop) {
                transform.scale.x = node.size.x / node.size.y;
            }
        }
    }
}

/// The overlord raises a hand with each line of theirs, and bows in defeat, when the crystal falls.
fn animate(
    mut parts: Query<(&Moving, &mut Transform, Option<&mut MeshTag>)>,
    link: If<Res<Link>>,
    time: Res<Time>,
    (mut lines, mut casting, mut bowed): (Local<u64>, Local<f32>, Local<f32>),
) {
    let (theatre, seconds, delta) = (link.session.theatre(), time.elapsed_secs_wrapped(), time.delta_secs());
    let fresh = theatre.lines_received().saturating_sub(std::mem::replace(&mut *lines, theatre.lines_received()));
    let spoke = theatre.chronicle().rev().take(fresh as usize).any(|it| matches!(it.speaker, Speaker::Overlord(_)));
    *casting = if spoke && *casting == 0.0 { 1.0 } else { (*casting - delta / CAST_SECONDS).max(0.0) };
    let (front, winner) = theatre.board().map_or((0, None), |board| (board.floor, board.winner));
    bowed.smooth_nudge(&f32::from(winner == Some(Side::Heroes)), 3.0, delta);
    let cast = if winner == Some(Side::Overlord) { 1.0 } else { (*casting * PI).sin() * (1.0 - *bowed) };
    for (part, mut transform, tag) in &mut parts {
        match *part {
            Moving::Backdrop => {}
            Moving::Overlord => {
                let turn = Quat::from_rotation_x(-*bowed * 0.7) * Quat::from_rotation_z((seconds * 0.8).sin() * 0.02);
                (transform.rotation, transform.translation) = (turn, Vec3::Y * 0.6 - turn * Vec3::Y * 0.6);
            }
            Moving::Arm => transform.rotation = Quat::from_rotation_z(cast * 0.9 - *bowed * 0.6),
            Moving::Crystal => {
                transform.rotate_y(delta * (1.3 + cast * 6.0) * (1.0 - *bowed));
                transform.translation =
                    Vec3::new(0.0, 2.28 + (seconds * 1.6).sin() * 0.04, 0.0).lerp(Vec3::new(-0.75, 0.15, -0.6), *bowed);
                transform.scale = Vec3::splat(1.0 + cast * 0.15 - *bowed * 0.4);
            }
            Moving::Flame(size) => {
                let lick = (seconds * 11.0 + transform.translation.x).sin() * 0.1 + cast * 0.4;
                transform.scale = Vec3::new(1.0, 1.0 + lick, 1.0) * size * (1.0 - *bowed * 0.9);
            }
            Moving::Floor(floor) => {
                if let Some(mut tag) = tag {
                    tag.set_if_neq(paint::tag(Color::WHITE, if floor == front { 1.0 } else { 0.5 }));
                }
            }
            Moving::Party(floor) => {
                let at = theatre.action().filter(|action| action.0 == floor).map(|action| action.1);
                transform.translation = above(at.unwrap_or_default(), 2.8 + (seconds * 4.0).sin() * 0.4);
                transform.scale = Vec3::splat(if at.is_some() { 2.6 } else { 0.001 });
            }
        }
    }
}
