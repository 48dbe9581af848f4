//! Decorates a room with banners, torch stands, inlays, bones, cracks and rubble. On the floor nothing glows, and
//! nothing is a ring, so that no decoration looks like a hazard.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use hollow_shared::world::{Biome, Direction, RoomKind, Tile};

use super::masonry::{StoneBuilder, wall_height};
use crate::scene::{
    above,
    render::shape_builder::{around, dim, rectangle},
};

/// How high a torch's flame stands.
pub const TORCH_HEIGHT: f32 = 0.46;
/// How high the brazier's flame stands.
pub const BRAZIER_HEIGHT: f32 = 0.34;
const INLAY: f32 = 0.006;

pub fn decorate(builder: &mut StoneBuilder) {
    let room = builder.room;
    let iron = builder.colour("iron");
    let gold = builder.gold();
    for &torch in &room.torches {
        torch_stand(builder, room.tiles.centre(torch));
    }
    if let Some(brazier) = room.brazier() {
        builder.shape.at(Transform::from_translation(above(brazier, 0.0)), |shape| {
            shape.lathe(8, &[(0.44, 0.0), (0.4, 0.08), (0.2, 0.1), (0.22, 0.18), (0.4, 0.32), (0.0, 0.33)], iron);
            shape.lathe(8, &[(0.4, 0.31), (0.43, 0.38), (0.35, 0.38), (0.33, 0.32)], dim(gold, 0.35));
        });
    }
    for x in [-4.0, -1.9, 1.9, 4.0] {
        banner(builder, Vec3::new(x, wall_height(Direction::North), 0.07 - builder.half().y));
    }
    match room.kind {
        RoomKind::Start => spiral(builder),
        RoomKind::Boss => border(builder),
        _ => {}
    }
    // The Hall of Bones is the first of the three ember halls that repeat.
    let bones = if room.biome == Biome::Crypt || room.biome == Biome::Ember && room.cell.depth().0 % 3 == 1 {
        0.09
    } else {
        0.02
    };
    for (spot, _) in room.tiles.iter().filter(|&(spot, tile)| tile == Tile::Floor && !room.torches.contains(&spot)) {
        let centre = room.tiles.centre(spot);
        let place = Transform::from_translation(above(
            centre + Vec2::new(builder.rng.spread(0.2), builder.rng.spread(0.2)),
            0.0,
        ))
        .with_rotation(Quat::from_rotation_y(builder.rng.spread(PI)));
        let by_wall = (centre.abs() + 1.0).cmpgt(builder.half()).any();
        if builder.rng.chance(0.16) {
            crack(builder, place);
        } else if centre.length() > 2.4 && builder.rng.chance(bones) {
            remains(builder, place);
        } else if builder.rng.chance(if by_wall { 0.3 } else { 0.04 }) {
            rubble(builder, place, 0.07);
        }
    }
    for _ in 0..26 {
        let side = if builder.rng.chance(0.5) { 1.0 } else { -1.0 };
        let at = Vec3::new(
            side * (builder.half().x + builder.rng.between(1.0, 2.6)),
            -0.2,
            builder.rng.spread(builder.half().y + 1.0),
        );
        if at.z.abs() > 1.3 {
            rubble(builder, Transform::from_translation(at), 0.36);
        }
    }
}

pub fn torch_stand(builder: &mut StoneBuilder, at: Vec2) {
    let stand = [(0.17, 0.0), (0.15, 0.05), (0.045, 0.1), (0.04, 0.32), (0.15, 0.42), (0.16, 0.48), (0.0, 0.45)];
    let iron = builder.colour("iron");
    builder.shape.at(Transform::from_translation(above(at, 0.0)), |shape| shape.lathe(6, &stand, iron));
}

/// Hangs a banner from the top of a wall.
pub fn banner(builder: &mut StoneBuilder, top: Vec3) {
    let cloth = builder.colour("cloth");
    let gold = builder.gold();
    let iron = builder.colour("iron");
    let top = Transform::from_translation(top - Vec3::Y * 0.03);
    builder.shape.at(top, |shape| {
        let flat = |points: &[(f32, f32)], z: f32| points.iter().map(|&(x, y)| Vec3::new(x, y, z)).collect::<Vec<_>>();
        shape.face(
            &flat(&[(-0.29, 0.0), (-0.29, -0.72), (0.0, -0.95), (0.29, -0.72), (0.29, 0.0)], 0.0),
            dim(gold, 0.4),
        );
        shape.face(
            &flat(&[(-0.25, 0.0), (-0.25, -0.7), (0.0, -0.89), (0.25, -0.7), (0.25, 0.0)], 0.01),
            dim(cloth, 1.4),
        );
        shape.face(&flat(&[(0.0, -0.2), (-0.11, -0.46), (0.0, -0.62), (0.11, -0.46)], 0.02), dim(gold, 0.7));
        shape.block(Vec3::ZERO, Vec3::new(0.72, 0.05, 0.06), 0.0, iron);
    });
}

