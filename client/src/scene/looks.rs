//! What tells one kind of enemy from another: its build, what it carries, and how it warns of a blow.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use hollow_shared::combat::EnemyKind;

use super::shape::{Shape, dim};

/// The mark that an enemy puts on the floor while it winds up.
#[derive(Clone, Copy)]
pub enum Tell {
    Claws,
    /// The way that it will shoot or charge, this long and this wide.
    Lane(f32, f32),
    /// A ring round itself, for what is no blow.
    Ring,
}

/// Something worn by a creature of radius 1, drawn in its aura's colour or in white.
pub type Gear = fn(&mut Shape, Color);

#[derive(Clone, Copy)]
pub struct Look {
    /// Its height, against the usual.
    pub stature: f32,
    pub horns: f32,
    pub spines: bool,
    pub gear: &'static [Gear],
    pub tell: Tell,
}

const PLAIN: Look = Look { stature: 1.0, horns: 0.0, spines: false, gear: &[], tell: Tell::Claws };

/// By the bestiary's key. A kind that is not here is a plain capsule in its own colours.
const LOOKS: [(&str, Look); 22] = [
    ("grunt", Look { horns: 0.75, ..PLAIN }),
    ("elite", Look { horns: 1.15, spines: true, ..PLAIN }),
    ("ash-keeper", Look { spines: true, ..PLAIN }),
    ("archer", Look { stature: 1.2, gear: &[bow, hood], tell: Tell::Lane(6.0, 0.16), ..PLAIN }),
    ("charger", Look { stature: 0.8, horns: 1.7, tell: Tell::Lane(4.5, 0.8), ..PLAIN }),
    ("shield-bearer", Look { horns: 0.5, gear: &[shield], ..PLAIN }),
    ("splitter", Look { stature: 0.7, gear: &[buds], ..PLAIN }),
    ("splitling", Look { stature: 0.75, ..PLAIN }),
    ("healer", Look { stature: 1.2, gear: &[halo], tell: Tell::Ring, ..PLAIN }),
    ("bomber", Look { stature: 0.9, gear: &[bomb], tell: Tell::Ring, ..PLAIN }),
    ("swimmer", Look { gear: &[fins, tail], ..PLAIN }),
    ("salamander", Look { stature: 0.65, spines: true, gear: &[tail], ..PLAIN }),
    ("web-spinner", Look { stature: 0.65, gear: &[legs, sac], tell: Tell::Lane(5.5, 0.3), ..PLAIN }),
    ("spiderling", Look { stature: 0.55, gear: &[legs], ..PLAIN }),
    ("nest", Look { stature: 0.5, gear: &[buds, sac], tell: Tell::Ring, ..PLAIN }),
    ("bone-king", Look { horns: 1.1, gear: &[ribs], ..PLAIN }),
    ("tide-mother", Look { gear: &[fins, tail], ..PLAIN }),
    ("magma-tyrant", Look { horns: 1.4, spines: true, ..PLAIN }),
    ("brood-queen", Look { stature: 0.75, gear: &[legs, sac], ..PLAIN }),
    ("orc", Look { tell: Tell::Lane(3.5, 0.8), ..PLAIN }),
    ("cultist", Look { tell: Tell::Ring, ..PLAIN }),
    ("dragon", Look { tell: Tell::Ring, ..PLAIN }),
];

pub fn of(kind: EnemyKind) -> Look {
    LOOKS.iter().find(|look| look.0 == kind.key()).map_or(PLAIN, |look| look.1)
}

/// A tapering rod between two points.
fn rod(shape: &mut Shape, from: Vec3, to: Vec3, radii: (f32, f32), colour: Color) {
    let place =
        Transform::from_translation(from).with_rotation(Quat::from_rotation_arc(Vec3::Y, (to - from).normalize()));
    shape.at(place, |shape| shape.lathe(4, &[(radii.0, 0.0), (radii.1, from.distance(to))], colour));
}

fn ball(shape: &mut Shape, at: Vec3, radius: f32, colour: Color) {
    let profile = [(0.0, -1.0), (0.75, -0.65), (1.0, 0.0), (0.75, 0.65), (0.0, 1.0)];
    shape.at(Transform::from_translation(at).with_scale(Vec3::splat(radius)), |shape| shape.lathe(7, &profile, colour));
}

