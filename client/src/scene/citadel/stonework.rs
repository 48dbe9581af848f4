//! A floor's stone: in full, in pieces that the camera can leave out, or as a plain model to see from afar.

use std::f32::consts::PI;

use bevy::prelude::*;
use hollow_shared::{
    Seed,
    saga::{HallKind, Plan, PropKind, Theme},
    world::{Room, Spot, Tile},
};

use super::{furniture, section};
use crate::{
    palette::Palette,
    scene::{
        Dice, above,
        carving::Hues,
        masonry::{COURSE, Mason, daylight},
        ornament, regions,
        shape::{Shape, dim, rectangle},
    },
};

/// The side of one piece, in tiles.
const PIECE: i16 = 6;

/// The courses of brick in a wall: low where it would hide the floor behind it. None in solid rock.
fn courses(plan: &Plan, spot: Spot) -> Option<usize> {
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

fn mason<'a>(shape: &'a mut Shape, plan: &Plan, room: &'a Room, palette: &'a Palette) -> Mason<'a> {
    Mason { shape, room, palette, section: section(plan.theme), dice: Dice(0) }
}

/// Each tile has its own dice, so that a collapse changes nothing else.
fn dice(spot: Spot) -> Dice {
    Dice(Seed(spot.column as u64).mix(spot.row as u64).0)
}

/// Draws the prop or the pillar on a tile, if there is one.
fn stand(mason: &mut Mason, plan: &Plan, spot: Spot) {
    let centre = plan.tiles.centre(spot);
    let hues = Hues::new(mason.colour("pillar"), mason.colour("growth"), mason.palette);
    let props: Vec<PropKind> = plan.props.iter().filter(|prop| prop.1 == spot).map(|prop| prop.0).collect();
    let place = Transform::from_translation(above(centre, 0.0)).with_rotation(Quat::from_rotation_y(PI));
    let mut drawn = false;
    for kind in props {
        mason.shape.at(place, |shape| drawn |= furniture::draw(shape, kind, &hues, mason.palette));
    }
    if plan.tiles.get(spot) == Tile::Pillar && !drawn {
        mason.tile(spot, Tile::Pillar);
    }
}

pub fn pieces(plan: &Plan, palette: &Palette) -> Vec<Mesh> {
    let room = super::room(plan);
    let along = |tiles: u8| (0..i16::from(tiles)).step_by(PIECE as usize);
    let corners = along(plan.tiles.width()).flat_map(|column| along(plan.tiles.height()).map(move |row| (column, row)));
    let piece = |(column, row)| {
        Shape::mesh(|shape| {
            let mut mason = mason(shape, plan, &room, palette);
            let within = |spot: Spot| (spot.column / PIECE * PIECE, spot.row / PIECE * PIECE) == (column, row);
            for (spot, tile) in plan.tiles.iter().filter(|tile| within(tile.0)) {
                mason.dice = dice(spot);
                match tile {
                    Tile::Wall => courses(plan, spot).into_iter().for_each(|high| wall(&mut mason, plan, spot, high)),
                    _ => ground(&mut mason, plan, spot, tile),
                }
            }
            shape.shade(|at| if at.y.abs() < 0.05 { daylight(&room, at.xz()) } else { 1.0 });
        })
    };
    corners.map(piece).filter(|mesh| mesh.count_vertices() > 0).collect()
}

fn ground(mason: &mut Mason, plan: &Plan, spot: Spot, tile: Tile) {
    let centre = plan.tiles.centre(spot);
    mason.tile(spot, if tile == Tile::Pillar { Tile::Floor } else { tile });
    stand(mason, plan, spot);
    if plan.torches.contains(&spot) {
        return ornament::torch_stand(mason, centre);
    }
    let place = Transform::from_translation(above(centre, 0.008));
    let place = place.with_rotation(Quat::from_rotation_y(mason.dice.spread(PI)));
    let (growth, bone) = (mason.colour("growth"), mason.colour("bone"));
    match plan.halls.iter().find(|hall| hall.contains(spot)) {
        _ if tile != Tile::Floor => {}
        Some(hall) if hall.kind == HallKind::Throne && spot.column == hall.middle.column => {
            for (half, height, colour) in
                [(0.62, 0.008, dim(mason.gold(), 0.5)), (0.54, 0.014, dim(mason.palette.blood, 0.3))]
            {
                mason.shape.face(&rectangle(above(centre, height), Vec2::new(half, 0.5)), colour);
            }
        }
        _ if mason.dice.chance(0.14) => ornament::crack(mason, place),
        _ if mason.dice.chance(if plan.theme == Theme::Ossuary { 0.14 } else { 0.03 }) => {
            ornament::remains(mason, place)
        }
        _ if mason.dice.chance(0.11) => mason.shape.at(place, |shape| growths(plan).1(shape, growth, bone)),
        _ => {}
    }
}

/// What stands on a theme's walls, and what lies on its floor.
fn growths(plan: &Plan) -> (regions::Prop, regions::Prop) {
    regions::props(super::biome(plan.theme)).unwrap_or((furniture::eyestalk, furniture::vein))
}

