//! The animals and slimes of the outer biomes, and their nests.

use bevy::prelude::*;

use super::anatomy::{dark_eyes, spider_legs};
use crate::scene::render::{
    procedural::{ModelColours, SIDES},
    shape_builder::{ShapeBuilder, dim},
};

/// A bull with its head down, and horns that point the way that it will run.
pub fn charger(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 1.3, -0.05], [0.95, 0.9, 0.9], colours.skin);
    solid.ball([0.0, 1.0, 0.85], [0.66, 0.6, 0.8], colours.skin);
    solid.rod(&[[0.0, 1.15, -0.8, 0.58], [0.0, 0.8, -1.45, 0.36]], dim(colours.skin, 0.6));
    solid.rod(&[[0.0, 1.25, 1.5, 0.1], [0.0, 1.6, 1.95, 0.16]], colours.dark);
    for (y, z) in [(2.0, -0.35), (2.1, 0.1), (1.8, 0.55)] {
        solid.rod(&[[0.0, y, z, 0.26], [0.0, y + 0.4, z + 0.35, 0.0]], colours.dark);
    }
    for side in SIDES {
        let horn = [
            [side * 0.4, 1.4, -0.95, 0.28],
            [side * 1.2, 1.45, -1.25, 0.23],
            [side * 1.1, 1.55, -1.9, 0.15],
            [side * 0.8, 1.6, -2.5, 0.0],
        ];
        solid.rod(&horn, Color::WHITE);
        for z in [-0.35, 1.05] {
            solid.rod(&[[side * 0.55, 0.8, z, 0.28], [side * 0.7, 0.08, z, 0.2]], colours.dark);
        }
    }
    dark_eyes(solid, [0.27, 1.4, -1.25], 0.15, colours);
}

/// A drop of slime with a face and a curled tip.
fn slime(solid: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.0, 0.05), (0.95, 0.1), (1.08, 0.6), (0.8, 1.25), (0.3, 1.75)], colours.skin);
    solid.rod(&[[0.0, 1.65, 0.0, 0.34], [0.0, 2.2, 0.2, 0.18], [0.0, 2.4, 0.75, 0.0]], colours.aura);
    dark_eyes(solid, [0.36, 1.12, -0.74], 0.24, colours);
}

/// Two slimes that are already pulling apart.
pub fn splitter(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    for side in SIDES {
        let place = Transform::from_xyz(side * 0.72, 0.05, 0.0).with_rotation(Quat::from_rotation_z(-side * 0.25));
        solid.at(place.with_scale(Vec3::new(0.7, 0.95, 0.75)), |half| slime(half, colours));
    }
    glowing.ball([0.0, 0.55, 0.0], [0.3, 0.4, 0.45], colours.aura);
}

pub fn splitling(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    slime(solid, colours);
}

/// A shark, with a tall fin and open jaws.
pub fn swimmer(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    let body = [[0.0, 1.35, -1.75, 0.3], [0.0, 1.2, -0.8, 0.85], [0.0, 1.1, 0.3, 0.78], [0.0, 1.1, 1.6, 0.2]];
    solid.rod(&body, colours.skin);
    solid.rod(&[[0.0, 0.6, -0.6, 0.55], [0.0, 0.4, -1.7, 0.25]], colours.bone);
    solid.rod(&[[0.0, 1.7, -0.2, 0.5], [0.0, 2.5, 0.2, 0.26], [0.0, 3.0, 0.9, 0.0]], colours.aura);
    for side in SIDES {
        solid.sheet(&[[side * 0.6, 1.0, -0.7], [side * 1.9, 0.8, 0.5], [side * 0.6, 1.0, 0.25]], colours.aura);
        solid.sheet(&[[0.0, 1.1, 1.3], [side * 1.15, 1.3, 2.6], [0.0, 1.15, 2.05]], colours.aura);
        solid.rod(&[[side * 0.3, 0.55, -1.5, 0.13], [side * 0.36, 1.1, -1.75, 0.0]], Color::WHITE);
    }
    dark_eyes(solid, [0.42, 1.72, -1.1], 0.2, colours);
}

