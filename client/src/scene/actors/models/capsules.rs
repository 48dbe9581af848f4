//! The one-eyed capsules of the ember halls: the grunt, the elite and the Ash Keeper.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::anatomy::horns;
use crate::scene::render::{
    procedural::{ModelColours, SIDES},
    shape_builder::{ShapeBuilder, around, dim},
};

/// The body, and its eye, which is tilted up so that the camera sees it.
fn capsule(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let profile = [(0.0, 0.1), (0.65, 0.25), (0.98, 0.9), (0.98, 1.9), (0.72, 2.5), (0.0, 2.85)];
    solid.lathe(9, &profile, colours.skin);
    let brow = Transform::from_xyz(0.0, 2.05, -0.8).with_rotation(Quat::from_rotation_x(0.5 - FRAC_PI_2));
    solid.at(brow, |socket| socket.lathe(8, &[(0.62, -0.1), (0.54, 0.16), (0.0, 0.14)], colours.black));
    glowing.at(brow, |eye| {
        eye.lathe(8, &[(0.4, 0.14), (0.28, 0.3), (0.0, 0.35)], colours.aura.mix(&Color::srgb(1.0, 1.0, 0.7), 0.65));
        eye.block(Vec3::Y * 0.3, Vec3::new(0.12, 0.07, 0.44), 0.0, Color::BLACK);
    });
}

/// A mantle of spikes that is open at the front.
fn spines(solid: &mut ShapeBuilder, length: f32, colour: Color) {
    for index in -2..=2 {
        solid.at(Transform::from_rotation(Quat::from_rotation_y(index as f32 * 0.72)), |spine| {
            spine.rod(&[[0.0, 1.8, 0.85, 0.27], [0.0, 1.8 + length * 0.7, 0.85 + length * 0.7, 0.0]], colour);
        });
    }
}

pub fn grunt(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    capsule(solid, glowing, colours);
    horns(solid, [0.42, 2.5, 0.0], 0.7, colours.bone);
    for side in SIDES {
        solid.rod(&[[side * 0.95, 1.4, -0.1, 0.3], [side * 1.2, 1.0, -0.85, 0.0]], dim(colours.skin, 0.8));
    }
}

/// It has great horns, and blades for arms.
pub fn elite(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    capsule(solid, glowing, colours);
    horns(solid, [0.45, 2.4, 0.0], 1.15, colours.bone);
    spines(solid, 0.8, colours.aura);
    for side in SIDES {
        solid.rod(&[[side * 0.9, 1.6, 0.0, 0.32], [side * 1.65, 1.4, -0.4, 0.28]], colours.skin);
        solid.rod(
            &[[side * 1.65, 1.4, -0.4, 0.3], [side * 1.6, 1.2, -1.3, 0.2], [side * 1.0, 1.0, -2.0, 0.0]],
            colours.bone,
        );
    }
}

pub fn ash_keeper(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    capsule(solid, glowing, colours);
    spines(solid, 1.1, colours.gold);
    solid.lathe(9, &[(1.25, 0.1), (1.0, 0.95)], colours.dark);
    solid.lathe(9, &[(1.03, 0.85), (1.08, 1.0), (1.0, 1.15)], colours.gold);
    for side in SIDES {
        solid.ball([side * 1.3, 1.45, -0.55], [0.36, 0.36, 0.42], dim(colours.skin, 1.6));
    }
}

/// The Keeper's floating crown, and his aura: a broken ring that floats too, so that it is not taken for a circle.
pub fn crown_and_ring(_: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    glowing.lathe(10, &[(0.5, 3.05), (0.58, 3.27), (0.46, 3.27)], dim(colours.gold, 0.55));
    glowing.lathe(5, &[(0.0, 3.0), (0.17, 3.3), (0.0, 3.9)], colours.gold);
    glowing.radial(5, |point| point.rod(&[[0.0, 3.25, 0.52, 0.17], [0.0, 3.75, 0.66, 0.0]], colours.gold));
    let joints = [(0.0, 0.09), (0.35, 0.09), (0.7, 0.08), (1.05, 0.06), (1.45, 0.0)].map(|(angle, thickness)| {
        let at = around(-angle) * 1.75;
        [at.x, 1.0, at.z, thickness]
    });
    glowing.radial(3, |arc| arc.rod(&joints, colours.aura));
}
