//! The bosses of the four outer biomes. Each wears a gold crown, as the Ash Keeper does.

use bevy::prelude::*;

use super::anatomy::{dark_eyes, eyes, spider_legs};
use crate::scene::render::{
    procedural::{ModelColours, SIDES},
    shape_builder::{ShapeBuilder, dim},
};

/// A huge skull over a cage of ribs, with two floating hands that are ready to throw.
pub fn bone_king(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let cloak =
        [[0.0, 2.2, 0.4], [-1.5, 0.2, 0.7], [-0.7, 0.5, 1.2], [0.0, 0.1, 1.4], [0.7, 0.5, 1.2], [1.5, 0.2, 0.7]];
    solid.sheet(&cloak, dim(colours.aura, 0.3));
    for (radius, height) in [(0.4, 0.5), (0.62, 0.9), (0.8, 1.3)] {
        solid.lathe(8, &[(radius * 0.7, height), (radius, height + 0.1), (radius * 0.7, height + 0.22)], colours.skin);
    }
    glowing.rod(&[[0.0, 1.5, 0.0, 0.42], [0.0, 0.1, 0.0, 0.0]], colours.aura);
    let head = Transform::from_xyz(0.0, 2.4, -0.2).with_rotation(Quat::from_rotation_x(0.4));
    solid.at(head, |head| {
        head.ball([0.0, 0.1, 0.0], [0.88, 0.78, 0.82], colours.skin);
        head.block(Vec3::new(0.0, -0.85, -0.35), Vec3::new(0.85, 0.5, 0.7), 0.0, colours.skin);
        head.gem([0.0, -0.28, -0.78], 0.13, colours.black);
        for side in SIDES {
            head.ball([side * 0.36, 0.08, -0.62], [0.27, 0.28, 0.22], colours.black);
            head.block(Vec3::new(side * 0.14, -0.82, -0.7), Vec3::new(0.06, 0.3, 0.04), 0.0, colours.black);
        }
        head.coronet(0.62, 0.0, 0.56, colours.gold);
    });
    glowing.at(head, |head| eyes(head, [0.36, 0.08, -0.82], 0.12, colours));
    for side in SIDES {
        solid.ball([side * 1.65, 1.5, -0.45], [0.38, 0.2, 0.4], colours.skin);
        for finger in [-1.0, 0.0, 1.0] {
            let x = side * 1.65 + finger * 0.24;
            solid.rod(
                &[[x, 1.55, -0.7, 0.1], [x + finger * 0.15, 1.75, -1.15, 0.1], [x + finger * 0.15, 1.35, -1.55, 0.0]],
                colours.skin,
            );
        }
    }
}

/// The mantle of a great octopus. Her tentacles are a part of their own.
pub fn tide_mother(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(10, &[(0.9, 0.5), (0.72, 1.2), (0.85, 1.6)], colours.skin);
    solid.ball([0.0, 2.25, 0.25], [1.02, 1.0, 1.15], colours.skin);
    solid.coronet(3.1, 0.1, 0.48, colours.gold);
    for side in SIDES {
        glowing.ball([side * 0.48, 1.75, -0.72], [0.3, 0.3, 0.24], colours.bone);
        solid.block(Vec3::new(side * 0.48, 1.74, -0.92), Vec3::new(0.36, 0.16, 0.14), 0.0, colours.black);
        for (x, y, z) in [(0.4, 2.75, -0.55), (0.82, 2.6, -0.1), (0.7, 2.85, 0.6)] {
            glowing.gem([side * x, y, z], 0.12, colours.aura);
        }
    }
}

pub fn tentacles(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let joints = [
        [0.0, 0.7, 0.6, 0.36],
        [0.15, 0.3, 1.25, 0.28],
        [0.5, 0.4, 1.8, 0.2],
        [0.9, 0.9, 1.85, 0.13],
        [0.9, 1.3, 1.5, 0.0],
    ];
    solid.radial(7, |arm| arm.rod(&joints, dim(colours.skin, 0.8)));
    glowing.radial(7, |arm| arm.gem([0.2, 0.56, 1.35], 0.1, colours.aura));
}

