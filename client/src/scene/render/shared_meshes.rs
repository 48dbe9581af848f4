//! The small meshes that every room and effect shares.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::shape_builder::{ShapeBuilder, around, dim, rectangle};

/// Half the angle of a blade's cut.
const SWEEP: f32 = 1.3;

/// The shared meshes. The flat ones lie on the floor, with a radius of 1.
#[derive(Resource)]
pub struct SharedMeshes {
    /// Fades from the middle to nothing.
    pub halo: Handle<Mesh>,
    /// Even, with a soft edge.
    pub blob: Handle<Mesh>,
    pub ring: Handle<Mesh>,
    pub fill: Handle<Mesh>,
    /// Three wisps that curl outward. It has no rim, so it is never taken for a circle that hurts.
    pub swirl: Handle<Mesh>,
    /// A ring of dots, round a place where it is good to stand.
    pub dots: Handle<Mesh>,
    /// A hero's ring, with a point that shows where they face.
    pub marker: Handle<Mesh>,
    pub slash: Handle<Mesh>,
    pub bowl: Handle<Mesh>,
    pub square: Handle<Mesh>,
    pub spark: Handle<Mesh>,
    pub flame: Handle<Mesh>,
    pub arrow: Handle<Mesh>,
    pub bars: Handle<Mesh>,
    /// The light that stands in an open door and spills from it.
    pub doorlight: Handle<Mesh>,
    /// The light that stands over an open stair.
    pub shaft: Handle<Mesh>,
    /// A slim column of light, 1 high.
    pub beam: Handle<Mesh>,
    /// A thin cord along y, 1 long.
    pub thread: Handle<Mesh>,
}

pub fn plugin(app: &mut App) {
    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    let mut add = |build: fn(&mut ShapeBuilder)| meshes.add(ShapeBuilder::mesh(build));
    let shared = SharedMeshes {
        halo: add(|shape| shape.arc(0.0..TAU, &[(0.0, 1.0), (0.35, 0.5), (1.0, 0.0)])),
        blob: add(|shape| shape.arc(0.0..TAU, &[(0.0, 1.0), (0.55, 0.9), (1.0, 0.0)])),
        ring: add(|shape| shape.arc(0.0..TAU, &[(0.82, 0.0), (0.96, 0.8), (1.0, 0.0)])),
        fill: add(|shape| shape.arc(0.0..TAU, &[(0.0, 0.35), (0.85, 0.55), (0.98, 0.9), (1.0, 0.0)])),
        swirl: add(|shape| shape.radial(3, wisp)),
        dots: add(|shape| {
            let dot = Transform::from_xyz(0.0, 0.0, 1.0).with_scale(Vec3::splat(0.06));
            let corners: Vec<Vec3> = (0..6).map(|corner| dot * around(corner as f32 / 6.0 * TAU)).collect();
            shape.radial(16, |shape| shape.face(&corners, Color::WHITE));
        }),
        marker: add(|shape| {
            shape.arc(0.0..TAU, &[(0.72, 0.0), (0.88, 0.5), (0.9, 1.0), (0.97, 1.0), (1.0, 0.0)]);
            shape.face(&[around(-0.26) * 1.05, around(0.0) * 1.38, around(0.26) * 1.05], Color::WHITE);
        }),
        slash: add(slash),
        bowl: add(|shape| {
            shape.lathe(6, &[(0.26, 0.0), (0.08, 0.12), (0.08, 0.3), (0.3, 0.48), (0.0, 0.45)], Color::WHITE)
        }),
        square: add(|shape| shape.face(&rectangle(Vec3::ZERO, Vec2::splat(0.5)), Color::WHITE)),
        spark: add(|shape| shape.lathe(4, &[(0.0, -1.0), (0.7, 0.0), (0.0, 1.0)], Color::WHITE)),
        flame: add(|shape| {
            shape.lathe(6, &[(0.22, 0.0), (0.36, 0.22), (0.2, 0.6), (0.0, 1.0)], Color::WHITE);
            shape.shade(|at| 1.15 - at.y * 0.5);
            shape.at(Transform::from_xyz(0.0, 0.16, 0.2).with_scale(Vec3::splat(0.58)), |core| {
                core.lathe(6, &[(0.22, 0.0), (0.36, 0.22), (0.2, 0.6), (0.0, 1.0)], dim(Color::WHITE, 3.0));
            });
        }),
        arrow: add(|shape| {
            shape.face(&[Vec3::new(-1.0, 0.0, 0.0), Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 0.0, -1.1)], Color::WHITE);
            shape.face(&rectangle(Vec3::Z * 0.45, Vec2::new(0.38, 0.45)), dim(Color::WHITE, 0.7));
        }),
        thread: add(|shape| shape.lathe(4, &[(0.035, 0.0), (0.035, 1.0)], Color::WHITE)),
        bars: add(bars),
        doorlight: add(doorlight),
        beam: add(|shape| {
            let ring = |radius: f32, height: f32, opacity| {
                let corner = |side: u8| around(f32::from(side) / 8.0 * TAU) * radius + Vec3::Y * height;
                ((0..8).map(corner).collect(), Color::WHITE.with_alpha(opacity))
            };
            shape.loft(&[ring(0.17, 0.0, 0.9), ring(0.12, 0.3, 0.55), ring(0.1, 1.0, 0.0)]);
        }),
        shaft: add(|shape| {
            let ring =
                |height, opacity| (rectangle(Vec3::Y * height, Vec2::splat(0.47)), Color::WHITE.with_alpha(opacity));
            shape.loft(&[ring(0.0, 1.0), ring(0.07, 0.45), ring(1.1, 0.0)]);
        }),
    };
    app.insert_resource(shared);
}

