//! Builds the meshes of a Citadel floor: detailed pieces that can be culled, a simple model for distant views, and a
//! flat outline.

use std::f32::consts::PI;

use bevy::prelude::*;
use hollow_shared::{
    Seed,
    saga::{HallKind, Plan, PropKind, Theme},
    world::{Room, Spot, Tile},
};

use super::furniture;
use crate::{
    assets::Palette,
    scene::{
        VisualRng, above,
        render::{
            procedural::ModelColours,
            shape_builder::{ShapeBuilder, dim, rectangle},
        },
        room::{
            biome_props, decoration,
            masonry::{BRICK_HEIGHT, StoneBuilder, floor_light},
        },
        state::citadel_floor::{biome, section},
    },
};

/// The side of one piece, in tiles.
const PIECE: i16 = 6;

/// How many rows of brick a wall has. It is low where it would hide the floor behind it. `None` inside solid rock.
fn brick_rows(plan: &Plan, spot: Spot) -> Option<usize> {
    let is_open = |row| (-1..=1).any(|column| plan.tiles.get(spot.offset(column, row)) != Tile::Wall);
    if !(0..plan.tiles.width().into()).contains(&spot.column) || !(0..plan.tiles.height().into()).contains(&spot.row) {
        return None;
    }
    match [-1, 0, 1].map(is_open) {
        _ if plan.tiles.get(spot.offset(0, -1)) != Tile::Wall => Some(1),
        [_, true, _] => Some(2),
        [true, ..] => Some(1),
        [.., true] => Some(4),
        _ => None,
    }
}

fn stone_builder<'a>(
    shape: &'a mut ShapeBuilder,
    plan: &Plan,
    room: &'a Room,
    palette: &'a Palette,
) -> StoneBuilder<'a> {
    StoneBuilder { shape, room, palette, section: section(plan.theme), rng: VisualRng(0) }
}

/// Each tile has its own random numbers, so that a collapse does not change the look of other tiles.
fn tile_rng(spot: Spot) -> VisualRng {
    VisualRng(Seed(spot.column as u64).mix(spot.row as u64).0)
}

/// Draws the prop or the pillar on a tile, if there is one.
fn draw_prop(builder: &mut StoneBuilder, plan: &Plan, spot: Spot) {
    let centre = plan.tiles.centre(spot);
    let colours = ModelColours::new(builder.colour("pillar"), builder.colour("growth"), builder.palette);
    let props: Vec<PropKind> = plan.props.iter().filter(|prop| prop.1 == spot).map(|prop| prop.0).collect();
    let place = Transform::from_translation(above(centre, 0.0)).with_rotation(Quat::from_rotation_y(PI));
    let mut drawn = false;
    for kind in props {
        builder.shape.at(place, |shape| drawn |= furniture::draw(shape, kind, &colours, builder.palette));
    }
    if plan.tiles.get(spot) == Tile::Pillar && !drawn {
        builder.tile(spot, Tile::Pillar);
    }
}

pub fn pieces(plan: &Plan, palette: &Palette) -> Vec<Mesh> {
    let room = super::room(plan);
    let along = |tiles: u8| (0..i16::from(tiles)).step_by(PIECE as usize);
    let corners = along(plan.tiles.width()).flat_map(|column| along(plan.tiles.height()).map(move |row| (column, row)));
    let piece = |(column, row)| {
        ShapeBuilder::mesh(|shape| {
            let mut builder = stone_builder(shape, plan, &room, palette);
            let within = |spot: Spot| (spot.column / PIECE * PIECE, spot.row / PIECE * PIECE) == (column, row);
            for (spot, tile) in plan.tiles.iter().filter(|tile| within(tile.0)) {
                builder.rng = tile_rng(spot);
                match tile {
                    Tile::Wall => {
                        brick_rows(plan, spot).into_iter().for_each(|high| wall(&mut builder, plan, spot, high))
                    }
                    _ => ground(&mut builder, plan, spot, tile),
                }
            }
            shape.shade(|at| if at.y.abs() < 0.05 { floor_light(&room, at.xz()) } else { 1.0 });
        })
    };
    corners.map(piece).filter(|mesh| mesh.count_vertices() > 0).collect()
}

fn ground(builder: &mut StoneBuilder, plan: &Plan, spot: Spot, tile: Tile) {
    let centre = plan.tiles.centre(spot);
    builder.tile(spot, if tile == Tile::Pillar { Tile::Floor } else { tile });
    draw_prop(builder, plan, spot);
    if plan.torches.contains(&spot) {
        return decoration::torch_stand(builder, centre);
    }
    let place = Transform::from_translation(above(centre, 0.008));
    let place = place.with_rotation(Quat::from_rotation_y(builder.rng.spread(PI)));
    let growth = builder.colour("growth");
    let bone = builder.colour("bone");
    match plan.halls.iter().find(|hall| hall.contains(spot)) {
        _ if tile != Tile::Floor => {}
        Some(hall) if hall.kind == HallKind::Throne && spot.column == hall.middle.column => {
            for (half, height, colour) in
                [(0.62, 0.008, dim(builder.gold(), 0.25)), (0.54, 0.014, dim(builder.palette.arcane, 0.12))]
            {
                builder.shape.face(&rectangle(above(centre, height), Vec2::new(half, 0.5)), colour);
            }
        }
        _ if builder.rng.chance(0.14) => decoration::crack(builder, place),
        _ if builder.rng.chance(if plan.theme == Theme::Ossuary { 0.14 } else { 0.03 }) => {
            decoration::remains(builder, place)
        }
        _ if builder.rng.chance(0.07) => builder.shape.at(place, |shape| theme_props(plan).1(shape, growth, bone)),
        _ => {}
    }
}