/// A long, low lizard that bends like an S, with a flame on its tail.
pub fn salamander(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let spine = [
        [0.0, 0.7, -0.9, 0.42],
        [-0.2, 0.65, -0.1, 0.62],
        [0.15, 0.55, 0.8, 0.5],
        [0.7, 0.45, 1.5, 0.3],
        [0.45, 0.55, 2.2, 0.2],
        [-0.2, 0.8, 2.4, 0.12],
    ];
    solid.rod(&spine, colours.skin);
    solid.ball([0.0, 0.85, -1.4], [0.7, 0.42, 0.78], colours.skin);
    for [x, y, z, thickness] in &spine[..4] {
        solid.gem([*x, y + thickness * 0.8, *z], thickness * 0.5, colours.black);
    }
    for (side, z, ahead) in SIDES.into_iter().flat_map(|side| [(side, -0.5, 0.5), (side, 0.75, -0.3)]) {
        let leg = [[side * 0.3, 0.6, z, 0.22], [side * 1.05, 0.7, z + 0.1, 0.18], [side * 1.35, 0.1, z - ahead, 0.24]];
        solid.rod(&leg, colours.skin);
    }
    glowing.rod(&[[-0.25, 0.9, 2.4, 0.36], [-0.3, 1.9, 2.4, 0.0]], colours.aura);
    dark_eyes(solid, [0.38, 1.2, -1.5], 0.2, colours);
}

/// A spider on stilts, whose great striped ball of silk is bent forward to shoot.
pub fn web_spinner(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 1.0, -0.6], [0.52, 0.42, 0.6], colours.aura);
    solid.at(Transform::from_xyz(0.0, 2.0, 0.55).with_rotation(Quat::from_rotation_x(-0.9)), |sac| {
        sac.lathe(8, &[(0.0, -1.1), (0.8, -0.75), (1.08, 0.0), (0.8, 0.7), (0.25, 1.15), (0.2, 1.6)], colours.skin);
        sac.lathe(8, &[(1.1, -0.02), (1.0, 0.28)], dim(colours.aura, 0.5));
        sac.lathe(8, &[(0.83, 0.68), (0.6, 0.9)], dim(colours.aura, 0.5));
    });
    glowing.gem([0.0, 3.05, -0.78], 0.26, Color::WHITE);
    spider_legs(solid, &[-1.7, -0.6, 0.5, 1.5], Vec2::new(2.0, 1.9), 0.13, colours.aura);
    dark_eyes(solid, [0.2, 1.28, -1.0], 0.16, colours);
}

/// A flat little spider that is mostly fangs.
pub fn spiderling(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 0.75, -0.2], [0.85, 0.55, 0.8], colours.skin);
    solid.rod(&[[0.0, 0.8, 0.5, 0.55], [0.0, 1.0, 1.5, 0.0]], dim(colours.skin, 0.6));
    for side in SIDES {
        solid.rod(
            &[[side * 0.4, 0.7, -0.8, 0.24], [side * 0.65, 0.7, -1.4, 0.19], [side * 0.2, 0.5, -2.0, 0.0]],
            Color::WHITE,
        );
    }
    spider_legs(solid, &[-0.8, 0.3, 1.3], Vec2::new(1.9, 1.0), 0.17, colours.skin);
    dark_eyes(solid, [0.3, 1.15, -0.62], 0.22, colours);
}

/// A tiered hive with a glowing mouth, among its eggs.
pub fn nest(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    for (radius, height, shade) in [(1.05, 0.0, 0.6), (0.85, 0.55, 0.8), (0.66, 1.1, 1.0)] {
        let profile = [(radius * 0.85, height), (radius, height + 0.3), (radius * 0.65, height + 0.7)];
        solid.lathe(8, &profile, dim(colours.skin, shade));
    }
    glowing.lathe(8, &[(0.44, 1.75), (0.0, 1.95)], colours.aura);
    solid.radial(5, |egg| egg.ball([0.0, 0.4, 1.15], [0.32, 0.45, 0.32], colours.bone));
}
