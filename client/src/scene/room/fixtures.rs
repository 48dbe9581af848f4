//! The parts of a room that move. Flames and exits have their own files; the brazier's hint and the hero's lost shards
//! are here.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{decoration::BRAZIER_HEIGHT, exits, flames};
use crate::{
    assets::Palette,
    scene::{
        above,
        render::{
            camera::PITCH,
            light::Lamp,
            material,
            shared_meshes::{SharedMeshes, upright},
        },
        set_visible,
        state::SceneState,
    },
    state::Step,
};

#[derive(Component)]
struct Pile;

/// Points out a brazier that the hero could light.
#[derive(Component)]
pub struct BrazierHint;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (place_pile, hint_at_brazier).in_set(Step::Animate));
}

/// The transform of a flat mesh that faces the camera, at that height.
pub fn facing_camera(size: f32, height: f32) -> Transform {
    Transform::from_xyz(0.0, height, 0.0).with_rotation(upright(PITCH)).with_scale(Vec3::splat(size))
}

/// Spawns a room's fixtures.
pub fn spawn(room: &mut ChildSpawnerCommands, scene: &SceneState, shared: &SharedMeshes, palette: &Palette) {
    flames::spawn(room, scene, shared, palette);
    exits::spawn(room, scene, shared, palette);
    if let Some(at) = scene.room.brazier() {
        room.spawn((BrazierHint, Transform::from_translation(above(at, 0.0)), Visibility::Hidden)).with_children(
            |hint| {
                let arrow = facing_camera(0.24, 1.25) * Transform::from_rotation(Quat::from_rotation_y(PI));
                hint.spawn((material::glow(&shared.arrow, palette.gold), arrow));
                hint.spawn((
                    material::light(&shared.halo, palette.gold, 0.6),
                    facing_camera(0.9, BRAZIER_HEIGHT + 0.15),
                ));
            },
        );
    }

    room.spawn((Pile, Transform::default(), Visibility::Hidden, Lamp::new(palette.frost, 1.2, 2.0).lifted(0.6)))
        .with_children(|pile| {
            pile.spawn((material::light(&shared.halo, palette.frost, 0.6), facing_camera(0.7, 0.3)));
            for (x, z, size) in [(0.0, 0.0, 0.24), (0.17, 0.06, 0.14), (-0.15, 0.1, 0.12)] {
                pile.spawn((
                    material::glow(&shared.spark, palette.frost),
                    Transform::from_xyz(x, size, z).with_scale(Vec3::new(0.6, 1.0, 0.6) * size),
                ));
            }
        });
}

fn hint_at_brazier(
    mut signs: Query<(&mut Transform, &mut Visibility), With<BrazierHint>>,
    scene: Res<SceneState>,
    time: Res<Time>,
) {
    let is_due = !scene.is_lit() && !scene.status.fighting && !scene.status.is_fallen();
    for (mut transform, mut visibility) in &mut signs {
        set_visible(&mut visibility, is_due);
        if is_due {
            transform.translation.y = (time.elapsed_secs_wrapped() * 2.4).sin() * 0.06;
        }
    }
}

fn place_pile(mut piles: Query<(&mut Transform, &mut Visibility), With<Pile>>, scene: Res<SceneState>) {
    let pile = scene.status.pile.filter(|pile| pile.cell == scene.room.cell && !scene.status.is_fallen());
    for (mut transform, mut visibility) in &mut piles {
        set_visible(&mut visibility, pile.is_some());
        transform.set_if_neq(Transform::from_translation(above(pile.unwrap_or_default().position, 0.0)));
    }
}
