//! What makes a room lived in: banners, torch stands, inlays, bones, cracks and rubble.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use hollow_shared::world::{Biome, Direction, RoomKind, Tile};

use super::{
    above,
    masonry::{Mason, wall_height},
    shape::{around, dim},
};

/// How high a torch's flame stands.
pub const TORCH_HEIGHT: f32 = 0.46;
/// How high the brazier's flame stands.
pub const BRAZIER_HEIGHT: f32 = 0.34;
const INLAY: f32 = 0.006;

pub fn furnish(mason: &mut Mason) {
    let (room, iron, gold) = (mason.room, mason.colour("iron"), mason.gold());
    for &torch in &room.torches {
        torch_stand(mason, room.tiles.centre(torch));
    }
    if let Some(brazier) = room.brazier() {
        mason.shape.at(Transform::from_translation(above(brazier, 0.0)), |shape| {
            shape.lathe(8, &[(0.44, 0.0), (0.4, 0.08), (0.2, 0.1), (0.22, 0.18), (0.4, 0.32), (0.0, 0.33)], iron);
            shape.lathe(8, &[(0.4, 0.31), (0.43, 0.38), (0.35, 0.38), (0.33, 0.32)], dim(gold, 0.35));
        });
    }
    for x in [-4.0, -1.9, 1.9, 4.0] {
        banner(mason, Vec3::new(x, wall_height(Direction::North), 0.07 - mason.half().y));
    }
    match room.kind {
        RoomKind::Start => spiral(mason),
        RoomKind::Boss => seal(mason),
        _ => {}
    }
    // The Hall of Bones is the first of the three ember halls that repeat.
    let bones = if room.biome == Biome::Crypt || room.biome == Biome::Ember && room.cell.depth().0 % 3 == 1 {
        0.15
    } else {
        0.02
    };
    for (spot, _) in room.tiles.iter().filter(|&(spot, tile)| tile == Tile::Floor && !room.torches.contains(&spot)) {
        let centre = room.tiles.centre(spot);
        let place =
            Transform::from_translation(above(centre + Vec2::new(mason.dice.spread(0.2), mason.dice.spread(0.2)), 0.0))
                .with_rotation(Quat::from_rotation_y(mason.dice.spread(PI)));
        let by_wall = (centre.abs() + 1.0).cmpgt(mason.half()).any();
        if mason.dice.chance(0.16) {
            crack(mason, place);
        } else if centre.length() > 2.4 && mason.dice.chance(bones) {
            remains(mason, place);
        } else if mason.dice.chance(if by_wall { 0.3 } else { 0.04 }) {
            rubble(mason, place, 0.07);
        }
    }
    for _ in 0..26 {
        let side = if mason.dice.chance(0.5) { 1.0 } else { -1.0 };
        let at = Vec3::new(
            side * (mason.half().x + mason.dice.between(1.0, 2.6)),
            -0.2,
            mason.dice.spread(mason.half().y + 1.0),
        );
        if at.z.abs() > 1.3 {
            rubble(mason, Transform::from_translation(at), 0.36);
        }
    }
}

pub fn torch_stand(mason: &mut Mason, at: Vec2) {
    let stand = [(0.17, 0.0), (0.15, 0.05), (0.045, 0.1), (0.04, 0.32), (0.15, 0.42), (0.16, 0.48), (0.0, 0.45)];
    let iron = mason.colour("iron");
    mason.shape.at(Transform::from_translation(above(at, 0.0)), |shape| shape.lathe(6, &stand, iron));
}

/// Hangs a banner from the top of a wall.
pub fn banner(mason: &mut Mason, top: Vec3) {
    let (cloth, gold, iron) = (mason.colour("cloth"), mason.gold(), mason.colour("iron"));
    let top = Transform::from_translation(top - Vec3::Y * 0.03);
    mason.shape.at(top, |shape| {
        let flat = |points: &[(f32, f32)], z: f32| points.iter().map(|&(x, y)| Vec3::new(x, y, z)).collect::<Vec<_>>();
        shape.face(
            &flat(&[(-0.29, 0.0), (-0.29, -0.72), (0.0, -0.95), (0.29, -0.72), (0.29, 0.0)], 0.0),
            dim(gold, 0.7),
        );
        shape.face(
            &flat(&[(-0.25, 0.0), (-0.25, -0.7), (0.0, -0.89), (0.25, -0.7), (0.25, 0.0)], 0.01),
            dim(cloth, 1.4),
        );
        shape.face(&flat(&[(0.0, -0.2), (-0.11, -0.46), (0.0, -0.62), (0.11, -0.46)], 0.02), dim(gold, 1.3));
        shape.block(Vec3::ZERO, Vec3::new(0.72, 0.05, 0.06), 0.0, iron);
    });
}

