//! The small meshes that every room and effect shares.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::shape::{Shape, around, dim, rectangle};

/// Half the angle of a blade's cut.
const SWEEP: f32 = 1.3;

/// Flat ones lie on the floor with a radius of 1.
#[derive(Resource)]
pub struct Props {
    /// Fades from the middle to nothing.
    pub halo: Handle<Mesh>,
    /// Even, with a soft edge.
    pub blob: Handle<Mesh>,
    pub ring: Handle<Mesh>,
    /// The rim of a danger circle. Its teeth tell it from every harmless ring.
    pub jaws: Handle<Mesh>,
    pub fill: Handle<Mesh>,
    pub aura: Handle<Mesh>,
    /// A hero's ring, with a point that shows where they face.
    pub marker: Handle<Mesh>,
    pub slash: Handle<Mesh>,
    /// The floor that an enemy is about to strike.
    pub claws: Handle<Mesh>,
    /// The way that an enemy is about to shoot or charge, 1 long and 1 wide.
    pub lane: Handle<Mesh>,
    pub bowl: Handle<Mesh>,
    pub square: Handle<Mesh>,
    pub spark: Handle<Mesh>,
    pub flame: Handle<Mesh>,
    /// A ball of fire that flies along +y, and reddens towards its tail.
    pub comet: Handle<Mesh>,
    pub arrow: Handle<Mesh>,
    pub bars: Handle<Mesh>,
    /// The light that stands in an open door and spills from it.
    pub doorlight: Handle<Mesh>,
    /// The light that stands over an open stair.
    pub shaft: Handle<Mesh>,
    /// A slim column of light, 1 high.
    pub beam: Handle<Mesh>,
}

pub fn plugin(app: &mut App) {
    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    let mut add = |build: fn(&mut Shape)| meshes.add(Shape::mesh(build));
    let props = Props {
        halo: add(|shape| shape.arc(0.0..TAU, &[(0.0, 1.0), (0.35, 0.5), (1.0, 0.0)])),
        blob: add(|shape| shape.arc(0.0..TAU, &[(0.0, 1.0), (0.55, 0.9), (1.0, 0.0)])),
        ring: add(|shape| shape.arc(0.0..TAU, &[(0.7, 0.0), (0.95, 0.7), (0.97, 1.0), (1.0, 0.0)])),
        jaws: add(jaws),
        fill: add(|shape| shape.arc(0.0..TAU, &[(0.0, 0.35), (0.85, 0.55), (0.98, 0.9), (1.0, 0.0)])),
        aura: add(|shape| {
            shape.radial(3, |shape| {
                shape.arc(0.0..1.55, &[(0.62, 0.0), (0.86, 0.45), (0.88, 1.0), (0.97, 1.0), (1.0, 0.0)]);
                shape.face(&[around(1.68) * 0.86, around(1.82) * 1.14, around(1.96) * 0.86], Color::WHITE);
            });
        }),
        marker: add(|shape| {
            shape.arc(0.0..TAU, &[(0.72, 0.0), (0.88, 0.5), (0.9, 1.0), (0.97, 1.0), (1.0, 0.0)]);
            shape.face(&[around(-0.26) * 1.05, around(0.0) * 1.38, around(0.26) * 1.05], Color::WHITE);
        }),
        slash: add(slash),
        claws: add(|shape| {
            for angle in [-0.55, 0.0, 0.55] {
                let faint = Color::WHITE.with_alpha(0.35);
                shape.blend(&[
                    (around(angle - 0.3) * 0.4, faint),
                    (around(angle), Color::WHITE),
                    (around(angle + 0.3) * 0.4, faint),
                ]);
            }
        }),
        lane: add(|shape| {
            shape.face(&rectangle(Vec3::NEG_Z * 0.5, Vec2::splat(0.5)), Color::WHITE.with_alpha(0.4));
            for z in (1..=8).map(|step| step as f32 / -8.0) {
                shape.face(
                    &[Vec3::new(-0.5, 0.0, z + 0.06), Vec3::new(0.5, 0.0, z + 0.06), Vec3::new(0.0, 0.0, z)],
                    Color::WHITE,
                );
            }
        }),
        bowl: add(|shape| {
            shape.lathe(6, &[(0.26, 0.0), (0.08, 0.12), (0.08, 0.3), (0.3, 0.48), (0.0, 0.45)], Color::WHITE)
        }),
        square: add(|shape| shape.face(&rectangle(Vec3::ZERO, Vec2::splat(0.5)), Color::WHITE)),
        spark: add(|shape| shape.lathe(4, &[(0.0, -1.0), (0.7, 0.0), (0.0, 1.0)], Color::WHITE)),
        flame: add(|shape| {
            shape.lathe(6, &[(0.22, 0.0), (0.36, 0.22), (0.2, 0.6), (0.0, 1.0)], Color::WHITE);
            shape.shade(|at| 1.15 - at.y * 0.5);
        }),
        comet: add(|shape| {
            let ring = |(radius, height, heat): (f32, f32, f32)| {
                let corner = |side: u8| around(f32::from(side) / 8.0 * TAU) * radius + Vec3::Y * height;
                ((0..8).map(corner).collect(), Color::srgb(1.0, 0.2 + heat * 0.75, heat * heat * 0.6))
            };
            shape.loft(
                &[(0.0, -3.6, 0.0), (0.65, -1.0, 0.3), (0.9, 0.0, 0.7), (0.65, 0.75, 1.0), (0.0, 1.1, 1.0)].map(ring),
            );
        }),
        arrow: add(|shape| {
            shape.face(&[Vec3::new(-1.0, 0.0, 0.0), Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 0.0, -1.1)], Color::WHITE);
            shape.face(&rectangle(Vec3::Z * 0.45, Vec2::new(0.38, 0.45)), dim(Color::WHITE, 0.7));
        }),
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
    app.insert_resource(props);
}

fn jaws(shape: &mut Shape) {
    shape.arc(0.0..TAU, &[(0.0, 0.14), (0.93, 0.3), (0.95, 1.0), (1.0, 1.0), (1.08, 0.0)]);
    shape.radial(14, |shape| shape.face(&[around(-0.1) * 0.95, around(0.0) * 0.76, around(0.1) * 0.95], Color::WHITE));
}

/// A crescent that thins and fades towards its tail.
fn slash(shape: &mut Shape) {
    let edge = |step: u8| {
        let along = f32::from(step) / 12.0;
        let (way, width) = (around((along * 2.0 - 1.0) * SWEEP), (along.powi(2) * 3.1).sin() * 0.36);
        [(way * (1.0 - width), Color::WHITE.with_alpha(along * 0.25)), (way, Color::WHITE.with_alpha(along.sqrt()))]
    };
    for step in 0..12 {
        let (this, next) = (edge(step), edge(step + 1));
        shape.blend(&[this[0], this[1], next[1], next[0]]);
    }
}

/// A portcullis, 1 high.
fn bars(shape: &mut Shape) {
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
fn doorlight(shape: &mut Shape) {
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

/// The turn that stands a flat prop up to face the camera, with its −z upward.
pub fn upright(pitch: f32) -> Quat {
    Quat::from_rotation_x(FRAC_PI_2 - pitch)
}
