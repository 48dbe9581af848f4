//! Figures carved out of rods, balls and sheets, each as one solid mesh and one that shines.

use bevy::prelude::*;

use crate::{
    palette::Palette,
    scene::{
        paint::{self, Finish},
        shape::{Shape, dim},
    },
};

/// Left and right.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

/// What a figure is painted with.
#[derive(Clone, Copy)]
pub struct Hues {
    pub skin: Color,
    pub dark: Color,
    pub aura: Color,
    pub bone: Color,
    pub iron: Color,
    pub gold: Color,
    pub wood: Color,
    pub face: Color,
    pub black: Color,
}

impl Hues {
    pub fn new(skin: Color, aura: Color, palette: &Palette) -> Hues {
        Hues {
            skin,
            dark: dim(skin, 0.4),
            aura,
            bone: palette.cream,
            iron: palette.part("citadel", "steel"),
            gold: palette.gold,
            wood: palette.part("citadel", "wood"),
            face: palette.part("citadel", "face"),
            black: palette.night,
        }
    }
}

/// Draws a figure's solid parts, and then those that shine.
pub type Carve = fn(&mut Shape, &mut Shape, &Hues);

/// The meshes of a figure, which faces −z. It may lack either.
#[derive(Clone)]
pub struct Carving([Option<Handle<Mesh>>; 2]);

impl Carving {
    pub fn new(meshes: &mut Assets<Mesh>, hues: &Hues, carve: impl FnOnce(&mut Shape, &mut Shape, &Hues)) -> Carving {
        let mut shining = None;
        let solid = Shape::mesh(|solid| shining = Some(Shape::mesh(|shining| carve(solid, shining, hues))));
        Carving([Some(solid), shining].map(|mesh| mesh.filter(|mesh| mesh.count_vertices() > 0).map(|m| meshes.add(m))))
    }

    /// Spawns it under the scene's lamps.
    pub fn spawn(&self, parent: &mut ChildSpawnerCommands) {
        self.spawn_in(Finish::Lit, parent);
    }

    pub fn spawn_in(&self, finish: Finish, parent: &mut ChildSpawnerCommands) {
        match (&self.0[0], finish) {
            (Some(solid), Finish::Lit) => _ = parent.spawn(paint::lit(solid, Color::WHITE)),
            (Some(solid), _) => _ = parent.spawn(paint::unlit(finish, solid, Color::WHITE, 1.0)),
            (None, _) => {}
        }
        if let Some(shining) = &self.0[1] {
            parent.spawn(paint::glow(shining, Color::WHITE));
        }
    }
}

impl Shape {
    /// A jointed, tapering rod through points of (x, y, z, radius).
    pub fn rod(&mut self, joints: &[[f32; 4]], colour: Color) {
        for pair in joints.windows(2) {
            let (from, to) = (Vec4::from(pair[0]), Vec4::from(pair[1]));
            let (way, length) = (to - from).truncate().normalize_and_length();
            let place = Transform::from_translation(from.xyz()).with_rotation(Quat::from_rotation_arc(Vec3::Y, way));
            let profile = [(0.0, -from.w * 0.5), (from.w, 0.0), (to.w, length), (0.0, length + to.w * 0.5)];
            self.at(place, |shape| shape.lathe(5, &profile[..if to.w > 0.0 { 4 } else { 3 }], colour));
        }
    }

    /// A faceted ball with those three radii.
    pub fn ball(&mut self, centre: [f32; 3], radii: [f32; 3], colour: Color) {
        let profile = [(0.0, -1.0), (0.75, -0.68), (1.05, 0.0), (0.75, 0.68), (0.0, 1.0)];
        let place = Transform::from_translation(centre.into()).with_scale(radii.into());
        self.at(place, |shape| shape.lathe(if radii[0] > 0.25 { 8 } else { 5 }, &profile, colour));
    }

    /// A small cut gem, for an eye or a spark.
    pub fn gem(&mut self, centre: [f32; 3], radius: f32, colour: Color) {
        let place = Transform::from_translation(centre.into()).with_scale(Vec3::splat(radius));
        self.at(place, |shape| shape.lathe(4, &[(0.0, -1.0), (1.2, 0.0), (0.0, 1.0)], colour));
    }

    /// A fan of triangles from its first corner, seen from both sides.
    pub fn sheet(&mut self, corners: &[[f32; 3]], colour: Color) {
        for (index, edge) in corners[1..].windows(2).enumerate() {
            let colour = dim(colour, if index % 2 == 0 { 1.0 } else { 0.72 });
            self.face(&[corners[0], edge[0], edge[1]].map(Vec3::from), colour);
            self.face(&[corners[0], edge[1], edge[0]].map(Vec3::from), colour);
        }
    }

    /// A skull that looks along −z.
    pub fn skull(&mut self, [x, y, z]: [f32; 3], size: f32, bone: Color) {
        self.at(Transform::from_xyz(x, y, z).with_scale(Vec3::splat(size)), |shape| {
            shape.lathe(6, &[(0.55, -1.0), (1.05, -0.1), (0.85, 0.65), (0.0, 1.0)], bone);
            for side in SIDES {
                shape.gem([side * 0.42, 0.12, -0.8], 0.33, Color::BLACK);
            }
        });
    }

    /// A ring of points that stands on (0, `height`, `z`).
    pub fn coronet(&mut self, height: f32, z: f32, radius: f32, colour: Color) {
        self.at(Transform::from_xyz(0.0, height, z).with_scale(Vec3::splat(radius)), |shape| {
            shape.lathe(8, &[(0.95, 0.0), (1.05, 0.3), (0.85, 0.3)], colour);
            shape.radial(7, |shape| shape.rod(&[[0.0, 0.2, -0.92, 0.24], [0.0, 1.25, -1.15, 0.0]], colour));
        });
    }
}
