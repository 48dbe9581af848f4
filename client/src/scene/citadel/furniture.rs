//! The Citadel's furniture, each piece one tile in size and facing −z, and the growths of its flesh floor.

use std::f32::consts::TAU;

use bevy::prelude::*;
use hollow_shared::saga::PropKind;

use crate::{
    assets::Palette,
    scene::{
        render::{
            procedural::{ModelColours, SIDES},
            shape_builder::{ShapeBuilder, around, dim},
        },
        room::biome_props,
    },
};

/// Draws a prop. `colours.skin` is the floor's stone. Returns true if the prop replaces the pillar on its tile.
pub fn draw(shape: &mut ShapeBuilder, kind: PropKind, colours: &ModelColours, palette: &Palette) -> bool {
    match kind {
        PropKind::Fountain => fountain(shape, colours, palette.teal),
        PropKind::Sarcophagus => sarcophagus(shape, colours),
        PropKind::Cocoon => cocoon(shape, colours, palette.leaf),
        PropKind::Hoard => hoard(shape, colours, palette.teal),
        PropKind::Throne => shape.at(Transform::from_scale(Vec3::splat(1.25)), |shape| {
            throne(shape, &ModelColours { aura: palette.arcane, ..*colours });
        }),
        PropKind::Rubble => {
            shape.ball([0.0, 0.25, 0.0], [0.45, 0.45, 0.4], dim(colours.skin, 0.8));
            shape.radial(4, |shape| shape.rod(&[[0.1, 0.05, 0.3, 0.2], [0.25, 0.2, 0.32, 0.13]], colours.skin));
        }
        // A web on the floor would look like the one that slows a hero, so its place is marked with toadstools.
        PropKind::Web => {
            biome_props::toadstools(shape, dim(colours.aura, 0.5), dim(colours.bone, 0.5));
            return false;
        }
        _ => return false,
    }
    true
}

fn fountain(shape: &mut ShapeBuilder, colours: &ModelColours, water: Color) {
    let stone = colours.skin.mix(&colours.bone, 0.3);
    shape.lathe(8, &[(0.72, 0.0), (0.66, 0.12), (0.72, 0.3), (0.6, 0.3), (0.58, 0.2)], stone);
    shape.lathe(8, &[(0.6, 0.22), (0.0, 0.22)], dim(water, 1.2));
    shape.lathe(8, &[(0.16, 0.2), (0.09, 0.6), (0.36, 0.76), (0.3, 0.76)], stone);
    shape.lathe(8, &[(0.31, 0.74), (0.07, 0.76), (0.04, 1.15), (0.0, 1.25)], dim(water, 3.0));
    shape.radial(6, |shape| {
        shape.rod(&[[0.0, 0.77, 0.33, 0.025], [0.0, 0.62, 0.45, 0.022], [0.0, 0.22, 0.5, 0.015]], dim(water, 4.0));
    });
}

fn sarcophagus(shape: &mut ShapeBuilder, colours: &ModelColours) {
    let lid = colours.skin.mix(&colours.bone, 0.5);
    shape.block(Vec3::ZERO, Vec3::new(0.8, 0.1, 1.15), 0.04, colours.dark);
    shape.block(Vec3::Y * 0.1, Vec3::new(0.62, 0.3, 1.0), 0.0, colours.skin);
    shape.at(Transform::from_xyz(0.03, 0.4, 0.0).with_rotation(Quat::from_rotation_y(0.1)), |shape| {
        shape.block(Vec3::ZERO, Vec3::new(0.72, 0.1, 1.1), 0.05, lid);
        shape.rod(&[[0.0, 0.1, 0.1, 0.17], [0.0, 0.1, -0.42, 0.08]], dim(colours.gold, 0.7));
        shape.skull([0.0, 0.2, 0.34], 0.14, colours.bone);
    });
}

fn cocoon(shape: &mut ShapeBuilder, colours: &ModelColours, venom: Color) {
    shape.lathe(7, &[(0.2, 0.0), (0.38, 0.3), (0.33, 0.7), (0.16, 1.05), (0.0, 1.2)], dim(colours.bone, 0.4));
    for (height, radius) in [(0.25, 0.39), (0.5, 0.38), (0.76, 0.33)] {
        let band =
            Transform::from_xyz(0.0, height, 0.0).with_rotation(Quat::from_rotation_z((height - 0.5) * 0.8 + 0.1));
        shape.at(band, |shape| shape.lathe(7, &[(radius, 0.0), (radius - 0.01, 0.05)], dim(venom, 0.5)));
    }
    shape.radial(5, |shape| shape.rod(&[[0.0, 0.8, 0.2, 0.02], [0.1, 0.0, 0.5, 0.012]], dim(colours.bone, 0.4)));
}

