//! The four overlords, each carved to sit on the throne.

use bevy::prelude::*;
use hollow_shared::saga::Overlord;

use super::monsters::{eyes, horns};
use crate::scene::{
    carving::{Hues, SIDES},
    shape::{Shape, dim},
};

/// Where the arm that casts is joined on.
pub const SHOULDER: Vec3 = Vec3::new(0.29, 1.18, 0.08);

pub fn seated(overlord: Overlord, solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.66, 0.1, 0.24], [0.0, 1.15, 0.08, 0.29]], hues.skin);
    solid.rod(&[[-0.29, 1.18, 0.08, 0.1], [-0.45, 0.9, 0.02, 0.09], [-0.46, 0.9, -0.14, 0.1]], hues.skin);
    solid.sheet(&[[0.0, 0.78, -0.3], [-0.1, 0.22, -0.42], [0.0, 0.16, -0.44], [0.1, 0.22, -0.42]], hues.aura);
    for side in SIDES {
        solid.rod(
            &[[side * 0.12, 0.68, 0.05, 0.14], [side * 0.19, 0.68, -0.26, 0.13], [side * 0.2, 0.25, -0.3, 0.15]],
            hues.dark,
        );
    }
    shining.gem([0.0, 1.05, -0.2], 0.06, hues.aura);
    match overlord {
        Overlord::Nyx => nyx(solid, shining, hues),
        Overlord::Skarn => skarn(solid, hues),
        Overlord::Hex => hex(solid, shining, hues),
        _ => vorthak(solid, hues),
    }
    eyes(shining, [0.075, 1.48, -0.17], 0.036, hues);
}

/// The arm, from its shoulder, with a flame in the hand.
pub fn arm(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.0, 0.0, 0.1], [0.2, -0.22, -0.08, 0.09], [0.36, -0.1, -0.25, 0.1]], hues.skin);
    solid.ball([0.42, -0.04, -0.3], [0.06; 3], hues.bone);
    shining.rod(&[[0.44, 0.1, -0.3, 0.07], [0.44, 0.32, -0.3, 0.0]], hues.aura);
}

fn vorthak(solid: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 1.3, 0.02, 0.17], [0.0, 1.6, 0.02, 0.2]], hues.iron);
    solid.block(Vec3::new(0.0, 1.43, -0.13), Vec3::new(0.26, 0.09, 0.08), 0.0, Color::BLACK);
    solid.coronet(1.6, 0.02, 0.17, hues.gold);
    horns(solid, [0.16, 1.52, 0.0], 0.4, hues.bone);
    for side in SIDES {
        solid.ball([side * 0.33, 1.24, 0.06], [0.19, 0.12, 0.19], hues.iron);
        solid.rod(&[[side * 0.4, 1.3, 0.0, 0.06], [side * 0.6, 1.48, 0.0, 0.0]], hues.gold);
    }
}

fn hood(solid: &mut Shape, hues: &Hues) {
    solid.ball([0.0, 1.47, 0.06], [0.26, 0.27, 0.2], hues.skin);
    solid.lathe(8, &[(0.4, 1.1), (0.2, 1.34)], hues.dark);
}

fn nyx(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    hood(solid, hues);
    solid.ball([0.0, 1.46, -0.05], [0.15, 0.17, 0.12], hues.black);
    solid.sheet(
        &[[0.0, 1.0, -0.26], [-0.15, 1.42, -0.15], [0.0, 1.41, -0.2], [0.15, 1.42, -0.15]],
        hues.bone.mix(&hues.aura, 0.5),
    );
    for side in SIDES {
        solid.sheet(
            &[[side * 0.15, 1.68, 0.1], [side * 0.72, 0.5, 0.1], [side * 0.5, 0.62, 0.0], [side * 0.3, 0.9, 0.0]],
            hues.skin,
        );
        shining.rod(
            &[[0.0, 1.7, -0.1, 0.04], [side * 0.13, 1.77, -0.1, 0.035], [side * 0.13, 1.96, -0.1, 0.0]],
            hues.bone,
        );
    }
}

fn skarn(solid: &mut Shape, hues: &Hues) {
    solid.skull([0.0, 1.46, 0.04], 0.19, hues.bone);
    solid.coronet(1.58, 0.04, 0.19, hues.gold);
    for side in SIDES {
        solid.skull([side * 0.33, 1.27, 0.02], 0.12, dim(hues.bone, 0.8));
        for height in [0.86, 0.97, 1.08, 1.19] {
            solid.rod(&[[side * 0.02, height, -0.19, 0.022], [side * 0.2, height + 0.04, -0.14, 0.018]], hues.bone);
        }
    }
}

fn hex(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    hood(solid, hues);
    solid.ball([0.0, 1.45, -0.05], [0.16, 0.18, 0.11], hues.bone);
    solid.rod(&[[0.0, 1.41, -0.14, 0.055], [0.0, 1.2, -0.36, 0.0]], dim(hues.bone, 0.7));
    for side in SIDES {
        solid.gem([side * 0.075, 1.48, -0.13], 0.06, Color::BLACK);
        solid.rod(
            &[[side * 0.1, 1.6, 0.05, 0.12], [side * 0.33, 1.85, 0.0, 0.07], [side * 0.54, 1.68, -0.05, 0.02]],
            hues.skin,
        );
        shining.gem([side * 0.55, 1.63, -0.05], 0.05, hues.gold);
    }
}
