//! The models of the shared game's sites. Their unit is one tile, and all but the keeper face +z, the camera.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use crate::scene::render::{
    procedural::{ModelColours, SIDES},
    shape_builder::{ShapeBuilder, dim},
};

/// A disc that stands at this height, leaning back so that the camera sees its face. Its +y points out of the face.
pub fn leaning(height: f32) -> Transform {
    Transform::from_xyz(0.0, height, 0.0).with_rotation(Quat::from_rotation_x(FRAC_PI_2 - 0.6))
}

/// The place of one road's light on the stone's face.
pub fn road_light(index: usize) -> Transform {
    // North is at the top, and opposite roads are opposite.
    let [x, z] = [[0.87, 0.5], [-0.87, -0.5], [0.87, -0.5], [-0.87, 0.5], [0.0, 1.0], [0.0, -1.0]][index];
    leaning(0.85) * Transform::from_xyz(x * 0.44, 0.13, z * 0.44)
}

/// An old woman in a hooded cloak, with a fire in a cage on her staff. She faces −z.
pub fn keeper(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.0, 0.02), (0.34, 0.04), (0.24, 0.5), (0.27, 0.72), (0.1, 0.86)], colours.skin);
    solid.lathe(8, &[(0.34, 0.56), (0.28, 0.76), (0.12, 0.88)], colours.dark);
    solid.at(Transform::from_xyz(0.0, 1.0, -0.04).with_rotation(Quat::from_rotation_x(0.45)), |head| {
        head.ball([0.0, 0.02, 0.07], [0.26, 0.25, 0.23], colours.skin);
        head.ball([0.0, -0.01, -0.06], [0.18, 0.18, 0.17], colours.face);
        for side in SIDES {
            head.gem([side * 0.075, 0.03, -0.21], 0.03, colours.black);
            head.rod(
                &[[side * 0.03, 0.14, -0.16, 0.04], [side * 0.19, 0.02, -0.12, 0.05], [side * 0.27, -0.3, -0.05, 0.03]],
                Color::WHITE,
            );
        }
    });
    solid.rod(&[[0.2, 0.7, 0.0, 0.08], [0.42, 0.62, -0.16, 0.06]], colours.skin);
    solid.rod(&[[0.44, 0.0, -0.18, 0.03], [0.44, 1.3, -0.18, 0.03]], dim(colours.wood, 2.0));
    solid.at(Transform::from_xyz(0.44, 1.28, -0.18), |cage| cage.coronet(0.0, 0.0, 0.13, colours.gold));
    glowing.rod(&[[0.44, 1.4, -0.18, 0.1], [0.44, 1.72, -0.18, 0.0]], colours.aura);
}

/// A wheel with a spoke for each road.
pub fn stone(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.block(Vec3::ZERO, Vec3::new(0.9, 0.16, 0.6), 0.04, colours.dark);
    solid.block(Vec3::new(0.0, 0.1, -0.1), Vec3::new(0.4, 0.6, 0.3), 0.0, colours.dark);
    solid.at(leaning(0.85), |wheel| {
        wheel.lathe(12, &[(0.0, -0.1), (0.68, -0.1), (0.68, 0.1), (0.62, 0.1)], colours.gold);
        wheel.lathe(12, &[(0.62, 0.08), (0.0, 0.08)], dim(colours.dark, 0.4));
    });
    let hub = (leaning(0.85) * (Vec3::Y * 0.11)).to_array();
    for light in (0..6).map(|index| road_light(index).translation) {
        solid.rod(&[[hub[0], hub[1], hub[2], 0.02], [light.x, light.y, light.z, 0.02]], colours.gold);
    }
    glowing.gem(hub, 0.09, colours.gold);
}

/// The two posts that a seal hangs between, whole or broken.
pub fn seal_posts(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.block(Vec3::ZERO, Vec3::new(1.9, 0.12, 0.8), 0.04, colours.dark);
    for side in SIDES {
        solid.block(Vec3::new(side * 0.85, 0.1, -0.15), Vec3::new(0.26, 1.4, 0.3), 0.05, colours.dark);
        solid
            .at(Transform::from_xyz(side * 0.85, 1.64, -0.15).with_rotation(Quat::from_rotation_y(TAU / 2.0)), |top| {
                top.skull([0.0; 3], 0.17, colours.bone)
            });
    }
}