fn bow(shape: &mut Shape, aura: Color) {
    for side in [-1.0, 1.0] {
        rod(shape, Vec3::new(0.0, 1.4, -1.9), Vec3::new(side * 0.9, 1.4, -1.7), (0.16, 0.14), aura);
        rod(shape, Vec3::new(side * 0.9, 1.4, -1.7), Vec3::new(side * 1.6, 1.4, -1.0), (0.14, 0.05), aura);
    }
    rod(shape, Vec3::new(0.0, 1.5, -0.9), Vec3::new(0.0, 1.5, -2.6), (0.1, 0.03), Color::WHITE);
}

fn hood(shape: &mut Shape, aura: Color) {
    shape.lathe(7, &[(0.85, 2.45), (0.4, 3.0), (0.0, 3.7)], dim(aura, 0.35));
}

fn shield(shape: &mut Shape, aura: Color) {
    shape.at(Transform::from_xyz(0.0, 1.1, -1.15).with_rotation(Quat::from_rotation_x(0.3 - FRAC_PI_2)), |shape| {
        shape.lathe(6, &[(0.0, 0.0), (1.25, 0.0), (1.2, 0.2), (1.0, 0.2)], aura);
        shape.lathe(6, &[(1.0, 0.2), (0.3, 0.35), (0.0, 0.75)], dim(Color::WHITE, 0.6));
    });
}

fn buds(shape: &mut Shape, aura: Color) {
    for at in [Vec3::new(-0.85, 2.2, 0.2), Vec3::new(0.85, 2.2, 0.2), Vec3::new(0.0, 2.8, 0.4)] {
        ball(shape, at, 0.58, aura);
    }
}

fn halo(shape: &mut Shape, aura: Color) {
    shape.lathe(10, &[(0.85, 3.2), (0.9, 3.3), (0.65, 3.3)], dim(aura, 6.0));
    rod(shape, Vec3::new(1.3, 0.2, -0.6), Vec3::new(1.4, 2.8, -0.7), (0.1, 0.1), Color::WHITE);
    ball(shape, Vec3::new(1.4, 2.9, -0.7), 0.36, dim(aura, 6.0));
}

fn bomb(shape: &mut Shape, aura: Color) {
    ball(shape, Vec3::new(0.0, 3.2, 0.4), 0.85, dim(Color::WHITE, 0.06));
    rod(shape, Vec3::new(0.0, 3.9, 0.4), Vec3::new(0.3, 4.7, 0.4), (0.1, 0.2), dim(aura, 12.0));
}

fn fins(shape: &mut Shape, aura: Color) {
    for (x, y) in [(0.0, 4.0), (-1.9, 2.9), (1.9, 2.9), (-1.1, 3.6), (1.1, 3.6)] {
        rod(shape, Vec3::new(x * 0.3, 2.2, 0.3), Vec3::new(x, y, 0.8), (0.4, 0.0), aura);
    }
}

fn tail(shape: &mut Shape, aura: Color) {
    rod(shape, Vec3::new(0.0, 0.8, 0.6), Vec3::new(0.4, 0.5, 2.0), (0.65, 0.35), dim(aura, 0.6));
    rod(shape, Vec3::new(0.4, 0.5, 1.9), Vec3::new(-0.3, 1.2, 3.0), (0.38, 0.0), aura);
}

fn legs(shape: &mut Shape, aura: Color) {
    for (side, z) in [-1.0, 1.0].into_iter().flat_map(|side| [-1.3, -0.45, 0.45, 1.3].map(|z| (side, z))) {
        let knee = Vec3::new(side * 1.6, 2.3, z);
        rod(shape, Vec3::new(side * 0.7, 1.2, z * 0.3), knee, (0.18, 0.15), dim(aura, 0.4));
        rod(shape, knee, Vec3::new(side * 2.2, 0.0, z * 1.5), (0.17, 0.04), aura);
    }
}

fn sac(shape: &mut Shape, aura: Color) {
    ball(shape, Vec3::new(0.0, 1.7, 1.3), 1.05, dim(aura, 0.7));
}

fn ribs(shape: &mut Shape, _: Color) {
    for height in [0.6, 1.0, 1.4] {
        shape.lathe(10, &[(1.0, height), (1.2, height + 0.1), (1.0, height + 0.2)], Color::WHITE);
    }
}
