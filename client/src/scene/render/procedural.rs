//! Models that are built in code from rods, balls and sheets. Each is one figure.

use bevy::prelude::*;

use super::{
    figure::{Surface, figure},
    material::{self, MaterialKind},
    shape_builder::{ShapeBuilder, dim},
};
use crate::assets::Palette;

/// The x signs of the left and the right side.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

/// The colours that a model is built with.
#[derive(Clone, Copy)]
pub struct ModelColours {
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

impl ModelColours {
    pub fn new(skin: Color, aura: Color, palette: &Palette) -> ModelColours {
        ModelColours {
            skin,
            dark: dim(skin, 0.4),
            aura,
            bone: palette.cream,
            iron: palette.colour("citadel", "steel"),
            gold: palette.gold,
            wood: palette.colour("citadel", "wood"),
            face: palette.colour("citadel", "face"),
            black: palette.night,
        }
    }
}

/// Draws a model's solid parts into the first builder, and its glowing parts into the second.
pub type DrawModel = fn(&mut ShapeBuilder, &mut ShapeBuilder, &ModelColours);

/// A model's mesh, unless it is empty. It faces −z.
#[derive(Clone)]
pub struct ProceduralModel(Option<Handle<Mesh>>);

impl ProceduralModel {
    pub fn new(
        meshes: &mut Assets<Mesh>,
        colours: &ModelColours,
        draw: impl FnOnce(&mut ShapeBuilder, &mut ShapeBuilder, &ModelColours),
    ) -> ProceduralModel {
        let mesh = figure_mesh(colours, draw);
        ProceduralModel((mesh.count_vertices() > 0).then(|| meshes.add(mesh)))
    }

    pub fn spawn(&self, parent: &mut ChildSpawnerCommands) {
        if let Some(mesh) = &self.0 {
            parent.spawn(figure(mesh));
        }
    }

    /// Spawns it with no outline.
    pub fn spawn_matte(&self, parent: &mut ChildSpawnerCommands) {
        if let Some(mesh) = &self.0 {
            parent.spawn(material::unlit(MaterialKind::Matte, mesh, Color::WHITE, 1.0));
        }
    }
}

/// The figure of a model's solid and glowing parts.
pub fn figure_mesh(
    colours: &ModelColours,
    draw: impl FnOnce(&mut ShapeBuilder, &mut ShapeBuilder, &ModelColours),
) -> Mesh {
    let (mut solid, mut glowing) = default();
    draw(&mut solid, &mut glowing, colours);
    solid.append(&glowing, Surface::Glowing);
    solid.into_figure()
}

impl ShapeBuilder {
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

    /// A crown of spikes, with its base at (0, `height`, `z`).
    pub fn coronet(&mut self, height: f32, z: f32, radius: f32, colour: Color) {
        self.at(Transform::from_xyz(0.0, height, z).with_scale(Vec3::splat(radius)), |shape| {
            shape.lathe(8, &[(0.95, 0.0), (1.05, 0.3), (0.85, 0.3)], colour);
            shape.radial(7, |shape| shape.rod(&[[0.0, 0.2, -0.92, 0.24], [0.0, 1.25, -1.15, 0.0]], colour));
        });
    }
}
