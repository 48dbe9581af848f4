//! The one look of everything that hurts: a row of teeth in the danger colour, with pale tips and a black border.
//! The tips and the border make it read in grey, and on any ground.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::shape_builder::{ShapeBuilder, around, rectangle};
use crate::assets::Palette;

/// How far a colour lies above its border, so that it also wins where the mesh is opaque.
const LAYER: Vec3 = Vec3::new(0.0, 0.004, 0.0);
/// A circle with a greater radius has more and finer teeth.
const WIDE_CIRCLE: f32 = 1.8;
const LANE_TOOTH_SPACING: f32 = 0.6;

/// The length of the shared lanes, and the width of the wide one.
pub const LANE_LENGTH: f32 = 6.0;
pub const WIDE_LANE: f32 = 1.3;

/// The warnings on the floor. The round ones have a radius of 1.
#[derive(Resource)]
pub struct DangerMeshes {
    circle: Handle<Mesh>,
    wide_circle: Handle<Mesh>,
    /// The floor that an enemy is about to strike.
    pub claws: Handle<Mesh>,
    /// A missile's path, and a charging boss's.
    pub lane: Handle<Mesh>,
    pub wide_lane: Handle<Mesh>,
}

impl DangerMeshes {
    pub fn circle(&self, radius: f32) -> &Handle<Mesh> {
        if radius > WIDE_CIRCLE { &self.wide_circle } else { &self.circle }
    }
}

pub fn plugin(app: &mut App) {
    let danger = app.world().resource::<Palette>().danger;
    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    let warnings = DangerMeshes {
        circle: meshes.add(ShapeBuilder::mesh(|shape| circle(shape, 14, 1.0, danger))),
        wide_circle: meshes.add(ShapeBuilder::mesh(|shape| circle(shape, 32, 0.42, danger))),
        lane: meshes.add(ShapeBuilder::mesh(|shape| lane(shape, LANE_LENGTH, 0.3, danger))),
        wide_lane: meshes.add(ShapeBuilder::mesh(|shape| lane(shape, LANE_LENGTH, WIDE_LANE, danger))),
        claws: meshes.add(ShapeBuilder::mesh(|shape| {
            for angle in [-0.62, 0.0, 0.62] {
                tooth(shape, around(angle) * 0.45, around(angle) * 0.6, 0.13, 0.035, danger);
            }
        })),
    };
    app.insert_resource(warnings);
}

fn pale(danger: Color) -> Color {
    danger.mix(&Color::WHITE, 0.72)
}

/// A flat tooth whose base is centred on `foot`, and whose tip is at `foot + reach`.
pub fn tooth(shape: &mut ShapeBuilder, foot: Vec3, reach: Vec3, half_width: f32, border: f32, danger: Color) {
    let way = reach.normalize();
    let across = way.cross(Vec3::Y);
    let back = foot - way * border;
    let wide = across * (half_width + border * 1.7);
    shape.face(&[back - wide, back + wide, foot + reach + way * border * 2.4], Color::BLACK);
    let foot = foot + LAYER;
    let narrow = across * half_width;
    shape.blend(&[(foot - narrow, danger), (foot + narrow, danger), (foot + reach, pale(danger))]);
}

/// `fineness` scales the rim's width and the teeth.
fn circle(shape: &mut ShapeBuilder, teeth: usize, fineness: f32, danger: Color) {
    let radius = |inward: f32| 1.0 - inward * fineness;
    shape.coloured_arc(0.0..TAU, &[(0.0, danger.with_alpha(0.03)), (1.0, danger.with_alpha(0.14))]);
    shape.coloured_arc(0.0..TAU, &[(radius(0.1), Color::BLACK), (radius(-0.035), Color::BLACK)]);
    shape.radial(teeth, |shape| {
        let foot = Vec3::NEG_Z * radius(0.06);
        tooth(shape, foot, Vec3::Z * 0.21 * fineness, 0.095 * fineness, 0.022 * fineness, danger);
    });
    shape.coloured_arc(0.0..TAU, &[(radius(0.075), danger), (radius(0.02), danger)]);
    shape.coloured_arc(0.0..TAU, &[(radius(0.022), pale(danger)), (1.0, pale(danger))]);
}

/// The way that an enemy is about to shoot or charge, from the origin along −z.
pub fn lane(shape: &mut ShapeBuilder, length: f32, width: f32, danger: Color) {
    let strip = |x: f32, half: f32| rectangle(Vec3::new(x, 0.0, -length / 2.0), Vec2::new(half, length / 2.0));
    shape.face(&strip(0.0, width / 2.0), danger.with_alpha(0.16));
    for side in [-0.5, 0.5] {
        shape.face(&strip(side * width, 0.032), Color::BLACK);
        shape.face(&strip(side * width, 0.016), danger);
    }
    for step in 1..(length / LANE_TOOTH_SPACING) as usize {
        let foot = Vec3::NEG_Z * (step as f32 * LANE_TOOTH_SPACING + 0.1);
        tooth(shape, foot, Vec3::NEG_Z * 0.34, (width * 0.42).min(0.24), 0.025, danger);
    }
}

/// The edge of harmful ground, along one side of a tile: it runs along x at z = −0.5, and bites towards +z.
pub fn edge(shape: &mut ShapeBuilder, danger: Color) {
    let strip = |lift: f32, half: Vec2| rectangle(Vec3::NEG_Z * 0.5 + LAYER * lift, half);
    shape.face(&strip(0.0, Vec2::new(0.54, 0.045)), Color::BLACK);
    shape.face(&strip(1.0, Vec2::new(0.52, 0.02)), danger);
    for x in [-0.3, 0.0, 0.3] {
        tooth(shape, Vec3::new(x, 0.0, -0.49), Vec3::Z * 0.17, 0.085, 0.022, danger);
    }
}
