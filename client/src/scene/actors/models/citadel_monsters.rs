//! The models of the Citadel's monsters.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::anatomy::{biped, eyes, horns, robed, spider_legs};
use crate::scene::render::{
    procedural::{ModelColours, SIDES},
    shape_builder::{ShapeBuilder, dim},
};

pub fn goblin(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    biped(solid, 0.62, colours.wood, colours);
    solid.ball([0.0, 2.45, -0.2], [0.8, 0.66, 0.72], colours.skin);
    solid.rod(&[[0.0, 2.4, -0.8, 0.18], [0.0, 2.25, -1.35, 0.0]], colours.skin);
    for side in SIDES {
        solid.rod(&[[side * 0.65, 2.55, -0.1, 0.3], [side * 1.75, 2.95, 0.15, 0.0]], colours.skin);
    }
    solid.rod(&[[0.97, 1.15, -0.7, 0.16], [0.97, 1.9, -1.8, 0.0]], colours.iron);
    eyes(glowing, [0.32, 2.7, -0.78], 0.17, &ModelColours { aura: colours.gold, ..*colours });
}

pub fn imp(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    biped(solid, 0.58, colours.skin, colours);
    solid.ball([0.0, 2.45, -0.2], [0.68, 0.62, 0.65], colours.skin);
    horns(solid, [0.35, 2.85, -0.2], 0.7, colours.bone);
    solid.rod(&[[0.0, 1.0, 0.4, 0.18], [0.3, 0.6, 1.3, 0.12], [0.0, 1.5, 1.9, 0.0]], colours.dark);
    glowing.gem([0.93, 1.55, -0.9], 0.3, colours.aura);
    eyes(glowing, [0.27, 2.65, -0.72], 0.16, colours);
}

pub fn orc(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    biped(solid, 0.92, colours.skin, colours);
    solid.lathe(8, &[(0.95, 0.65), (0.85, 1.15)], colours.wood);
    solid.ball([0.0, 2.4, -0.35], [0.52, 0.5, 0.52], colours.skin);
    for side in SIDES {
        solid.ball([side * 0.9, 2.1, 0.0], [0.48, 0.32, 0.48], colours.iron);
        solid.rod(&[[side * 1.0, 2.3, 0.0, 0.16], [side * 1.3, 2.85, 0.0, 0.0]], colours.bone);
        solid.rod(&[[side * 0.25, 2.15, -0.8, 0.1], [side * 0.38, 2.55, -1.0, 0.0]], colours.bone);
    }
    solid.rod(&[[1.27, 0.7, -0.5, 0.09], [1.27, 2.7, -1.4, 0.09]], colours.wood);
    solid
        .sheet(&[[1.27, 2.4, -1.25], [1.9, 3.0, -1.6], [2.15, 2.35, -1.35], [1.9, 1.75, -1.0]], dim(colours.iron, 2.0));
    eyes(glowing, [0.2, 2.58, -0.78], 0.11, colours);
}

pub fn skeleton(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let colours = &ModelColours { skin: dim(colours.bone, 0.9), dark: dim(colours.bone, 0.7), ..*colours };
    biped(solid, 0.42, colours.black, colours);
    for (height, width) in [(1.0, 0.42), (1.35, 0.5), (1.62, 0.6), (1.9, 0.68)] {
        solid.lathe(6, &[(width, height), (width, height + 0.12), (0.0, height + 0.16)], colours.skin);
    }
    solid.skull([0.0, 2.6, -0.1], 0.58, colours.bone);
    solid.rod(&[[0.77, 1.15, -0.7, 0.2], [1.3, 2.3, -2.1, 0.0]], dim(colours.iron, 2.0));
    eyes(glowing, [0.25, 2.7, -0.72], 0.11, colours);
}

pub fn ghoul(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    biped(solid, 0.75, colours.skin, colours);
    solid.ball([0.0, 2.0, 0.1], [0.8, 0.6, 0.85], colours.dark);
    solid.ball([0.0, 2.1, -0.85], [0.5, 0.48, 0.55], colours.skin);
    for step in [-1.0, 0.0, 1.0] {
        solid.rod(&[[0.0, 2.4, 0.2 + step * 0.4, 0.16], [0.0, 3.0, 0.45 + step * 0.55, 0.0]], colours.bone);
        for side in SIDES {
            solid.rod(&[[side * 1.1, 1.15, -0.8, 0.1], [side * 1.1 + step * 0.28, 0.8, -1.55, 0.0]], colours.bone);
        }
    }
    eyes(glowing, [0.21, 2.3, -1.27], 0.13, colours);
}

/// A ghost with a long tail, and arms that are spread to grab.
pub fn shade(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    let body = [[0.0, 2.5, -0.3, 0.68], [0.0, 1.6, 0.1, 0.6], [0.3, 0.9, 0.9, 0.35], [-0.3, 0.8, 1.9, 0.0]];
    solid.rod(&body, colours.skin);
    solid.ball([0.0, 2.6, -0.68], [0.46, 0.42, 0.34], colours.black);
    for side in SIDES {
        let wrist = [side * 1.9, 2.3, -0.6];
        solid.sheet(
            &[[0.0, 2.2, -0.2], wrist, [side * 1.4, 1.4, 0.1], [side * 0.9, 1.7, 0.1], [0.0, 1.2, 0.4]],
            colours.skin,
        );
        glowing.rod(&[[wrist[0], wrist[1], wrist[2], 0.2], [side * 1.6, 2.0, -1.6, 0.0]], colours.aura);
    }
    eyes(glowing, [0.18, 2.72, -0.98], 0.13, colours);
}

