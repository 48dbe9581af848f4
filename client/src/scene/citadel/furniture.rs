//! What stands in the Citadel's halls, one to a tile and facing −z, and what grows in its living ones.

use std::f32::consts::TAU;

use bevy::prelude::*;
use hollow_shared::saga::PropKind;

use crate::{
    palette::Palette,
    scene::{
        carving::{Hues, SIDES},
        regions,
        shape::{Shape, around, dim},
    },
};

/// Draws a prop in the floor's stone, which is `hues.skin`. False if it takes no pillar's place.
pub fn draw(shape: &mut Shape, kind: PropKind, hues: &Hues, palette: &Palette) -> bool {
    match kind {
        PropKind::Fountain => fountain(shape, hues, palette.teal),
        PropKind::Sarcophagus => sarcophagus(shape, hues),
        PropKind::Cocoon => cocoon(shape, hues, palette.leaf),
        PropKind::Hoard => hoard(shape, hues, palette.blood),
        PropKind::Throne => shape.at(Transform::from_scale(Vec3::splat(1.25)), |shape| {
            throne(shape, &Hues { aura: palette.blood, ..*hues });
        }),
        PropKind::Rubble => {
            shape.ball([0.0, 0.25, 0.0], [0.45, 0.45, 0.4], dim(hues.skin, 0.8));
            shape.radial(4, |shape| shape.rod(&[[0.1, 0.05, 0.3, 0.2], [0.25, 0.2, 0.32, 0.13]], hues.skin));
        }
        PropKind::Web => {
            shape
                .at(Transform::from_scale(Vec3::new(2.0, 1.5, 2.0)), |shape| regions::web(shape, hues.bone, hues.bone));
            return false;
        }
        _ => return false,
    }
    true
}

fn fountain(shape: &mut Shape, hues: &Hues, water: Color) {
    let stone = hues.skin.mix(&hues.bone, 0.3);
    shape.lathe(8, &[(0.72, 0.0), (0.66, 0.12), (0.72, 0.3), (0.6, 0.3), (0.58, 0.2)], stone);
    shape.lathe(8, &[(0.6, 0.22), (0.0, 0.22)], dim(water, 1.2));
    shape.lathe(8, &[(0.16, 0.2), (0.09, 0.6), (0.36, 0.76), (0.3, 0.76)], stone);
    shape.lathe(8, &[(0.31, 0.74), (0.07, 0.76), (0.04, 1.15), (0.0, 1.25)], dim(water, 3.0));
    shape.radial(6, |shape| {
        shape.rod(&[[0.0, 0.77, 0.33, 0.025], [0.0, 0.62, 0.45, 0.022], [0.0, 0.22, 0.5, 0.015]], dim(water, 4.0));
    });
}

fn sarcophagus(shape: &mut Shape, hues: &Hues) {
    let lid = hues.skin.mix(&hues.bone, 0.5);
    shape.block(Vec3::ZERO, Vec3::new(0.8, 0.1, 1.15), 0.04, hues.dark);
    shape.block(Vec3::Y * 0.1, Vec3::new(0.62, 0.3, 1.0), 0.0, hues.skin);
    shape.at(Transform::from_xyz(0.03, 0.4, 0.0).with_rotation(Quat::from_rotation_y(0.1)), |shape| {
        shape.block(Vec3::ZERO, Vec3::new(0.72, 0.1, 1.1), 0.05, lid);
        shape.rod(&[[0.0, 0.1, 0.1, 0.17], [0.0, 0.1, -0.42, 0.08]], dim(hues.gold, 0.7));
        shape.skull([0.0, 0.2, 0.34], 0.14, hues.bone);
    });
}

fn cocoon(shape: &mut Shape, hues: &Hues, venom: Color) {
    shape.lathe(7, &[(0.2, 0.0), (0.38, 0.3), (0.33, 0.7), (0.16, 1.05), (0.0, 1.2)], dim(hues.bone, 0.8));
    for (height, radius) in [(0.25, 0.39), (0.5, 0.38), (0.76, 0.33)] {
        let band =
            Transform::from_xyz(0.0, height, 0.0).with_rotation(Quat::from_rotation_z((height - 0.5) * 0.8 + 0.1));
        shape.at(band, |shape| shape.lathe(7, &[(radius, 0.0), (radius - 0.01, 0.05)], dim(venom, 2.0)));
    }
    shape.radial(5, |shape| shape.rod(&[[0.0, 0.8, 0.2, 0.02], [0.1, 0.0, 0.8, 0.012]], hues.bone));
}

