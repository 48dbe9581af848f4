//! Figures: the meshes of heroes, enemies and props, with their outlines built in. `figure.wgsl` draws them.

use std::collections::HashMap;

use bevy::{mesh::MeshTag, prelude::*};

use super::{material::MaterialKind, shape_builder::ShapeBuilder};

/// Corners nearer than this are one corner of the outline.
const WELD_DISTANCE: f32 = 0.001;

/// How a face of a figure is drawn. It is stored as the alpha of its vertices' colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Solid = 1,
    Glowing,
    /// Solid, and multiplied by the figure's tint.
    Tinted,
    InnerOutline,
    OuterOutline,
}

impl Surface {
    pub fn alpha(self) -> f32 {
        f32::from(self as u8)
    }
}

/// Chooses a figure's outline, and what it is drawn over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureStyle {
    /// A little dim, with a thin dark outline.
    Prop,
    /// A dark outline.
    Enemy,
    /// An outline in its tint.
    Boss,
    /// A thick outline in its tint. It is drawn over the enemies near it.
    Missile,
    /// A thin outline in its tint. It is drawn over the enemies near it.
    Friend,
    /// A thick white outline. It is drawn over everything.
    OwnHero,
}

impl FigureStyle {
    /// Packs the style with a tint and the strength of a hit's flash.
    pub fn tag(self, tint: Color, flash: f32) -> MeshTag {
        let [red, green, blue, _] = tint.to_srgba().to_u8_array();
        let flash = (flash.clamp(0.0, 1.0) * 31.0) as u8;
        MeshTag(u32::from_le_bytes([red, green, blue, (self as u8) << 5 | flash]))
    }
}

/// A mesh that is drawn as a figure. One that belongs to an actor takes that actor's style.
#[derive(Component)]
pub struct FigurePart;

pub fn figure(mesh: &Handle<Mesh>) -> impl Bundle + use<> {
    let tag = FigureStyle::Prop.tag(Color::WHITE, 0.0);
    (FigurePart, Mesh3d(mesh.clone()), MeshMaterial3d(MaterialKind::Figure.material()), tag)
}

/// A corner of an outline, with the sums that give its outward direction.
#[derive(Default)]
struct Corner {
    position: Vec3,
    face_normals: Vec3,
    /// The directions of the edges that end here. On a two-sided sheet, whose normals cancel, only these are left.
    edges: Vec3,
}

impl ShapeBuilder {
    /// Adds another shape's faces as that kind of surface.
    pub fn append(&mut self, other: &ShapeBuilder, surface: Surface) {
        let first = self.positions.len() as u32;
        self.positions.extend(other.positions.iter().map(|&position| self.place * position));
        self.normals.extend(other.normals.iter().map(|&normal| self.place.rotation * normal));
        self.colours.extend(other.colours.iter().map(|colour| colour.with_w(surface.alpha())));
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }

    /// The mesh of the faces so far, and of two outlines round them.
    pub fn into_figure(mut self) -> Mesh {
        let (corners, triangles) = self.weld();
        for surface in [Surface::InnerOutline, Surface::OuterOutline] {
            let first = self.positions.len() as u32;
            for corner in &corners {
                let is_sheet = corner.face_normals.length() < 0.01;
                let normal = if is_sheet { Vec3::ZERO } else { corner.face_normals.normalize() };
                self.positions.push(corner.position);
                self.normals.push((normal + corner.edges.normalize_or_zero() * 0.7).normalize_or(Vec3::Y));
                self.colours.push(Vec4::W * surface.alpha());
            }
            self.indices.extend(triangles.iter().flatten().map(|index| first + index));
        }
        self.into_mesh()
    }

    /// Joins the faces at their shared corners, so that an outline has no gaps when it is widened.
    fn weld(&self) -> (Vec<Corner>, Vec<[u32; 3]>) {
        let mut corners: Vec<Corner> = Vec::new();
        let mut numbers = HashMap::new();
        let mut triangles = Vec::new();
        for indices in self.indices.chunks_exact(3) {
            let points = [0, 1, 2].map(|corner| self.positions[indices[corner] as usize]);
            let Some(normal) = (points[1] - points[0]).cross(points[2] - points[0]).try_normalize() else { continue };
            triangles.push([0, 1, 2].map(|this| {
                let position = points[this];
                let number = *numbers.entry((position / WELD_DISTANCE).round().as_ivec3()).or_insert_with(|| {
                    corners.push(Corner { position, ..default() });
                    corners.len() - 1
                });
                let [first, second] = [1, 2].map(|next| (position - points[(this + next) % 3]).normalize_or_zero());
                let angle = first.dot(second).clamp(-1.0, 1.0).acos();
                corners[number].face_normals += normal * angle;
                corners[number].edges += (first + second) * angle;
                number as u32
            }));
        }
        (corners, triangles)
    }
}