fn hoard(shape: &mut ShapeBuilder, colours: &ModelColours, jewel: Color) {
    shape.lathe(9, &[(0.56, 0.0), (0.34, 0.18), (0.12, 0.42), (0.0, 0.46)], dim(colours.gold, 0.4));
    shape.at(
        Transform::from_xyz(0.1, 0.1, 0.25).with_rotation(Quat::from_euler(EulerRot::YXZ, 0.4, -0.2, 0.1)),
        |chest| {
            chest.block(Vec3::ZERO, Vec3::new(0.6, 0.5, 0.36), 0.09, colours.wood);
            for side in SIDES {
                chest.block(Vec3::X * side * 0.17, Vec3::new(0.08, 0.52, 0.39), 0.03, colours.gold);
            }
        },
    );
    shape.rod(&[[-0.2, 0.2, -0.1, 0.04], [-0.34, 0.8, -0.1, 0.05], [-0.38, 0.95, -0.1, 0.02]], dim(colours.iron, 2.0));
    for coin in 0..14 {
        let way = around(coin as f32 * TAU * 0.382);
        let out = 0.15 + coin as f32 * 0.045;
        let place = Transform::from_translation(way * out + Vec3::Y * (0.56 - out * 0.9).max(0.02));
        shape.at(place, |shape| match coin % 5 {
            1 => shape.gem([0.0; 3], 0.08, dim(jewel, 3.0)),
            _ => shape.lathe(5, &[(0.08, 0.0), (0.08, 0.03), (0.0, 0.03)], dim(colours.gold, 3.0)),
        });
    }
    shape.coronet(0.36, -0.1, 0.14, dim(colours.gold, 2.5));
}

/// The throne. Its seat is 0.6 high, and its cushion has the colour `colours.aura`.
pub fn throne(shape: &mut ShapeBuilder, colours: &ModelColours) {
    let stone = dim(colours.iron, 0.3);
    shape.block(Vec3::ZERO, Vec3::new(1.5, 0.1, 1.2), 0.03, dim(stone, 0.8));
    shape.block(Vec3::new(0.0, 0.1, 0.05), Vec3::new(1.2, 0.1, 0.95), 0.03, stone);
    shape.block(Vec3::new(0.0, 0.2, 0.1), Vec3::new(0.8, 0.34, 0.62), 0.0, stone);
    shape.block(Vec3::new(0.0, 0.54, 0.08), Vec3::new(0.66, 0.07, 0.6), 0.03, dim(colours.aura, 0.5));
    shape.block(Vec3::new(0.0, 0.2, 0.42), Vec3::new(0.96, 1.5, 0.14), 0.05, stone);
    shape.block(Vec3::new(0.0, 0.6, 0.35), Vec3::new(0.74, 1.02, 0.04), 0.0, dim(colours.gold, 0.7));
    shape.block(Vec3::new(0.0, 0.6, 0.33), Vec3::new(0.66, 0.98, 0.04), 0.0, dim(colours.aura, 0.25));
    for side in SIDES {
        shape.block(Vec3::new(side * 0.47, 0.2, 0.08), Vec3::new(0.17, 0.6, 0.66), 0.04, stone);
        shape.skull([side * 0.47, 0.86, -0.22], 0.1, colours.bone);
        for (x, y, lean) in [(0.24, 1.65, 0.1), (0.44, 1.6, 0.3), (0.48, 1.2, 0.42)] {
            shape.rod(&[[side * x, y, 0.42, 0.08], [side * (x + lean), y + 0.45, 0.42, 0.0]], dim(colours.gold, 0.8));
        }
    }
}

pub fn eyestalk(shape: &mut ShapeBuilder, flesh: Color, bone: Color) {
    shape.ball([0.0; 3], [0.36, 0.18, 0.32], dim(flesh, 0.6));
    shape.rod(&[[0.0, 0.0, 0.0, 0.12], [0.08, 0.25, -0.08, 0.06], [0.0, 0.42, 0.02, 0.06]], flesh);
    shape.ball([0.0, 0.48, 0.06], [0.13; 3], dim(bone, 0.8));
    shape.gem([0.0, 0.55, 0.16], 0.06, Color::BLACK);
    shape.rod(&[[-0.2, 0.0, 0.1, 0.08], [-0.32, 0.2, 0.15, 0.05], [-0.22, 0.36, 0.2, 0.0]], flesh);
}

pub fn vein(shape: &mut ShapeBuilder, flesh: Color, _: Color) {
    shape.ball([0.0; 3], [0.13, 0.07, 0.13], dim(flesh, 1.5));
    shape.radial(3, |shape| {
        shape.rod(&[[0.0, -0.01, 0.0, 0.05], [0.12, -0.01, 0.3, 0.04], [-0.08, -0.01, 0.65, 0.0]], dim(flesh, 0.8));
    });
}