/// A line set into the floor, through points and their half-widths. It breaks where there is no floor.
fn inlay(builder: &mut StoneBuilder, points: impl Iterator<Item = (Vec3, f32)>, colour: Color) {
    let points: Vec<_> = points.collect();
    let across = |index: usize| {
        let along = points[(index + 1).min(points.len() - 1)].0 - points[index.saturating_sub(1)].0;
        along.normalize_or_zero().cross(Vec3::Y) * points[index].1
    };
    for index in 1..points.len() {
        let (from, to) = (points[index - 1].0.with_y(INLAY), points[index].0.with_y(INLAY));
        if [from, to].iter().all(|point| builder.room.tiles.under(point.xz()) == Tile::Floor) {
            builder.shape.face(
                &[from + across(index - 1), to + across(index), to - across(index), from - across(index - 1)],
                colour,
            );
        }
    }
}

fn spiral(builder: &mut StoneBuilder) {
    let gold = dim(builder.gold(), 0.55);
    for arm in 0..3 {
        let point = |along: f32| {
            (around(along * 5.2 + arm as f32 * TAU / 3.0) * (0.5 + along * 1.4), 0.012 + (along * PI).sin() * 0.035)
        };
        inlay(builder, (0..=40).map(|step| point(step as f32 / 40.0)), gold);
    }
}

/// A double line of dull gold round the middle of a boss's hall.
fn border(builder: &mut StoneBuilder) {
    let gold = dim(builder.gold(), 0.22);
    for (half, width) in [(Vec2::new(2.72, 1.72), 0.03), (Vec2::new(2.85, 1.85), 0.012)] {
        let corners = rectangle(Vec3::ZERO, half);
        for (index, from) in corners.iter().enumerate() {
            let to = corners[(index + 1) % corners.len()];
            inlay(builder, (0..=16).map(|step| (from.lerp(to, step as f32 / 16.0), width)), gold);
        }
    }
}

pub fn crack(builder: &mut StoneBuilder, place: Transform) {
    let colour = dim(builder.colour("floor"), 0.3);
    let points = [0.002, 0.012, 0.018, 0.01, 0.002].into_iter().enumerate();
    let points: Vec<_> = points
        .map(|(step, width)| (place * Vec3::new(builder.rng.spread(0.07), 0.0, step as f32 * 0.15 - 0.3), width))
        .collect();
    inlay(builder, points.into_iter(), colour);
}

pub fn remains(builder: &mut StoneBuilder, place: Transform) {
    let bone = dim(builder.weathered("bone"), 0.35);
    let skull = builder.rng.chance(0.45);
    builder.shape.at(place, |shape| {
        for (x, turn) in [(0.0, 0.2), (0.07, 1.3)] {
            let lying = Transform::from_xyz(x, 0.025, 0.0)
                .with_rotation(Quat::from_rotation_y(turn) * Quat::from_rotation_z(FRAC_PI_2));
            let profile = [(0.0, -0.18), (0.04, -0.15), (0.017, -0.11), (0.017, 0.11), (0.04, 0.15), (0.0, 0.18)];
            shape.at(lying, |shape| shape.lathe(4, &profile, bone));
        }
    });
    if skull {
        builder.shape.at(Transform::from_translation(place * Vec3::new(-0.15, 0.0, 0.16)), |shape| {
            shape.lathe(6, &[(0.055, 0.0), (0.095, 0.07), (0.08, 0.14), (0.0, 0.17)], bone);
            for x in [-0.035, 0.035] {
                shape.block(Vec3::new(x, 0.07, 0.07), Vec3::splat(0.04), 0.0, Color::BLACK);
            }
        });
    }
}

fn rubble(builder: &mut StoneBuilder, place: Transform, size: f32) {
    for _ in 0..3 {
        let colour = builder.weathered("cap");
        let rng = &mut builder.rng;
        let stone = Transform::from_xyz(rng.spread(size * 2.0), 0.0, rng.spread(size * 2.0))
            .with_rotation(Quat::from_rotation_y(rng.spread(PI)))
            .with_scale(Vec3::splat(size * rng.between(0.5, 1.3)));
        builder.shape.at(place * stone, |shape| shape.lathe(5, &[(1.0, -0.1), (0.75, 0.7), (0.0, 0.9)], colour));
    }
}
