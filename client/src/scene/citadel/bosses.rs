//! The bodies of the four lieutenants and of the Demon King, in radii.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::monsters::{biped, eyes, horns, orc, robed, skeleton};
use crate::scene::{
    carving::{Hues, SIDES},
    shape::{Shape, dim},
};

pub fn gorrak(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    orc(solid, shining, hues);
    solid.ball([0.0, 2.72, -0.3], [0.56, 0.32, 0.56], hues.iron);
    horns(solid, [0.45, 2.75, -0.3], 0.8, hues.bone);
    solid.rod(&[[-0.4, 1.5, 0.7, 0.06], [-0.4, 4.2, 0.9, 0.06]], hues.wood);
    solid.sheet(&[[-0.4, 4.1, 0.9], [0.9, 4.0, 1.0], [0.5, 3.6, 1.0], [0.9, 3.1, 1.0], [-0.4, 3.1, 0.85]], hues.aura);
    solid.skull([0.0, 1.1, -0.85], 0.26, hues.bone);
}

pub fn pale_sister(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    robed(solid, shining, 1.2, &Hues { skin: dim(hues.skin, 0.7), ..*hues });
    shining.coronet(3.05, 0.0, 0.5, hues.aura);
    solid.rod(&[[1.15, 0.1, -0.7, 0.07], [1.15, 3.7, -0.8, 0.07]], hues.black);
    shining.sheet(
        &[[1.15, 3.7, -0.8], [0.3, 3.9, -1.3], [-0.7, 3.3, -1.7], [0.3, 3.5, -1.3], [1.15, 3.3, -0.8]],
        hues.aura,
    );
}

pub fn marrow(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    skeleton(solid, shining, hues);
    horns(solid, [0.4, 2.9, -0.1], 0.8, hues.wood);
    for side in SIDES {
        solid.skull([side * 0.85, 2.15, 0.0], 0.36, hues.bone);
    }
    let cloak = [[0.0, 2.4, 0.3], [-1.3, 0.2, 0.6], [-0.5, 0.5, 1.1], [0.3, 0.1, 1.2], [1.3, 0.3, 0.6]];
    solid.sheet(&cloak, dim(hues.aura, 0.15));
    solid.rod(&[[-0.77, 1.0, -0.6, 0.12], [-0.9, 2.3, -1.5, 0.36]], hues.bone);
    shining.gem([0.0, 1.6, -0.55], 0.24, hues.aura);
}

pub fn tick_tock(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    biped(solid, 0.9, hues.skin, &Hues { skin: hues.iron, ..*hues });
    solid.block(Vec3::new(0.0, 2.15, -0.1), Vec3::new(0.85, 0.65, 0.8), 0.12, hues.skin);
    solid.at(Transform::from_xyz(0.0, 2.8, -0.1), |bell| {
        bell.lathe(8, &[(0.5, 0.0), (0.3, 0.3), (0.0, 0.45)], hues.gold)
    });
    let upright = |y: f32, z: f32| Transform::from_xyz(0.0, y, z).with_rotation(Quat::from_rotation_x(0.3 - FRAC_PI_2));
    solid.at(upright(2.2, 0.8), |cog| {
        cog.lathe(10, &[(0.0, -0.1), (1.0, -0.1), (1.0, 0.1), (0.0, 0.1)], hues.gold);
        cog.radial(10, |tooth| tooth.block(Vec3::new(0.0, -0.1, 1.08), Vec3::new(0.3, 0.2, 0.3), 0.0, hues.gold));
    });
    shining.at(upright(1.55, -0.72), |dial| {
        dial.lathe(10, &[(0.5, 0.0), (0.5, 0.08), (0.0, 0.08)], hues.aura);
        dial.block(Vec3::new(0.0, 0.08, 0.18), Vec3::new(0.07, 0.03, 0.42), 0.0, Color::BLACK);
        dial.block(Vec3::new(0.12, 0.08, 0.0), Vec3::new(0.3, 0.03, 0.07), 0.0, Color::BLACK);
    });
    for side in SIDES {
        solid.rod(&[[side * 1.25, 1.15, -0.7, 0.2], [side * 1.1, 1.3, -2.1, 0.0]], dim(hues.iron, 2.0));
    }
    eyes(shining, [0.2, 2.55, -0.52], 0.13, hues);
}

pub fn demon_king(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    let plate = dim(hues.iron, 0.25);
    biped(solid, 0.72, hues.skin, &Hues { dark: plate, ..*hues });
    solid.ball([0.0, 1.85, -0.05], [0.9, 0.48, 0.62], dim(hues.skin, 1.3));
    solid.lathe(8, &[(0.85, 0.5), (0.66, 1.1)], plate);
    solid.lathe(8, &[(0.72, 1.0), (0.72, 1.18), (0.6, 1.2)], hues.gold);
    solid.skull([0.0, 1.1, -0.7], 0.2, hues.bone);
    solid.ball([0.0, 2.55, -0.25], [0.44, 0.46, 0.46], dim(hues.skin, 1.5));
    solid.rod(&[[0.0, 2.35, -0.5, 0.22], [0.0, 1.95, -0.78, 0.0]], plate);
    horns(solid, [0.32, 2.72, -0.2], 1.0, hues.bone);
    solid.rod(&[[0.0, 0.9, 0.4, 0.26], [-0.4, 0.25, 1.4, 0.16], [-1.4, 0.4, 1.9, 0.0]], hues.dark);
    for side in SIDES {
        solid.ball([side * 0.88, 2.1, 0.0], [0.44, 0.3, 0.44], plate);
        solid.rod(&[[side * 1.0, 2.25, 0.0, 0.15], [side * 1.45, 2.7, 0.0, 0.0]], hues.gold);
        shining
            .rod(&[[0.0, 1.75, -0.7, 0.05], [side * 0.35, 2.0, -0.62, 0.04], [side * 0.6, 1.95, -0.5, 0.0]], hues.aura);
    }
    solid.rod(&[[0.75, 1.35, -0.85, 0.08], [1.4, 1.35, -0.85, 0.08]], hues.gold);
    shining.rod(&[[1.07, 1.35, -0.85, 0.12], [1.3, 2.4, -1.55, 0.2], [1.45, 3.2, -2.1, 0.0]], hues.aura);
    shining.coronet(2.9, -0.25, 0.3, hues.gold);
    shining.gem([0.0, 1.72, -0.7], 0.17, hues.gold);
    eyes(shining, [0.17, 2.66, -0.66], 0.1, &Hues { aura: hues.gold, ..*hues });
}
