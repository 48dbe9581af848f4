//! Builds a room's stonework as one mesh: floor, walls, pillars, door frames and stairs, with soft shadows baked in.

use bevy::prelude::*;
use hollow_shared::world::{Direction, Room, Spot, Tile};

use super::{biome_props, decoration, terrain};
use crate::{
    assets::Palette,
    scene::{
        VisualRng, above, heading,
        render::{
            light::TOWARDS_SUN,
            shape_builder::{ShapeBuilder, dim, rectangle},
        },
    },
};

pub const BRICK_HEIGHT: f32 = 0.27;
/// Pillars are low, so that they hide no more than an enemy's feet.
pub const PILLAR_HEIGHT: f32 = 0.86;
/// The top of a wall that stands inside a room.
pub const INNER_WALL_HEIGHT: f32 = 0.75;
const WALL_DEPTH: f32 = 0.55;
const STAIR_STEPS: usize = 5;
const STEP_HEIGHT: f32 = 0.13;
/// Lighting is computed at the vertices, so no face of the floor is wider than this.
const MAX_FACE_WIDTH: f32 = 0.34;

/// Builds the stonework of one room.
pub struct StoneBuilder<'a> {
    pub shape: &'a mut ShapeBuilder,
    pub room: &'a Room,
    pub rng: VisualRng,
    pub palette: &'a Palette,
    /// The section of the palette that its colours come from.
    pub section: &'a str,
}

pub fn build(room: &Room, palette: &Palette) -> Mesh {
    ShapeBuilder::mesh(|shape| {
        let mut builder = StoneBuilder {
            shape,
            room,
            palette,
            section: room.biome.key(),
            rng: VisualRng(hollow_shared::Seed(0).at(room.cell).0),
        };
        for (spot, tile) in room.tiles.iter() {
            builder.tile(spot, tile);
        }
        builder.walls();
        decoration::decorate(&mut builder);
        biome_props::add_props(&mut builder);
        shape.shade(|at| if at.y < 0.05 { floor_light(room, at.xz()) } else { 1.0 });
    })
}

/// The height of the floor at a place, which is zero except on stairs.
pub fn floor_height(room: &Room, place: Vec2) -> f32 {
    let within = place - room.tiles.centre(room.tiles.spot_at(place));
    let rise = STEP_HEIGHT * STAIR_STEPS as f32;
    let ease = ((0.5 - within.abs().max_element()) * 7.0).clamp(0.0, 1.0);
    match room.tiles.under(place) {
        Tile::StairUp => (0.5 - within.y) * rise * ease,
        Tile::StairDown => -(0.5 + within.y) * rise * ease * 0.7,
        _ => 0.0,
    }
}

/// The height of the wall on one side. The wall nearest the camera is low, so that it hides nobody.
pub fn wall_height(side: Direction) -> f32 {
    BRICK_HEIGHT
        * match side {
            Direction::North => 4.0,
            Direction::South => 1.0,
            _ => 2.0,
        }
}

/// The share of light that reaches a place on the floor, after the shadows of nearby walls and of the sun.
pub fn floor_light(room: &Room, place: Vec2) -> f32 {
    let clearance = |place: Vec2| {
        let near =
            (-1..=1).flat_map(|columns| (-1..=1).map(move |rows| room.tiles.spot_at(place).offset(columns, rows)));
        let solid = near.filter(|&spot| room.tiles.get(spot).is_solid()).map(|spot| room.tiles.centre(spot));
        solid.map(|centre| ((place - centre).abs() - 0.42).max(Vec2::ZERO).length()).fold(1.0, f32::min)
    };
    let soft = |distance: f32, reach: f32, darkest: f32| darkest.lerp(1.0, (distance / reach).min(1.0));
    soft(clearance(place), 0.6, 0.45) * soft(clearance(place + TOWARDS_SUN.xz() * 0.9), 0.4, 0.6)
}

