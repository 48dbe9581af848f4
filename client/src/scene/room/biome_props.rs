//! Each biome's props. They stand on walls or lie flat, and are dim, so that none looks like cover, an enemy or a
//! hazard.

use bevy::prelude::*;
use hollow_shared::world::{Biome, Direction, Tile};

use super::masonry::{INNER_WALL_HEIGHT, PILLAR_HEIGHT, StoneBuilder, wall_height};
use crate::scene::{
    above,
    render::shape_builder::{ShapeBuilder, around, dim},
};

/// Draws one prop about half a tile across, in a biome's `growth` and `bone`.
pub type Prop = fn(&mut ShapeBuilder, Color, Color);

/// Each biome's key, its prop for walls, and its prop for the floor and the tops of pillars.
const PROPS: [(&str, Prop, Prop); 4] =
    [("crypt", candles, slab), ("drowned", kelp, weed), ("magma", obsidian, cinders), ("hollows", toadstools, moss)];

pub fn props(biome: Biome) -> Option<(Prop, Prop)> {
    PROPS.iter().find(|props| props.0 == biome.key()).map(|props| (props.1, props.2))
}

pub fn add_props(builder: &mut StoneBuilder) {
    let Some((standing, lying)) = props(builder.room.biome) else { return };
    let tiles = &builder.room.tiles;
    let half = builder.half();
    let growth = builder.colour("growth");
    let bone = builder.colour("bone");
    for (spot, tile) in tiles.iter() {
        let centre = tiles.centre(spot);
        let side = [Direction::North, Direction::South, Direction::East]
            .into_iter()
            .find(|side| centre.dot(side.heading()) > half.dot(side.heading().abs()));
        let by_door = centre.abs().min_element() < 1.5 || centre.abs().cmpgt(half).all();
        let (prop, at, chance, size) = match tile {
            Tile::Pillar => (lying, above(centre, PILLAR_HEIGHT), 0.7, 0.65),
            Tile::Wall if centre.abs().cmplt(half).all() => (lying, above(centre, INNER_WALL_HEIGHT), 0.3, 0.8),
            Tile::Wall if !by_door && side != Some(Direction::South) => (
                standing,
                above(centre.clamp(-half - 0.28, half + 0.28), wall_height(side.unwrap_or(Direction::West)) + 0.1),
                0.55,
                1.1,
            ),
            Tile::Floor if centre.length() > 2.6 => (lying, above(centre, 0.008), 0.13, 1.0),
            _ => continue,
        };
        if builder.rng.chance(chance) {
            let turn = Quat::from_rotation_y(builder.rng.spread(0.6));
            let size = size * builder.rng.between(0.8, 1.15);
            builder
                .shape
                .at(Transform::from_translation(at).with_rotation(turn).with_scale(Vec3::splat(size)), |shape| {
                    prop(shape, growth, bone)
                });
        }
    }
}

/// Draws something three times, at three sizes, leaning outward.
fn cluster(shape: &mut ShapeBuilder, lean: f32, mut draw: impl FnMut(&mut ShapeBuilder)) {
    for (angle, size) in [(0.3, 1.0), (2.3, 0.7), (4.3, 0.52)] {
        let place = Transform::from_translation(around(angle) * 0.15)
            .with_rotation(Quat::from_rotation_y(angle) * Quat::from_rotation_x(-lean));
        shape.at(place.with_scale(Vec3::splat(size)), &mut draw);
    }
}

fn candles(shape: &mut ShapeBuilder, flame: Color, bone: Color) {
    for (x, height) in [(-0.16, 0.24), (0.0, 0.36), (0.15, 0.17)] {
        shape.at(Transform::from_xyz(x, 0.0, -0.1), |shape| {
            shape.lathe(5, &[(0.05, 0.0), (0.04, height), (0.0, height)], bone);
            shape.lathe(4, &[(0.0, height), (0.045, height + 0.05), (0.0, height + 0.17)], dim(flame, 30.0));
        });
    }
}

fn slab(shape: &mut ShapeBuilder, _: Color, bone: Color) {
    shape.block(Vec3::ZERO, Vec3::new(0.44, 0.02, 0.76), 0.015, dim(bone, 0.16));
    shape.block(Vec3::ZERO, Vec3::new(0.05, 0.03, 0.5), 0.0, dim(bone, 0.3));
    shape.block(Vec3::NEG_Z * 0.1, Vec3::new(0.26, 0.03, 0.05), 0.0, dim(bone, 0.3));
}

fn kelp(shape: &mut ShapeBuilder, growth: Color, _: Color) {
    shape.lathe(6, &[(0.32, 0.0), (0.22, 0.07), (0.0, 0.1)], dim(growth, 0.7));
    cluster(shape, 0.35, |shape| {
        shape.lathe(3, &[(0.03, 0.0), (0.11, 0.2), (0.04, 0.36), (0.09, 0.5), (0.0, 0.7)], dim(growth, 1.3))
    });
}

fn weed(shape: &mut ShapeBuilder, growth: Color, _: Color) {
    cluster(shape, 0.0, |shape| shape.lathe(7, &[(0.27, 0.0), (0.0, 0.02)], dim(growth, 0.35)));
}

fn obsidian(shape: &mut ShapeBuilder, heat: Color, _: Color) {
    shape.lathe(6, &[(0.3, 0.0), (0.0, 0.08)], dim(heat, 1.5));
    cluster(shape, 0.25, |shape| {
        shape.lathe(4, &[(0.13, 0.0), (0.17, 0.3), (0.0, 0.68)], Color::srgb(0.24, 0.19, 0.24))
    });
}

fn cinders(shape: &mut ShapeBuilder, _: Color, ash: Color) {
    cluster(shape, 0.0, |shape| shape.lathe(5, &[(0.17, 0.0), (0.1, 0.05), (0.0, 0.06)], dim(ash, 0.14)));
}

pub fn toadstools(shape: &mut ShapeBuilder, growth: Color, stalk: Color) {
    cluster(shape, 0.25, |shape| {
        shape.lathe(5, &[(0.06, 0.0), (0.04, 0.3)], stalk);
        shape.lathe(7, &[(0.0, 0.28), (0.22, 0.27), (0.15, 0.39), (0.0, 0.43)], dim(growth, 1.4));
    });
}

fn moss(shape: &mut ShapeBuilder, growth: Color, _: Color) {
    cluster(shape, 0.0, |shape| shape.lathe(6, &[(0.22, 0.0), (0.0, 0.03)], dim(growth, 0.3)));
}
