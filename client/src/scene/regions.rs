//! What each biome leaves in its rooms. It all stands on walls and pillars, or lies flat, so none of it looks like cover.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use hollow_shared::world::{Biome, Direction, Tile};

use super::{
    above,
    masonry::{Mason, wall_height},
    shape::{Shape, around, dim},
};

/// Draws one prop about half a tile across, in a biome's `growth` and `bone`.
pub type Prop = fn(&mut Shape, Color, Color);

/// By the biome's key: what stands on its stone, and what lies on its floor.
const PROPS: [(&str, Prop, Prop); 4] =
    [("crypt", candles, slab), ("drowned", kelp, weed), ("magma", obsidian, scorch), ("hollows", eggs, web)];

pub fn props(biome: Biome) -> Option<(Prop, Prop)> {
    PROPS.iter().find(|props| props.0 == biome.key()).map(|props| (props.1, props.2))
}

pub fn dress(mason: &mut Mason) {
    let Some((standing, lying)) = props(mason.room.biome) else { return };
    let (tiles, half, growth, bone) = (&mason.room.tiles, mason.half(), mason.colour("growth"), mason.colour("bone"));
    for (spot, tile) in tiles.iter() {
        let centre = tiles.centre(spot);
        let side = [Direction::North, Direction::South, Direction::East]
            .into_iter()
            .find(|side| centre.dot(side.heading()) > half.dot(side.heading().abs()));
        let by_door = centre.abs().min_element() < 1.5 || centre.abs().cmpgt(half).all();
        let (prop, at, chance, size) = match tile {
            Tile::Pillar => (standing, above(centre, 1.15), 1.0, 0.9),
            Tile::Wall if !by_door && side != Some(Direction::South) => (
                standing,
                above(centre.clamp(-half - 0.28, half + 0.28), wall_height(side.unwrap_or(Direction::West)) + 0.1),
                0.55,
                1.1,
            ),
            Tile::Floor if centre.length() > 2.6 => (lying, above(centre, 0.008), 0.2, 1.0),
            _ => continue,
        };
        if mason.dice.chance(chance) {
            let (turn, size) = (Quat::from_rotation_y(mason.dice.spread(0.6)), size * mason.dice.between(0.8, 1.15));
            mason
                .shape
                .at(Transform::from_translation(at).with_rotation(turn).with_scale(Vec3::splat(size)), |shape| {
                    prop(shape, growth, bone)
                });
        }
    }
}

/// Draws something three times, at three sizes, leaning outward.
fn cluster(shape: &mut Shape, lean: f32, mut draw: impl FnMut(&mut Shape)) {
    for (angle, size) in [(0.3, 1.0), (2.3, 0.7), (4.3, 0.52)] {
        let place = Transform::from_translation(around(angle) * 0.15)
            .with_rotation(Quat::from_rotation_y(angle) * Quat::from_rotation_x(-lean));
        shape.at(place.with_scale(Vec3::splat(size)), &mut draw);
    }
}

fn candles(shape: &mut Shape, flame: Color, bone: Color) {
    shape.at(Transform::from_xyz(0.0, 0.0, 0.1), |shape| {
        shape.lathe(6, &[(0.09, 0.0), (0.16, 0.11), (0.13, 0.23), (0.0, 0.28)], dim(bone, 1.6));
        for x in [-0.06, 0.06] {
            shape.block(Vec3::new(x, 0.12, 0.11), Vec3::splat(0.07), 0.0, Color::BLACK);
        }
    });
    for (x, height) in [(-0.2, 0.34), (0.2, 0.22)] {
        shape.at(Transform::from_xyz(x, 0.0, -0.1), |shape| {
            shape.lathe(5, &[(0.05, 0.0), (0.04, height), (0.0, height)], bone);
            shape.lathe(4, &[(0.0, height), (0.045, height + 0.05), (0.0, height + 0.17)], dim(flame, 30.0));
        });
    }
}

fn slab(shape: &mut Shape, _: Color, bone: Color) {
    shape.block(Vec3::ZERO, Vec3::new(0.44, 0.02, 0.76), 0.015, dim(bone, 0.3));
    shape.block(Vec3::ZERO, Vec3::new(0.05, 0.03, 0.5), 0.0, bone);
    shape.block(Vec3::NEG_Z * 0.1, Vec3::new(0.26, 0.03, 0.05), 0.0, bone);
}

fn kelp(shape: &mut Shape, growth: Color, _: Color) {
    shape.lathe(6, &[(0.32, 0.0), (0.22, 0.07), (0.0, 0.1)], dim(growth, 0.7));
    cluster(shape, 0.35, |shape| {
        shape.lathe(3, &[(0.03, 0.0), (0.11, 0.2), (0.04, 0.36), (0.09, 0.5), (0.0, 0.7)], dim(growth, 2.0))
    });
}

fn weed(shape: &mut Shape, growth: Color, _: Color) {
    cluster(shape, 0.0, |shape| shape.lathe(7, &[(0.27, 0.0), (0.0, 0.02)], dim(growth, 0.4)));
}

fn obsidian(shape: &mut Shape, heat: Color, _: Color) {
    shape.lathe(6, &[(0.3, 0.0), (0.0, 0.08)], dim(heat, 9.0));
    cluster(shape, 0.25, |shape| {
        shape.lathe(4, &[(0.13, 0.0), (0.17, 0.3), (0.0, 0.68)], Color::srgb(0.24, 0.19, 0.24))
    });
}

fn scorch(shape: &mut Shape, heat: Color, _: Color) {
    shape.radial(3, |shape| {
        shape.face(&[around(FRAC_PI_2) * 0.025, around(-FRAC_PI_2) * 0.025, around(0.2) * 0.4], dim(heat, 8.0))
    });
}

fn eggs(shape: &mut Shape, growth: Color, bone: Color) {
    web(shape, growth, bone);
    cluster(shape, 0.15, |shape| {
        shape.lathe(6, &[(0.08, 0.0), (0.18, 0.14), (0.14, 0.3), (0.0, 0.4)], dim(growth, 3.0))
    });
}

pub fn web(shape: &mut Shape, _: Color, silk: Color) {
    shape.radial(7, |shape| {
        let (this, next) = (around(0.0), around(2.0 * PI / 7.0));
        shape.face(&[Vec3::NEG_X * 0.014, Vec3::X * 0.014, this * 0.62].map(|point| point.with_y(0.01)), silk);
        for radius in [0.16, 0.3, 0.44] {
            shape.face(
                &[this * radius, this * (radius + 0.02), next * (radius + 0.02), next * radius]
                    .map(|point| point.with_y(0.01)),
                silk,
            );
        }
    });
}