impl StoneBuilder<'_> {
    pub fn colour(&self, key: &str) -> Color {
        self.palette.colour(self.section, key)
    }

    pub fn gold(&self) -> Color {
        self.palette.gold
    }

    /// A biome's colour, a little lighter, darker, warmer or colder each time.
    pub fn weathered(&mut self, key: &str) -> Color {
        let colour = self.colour(key).to_linear();
        let warmth = self.rng.spread(0.07);
        dim(
            LinearRgba::rgb(colour.red * (1.0 + warmth), colour.green, colour.blue * (1.0 - warmth)).into(),
            self.rng.between(0.8, 1.12),
        )
    }

    /// Half the floor's size.
    pub fn half(&self) -> Vec2 {
        Vec2::new(self.room.tiles.width().into(), self.room.tiles.height().into()) / 2.0 - 1.0
    }

    pub fn tile(&mut self, spot: Spot, tile: Tile) {
        let centre = self.room.tiles.centre(spot);
        match tile {
            Tile::Wall if centre.abs().cmpgt(self.half()).any() => {}
            Tile::Wall => {
                let colour = self.weathered("wall");
                // Its courses and its pale top tell it from the floor.
                for course in 0..2 {
                    let foot = above(centre, course as f32 * 0.33 - 0.05);
                    self.shape.block(foot, Vec3::new(0.97, 0.33, 0.97), 0.03, dim(colour, 0.7));
                }
                self.shape.block(
                    above(centre, 0.61),
                    Vec3::new(1.0, INNER_WALL_HEIGHT - 0.61, 1.0),
                    0.07,
                    dim(colour, 1.7),
                );
            }
            Tile::Pillar => self.pillar(centre),
            Tile::StairUp => self.stair_up(centre),
            Tile::StairDown => self.stair_down(centre),
            Tile::Water | Tile::DeepWater | Tile::Lava | Tile::Chasm => terrain::bank(self, spot, tile),
            _ => self.pave(centre),
        }
    }

    /// One tile of floor: a whole flagstone, or two, or four.
    fn pave(&mut self, centre: Vec2) {
        let cuts = UVec2::new(1 + u32::from(self.rng.chance(0.2)), 1 + u32::from(self.rng.chance(0.2)));
        let size = 1.0 / cuts.as_vec2();
        for (x, z) in (0..cuts.x).flat_map(|x| (0..cuts.y).map(move |z| (x, z))) {
            self.flagstone(centre - 0.5 + (UVec2::new(x, z).as_vec2() + 0.5) * size, size / 2.0);
        }
    }

    fn flagstone(&mut self, centre: Vec2, half: Vec2) {
        let colour = self.weathered("floor");
        let top = self.rng.between(-0.012, 0.0);
        let inner = half - 0.04;
        let rim = [
            (rectangle(above(centre, -0.05), half), dim(colour, 0.25)),
            (rectangle(above(centre, top), inner), colour),
        ];
        self.shape.loft(&rim);
        let cells = (inner * 2.0 / MAX_FACE_WIDTH).ceil();
        let mottled = |at: Vec3| {
            (at, dim(colour, 1.0 + 0.09 * (at.x * 5.3 + (at.z * 3.1).sin() * 4.0).sin() * (at.z * 6.7).cos()))
        };
        for (x, z) in (0..cells.x as u32).flat_map(|x| (0..cells.y as u32).map(move |z| (x, z))) {
            let middle = centre - inner + (UVec2::new(x, z).as_vec2() + 0.5) * inner * 2.0 / cells;
            self.shape
                .blend(&rectangle(above(middle, top), inner / cells).into_iter().map(mottled).collect::<Vec<_>>());
        }
    }

    fn pillar(&mut self, centre: Vec2) {
        let trim = self.weathered("cap");
        self.shape.block(above(centre, -0.05), Vec3::new(1.0, 0.2, 1.0), 0.08, dim(trim, 1.25));
        for course in 0..2 {
            let colour = self.weathered("pillar");
            let width = self.rng.between(0.66, 0.71);
            self.shape.block(above(centre, 0.15 + course as f32 * 0.28), Vec3::new(width, 0.28, width), 0.025, colour);
        }
        self.shape.block(above(centre, 0.71), Vec3::new(0.8, PILLAR_HEIGHT - 0.71, 0.8), 0.06, trim);
    }

    fn stair_up(&mut self, centre: Vec2) {
        let tread = 1.0 / STAIR_STEPS as f32;
        let stone = self.colour("bone");
        let rail = self.colour("wall");
        for step in 0..STAIR_STEPS {
            let foot = above(centre, -0.05) + Vec3::Z * (0.5 - (step as f32 + 0.5) * tread);
            let height = (step + 1) as f32 * STEP_HEIGHT;
            self.shape.block(foot, Vec3::new(0.76, height + 0.05, tread), 0.02, dim(stone, 0.3 + step as f32 * 0.12));
            for side in [-0.44, 0.44] {
                self.shape.block(foot + Vec3::X * side, Vec3::new(0.12, height + 0.17, tread), 0.02, rail);
            }
        }
    }

    fn stair_down(&mut self, centre: Vec2) {
        self.pit(centre);
        let tread = 0.75 / STAIR_STEPS as f32;
        let stone = self.colour("bone");
        let rail = self.colour("wall");
        for step in 0..STAIR_STEPS {
            let foot =
                above(centre, -(step as f32 + 1.3) * STEP_HEIGHT) + Vec3::Z * ((step as f32 + 0.5) * tread - 0.5);
            self.shape.block(
                foot,
                Vec3::new(0.8, STEP_HEIGHT, tread),
                0.02,
                dim(stone, 0.9 * 0.36_f32.powi(step as i32)),
            );
        }
        for side in [-0.45, 0.45] {
            self.shape.block(above(centre, -0.05) + Vec3::X * side, Vec3::new(0.12, 0.17, 1.0), 0.03, rail);
        }
    }

    fn pit(&mut self, centre: Vec2) {
        let ring = |height, colour| (rectangle(above(centre, height), Vec2::splat(0.5)), colour);
        self.shape.face(&rectangle(above(centre, -0.9), Vec2::splat(1.0)), Color::BLACK);
        self.shape.loft(&[ring(-0.04, dim(self.colour("wall"), 0.5)), ring(-1.2, Color::BLACK)]);
    }

    fn walls(&mut self) {
        let half = self.half();
        for side in [Direction::North, Direction::South, Direction::East, Direction::West] {
            let out = side.heading();
            let turn = heading(side.heading());
            let reach = half.dot(out.abs());
            let length = half.dot(out.perp().abs());
            let frame = Transform::from_translation(above(out * reach, 0.0)).with_rotation(turn);
            // A wall is built in runs, which end at every tile that is not a wall.
            let mut start = -length;
            for along in (0..(length * 2.0) as usize).map(|index| index as f32 + 0.5 - length) {
                let place = (frame * Vec3::new(along, 0.0, -0.5)).xz();
                let tile = self.room.tiles.under(place);
                if tile != Tile::Wall {
                    self.run(frame, start, along - 0.5, wall_height(side));
                    start = along + 0.5;
                }
                if tile == Tile::Door {
                    self.doorway(frame * Transform::from_xyz(along, 0.0, 0.0), side);
                    self.pave(place + out);
                }
            }
            self.run(frame, start, length, wall_height(side));
        }
        for (x, z) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
            let height = wall_height(if z < 0.0 { Direction::North } else { Direction::East }) + 0.3;
            self.post(
                Transform::from_translation(above((half + 0.3) * Vec2::new(x, z), 0.0)),
                Vec2::splat(0.78),
                height,
            );
        }
    }

    /// A stretch of wall along the x axis of `frame`, whose −z is outward.
    fn run(&mut self, frame: Transform, from: f32, to: f32, height: f32) {
        let courses = (height / BRICK_HEIGHT).round() as usize;
        for course in 0..=courses {
            let (key, length, tall, depth) = if course == courses {
                ("cap", 1.0, 0.12, WALL_DEPTH + 0.08)
            } else {
                ("wall", 0.62, BRICK_HEIGHT, WALL_DEPTH)
            };
            let mut left = from;
            while left < to {
                let wanted = length * if left == from && course % 2 == 1 { 0.5 } else { self.rng.between(0.8, 1.2) };
                let right = if to - left - wanted < 0.25 { to } else { left + wanted };
                let foot = Vec3::new(
                    (left + right) / 2.0,
                    course as f32 * BRICK_HEIGHT - 0.02,
                    self.rng.spread(0.02) - WALL_DEPTH / 2.0,
                );
                let size = Vec3::new(right - left - 0.025, tall + self.rng.between(0.0, 0.02), depth);
                let colour = self.weathered(key);
                let colour = if course == 0 { dim(colour, 1.25) } else { colour };
                self.shape.at(frame, |shape| shape.block(foot, size, 0.035, colour));
                left = right;
            }
        }
    }

    fn post(&mut self, frame: Transform, size: Vec2, height: f32) {
        let courses = (height / 0.36).round().max(1.0);
        for course in 0..courses as usize {
            let foot = Vec3::Y * (course as f32 * height / courses - 0.02);
            let colour = self.weathered("pillar");
            self.shape.at(frame, |shape| shape.block(foot, above(size, height / courses), 0.03, colour));
        }
        let cap = self.weathered("cap");
        self.shape
            .at(frame, |shape| shape.block(Vec3::Y * (height - 0.02), above(size + 0.1, 0.14), 0.07, dim(cap, 1.3)));
    }

    /// Only the north door has a lintel, because on any other side it would hide the doorway.
    fn doorway(&mut self, frame: Transform, side: Direction) {
        let height = wall_height(side) + if side == Direction::North { 0.1 } else { 0.32 };
        for x in [-0.69, 0.69] {
            self.post(frame * Transform::from_xyz(x, 0.0, -0.28), Vec2::new(0.38, 0.68), height);
        }
        if side == Direction::North {
            let stone = self.weathered("pillar");
            let gold = self.gold();
            self.shape.at(frame, |shape| {
                shape.block(Vec3::new(0.0, height + 0.1, -0.28), Vec3::new(1.7, 0.2, 0.6), 0.05, stone);
                shape.block(Vec3::new(0.0, height + 0.05, -0.02), Vec3::new(0.24, 0.3, 0.16), 0.04, gold);
            });
        }
    }
}