pub fn cultist(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    robed(solid, glowing, 1.05, colours);
    solid.lathe(8, &[(0.8, 1.15), (0.76, 1.35)], colours.gold);
    solid.rod(&[[1.15, 0.1, -0.8, 0.08], [1.15, 3.0, -0.8, 0.08]], colours.wood);
    glowing.gem([1.15, 3.25, -0.8], 0.3, colours.aura);
}

pub fn spider(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 1.1, 0.75], [0.95, 0.8, 1.1], colours.skin);
    solid.ball([0.0, 0.85, -0.55], [0.6, 0.5, 0.65], colours.dark);
    spider_legs(solid, &[-1.5, -0.55, 0.45, 1.4], Vec2::new(2.0, 1.55), 0.13, colours.skin);
    for z in [0.35, 0.85, 1.3] {
        glowing.gem([0.0, 1.85 - (z - 0.75_f32).powi(2) * 0.5, z], 0.2, colours.aura);
    }
    eyes(glowing, [0.22, 1.15, -1.0], 0.15, colours);
}

pub fn bat(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 2.1, 0.2], [0.6, 0.6, 0.85], colours.skin);
    horns(solid, [0.2, 2.5, -0.2], 0.6, colours.skin);
    eyes(glowing, [0.24, 2.35, -0.52], 0.17, colours);
}

pub fn revenant(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    biped(solid, 0.72, colours.iron, colours);
    solid.block(Vec3::new(0.0, 1.95, 0.0), Vec3::new(2.6, 0.35, 0.9), 0.15, colours.skin);
    solid.skull([0.0, 2.6, -0.1], 0.52, colours.bone);
    solid.coronet(2.9, -0.1, 0.45, colours.iron);
    solid.sheet(&[[0.0, 2.3, 0.4], [-1.1, 0.2, 0.9], [-0.4, 0.6, 1.1], [0.2, 0.1, 1.2], [1.1, 0.4, 0.9]], colours.dark);
    glowing.rod(&[[1.07, 1.15, -0.7, 0.24], [1.4, 3.9, -1.6, 0.0]], colours.aura);
    eyes(glowing, [0.22, 2.68, -0.66], 0.11, colours);
}

pub fn dragon(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 1.25, 0.3], [0.8, 0.85, 1.15], colours.skin);
    solid.ball([0.0, 1.2, -0.25], [0.58, 0.7, 0.7], colours.gold);
    solid.rod(
        &[[0.0, 1.6, -0.3, 0.5], [0.0, 2.6, -0.65, 0.36], [0.0, 2.7, -1.05, 0.45], [0.0, 2.5, -1.8, 0.22]],
        colours.skin,
    );
    solid.rod(&[[0.0, 1.0, 1.1, 0.5], [0.4, 0.45, 2.0, 0.28], [1.4, 0.5, 2.6, 0.0]], colours.skin);
    horns(solid, [0.2, 2.95, -0.8], 0.6, colours.bone);
    for (side, z) in SIDES.into_iter().flat_map(|side| [(side, -0.35), (side, 0.9)]) {
        solid.rod(&[[side * 0.6, 1.0, z, 0.34], [side * 0.85, 0.1, z - 0.2, 0.22]], colours.dark);
    }
    for (y, z) in [(2.0, 0.2), (1.85, 0.8), (1.35, 1.3)] {
        solid.rod(&[[0.0, y, z, 0.2], [0.0, y + 0.55, z + 0.3, 0.0]], colours.gold);
    }
    glowing.gem([0.0, 2.42, -1.95], 0.16, colours.aura);
    eyes(glowing, [0.28, 2.95, -1.25], 0.11, colours);
}

pub fn heart(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.25, 0.2), (0.95, 1.1), (1.05, 1.7), (0.0, 2.0)], colours.skin);
    for side in SIDES {
        solid.ball([side * 0.52, 1.85, 0.0], [0.72, 0.7, 0.8], colours.skin);
        solid.rod(
            &[[side * 0.25, 2.2, 0.1, 0.28], [side * 0.3, 2.9, 0.2, 0.22], [side * 0.8, 3.1, 0.3, 0.18]],
            colours.dark,
        );
    }
    for turn in 0..6 {
        let place = Transform::from_rotation(Quat::from_rotation_y(turn as f32 * FRAC_PI_2 / 1.5));
        solid.at(place, |shape| {
            shape.rod(&[[0.0, 0.6, 0.2, 0.25], [0.2, 0.1, 1.1, 0.17], [-0.2, 0.0, 2.0, 0.0]], colours.dark)
        });
        glowing.at(place, |shape| {
            shape.rod(
                &[[0.0, 0.6, 0.58, 0.03], [0.15, 1.15, 0.98, 0.06], [-0.1, 1.75, 1.1, 0.05], [0.1, 2.4, 0.65, 0.0]],
                colours.aura,
            );
        });
    }
}