fn wall(mason: &mut Mason, plan: &Plan, spot: Spot, courses: usize) {
    let (centre, height) = (plan.tiles.centre(spot), courses as f32 * COURSE);
    let (core, cap) = (mason.weathered("wall"), mason.weathered("cap"));
    // Only the sides that the camera can see are drawn, and only above the next wall: pixels are dear in software.
    for (column, row) in [(0, 1), (1, 0), (-1, 0)] {
        let (next, out) = (spot.offset(column, row), Vec2::new(column.into(), row.into()) / 2.0);
        let foot = match plan.tiles.get(next) {
            Tile::Wall => self::courses(plan, next).map_or(-0.9, |courses| courses as f32 * COURSE),
            _ => -0.05,
        };
        let [left, right] = [out + out.perp(), out - out.perp()].map(|corner| centre + corner);
        let (low, high) = (dim(core, if foot < -0.5 { 0.1 } else { 0.45 }), dim(core, 0.6));
        if foot < height {
            mason.shape.blend(&[
                (above(left, foot), low),
                (above(right, foot), low),
                (above(right, height), high),
                (above(left, height), high),
            ]);
        }
    }
    let top = height + mason.dice.between(0.06, 0.11);
    let ring = |height, half, colour| (rectangle(above(centre, height), Vec2::splat(half)), colour);
    mason.shape.loft(&[ring(height, 0.5, dim(cap, 0.3)), ring(top, 0.44, dim(cap, 0.6))]);
    mason.shape.face(&rectangle(above(centre, top), Vec2::splat(0.44)), dim(cap, 0.3));
    let faces_floor = plan.tiles.get(spot.offset(0, 1)) != Tile::Wall;
    for course in (0..courses).filter(|_| faces_floor) {
        let joints: &[f32] = if course % 2 == 0 { &[-0.5, 0.0, 0.5] } else { &[-0.5, -0.25, 0.25, 0.5] };
        for brick in joints.windows(2) {
            let foot = above(centre + Vec2::new((brick[0] + brick[1]) / 2.0, 0.5), course as f32 * COURSE);
            let size = Vec3::new(brick[1] - brick[0] - 0.03, COURSE - 0.03, mason.dice.between(0.06, 0.14));
            let colour = mason.weathered("wall");
            mason.shape.block(foot, size, 0.0, dim(colour, 1.2));
        }
    }
    let in_hall =
        plan.halls.iter().any(|hall| hall.contains(spot.offset(0, 1)) && (spot.column - hall.middle.column).abs() == 2);
    if courses > 2 && in_hall {
        ornament::banner(mason, above(centre + Vec2::Y * 0.59, height));
    } else if mason.dice.chance(if courses > 1 { 0.17 } else { 0.04 }) {
        let (growth, bone) = (mason.colour("growth"), mason.colour("bone"));
        let place = Transform::from_translation(above(centre, top));
        let place = place.with_rotation(Quat::from_rotation_y(mason.dice.spread(0.6))).with_scale(Vec3::splat(0.85));
        mason.shape.at(place, |shape| growths(plan).0(shape, growth, bone));
    }
}

/// The floor in few faces, on a slab of rock, with its torchlight painted on.
pub fn model(plan: &Plan, palette: &Palette) -> Mesh {
    let room = super::room(plan);
    let torches: Vec<Vec2> = plan.torches.iter().map(|&torch| plan.tiles.centre(torch)).collect();
    Shape::mesh(|shape| {
        let mut mason = mason(shape, plan, &room, palette);
        let (tint, fire) = (mason.colour("map"), mason.colour("torch"));
        for (spot, tile) in plan.tiles.iter() {
            let centre = plan.tiles.centre(spot);
            mason.dice = dice(spot);
            if tile != Tile::Wall {
                let glow = torches.iter().map(|torch| 0.8 / (1.0 + torch.distance_squared(centre))).sum::<f32>();
                let colour = dim(mason.weathered("floor"), 1.1).mix(&tint, 0.15).mix(&fire, glow.min(0.7));
                mason.shape.face(&rectangle(above(centre, 0.0), Vec2::splat(0.5)), colour);
                stand(&mut mason, plan, spot);
            } else if let Some(courses) = courses(plan, spot) {
                let colour = mason.weathered("wall");
                let size = Vec3::new(1.0, 0.7 + courses as f32 * COURSE * 0.8, 1.0);
                mason.shape.block(above(centre, -0.7), size, 0.0, dim(colour, 0.6));
            }
        }
        for &torch in &torches {
            mason.shape.gem(above(torch, 0.6).into(), 0.25, dim(fire, 4.0));
        }
    })
}

/// Only the floor that can be walked on, flat and in one colour, over a dark sheet.
pub fn chart(plan: &Plan, colour: Color) -> Mesh {
    let half = Vec2::new(plan.tiles.width().into(), plan.tiles.height().into()) / 2.0;
    Shape::mesh(|shape| {
        shape.block(Vec3::NEG_Y * 1.5, above(half * 2.0, 1.0), 0.0, dim(colour, 0.09));
        for (spot, _) in plan.tiles.iter().filter(|tile| !tile.1.is_solid()) {
            shape.face(&rectangle(above(plan.tiles.centre(spot), 0.0), Vec2::splat(0.5)), colour);
        }
    })
}