/// A chained disc with a glowing six-pointed sign.
pub fn whole_seal(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.at(leaning(0.95), |disc| {
        disc.lathe(12, &[(0.0, -0.1), (0.72, -0.1), (0.72, 0.1), (0.6, 0.12)], colours.iron);
        disc.lathe(12, &[(0.6, 0.09), (0.0, 0.09)], dim(colours.aura, 0.08));
    });
    glowing.at(leaning(0.95), |sign| {
        sign.radial(6, |ray| ray.rod(&[[0.0, 0.12, 0.2, 0.06], [0.0, 0.12, 0.56, 0.0]], colours.aura));
        sign.gem([0.0, 0.14, 0.0], 0.12, colours.aura.mix(&Color::WHITE, 0.4));
    });
    for (side, height) in SIDES.into_iter().flat_map(|side| [(side, 0.45), (side, 1.4)]) {
        solid.rod(&[[side * 0.85, height, 0.0, 0.04], [side * 0.55, 0.5 + height / 2.0, 0.1, 0.04]], colours.gold);
    }
}

/// The seal's pieces on the floor, and the ember of its echo.
pub fn broken_seal(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    for (x, z, turn) in [(-0.4, 0.3, 0.4), (0.35, 0.15, 2.0), (0.05, 0.6, 4.1)] {
        let lying = Quat::from_rotation_y(turn) * Quat::from_rotation_x(0.3);
        solid.at(Transform::from_xyz(x, 0.17, z).with_rotation(lying), |piece| {
            piece.lathe(3, &[(0.0, -0.06), (0.36, -0.06), (0.36, 0.06), (0.0, 0.06)], colours.iron);
        });
    }
    glowing.rod(&[[0.0, 0.7, 0.0, 0.14], [0.0, 1.25, 0.0, 0.0]], colours.gold);
}

/// A ring of stones on a step.
pub fn gate(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.block(Vec3::ZERO, Vec3::new(1.3, 0.14, 0.7), 0.04, colours.dark);
    solid.at(leaning(0.85), |ring| {
        ring.radial(10, |stone| {
            stone.block(Vec3::new(0.0, -0.12, 0.66), Vec3::new(0.38, 0.24, 0.2), 0.04, colours.skin);
        });
    });
}

/// One of the crystals round a gate's ring, which light up as it is paid for.
pub fn gate_light(index: usize) -> Transform {
    let turn = Quat::from_rotation_y(-(index as f32 + 0.5) / 6.0 * TAU);
    leaning(0.85) * Transform::from_translation(turn * Vec3::new(0.0, 0.17, 0.66))
}

/// A headstone over a mound, with a sword stuck in it and a pale flame.
pub fn grave(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 0.0, 0.22], [0.36, 0.15, 0.45], dim(colours.wood, 1.2));
    solid.at(Transform::from_xyz(0.0, 0.0, -0.2).with_rotation(Quat::from_rotation_x(-0.3)), |stone| {
        stone.block(Vec3::ZERO, Vec3::new(0.62, 0.85, 0.18), 0.08, colours.skin);
        stone.block(Vec3::new(0.0, 0.25, 0.09), Vec3::new(0.08, 0.45, 0.02), 0.0, colours.black);
        stone.block(Vec3::new(0.0, 0.5, 0.09), Vec3::new(0.32, 0.08, 0.02), 0.0, colours.black);
    });
    solid.rod(&[[0.36, 0.0, 0.35, 0.02], [0.46, 0.6, 0.35, 0.045], [0.49, 0.8, 0.35, 0.025]], colours.iron);
    solid.rod(&[[0.33, 0.62, 0.35, 0.03], [0.6, 0.57, 0.35, 0.03]], colours.gold);
    glowing.rod(&[[0.0, 1.05, -0.4, 0.12], [0.0, 1.45, -0.4, 0.0]], colours.aura);
}