fn wisp(shape: &mut ShapeBuilder) {
    let edge = |step: u8| {
        let along = f32::from(step) / 8.0;
        let way = around(-along * 1.7);
        let width = (along * PI).sin() * 0.11;
        let colour = Color::WHITE.with_alpha(1.0 - along * 0.6);
        [-width, width].map(|side| (way * (0.5 + along * 0.5 + side), colour))
    };
    for step in 0..8 {
        let (this, next) = (edge(step), edge(step + 1));
        shape.blend(&[this[0], this[1], next[1], next[0]]);
    }
}

/// A crescent that thins and fades towards its tail.
fn slash(shape: &mut ShapeBuilder) {
    let edge = |step: u8| {
        let along = f32::from(step) / 12.0;
        let way = around((along * 2.0 - 1.0) * SWEEP);
        let width = (along.powi(2) * 3.1).sin() * 0.36;
        [(way * (1.0 - width), Color::WHITE.with_alpha(along * 0.25)), (way, Color::WHITE.with_alpha(along.sqrt()))]
    };
    for step in 0..12 {
        let (this, next) = (edge(step), edge(step + 1));
        shape.blend(&[this[0], this[1], next[1], next[0]]);
    }
}

/// A portcullis, 1 high.
fn bars(shape: &mut ShapeBuilder) {
    for bar in -2..=2 {
        shape.at(Transform::from_xyz(bar as f32 * 0.19, 0.0, 0.0), |shape| {
            shape.lathe(4, &[(0.04, 0.0), (0.04, 0.86), (0.07, 0.88), (0.0, 1.04)], Color::WHITE);
        });
    }
    for height in [0.25, 0.65] {
        shape.block(Vec3::Y * height, Vec3::new(1.0, 0.06, 0.09), 0.0, dim(Color::WHITE, 0.7));
    }
}

/// For a door that leads along −z, with the room's edge at z = 0.5.
fn doorlight(shape: &mut ShapeBuilder) {
    let point = |x, y, z, opacity| (Vec3::new(x, y, z), Color::WHITE.with_alpha(opacity));
    let mut strip = |near: (f32, f32, f32, f32), far: (f32, f32, f32, f32)| {
        shape.blend(&[
            point(-near.0, near.1, near.2, near.3),
            point(near.0, near.1, near.2, near.3),
            point(far.0, far.1, far.2, far.3),
            point(-far.0, far.1, far.2, far.3),
        ]);
    };
    strip((0.5, 0.02, 0.2, 0.9), (0.5, 1.0, 0.2, 0.2));
    strip((0.5, 0.02, 0.2, 0.75), (0.5, 0.02, -1.3, 0.0));
    strip((0.5, 0.02, 0.2, 0.6), (0.62, 0.02, 1.2, 0.0));
    for (z, opacity) in [(0.85, 0.75), (1.15, 0.45)] {
        for side in [-1.0, 1.0] {
            let corners = [(0.0, -0.16), (side * 0.22, 0.04), (side * 0.22, 0.13), (0.0, -0.07)];
            shape.blend(&corners.map(|(x, ahead)| point(x, 0.025, z + ahead, opacity)));
        }
    }
}

/// The rotation that makes a flat mesh face the camera, with its −z upward.
pub fn upright(pitch: f32) -> Quat {
    Quat::from_rotation_x(FRAC_PI_2 - pitch)
}