/// A line set into the floor, through points and their half-widths. It breaks where there is no floor.
fn inlay(mason: &mut Mason, points: impl Iterator<Item = (Vec3, f32)>, colour: Color) {
    let points: Vec<_> = points.collect();
    let across = |index: usize| {
        let along = points[(index + 1).min(points.len() - 1)].0 - points[index.saturating_sub(1)].0;
        along.normalize_or_zero().cross(Vec3::Y) * points[index].1
    };
    for index in 1..points.len() {
        let (from, to) = (points[index - 1].0.with_y(INLAY), points[index].0.with_y(INLAY));
        if [from, to].iter().all(|point| mason.room.tiles.under(point.xz()) == Tile::Floor) {
            mason.shape.face(
                &[from + across(index - 1), to + across(index), to - across(index), from - across(index - 1)],
                colour,
            );
        }
    }
}

fn circle(mason: &mut Mason, radius: f32, width: f32, colour: Color) {
    inlay(mason, (0..=64).map(|step| (around(step as f32 / 64.0 * TAU) * radius, width)), colour);
}

fn spiral(mason: &mut Mason) {
    let gold = dim(mason.gold(), 0.55);
    for arm in 0..3 {
        let point = |along: f32| {
            (around(along * 5.2 + arm as f32 * TAU / 3.0) * (0.5 + along * 1.4), 0.012 + (along * PI).sin() * 0.035)
        };
        inlay(mason, (0..=40).map(|step| point(step as f32 / 40.0)), gold);
    }
    circle(mason, 1.95, 0.03, gold);
}

fn seal(mason: &mut Mason) {
    let (gold, cloth) = (dim(mason.gold(), 0.3), dim(mason.colour("iron"), 0.35));
    circle(mason, 2.5, 0.025, gold);
    circle(mason, 2.3, 0.1, cloth);
    circle(mason, 2.1, 0.025, gold);
    for point in 0..8 {
        let (from, to) = (around(point as f32 * TAU / 8.0) * 2.08, around((point + 3) as f32 * TAU / 8.0) * 2.08);
        inlay(mason, (0..=10).map(|step| (from.lerp(to, step as f32 / 10.0), 0.014)), gold);
    }
}

/// In the Crypt of Sparks, the second of the three halls, the cracks still smoulder.
pub fn crack(mason: &mut Mason, place: Transform) {
    let smoulders =
        mason.room.biome == Biome::Magma || mason.room.biome == Biome::Ember && mason.room.cell.depth().0 % 3 == 2;
    let colour = if smoulders { dim(mason.colour("lava"), 3.0) } else { dim(mason.colour("floor"), 0.2) };
    let points = [0.002, 0.012, 0.018, 0.01, 0.002].into_iter().enumerate();
    let points: Vec<_> = points
        .map(|(step, width)| (place * Vec3::new(mason.dice.spread(0.07), 0.0, step as f32 * 0.15 - 0.3), width))
        .collect();
    inlay(mason, points.into_iter(), colour);
}

pub fn remains(mason: &mut Mason, place: Transform) {
    let (bone, skull) = (dim(mason.weathered("bone"), 0.7), mason.dice.chance(0.45));
    mason.shape.at(place, |shape| {
        for (x, turn) in [(0.0, 0.2), (0.07, 1.3)] {
            let lying = Transform::from_xyz(x, 0.025, 0.0)
                .with_rotation(Quat::from_rotation_y(turn) * Quat::from_rotation_z(FRAC_PI_2));
            let profile = [(0.0, -0.18), (0.04, -0.15), (0.017, -0.11), (0.017, 0.11), (0.04, 0.15), (0.0, 0.18)];
            shape.at(lying, |shape| shape.lathe(4, &profile, bone));
        }
    });
    if skull {
        mason.shape.at(Transform::from_translation(place * Vec3::new(-0.15, 0.0, 0.16)), |shape| {
            shape.lathe(6, &[(0.055, 0.0), (0.095, 0.07), (0.08, 0.14), (0.0, 0.17)], bone);
            for x in [-0.035, 0.035] {
                shape.block(Vec3::new(x, 0.07, 0.07), Vec3::splat(0.04), 0.0, Color::BLACK);
            }
        });
    }
}

fn rubble(mason: &mut Mason, place: Transform, size: f32) {
    for _ in 0..3 {
        let (colour, dice) = (mason.weathered("cap"), &mut mason.dice);
        let stone = Transform::from_xyz(dice.spread(size * 2.0), 0.0, dice.spread(size * 2.0))
            .with_rotation(Quat::from_rotation_y(dice.spread(PI)))
            .with_scale(Vec3::splat(size * dice.between(0.5, 1.3)));
        mason.shape.at(place * stone, |shape| shape.lathe(5, &[(1.0, -0.1), (0.75, 0.7), (0.0, 0.9)], colour));
    }
}