fn hoard(shape: &mut Shape, hues: &Hues, ruby: Color) {
    shape.lathe(9, &[(0.56, 0.0), (0.34, 0.18), (0.12, 0.42), (0.0, 0.46)], dim(hues.gold, 0.4));
    shape.at(
        Transform::from_xyz(0.1, 0.1, 0.25).with_rotation(Quat::from_euler(EulerRot::YXZ, 0.4, -0.2, 0.1)),
        |chest| {
            chest.block(Vec3::ZERO, Vec3::new(0.6, 0.5, 0.36), 0.09, hues.wood);
            for side in SIDES {
                chest.block(Vec3::X * side * 0.17, Vec3::new(0.08, 0.52, 0.39), 0.03, hues.gold);
            }
        },
    );
    shape.rod(&[[-0.2, 0.2, -0.1, 0.04], [-0.34, 0.8, -0.1, 0.05], [-0.38, 0.95, -0.1, 0.02]], dim(hues.iron, 2.0));
    for coin in 0..14 {
        let (way, out) = (around(coin as f32 * TAU * 0.382), 0.15 + coin as f32 * 0.045);
        let place = Transform::from_translation(way * out + Vec3::Y * (0.56 - out * 0.9).max(0.02));
        shape.at(place, |shape| match coin % 5 {
            1 => shape.gem([0.0; 3], 0.08, dim(ruby, 3.0)),
            _ => shape.lathe(5, &[(0.08, 0.0), (0.08, 0.03), (0.0, 0.03)], dim(hues.gold, 3.0)),
        });
    }
    shape.coronet(0.36, -0.1, 0.14, dim(hues.gold, 2.5));
}

/// Its seat is at 0.6, and its cushion is in `hues.aura`.
pub fn throne(shape: &mut Shape, hues: &Hues) {
    let stone = dim(hues.iron, 0.3);
    shape.block(Vec3::ZERO, Vec3::new(1.5, 0.1, 1.2), 0.03, dim(stone, 0.8));
    shape.block(Vec3::new(0.0, 0.1, 0.05), Vec3::new(1.2, 0.1, 0.95), 0.03, stone);
    shape.block(Vec3::new(0.0, 0.2, 0.1), Vec3::new(0.8, 0.34, 0.62), 0.0, stone);
    shape.block(Vec3::new(0.0, 0.54, 0.08), Vec3::new(0.66, 0.07, 0.6), 0.03, dim(hues.aura, 0.5));
    shape.block(Vec3::new(0.0, 0.2, 0.42), Vec3::new(0.96, 1.5, 0.14), 0.05, stone);
    shape.block(Vec3::new(0.0, 0.6, 0.35), Vec3::new(0.74, 1.02, 0.04), 0.0, dim(hues.gold, 0.7));
    shape.block(Vec3::new(0.0, 0.6, 0.33), Vec3::new(0.66, 0.98, 0.04), 0.0, dim(hues.aura, 0.25));
    for side in SIDES {
        shape.block(Vec3::new(side * 0.47, 0.2, 0.08), Vec3::new(0.17, 0.6, 0.66), 0.04, stone);
        shape.skull([side * 0.47, 0.86, -0.22], 0.1, hues.bone);
        for (x, y, lean) in [(0.24, 1.65, 0.1), (0.44, 1.6, 0.3), (0.48, 1.2, 0.42)] {
            shape.rod(&[[side * x, y, 0.42, 0.08], [side * (x + lean), y + 0.45, 0.42, 0.0]], dim(hues.gold, 0.8));
        }
    }
}

pub fn eyestalk(shape: &mut Shape, flesh: Color, bone: Color) {
    shape.ball([0.0; 3], [0.36, 0.18, 0.32], dim(flesh, 0.6));
    shape.rod(&[[0.0, 0.0, 0.0, 0.12], [0.08, 0.25, -0.08, 0.06], [0.0, 0.42, 0.02, 0.06]], flesh);
    shape.ball([0.0, 0.48, 0.06], [0.13; 3], dim(bone, 3.0));
    shape.gem([0.0, 0.55, 0.16], 0.06, Color::BLACK);
    shape.rod(&[[-0.2, 0.0, 0.1, 0.08], [-0.32, 0.2, 0.15, 0.05], [-0.22, 0.36, 0.2, 0.0]], flesh);
}

pub fn vein(shape: &mut Shape, flesh: Color, _: Color) {
    shape.ball([0.0; 3], [0.13, 0.07, 0.13], dim(flesh, 1.5));
    shape.radial(3, |shape| {
        shape.rod(&[[0.0, -0.01, 0.0, 0.05], [0.12, -0.01, 0.3, 0.04], [-0.08, -0.01, 0.65, 0.0]], dim(flesh, 0.8));
    });
}
