//! The models of each armour. The camera is overhead, so most detail is on the shoulders and the helmet. No piece
//! covers the cape, plume or shield, whose colour identifies the player.

use bevy::prelude::*;

use crate::scene::{
    actors::gear::Piece,
    render::{
        procedural::{ModelColours, SIDES},
        shape_builder::{ShapeBuilder, dim},
    },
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
fn shoulders(shape: &mut ShapeBuilder, mut draw: impl FnMut(&mut ShapeBuilder)) {
    for turn in [0.0, std::f32::consts::PI] {
        let facing = Transform::from_rotation(Quat::from_rotation_y(turn));
        shape.at(facing * Transform::from_xyz(0.265, 0.25, 0.0).with_rotation(Quat::from_rotation_z(-0.4)), &mut draw);
    }
}

/// A band around the torso, which is wider than it is deep.
fn girdle(shape: &mut ShapeBuilder, profile: &[(f32, f32)], colour: Color) {
    shape.at(Transform::from_scale(Vec3::new(1.0, 1.0, 0.86)), |shape| shape.lathe(8, profile, colour));
}

fn jerkin(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    let hide = dim(colours.wood, 3.0);
    girdle(solid, &[(0.185, 0.05), (0.22, 0.19), (0.18, 0.28)], hide);
    shoulders(solid, |solid| {
        solid.lathe(6, &[(0.145, -0.05), (0.125, 0.05), (0.0, 0.125)], hide);
        solid.gem([0.0, 0.12, 0.0], 0.03, colours.bone);
    });
}

fn fur_brim(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.2, 0.225), (0.235, 0.26), (0.17, 0.315)], dim(colours.wood, 3.0));
}

fn hauberk(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    for (row, shade) in [0.3, 0.55, 0.3, 0.55].into_iter().enumerate() {
        let hem = 0.17 - row as f32 * 0.11;
        girdle(solid, &[(0.235, hem), (0.19, hem + 0.12)], dim(colours.iron, shade));
    }
    shoulders(solid, |solid| {
        solid.lathe(6, &[(0.165, -0.1), (0.125, 0.01)], dim(colours.iron, 0.55));
        solid.lathe(6, &[(0.145, -0.01), (0.1, 0.08), (0.0, 0.125)], dim(colours.iron, 0.3));
    });
}

fn coif(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.27, -0.04), (0.205, 0.07)], dim(colours.iron, 0.55));
    solid.lathe(8, &[(0.205, 0.25), (0.15, 0.355), (0.05, 0.4)], dim(colours.iron, 0.3));
}

fn cuirass(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    girdle(solid, &[(0.24, -0.12), (0.185, 0.03), (0.235, 0.18), (0.18, 0.29)], colours.gold);
    glowing.gem([0.0, 0.16, -0.2], 0.045, colours.aura);
    shoulders(solid, |solid| {
        solid.lathe(6, &[(0.185, -0.07), (0.15, 0.0)], colours.iron);
        solid.lathe(6, &[(0.17, -0.01), (0.13, 0.09), (0.0, 0.15)], colours.gold);
        solid.rod(&[[0.03, 0.11, 0.0, 0.05], [0.1, 0.29, 0.0, 0.0]], colours.bone);
    });
}

fn wings(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.2, 0.25), (0.145, 0.355), (0.05, 0.4)], colours.gold);
    for side in SIDES {
        let feathers =
            [[0.18, 0.22, -0.04], [0.27, 0.53, -0.02], [0.28, 0.4, 0.06], [0.35, 0.44, 0.17], [0.2, 0.22, 0.12]];
        solid.sheet(&feathers.map(|[x, y, z]| [side * x, y, z]), colours.bone);
    }
}
