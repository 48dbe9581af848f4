//! The looks of each armour. The camera is overhead, so most of it is on the shoulders and the helmet, and none covers
//! the cape, plume or shield, which tell one player from another.

use bevy::prelude::*;

use super::{
    carving::{Hues, SIDES},
    gear::Piece,
    shape::{Shape, dim},
};

pub const PIECES: [Piece; 6] = [
    ("leather", "torso", jerkin),
    ("leather", "head", fur_brim),
    ("mail", "torso", hauberk),
    ("mail", "head", coif),
    ("plate", "torso", cuirass),
    ("plate", "head", wings),
];

/// Draws the same thing on each shoulder, with +x outward.
fn shoulders(shape: &mut Shape, mut draw: impl FnMut(&mut Shape)) {
    for turn in [0.0, std::f32::consts::PI] {
        let facing = Transform::from_rotation(Quat::from_rotation_y(turn));
        shape.at(facing * Transform::from_xyz(0.265, 0.25, 0.0).with_rotation(Quat::from_rotation_z(-0.4)), &mut draw);
    }
}

/// Something round the trunk, which is flatter than it is wide.
fn girdle(shape: &mut Shape, profile: &[(f32, f32)], colour: Color) {
    shape.at(Transform::from_scale(Vec3::new(1.0, 1.0, 0.86)), |shape| shape.lathe(8, profile, colour));
}

fn jerkin(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    let hide = dim(hues.wood, 3.0);
    girdle(solid, &[(0.185, 0.05), (0.22, 0.19), (0.18, 0.28)], hide);
    shoulders(solid, |solid| {
        solid.lathe(6, &[(0.145, -0.05), (0.125, 0.05), (0.0, 0.125)], hide);
        solid.gem([0.0, 0.12, 0.0], 0.03, hues.bone);
    });
}

fn fur_brim(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    solid.lathe(8, &[(0.2, 0.225), (0.235, 0.26), (0.17, 0.315)], dim(hues.wood, 3.0));
}

fn hauberk(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    for (row, shade) in [0.3, 0.55, 0.3, 0.55].into_iter().enumerate() {
        let hem = 0.17 - row as f32 * 0.11;
        girdle(solid, &[(0.235, hem), (0.19, hem + 0.12)], dim(hues.iron, shade));
    }
    shoulders(solid, |solid| {
        solid.lathe(6, &[(0.165, -0.1), (0.125, 0.01)], dim(hues.iron, 0.55));
        solid.lathe(6, &[(0.145, -0.01), (0.1, 0.08), (0.0, 0.125)], dim(hues.iron, 0.3));
    });
}

fn coif(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    solid.lathe(8, &[(0.27, -0.04), (0.205, 0.07)], dim(hues.iron, 0.55));
    solid.lathe(8, &[(0.205, 0.25), (0.15, 0.355), (0.05, 0.4)], dim(hues.iron, 0.3));
}

fn cuirass(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    girdle(solid, &[(0.24, -0.12), (0.185, 0.03), (0.235, 0.18), (0.18, 0.29)], hues.gold);
    shining.gem([0.0, 0.16, -0.2], 0.045, hues.aura);
    shoulders(solid, |solid| {
        solid.lathe(6, &[(0.185, -0.07), (0.15, 0.0)], hues.iron);
        solid.lathe(6, &[(0.17, -0.01), (0.13, 0.09), (0.0, 0.15)], hues.gold);
        solid.rod(&[[0.03, 0.11, 0.0, 0.05], [0.1, 0.29, 0.0, 0.0]], hues.bone);
    });
}

fn wings(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    solid.lathe(8, &[(0.2, 0.25), (0.145, 0.355), (0.05, 0.4)], hues.gold);
    for side in SIDES {
        let feathers =
            [[0.18, 0.22, -0.04], [0.27, 0.53, -0.02], [0.28, 0.4, 0.06], [0.35, 0.44, 0.17], [0.2, 0.22, 0.12]];
        solid.sheet(&feathers.map(|[x, y, z]| [side * x, y, z]), hues.bone);
    }
}