/// A golem with boulders for fists, and a volcano on each shoulder.
pub fn magma_tyrant(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(6, &[(0.55, 0.7), (1.15, 1.9), (0.9, 2.45), (0.0, 2.6)], colours.skin);
    solid.block(Vec3::new(0.0, 2.25, -0.55), Vec3::new(0.8, 0.65, 0.75), 0.12, dim(colours.skin, 1.25));
    solid.coronet(2.88, -0.5, 0.38, colours.gold);
    solid.block(Vec3::new(0.0, 2.52, -0.9), Vec3::new(0.66, 0.24, 0.1), 0.0, colours.black);
    eyes(glowing, [0.18, 2.64, -0.96], 0.11, colours);
    glowing.gem([0.0, 1.6, -0.85], 0.34, colours.aura);
    for side in SIDES {
        solid.rod(&[[side * 0.4, 0.9, 0.0, 0.38], [side * 0.6, 0.15, 0.0, 0.42]], colours.dark);
        solid.rod(&[[side * 1.15, 2.0, 0.0, 0.42], [side * 1.7, 1.35, -0.3, 0.34]], colours.dark);
        solid.block(Vec3::new(side * 1.7, 0.25, -0.75), Vec3::new(0.95, 1.0, 1.05), 0.2, colours.skin);
        glowing.block(Vec3::new(side * 1.7, 0.6, -0.75), Vec3::new(0.99, 0.13, 1.09), 0.0, colours.aura);
        let vent = Transform::from_xyz(side * 1.0, 2.1, 0.25).with_rotation(Quat::from_rotation_z(-side * 0.3));
        solid.at(vent, |vent| vent.lathe(6, &[(0.66, 0.0), (0.36, 0.9), (0.0, 0.8)], colours.skin));
        glowing.at(vent, |fire| fire.lathe(5, &[(0.26, 0.85), (0.3, 1.1), (0.0, 1.7)], colours.aura));
    }
}

/// A giant spider who carries her eggs on her back, and rears up with two scythes.
pub fn brood_queen(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 1.4, 0.95], [1.05, 0.9, 1.2], colours.skin);
    for (x, y, z) in [(0.0, 2.3, 0.8), (-0.55, 2.05, 0.6), (0.55, 2.05, 0.6), (-0.38, 2.05, 1.4), (0.38, 2.05, 1.4)] {
        glowing.ball([x, y, z], [0.23, 0.28, 0.23], colours.aura);
    }
    solid.rod(&[[0.0, 0.9, -0.1, 0.6], [0.0, 1.7, -0.65, 0.42]], colours.dark);
    solid.ball([0.0, 2.15, -0.85], [0.56, 0.48, 0.52], colours.skin);
    solid.coronet(2.5, -0.75, 0.36, colours.gold);
    dark_eyes(solid, [0.2, 2.3, -1.28], 0.15, colours);
    dark_eyes(solid, [0.42, 2.28, -1.12], 0.09, colours);
    spider_legs(solid, &[-0.9, 0.3, 1.6], Vec2::new(2.3, 2.0), 0.16, dim(colours.skin, 0.75));
    for side in SIDES {
        solid.rod(&[[side * 0.35, 1.6, -0.7, 0.17], [side * 1.05, 2.3, -1.1, 0.17]], colours.dark);
        solid.rod(
            &[[side * 1.05, 2.3, -1.1, 0.22], [side * 1.0, 1.9, -1.8, 0.17], [side * 0.6, 1.0, -2.15, 0.0]],
            Color::WHITE,
        );
    }
}

/// A tall cocoon on guy lines, with eggs that glow through the silk.
pub fn egg_sac(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(7, &[(0.2, 0.2), (0.8, 1.1), (0.85, 1.9), (0.4, 2.9), (0.0, 3.6)], colours.skin);
    solid.radial(4, |line| line.rod(&[[0.0, 2.4, 0.4, 0.09], [0.0, 0.0, 1.7, 0.05]], dim(colours.skin, 0.7)));
    glowing.radial(5, |egg| {
        egg.gem([0.0, 1.5, 0.8], 0.24, colours.aura);
        egg.gem([0.3, 2.3, 0.55], 0.19, colours.aura);
    });
}
