//! The models of the four overlords, seated for the throne.

use bevy::prelude::*;
use hollow_shared::saga::Overlord;

use crate::scene::{
    actors::models::anatomy::{eyes, horns},
    render::{
        procedural::{ModelColours, SIDES},
        shape_builder::{ShapeBuilder, dim},
    },
};

/// The position of the shoulder of the arm that casts spells.
pub const SHOULDER: Vec3 = Vec3::new(0.29, 1.18, 0.08);

pub fn seated(overlord: Overlord, solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[0.0, 0.66, 0.1, 0.24], [0.0, 1.15, 0.08, 0.29]], colours.skin);
    solid.rod(&[[-0.29, 1.18, 0.08, 0.1], [-0.45, 0.9, 0.02, 0.09], [-0.46, 0.9, -0.14, 0.1]], colours.skin);
    solid.sheet(&[[0.0, 0.78, -0.3], [-0.1, 0.22, -0.42], [0.0, 0.16, -0.44], [0.1, 0.22, -0.42]], colours.aura);
    for side in SIDES {
        solid.rod(
            &[[side * 0.12, 0.68, 0.05, 0.14], [side * 0.19, 0.68, -0.26, 0.13], [side * 0.2, 0.25, -0.3, 0.15]],
            colours.dark,
        );
    }
    glowing.gem([0.0, 1.05, -0.2], 0.06, colours.aura);
    match overlord {
        Overlord::Nyx => nyx(solid, glowing, colours),
        Overlord::Skarn => skarn(solid, colours),
        Overlord::Hex => hex(solid, glowing, colours),
        _ => vorthak(solid, colours),
    }
    eyes(glowing, [0.075, 1.48, -0.17], 0.036, colours);
}

/// The arm, from its shoulder, with a flame in the hand.
pub fn arm(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[0.0, 0.0, 0.0, 0.1], [0.2, -0.22, -0.08, 0.09], [0.36, -0.1, -0.25, 0.1]], colours.skin);
    solid.ball([0.42, -0.04, -0.3], [0.06; 3], colours.bone);
    glowing.rod(&[[0.44, 0.1, -0.3, 0.07], [0.44, 0.32, -0.3, 0.0]], colours.aura);
}

fn vorthak(solid: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[0.0, 1.3, 0.02, 0.17], [0.0, 1.6, 0.02, 0.2]], colours.iron);
    solid.block(Vec3::new(0.0, 1.43, -0.13), Vec3::new(0.26, 0.09, 0.08), 0.0, Color::BLACK);
    solid.coronet(1.6, 0.02, 0.17, colours.gold);
    horns(solid, [0.16, 1.52, 0.0], 0.4, colours.bone);
    for side in SIDES {
        solid.ball([side * 0.33, 1.24, 0.06], [0.19, 0.12, 0.19], colours.iron);
        solid.rod(&[[side * 0.4, 1.3, 0.0, 0.06], [side * 0.6, 1.48, 0.0, 0.0]], colours.gold);
    }
}

fn hood(solid: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 1.47, 0.06], [0.26, 0.27, 0.2], colours.skin);
    solid.lathe(8, &[(0.4, 1.1), (0.2, 1.34)], colours.dark);
}

fn nyx(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    hood(solid, colours);
    solid.ball([0.0, 1.46, -0.05], [0.15, 0.17, 0.12], colours.black);
    solid.sheet(
        &[[0.0, 1.0, -0.26], [-0.15, 1.42, -0.15], [0.0, 1.41, -0.2], [0.15, 1.42, -0.15]],
        colours.bone.mix(&colours.aura, 0.5),
    );
    for side in SIDES {
        solid.sheet(
            &[[side * 0.15, 1.68, 0.1], [side * 0.72, 0.5, 0.1], [side * 0.5, 0.62, 0.0], [side * 0.3, 0.9, 0.0]],
            colours.skin,
        );
        glowing.rod(
            &[[0.0, 1.7, -0.1, 0.04], [side * 0.13, 1.77, -0.1, 0.035], [side * 0.13, 1.96, -0.1, 0.0]],
            colours.bone,
        );
    }
}

fn skarn(solid: &mut ShapeBuilder, colours: &ModelColours) {
    solid.skull([0.0, 1.46, 0.04], 0.19, colours.bone);
    solid.coronet(1.58, 0.04, 0.19, colours.gold);
    for side in SIDES {
        solid.skull([side * 0.33, 1.27, 0.02], 0.12, dim(colours.bone, 0.8));
        for height in [0.86, 0.97, 1.08, 1.19] {
            solid.rod(&[[side * 0.02, height, -0.19, 0.022], [side * 0.2, height + 0.04, -0.14, 0.018]], colours.bone);
        }
    }
}

fn hex(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    hood(solid, colours);
    solid.ball([0.0, 1.45, -0.05], [0.16, 0.18, 0.11], colours.bone);
    solid.rod(&[[0.0, 1.41, -0.14, 0.055], [0.0, 1.2, -0.36, 0.0]], dim(colours.bone, 0.7));
    for side in SIDES {
        solid.gem([side * 0.075, 1.48, -0.13], 0.06, Color::BLACK);
        solid.rod(
            &[[side * 0.1, 1.6, 0.05, 0.12], [side * 0.33, 1.85, 0.0, 0.07], [side * 0.54, 1.68, -0.05, 0.02]],
            colours.skin,
        );
        glowing.gem([side * 0.55, 1.63, -0.05], 0.05, colours.gold);
    }
}
