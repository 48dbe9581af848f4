//! The enemies that carry a tool, which is drawn larger than they are: a bow, a shield, a cross and a bomb.

use bevy::prelude::*;

use super::anatomy::{biped, dark_eyes};
use crate::scene::render::{
    procedural::{ModelColours, SIDES},
    shape_builder::{ShapeBuilder, dim},
};

/// A thin skeleton behind a drawn bow that is twice as wide as it is tall.
pub fn archer(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let cloak = dim(colours.aura, 0.55);
    solid.lathe(6, &[(0.7, 0.5), (0.42, 1.4), (0.6, 2.0), (0.2, 2.3)], cloak);
    solid.skull([0.0, 2.65, -0.1], 0.68, colours.skin);
    solid.rod(&[[0.0, 2.85, 0.3, 0.55], [0.0, 3.3, 1.4, 0.0]], cloak);
    for side in SIDES {
        solid.rod(&[[side * 0.3, 0.7, 0.0, 0.14], [side * 0.4, 0.05, -0.1, 0.16]], colours.skin);
        solid.rod(&[[side * 0.55, 1.95, 0.0, 0.15], [side * 0.15, 1.7, -1.0 - side * 0.45, 0.15]], colours.skin);
        let tip = [side * 2.0, 1.7, -0.75, 0.11];
        solid.rod(
            &[[0.0, 1.7, -1.75, 0.2], [side * 1.1, 1.7, -1.55, 0.19], tip, [side * 2.35, 1.7, -0.95, 0.0]],
            colours.gold,
        );
        glowing.rod(&[[tip[0], 1.7, tip[2], 0.04], [0.0, 1.7, -0.45, 0.04]], colours.bone);
    }
    glowing.rod(&[[0.0, 1.85, -0.5, 0.07], [0.0, 1.85, -2.2, 0.07]], colours.bone);
    glowing.rod(&[[0.0, 1.85, -2.2, 0.26], [0.0, 1.85, -2.9, 0.0]], colours.bone);
}

/// A squat knight with a mace. His shield is a part of its own.
pub fn shield_bearer(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    biped(solid, 0.78, colours.dark, colours);
    solid.lathe(6, &[(0.58, 1.95), (0.6, 2.7), (0.0, 2.95)], colours.skin);
    solid.block(Vec3::new(0.0, 2.35, -0.45), Vec3::new(0.75, 0.24, 0.25), 0.0, colours.black);
    glowing.block(Vec3::new(0.0, 2.41, -0.5), Vec3::new(0.5, 0.12, 0.2), 0.0, colours.aura);
    solid.rod(&[[1.13, 1.15, -0.5, 0.09], [1.35, 2.3, 0.1, 0.09]], colours.wood);
    solid.ball([1.38, 2.5, 0.15], [0.36; 3], colours.skin);
}

/// A wall of a shield, in three panels that lean back so that the camera sees their face.
pub fn tower_shield(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    for panel in [-1.0_f32, 0.0, 1.0] {
        let turn = Quat::from_rotation_y(-panel * 0.42) * Quat::from_rotation_x(0.25);
        let place = Transform::from_xyz(panel * 0.95, 0.1, -1.6 + panel.abs() * 0.2).with_rotation(turn);
        solid.at(place, |shield| {
            let height = 2.25 - panel.abs() * 0.2;
            shield.block(Vec3::ZERO, Vec3::new(1.02, height, 0.26), 0.0, colours.aura);
            shield.block(Vec3::Y * height, Vec3::new(1.06, 0.16, 0.36), 0.03, colours.gold);
            shield.block(Vec3::Y * height * 0.5, Vec3::new(1.03, 0.28, 0.3), 0.0, colours.dark);
        });
    }
    solid.rod(&[[0.0, 1.3, -1.45, 0.42], [0.0, 1.45, -2.0, 0.0]], colours.gold);
}

/// A floating white gown under a great green cross.
pub fn healer(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.0, 0.3), (1.15, 0.4), (0.5, 1.7), (0.3, 2.1)], colours.skin);
    solid.lathe(8, &[(1.17, 0.38), (1.02, 0.72)], dim(colours.aura, 0.6));
    solid.ball([0.0, 2.35, -0.05], [0.58; 3], colours.skin);
    solid.ball([0.0, 2.42, -0.36], [0.42, 0.4, 0.34], colours.black);
    for side in SIDES {
        glowing.gem([side * 0.17, 2.55, -0.66], 0.12, colours.aura);
        solid.rod(&[[side * 0.35, 1.7, 0.0, 0.2], [side * 1.15, 2.3, -0.1, 0.3]], colours.skin);
    }
    // It has three bars, so that it is a cross from every side.
    for size in [Vec3::new(1.7, 0.5, 0.5), Vec3::new(0.5, 0.5, 1.7), Vec3::new(0.5, 1.5, 0.5)] {
        glowing.block(Vec3::Y * (3.95 - size.y / 2.0), size, 0.04, colours.aura);
    }
}

/// A small imp who holds a huge lit bomb over his head.
pub fn bomber(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 0.95, -0.45], [0.72, 0.7, 0.68], colours.skin);
    dark_eyes(solid, [0.28, 1.2, -1.02], 0.19, colours);
    for side in SIDES {
        solid.rod(&[[side * 0.35, 0.5, -0.4, 0.22], [side * 0.6, 0.08, -0.75, 0.26]], colours.skin);
        solid.rod(
            &[[side * 0.6, 1.1, -0.4, 0.2], [side * 1.3, 1.6, -0.2, 0.19], [side * 1.15, 2.4, 0.2, 0.24]],
            colours.skin,
        );
    }
    solid.at(Transform::from_xyz(0.0, 2.6, 0.45), |bomb| {
        let profile = [(0.0, -1.1), (0.65, -0.9), (1.1, -0.25), (1.1, 0.25), (0.65, 0.9), (0.0, 1.1)];
        bomb.lathe(10, &profile, colours.iron);
        bomb.lathe(10, &[(1.14, -0.12), (1.14, 0.24), (0.98, 0.5)], colours.bone);
        bomb.lathe(6, &[(0.34, 0.95), (0.34, 1.3), (0.0, 1.3)], colours.black);
        bomb.rod(&[[0.0, 1.3, 0.0, 0.08], [0.1, 1.7, 0.1, 0.08], [0.5, 1.85, 0.3, 0.07]], colours.bone);
    });
    glowing.at(Transform::from_xyz(0.6, 4.45, 0.8), |spark| {
        spark.radial(5, |ray| ray.rod(&[[0.0, 0.0, 0.0, 0.2], [0.0, 0.15, 0.55, 0.0]], colours.aura));
    });
}
