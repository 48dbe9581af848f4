//! Body parts that several models share.

use bevy::prelude::*;

use crate::scene::render::{
    procedural::{ModelColours, SIDES},
    shape_builder::{ShapeBuilder, dim},
};

/// A right wing, from its shoulder.
pub fn wing(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    let wrist = [1.2, 1.1, -0.1];
    let tips = [[3.0, 1.0, 0.1], [2.5, 0.9, 1.3], [1.3, 0.7, 1.7]];
    let skin = [wrist, tips[0], [2.2, 0.9, 0.55], tips[1], [1.6, 0.75, 1.0], tips[2], [0.6, 0.3, 0.9], [0.0; 3]];
    solid.sheet(&skin, dim(colours.skin.mix(&colours.aura, 0.12), 0.75));
    solid.rod(&[[0.0, 0.0, 0.0, 0.17], [1.2, 1.1, -0.1, 0.12], [1.25, 1.6, -0.35, 0.0]], colours.dark);
    for [x, y, z] in tips {
        solid.rod(&[[1.2, 1.1, -0.1, 0.08], [x, y, z, 0.0]], colours.dark);
    }
}

pub fn eyes(glowing: &mut ShapeBuilder, [apart, y, z]: [f32; 3], size: f32, colours: &ModelColours) {
    for side in SIDES {
        glowing.gem([side * apart, y, z], size, colours.aura.mix(&Color::WHITE, 0.3));
    }
}

/// Legs, a trunk of that girth, and arms whose fists are at (±(`girth` + 0.35), 1.15, −0.7).
pub fn biped(solid: &mut ShapeBuilder, girth: f32, trunk: Color, colours: &ModelColours) {
    solid.ball([0.0, 1.45, 0.0], [girth, 0.8, girth * 0.8], trunk);
    for side in SIDES {
        let hip = side * girth * 0.5;
        let fist = side * (girth + 0.35);
        let thick = girth * 0.3;
        solid.rod(&[[hip, 1.0, 0.0, thick * 1.3], [hip * 1.2, 0.1, -0.1, thick]], colours.dark);
        solid.rod(
            &[[side * girth * 0.8, 1.9, 0.0, thick * 1.2], [fist, 1.35, 0.0, thick], [fist, 1.15, -0.7, thick * 1.1]],
            colours.skin,
        );
    }
}

pub fn horns(solid: &mut ShapeBuilder, [apart, y, z]: [f32; 3], size: f32, colour: Color) {
    for side in SIDES {
        let joint = |out: f32, up: f32, ahead: f32, thick: f32| {
            [side * (apart + out * size), y + up * size, z - ahead * size, thick * size]
        };
        solid.rod(&[joint(0.0, 0.0, 0.0, 0.24), joint(0.55, 0.35, 0.0, 0.18), joint(0.5, 1.15, 0.2, 0.0)], colour);
    }
}

/// A gown, with sleeves and a hood whose opening is dark.
pub fn robed(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, hem: f32, colours: &ModelColours) {
    solid.lathe(8, &[(0.0, 0.05), (hem, 0.15), (0.72, 1.3), (0.8, 1.9), (0.35, 2.25)], colours.skin);
    solid.ball([0.0, 2.55, -0.05], [0.62, 0.62, 0.65], colours.skin);
    solid.rod(&[[0.0, 2.85, 0.1, 0.42], [0.0, 3.5, 0.55, 0.0]], colours.skin);
    solid.ball([0.0, 2.6, -0.42], [0.44, 0.42, 0.36], colours.black);
    for side in SIDES {
        solid.rod(&[[side * 0.65, 1.95, 0.0, 0.24], [side * 1.05, 1.45, -0.65, 0.33]], colours.dark);
    }
    eyes(glowing, [0.18, 2.72, -0.74], 0.12, colours);
}

/// Eyes for a pale face, on which glowing ones would not show.
pub fn dark_eyes(solid: &mut ShapeBuilder, [apart, y, z]: [f32; 3], size: f32, colours: &ModelColours) {
    for side in SIDES {
        solid.gem([side * apart, y, z], size, colours.black);
    }
}

/// A pair of legs for each z in `feet`. `reach` is how far out the feet stand, and how high the knees are.
pub fn spider_legs(solid: &mut ShapeBuilder, feet: &[f32], reach: Vec2, thickness: f32, colour: Color) {
    for (side, z) in SIDES.into_iter().flat_map(|side| feet.iter().map(move |&z| (side, z))) {
        let knee = [side * reach.x * 0.66, reach.y, z * 0.7 - 0.1, thickness];
        solid.rod(&[[side * 0.4, 0.85, -0.3, thickness], knee, [side * reach.x, 0.0, z, 0.0]], colour);
    }
}