/// A theme's prop for the tops of walls, and its prop for the floor.
fn theme_props(plan: &Plan) -> (biome_props::Prop, biome_props::Prop) {
    biome_props::props(biome(plan.theme)).unwrap_or((furniture::eyestalk, furniture::vein))
}

fn wall(builder: &mut StoneBuilder, plan: &Plan, spot: Spot, brick_rows: usize) {
    let centre = plan.tiles.centre(spot);
    let height = brick_rows as f32 * BRICK_HEIGHT;
    let core = builder.weathered("wall");
    let cap = builder.weathered("cap");
    // Only the sides that face the camera are drawn, and only above the next wall, because software rendering pays for
    // each pixel.
    for (column, row) in [(0, 1), (1, 0), (-1, 0)] {
        let next = spot.offset(column, row);
        let out = Vec2::new(column.into(), row.into()) / 2.0;
        let foot = match plan.tiles.get(next) {
            Tile::Wall => self::brick_rows(plan, next).map_or(-0.9, |brick_rows| brick_rows as f32 * BRICK_HEIGHT),
            _ => -0.05,
        };
        let [left, right] = [out + out.perp(), out - out.perp()].map(|corner| centre + corner);
        let (low, high) = (dim(core, if foot < -0.5 { 0.1 } else { 0.45 }), dim(core, 0.6));
        if foot < height {
            builder.shape.blend(&[
                (above(left, foot), low),
                (above(right, foot), low),
                (above(right, height), high),
                (above(left, height), high),
            ]);
        }
    }
    let top = height + builder.rng.between(0.06, 0.11);
    let ring = |height, half, colour| (rectangle(above(centre, height), Vec2::splat(half)), colour);
    builder.shape.loft(&[ring(height, 0.5, dim(cap, 0.3)), ring(top, 0.44, dim(cap, 0.6))]);
    builder.shape.face(&rectangle(above(centre, top), Vec2::splat(0.44)), dim(cap, 0.3));
    let faces_floor = plan.tiles.get(spot.offset(0, 1)) != Tile::Wall;
    for brick_row in (0..brick_rows).filter(|_| faces_floor) {
        let joints: &[f32] = if brick_row % 2 == 0 { &[-0.5, 0.0, 0.5] } else { &[-0.5, -0.25, 0.25, 0.5] };
        for brick in joints.windows(2) {
            let foot = above(centre + Vec2::new((brick[0] + brick[1]) / 2.0, 0.5), brick_row as f32 * BRICK_HEIGHT);
            let size = Vec3::new(brick[1] - brick[0] - 0.03, BRICK_HEIGHT - 0.03, builder.rng.between(0.06, 0.14));
            let colour = builder.weathered("wall");
            builder.shape.block(foot, size, 0.0, dim(colour, 1.2));
        }
    }
    let in_hall =
        plan.halls.iter().any(|hall| hall.contains(spot.offset(0, 1)) && (spot.column - hall.middle.column).abs() == 2);
    if brick_rows > 2 && in_hall {
        decoration::banner(builder, above(centre + Vec2::Y * 0.59, height));
    } else if builder.rng.chance(if brick_rows > 1 { 0.17 } else { 0.04 }) {
        let growth = builder.colour("growth");
        let bone = builder.colour("bone");
        let place = Transform::from_translation(above(centre, top));
        let place = place.with_rotation(Quat::from_rotation_y(builder.rng.spread(0.6))).with_scale(Vec3::splat(0.85));
        builder.shape.at(place, |shape| theme_props(plan).0(shape, growth, bone));
    }
}

/// A low-detail model of the floor, with its torchlight baked in.
pub fn model(plan: &Plan, palette: &Palette) -> Mesh {
    let room = super::room(plan);
    let torches: Vec<Vec2> = plan.torches.iter().map(|&torch| plan.tiles.centre(torch)).collect();
    ShapeBuilder::mesh(|shape| {
        let mut builder = stone_builder(shape, plan, &room, palette);
        let tint = builder.colour("map");
        let fire = builder.colour("torch");
        for (spot, tile) in plan.tiles.iter() {
            let centre = plan.tiles.centre(spot);
            builder.rng = tile_rng(spot);
            if tile != Tile::Wall {
                let glow = torches.iter().map(|torch| 0.8 / (1.0 + torch.distance_squared(centre))).sum::<f32>();
                let colour = dim(builder.weathered("floor"), 1.1).mix(&tint, 0.15).mix(&fire, glow.min(0.7));
                builder.shape.face(&rectangle(above(centre, 0.0), Vec2::splat(0.5)), colour);
                draw_prop(&mut builder, plan, spot);
            } else if let Some(brick_rows) = brick_rows(plan, spot) {
                let colour = builder.weathered("wall");
                let size = Vec3::new(1.0, 0.7 + brick_rows as f32 * BRICK_HEIGHT * 0.8, 1.0);
                builder.shape.block(above(centre, -0.7), size, 0.0, dim(colour, 0.6));
            }
        }
        for &torch in &torches {
            builder.shape.gem(above(torch, 0.6).into(), 0.25, dim(fire, 4.0));
        }
    })
}

/// Only the floor that can be walked on, flat and in one colour, over a dark sheet.
pub fn outline(plan: &Plan, colour: Color) -> Mesh {
    let half = Vec2::new(plan.tiles.width().into(), plan.tiles.height().into()) / 2.0;
    ShapeBuilder::mesh(|shape| {
        shape.block(Vec3::NEG_Y * 1.5, above(half * 2.0, 1.0), 0.0, dim(colour, 0.09));
        for (spot, _) in plan.tiles.iter().filter(|tile| !tile.1.is_solid()) {
            shape.face(&rectangle(above(plan.tiles.centre(spot), 0.0), Vec2::splat(0.5)), colour);
        }
    })
}
