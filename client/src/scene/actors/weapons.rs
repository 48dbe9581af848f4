//! The model of each weapon, and the mesh that shows its attack on the floor.

use std::f32::consts::TAU;

use bevy::prelude::*;
use hollow_shared::content::ItemRow;

use super::gear::Piece;
use crate::scene::{
    effects::SweepMesh,
    render::{
        procedural::{DrawModel, ModelColours, SIDES},
        shape_builder::{ShapeBuilder, dim},
    },
};

/// The joint of the knight's model that holds a weapon. It points along −z.
pub const HAND: &str = "sword";

/// The floor that a blow covers: how far, and how many radians to each side.
type Sweep = (f32, f32);

const SWORD: Sweep = (1.58, 1.3);
const WEAPONS: [(&str, DrawModel, Sweep); 4] = [
    ("spear", spear, (2.48, 0.55)),
    ("hammer", hammer, (1.58, TAU / 2.0)),
    ("daggers", dagger, (1.33, 1.3)),
    ("crossbow", crossbow, (0.9, 0.2)),
];

#[derive(Resource)]
pub struct SweepMeshes {
    sword: SweepMesh,
    others: Vec<(&'static str, SweepMesh)>,
}

impl SweepMeshes {
    /// A weapon with no look of its own uses the sword's mesh.
    pub fn of(&self, weapon: &ItemRow) -> &SweepMesh {
        let found = self.others.iter().find(|other| other.0 == weapon.look.as_str());
        found.map_or(&self.sword, |found| &found.1)
    }
}

pub fn plugin(app: &mut App) {
    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    let mut sweep_mesh = |(reach, angle): Sweep| {
        let rings = [(0.15, 0.25), (0.9, 0.7), (0.95, 1.0), (0.98, 1.0), (1.0, 0.0)];
        SweepMesh {
            wedge: meshes.add(ShapeBuilder::mesh(|shape| shape.arc(-angle..angle, &rings))),
            reach,
            cuts: angle > 1.0,
        }
    };
    let sweeps = SweepMeshes {
        sword: sweep_mesh(SWORD),
        others: WEAPONS.map(|(key, _, sweep)| (key, sweep_mesh(sweep))).into(),
    };
    app.insert_resource(sweeps);
}

pub fn pieces() -> impl Iterator<Item = Piece> {
    WEAPONS.into_iter().map(|(key, draw, _)| (key, HAND, draw))
}

fn spear(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[0.0, 0.0, 0.35, 0.024], [0.0, 0.0, -0.78, 0.024]], dim(colours.wood, 2.5));
    solid.gem([0.0, 0.0, -0.76], 0.05, colours.gold);
    glowing.rod(&[[0.0, 0.0, -0.78, 0.02], [0.0, 0.0, -0.87, 0.065], [0.0, 0.0, -1.12, 0.0]], dim(colours.bone, 0.8));
}

fn hammer(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[0.0, 0.0, 0.12, 0.028], [0.0, 0.0, -0.5, 0.028]], dim(colours.wood, 2.5));
    solid.block(Vec3::new(0.0, -0.1, -0.55), Vec3::new(0.38, 0.2, 0.2), 0.03, colours.iron);
    glowing.block(Vec3::new(0.0, -0.11, -0.55), Vec3::new(0.06, 0.22, 0.22), 0.02, colours.aura);
}

pub fn dagger(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[-0.06, 0.0, -0.07, 0.02], [0.06, 0.0, -0.07, 0.02]], colours.gold);
    glowing.rod(&[[0.0, 0.0, -0.08, 0.04], [0.0, 0.0, -0.4, 0.0]], dim(colours.bone, 0.8));
}

fn crossbow(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[0.0, 0.0, 0.1, 0.04], [0.0, 0.02, -0.48, 0.032]], dim(colours.wood, 2.5));
    for side in SIDES {
        let tip = [side * 0.3, 0.03, -0.3, 0.014];
        solid.rod(&[[0.0, 0.03, -0.44, 0.03], [side * 0.17, 0.03, -0.41, 0.026], tip], colours.iron);
        glowing.rod(&[[0.0, 0.05, -0.12, 0.008], tip], dim(colours.bone, 0.6));
    }
    glowing.rod(&[[0.0, 0.06, -0.12, 0.016], [0.0, 0.06, -0.58, 0.0]], colours.aura);
}
