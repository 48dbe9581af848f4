//! The bars and the light of a room's doors and stairs.

use std::f32::consts::PI;

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::world::Direction;

use super::{PreviousRoom, fixtures::facing_camera, masonry::wall_height};
use crate::{
    assets::Palette,
    scene::{
        above, heading,
        render::{light::Lamp, material, shape_builder::dim, shared_meshes::SharedMeshes},
        set_visible,
        state::SceneState,
    },
    state::{PlaySound, Step},
};

const BARS_SECONDS: f32 = 0.35;

/// Something that shows whether the exits are open.
#[derive(Component)]
pub enum ExitPart {
    /// Moves from the first transform to the second as the exits open.
    Bars(Transform, Transform),
    /// Shines at this strength while the exits are open.
    Light(f32),
    /// Bobs over a stair, at this height.
    Arrow(f32),
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, animate.in_set(Step::Animate));
}

pub fn spawn(room: &mut ChildSpawnerCommands, scene: &SceneState, shared: &SharedMeshes, palette: &Palette) {
    let tiles = &scene.room.tiles;
    let iron = scene.colour(palette, "bone");
    for (way, spot) in Direction::ALL.into_iter().filter_map(|way| Some((way, scene.room.aperture(way)?))) {
        let place = Transform::from_translation(above(tiles.centre(spot), 0.0));
        let (place, light, strength, shut, open) = if way.is_vertical() {
            let (height, turn) = if way == Direction::Up { (1.35, 0.0) } else { (0.95, PI) };
            let arrow = place * facing_camera(0.2, height) * Transform::from_rotation(Quat::from_rotation_y(turn));
            room.spawn((ExitPart::Arrow(height), material::glow(&shared.arrow, palette.teal), arrow));
            let shut = match way {
                Direction::Up => place * Transform::from_xyz(0.0, 0.0, 0.48).with_scale(Vec3::new(0.95, 0.55, 1.0)),
                _ => place * Transform::from_xyz(0.0, 0.06, 0.5).with_rotation(Quat::from_rotation_x(-PI / 2.0)),
            };
            (
                place,
                &shared.shaft,
                if way == Direction::Up { 0.5 } else { 0.36 },
                shut,
                shut.with_scale(shut.scale.with_y(0.01)),
            )
        } else {
            let place = place.with_rotation(heading(way.heading()));
            let shut = place
                * Transform::from_xyz(0.0, 0.0, 0.3).with_scale(Vec3::new(1.0, wall_height(way).max(0.45) + 0.2, 1.0));
            (place, &shared.doorlight, 0.85, shut, shut.with_translation(shut.translation.with_y(0.04 - shut.scale.y)))
        };
        room.spawn((ExitPart::Bars(shut, open), material::lit(&shared.bars, dim(iron, 0.5)), open));
        room.spawn((
            ExitPart::Light(strength),
            material::light(light, palette.teal, strength),
            Lamp::new(palette.teal, 1.1, 2.6).lifted(0.8),
            place,
        ));
    }
}

fn animate(
    mut exits: Query<(&ExitPart, &mut Transform, &mut MeshTag, &mut Visibility, &ChildOf)>,
    left: Query<(), With<PreviousRoom>>,
    (scene, time, palette): (Res<SceneState>, Res<Time>, Res<Palette>),
    mut sounds: MessageWriter<PlaySound>,
    (mut shut, mut was_barred): (Local<f32>, Local<bool>),
) {
    let barred = scene.exits_barred;
    if std::mem::replace(&mut *was_barred, barred) != barred && scene.citadel.is_none() {
        sounds.write(PlaySound(if barred { "door-shut" } else { "door-open" }));
    }
    *shut = (*shut + time.delta_secs() / BARS_SECONDS * if barred { 1.0 } else { -1.0 }).clamp(0.0, 1.0);
    for (exit, mut transform, mut tag, mut visibility, room) in &mut exits {
        match *exit {
            _ if left.contains(room.parent()) => {}
            ExitPart::Bars(closed, open) => _ = transform.set_if_neq(Transform::interpolate(&open, &closed, *shut)),
            ExitPart::Light(strength) => {
                set_visible(&mut visibility, *shut < 1.0);
                tag.set_if_neq(material::tag(palette.teal, strength * (1.0 - *shut)));
            }
            ExitPart::Arrow(height) => {
                set_visible(&mut visibility, !barred);
                if !barred {
                    transform.translation.y = height + (time.elapsed_secs_wrapped() * 2.4).sin() * 0.06;
                }
            }
        }
    }
}
