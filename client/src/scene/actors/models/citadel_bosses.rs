//! The models of the four lieutenants and of the Demon King.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{
    anatomy::{biped, eyes, horns, robed},
    citadel_monsters::{orc, skeleton},
};
use crate::scene::render::{
    procedural::{ModelColours, SIDES},
    shape_builder::{ShapeBuilder, dim},
};

pub fn gorrak(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    orc(solid, glowing, colours);
    solid.ball([0.0, 2.72, -0.3], [0.56, 0.32, 0.56], colours.iron);
    horns(solid, [0.45, 2.75, -0.3], 0.8, colours.bone);
    solid.rod(&[[-0.4, 1.5, 0.7, 0.06], [-0.4, 4.2, 0.9, 0.06]], colours.wood);
    solid
        .sheet(&[[-0.4, 4.1, 0.9], [0.9, 4.0, 1.0], [0.5, 3.6, 1.0], [0.9, 3.1, 1.0], [-0.4, 3.1, 0.85]], colours.aura);
    solid.skull([0.0, 1.1, -0.85], 0.26, colours.bone);
    // A spiked maul in the free hand.
    solid.rod(&[[-1.27, 0.7, -0.5, 0.11], [-1.9, 2.6, -1.5, 0.11]], colours.wood);
    solid.ball([-2.0, 2.9, -1.65], [0.7, 0.7, 0.7], colours.iron);
    for tip in [[-3.05, 2.9, -1.65], [-2.0, 3.95, -1.65], [-2.0, 2.9, -2.7]] {
        solid.rod(&[[-2.0, 2.9, -1.65, 0.4], [tip[0], tip[1], tip[2], 0.0]], colours.bone);
    }
}

pub fn pale_sister(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    robed(solid, glowing, 1.2, &ModelColours { skin: dim(colours.skin, 0.7), ..*colours });
    glowing.coronet(3.05, 0.0, 0.5, colours.aura);
    solid.rod(&[[1.15, 0.1, -0.7, 0.07], [1.15, 3.7, -0.8, 0.07]], colours.black);
    glowing.sheet(
        &[[1.15, 3.7, -0.8], [0.3, 3.9, -1.3], [-0.7, 3.3, -1.7], [0.3, 3.5, -1.3], [1.15, 3.3, -0.8]],
        colours.aura,
    );
}

pub fn marrow(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    skeleton(solid, glowing, colours);
    horns(solid, [0.4, 2.9, -0.1], 0.8, colours.wood);
    for side in SIDES {
        solid.skull([side * 0.85, 2.15, 0.0], 0.36, colours.bone);
    }
    let cloak = [[0.0, 2.4, 0.3], [-1.3, 0.2, 0.6], [-0.5, 0.5, 1.1], [0.3, 0.1, 1.2], [1.3, 0.3, 0.6]];
    solid.sheet(&cloak, dim(colours.aura, 0.15));
    solid.rod(&[[-0.77, 1.0, -0.6, 0.12], [-0.9, 2.3, -1.5, 0.36]], colours.bone);
    glowing.gem([0.0, 1.6, -0.55], 0.24, colours.aura);
}

pub fn tick_tock(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    biped(solid, 0.9, colours.skin, &ModelColours { skin: colours.iron, ..*colours });
    solid.block(Vec3::new(0.0, 2.15, -0.1), Vec3::new(0.85, 0.65, 0.8), 0.12, colours.skin);
    solid.at(Transform::from_xyz(0.0, 2.8, -0.1), |bell| {
        bell.lathe(8, &[(0.5, 0.0), (0.3, 0.3), (0.0, 0.45)], colours.gold)
    });
    let upright = |y: f32, z: f32| Transform::from_xyz(0.0, y, z).with_rotation(Quat::from_rotation_x(0.3 - FRAC_PI_2));
    solid.at(upright(2.2, 0.8), |cog| {
        cog.lathe(10, &[(0.0, -0.1), (1.0, -0.1), (1.0, 0.1), (0.0, 0.1)], colours.gold);
        cog.radial(10, |tooth| tooth.block(Vec3::new(0.0, -0.1, 1.08), Vec3::new(0.3, 0.2, 0.3), 0.0, colours.gold));
    });
    glowing.at(upright(1.55, -0.72), |dial| {
        dial.lathe(10, &[(0.5, 0.0), (0.5, 0.08), (0.0, 0.08)], colours.aura);
        dial.block(Vec3::new(0.0, 0.08, 0.18), Vec3::new(0.07, 0.03, 0.42), 0.0, Color::BLACK);
        dial.block(Vec3::new(0.12, 0.08, 0.0), Vec3::new(0.3, 0.03, 0.07), 0.0, Color::BLACK);
    });
    for side in SIDES {
        solid.rod(&[[side * 1.25, 1.15, -0.7, 0.2], [side * 1.1, 1.3, -2.1, 0.0]], dim(colours.iron, 2.0));
    }
    eyes(glowing, [0.2, 2.55, -0.52], 0.13, colours);
}

pub fn demon_king(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let plate = dim(colours.iron, 0.5);
    biped(solid, 0.72, colours.skin, &ModelColours { dark: plate, ..*colours });
    solid.ball([0.0, 1.85, -0.05], [0.9, 0.48, 0.62], dim(colours.skin, 1.3));
    solid.lathe(8, &[(0.85, 0.5), (0.66, 1.1)], plate);
    solid.lathe(8, &[(0.72, 1.0), (0.72, 1.18), (0.6, 1.2)], colours.gold);
    solid.skull([0.0, 1.1, -0.7], 0.2, colours.bone);
    solid.ball([0.0, 2.55, -0.25], [0.44, 0.46, 0.46], dim(colours.skin, 1.5));
    solid.rod(&[[0.0, 2.35, -0.5, 0.22], [0.0, 1.95, -0.78, 0.0]], plate);
    horns(solid, [0.32, 2.72, -0.2], 1.0, colours.bone);
    solid.rod(&[[0.0, 0.9, 0.4, 0.26], [-0.4, 0.25, 1.4, 0.16], [-1.4, 0.4, 1.9, 0.0]], colours.dark);
    for side in SIDES {
        solid.ball([side * 0.88, 2.1, 0.0], [0.44, 0.3, 0.44], plate);
        solid.rod(&[[side * 1.0, 2.25, 0.0, 0.15], [side * 1.45, 2.7, 0.0, 0.0]], colours.gold);
        glowing.rod(
            &[[0.0, 1.75, -0.7, 0.05], [side * 0.35, 2.0, -0.62, 0.04], [side * 0.6, 1.95, -0.5, 0.0]],
            colours.aura,
        );
    }
    solid.rod(&[[0.75, 1.35, -0.85, 0.08], [1.4, 1.35, -0.85, 0.08]], colours.gold);
    glowing.rod(&[[1.07, 1.35, -0.85, 0.12], [1.3, 2.4, -1.55, 0.2], [1.45, 3.2, -2.1, 0.0]], colours.aura);
    glowing.coronet(2.9, -0.25, 0.3, colours.gold);
    glowing.gem([0.0, 1.72, -0.7], 0.17, colours.gold);
    eyes(glowing, [0.17, 2.66, -0.66], 0.1, &ModelColours { aura: colours.gold, ..*colours });
}
