//! Builds flat-shaded, vertex-coloured meshes out of a few solids.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    ops::Range,
};

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

/// A mesh under construction.
#[derive(Default)]
pub struct ShapeBuilder {
    pub(super) positions: Vec<Vec3>,
    pub(super) normals: Vec<Vec3>,
    pub(super) colours: Vec<Vec4>,
    pub(super) indices: Vec<u32>,
    pub(super) place: Transform,
}

/// The point of the unit circle on the floor that is `angle` to the left of straight ahead (−z).
pub fn around(angle: f32) -> Vec3 {
    Vec3::new((angle + FRAC_PI_2).cos(), 0.0, -(angle + FRAC_PI_2).sin())
}

/// A colour at some multiple of its brightness.
pub fn dim(colour: Color, factor: f32) -> Color {
    (colour.to_linear() * factor).with_alpha(colour.alpha()).into()
}

impl ShapeBuilder {
    /// The mesh that `build` draws.
    pub fn mesh(build: impl FnOnce(&mut ShapeBuilder)) -> Mesh {
        let mut shape = ShapeBuilder::default();
        build(&mut shape);
        shape.into_mesh()
    }

    pub(super) fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }

    /// Draws something moved, turned or scaled.
    pub fn at(&mut self, place: Transform, build: impl FnOnce(&mut ShapeBuilder)) {
        let outer = self.place;
        self.place = outer * place;
        build(self);
        self.place = outer;
    }

    /// A convex face, counter-clockwise as seen from outside, with a colour at each corner.
    pub fn blend(&mut self, corners: &[(Vec3, Color)]) {
        let first = self.positions.len();
        self.positions.extend(corners.iter().map(|corner| self.place * corner.0));
        self.colours.extend(corners.iter().map(|corner| corner.1.to_linear().to_vec4()));
        let placed = &self.positions[first..];
        let area: Vec3 = placed.windows(2).map(|edge| (edge[0] - placed[0]).cross(edge[1] - placed[0])).sum();
        self.normals.resize(self.positions.len(), area.normalize_or(Vec3::Y));
        let first = first as u32;
        self.indices.extend((2..corners.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
    }

    pub fn face(&mut self, corners: &[Vec3], colour: Color) {
        self.blend(&corners.iter().map(|&corner| (corner, colour)).collect::<Vec<_>>());
    }

    /// Joins rings of points, lowest first, each in its own colour.
    pub fn loft(&mut self, rings: &[(Vec<Vec3>, Color)]) {
        for pair in rings.windows(2) {
            let (low, below) = &pair[0];
            let (high, over) = &pair[1];
            for (this, next) in (0..low.len()).map(|index| (index, (index + 1) % low.len())) {
                self.blend(&[(low[this], *below), (low[next], *below), (high[next], *over), (high[this], *over)]);
            }
        }
    }

    /// Revolves a profile of (radius, height) points, lowest first, around the y axis.
    pub fn lathe(&mut self, sides: usize, profile: &[(f32, f32)], colour: Color) {
        let ring = |&(radius, height): &(f32, f32)| {
            let corner = |side| around((side as f32 + 0.5) / sides as f32 * TAU) * radius + Vec3::Y * height;
            ((0..sides).map(corner).collect(), colour)
        };
        self.loft(&profile.iter().map(ring).collect::<Vec<_>>());
    }

    /// A block that stands on `foot`, with its top edges cut back by `bevel`.
    pub fn block(&mut self, foot: Vec3, size: Vec3, bevel: f32, colour: Color) {
        let ring = |inset: f32, height: f32| rectangle(foot + Vec3::Y * height, size.xz() / 2.0 - inset);
        let mut rings = vec![(ring(0.0, 0.0), dim(colour, 0.62)), (ring(0.0, size.y - bevel), colour)];
        if bevel > 0.0 {
            rings.push((ring(bevel, size.y), dim(colour, 1.25)));
        }
        self.loft(&rings);
        self.face(&ring(bevel, size.y), colour);
    }

    /// A flat arc on the floor, in white, through rings of (radius, opacity).
    pub fn arc(&mut self, angles: Range<f32>, rings: &[(f32, f32)]) {
        let rings: Vec<_> = rings.iter().map(|&(radius, opacity)| (radius, Color::WHITE.with_alpha(opacity))).collect();
        self.coloured_arc(angles, &rings);
    }

    /// A flat arc on the floor, through rings of (radius, colour).
    pub fn coloured_arc(&mut self, angles: Range<f32>, rings: &[(f32, Color)]) {
        let steps = ((angles.end - angles.start) / TAU * 32.0).ceil().max(1.0);
        let way = |step: usize| around(angles.start.lerp(angles.end, step as f32 / steps));
        for (step, pair) in (0..steps as usize).flat_map(|step| rings.windows(2).map(move |pair| (step, pair))) {
            let corner = |step, (radius, colour): (f32, Color)| (way(step) * radius, colour);
            self.blend(&[
                corner(step, pair[0]),
                corner(step, pair[1]),
                corner(step + 1, pair[1]),
                corner(step + 1, pair[0]),
            ]);
        }
    }

    /// Draws the same thing `count` times round the y axis.
    pub fn radial(&mut self, count: usize, mut build: impl FnMut(&mut ShapeBuilder)) {
        for index in 0..count {
            self.at(Transform::from_rotation(Quat::from_rotation_y(index as f32 / count as f32 * TAU)), &mut build);
        }
    }

    /// Multiplies the colour of every vertex so far by the brightness at its position.
    pub fn shade(&mut self, brightness: impl Fn(Vec3) -> f32) {
        for (colour, position) in self.colours.iter_mut().zip(&self.positions) {
            *colour *= Vec3::splat(brightness(*position)).extend(1.0);
        }
    }
}

/// The corners of a level rectangle, counter-clockwise from above.
pub fn rectangle(centre: Vec3, half: Vec2) -> Vec<Vec3> {
    [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
        .map(|(x, z)| centre + Vec3::new(x * half.x, 0.0, z * half.y))
        .into()
}
