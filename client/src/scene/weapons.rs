//! The looks of each weapon, and the mark that its blow leaves on the floor.

use std::f32::consts::TAU;

use bevy::prelude::*;
use hollow_shared::progress::Item;

use super::{
    carving::{Carve, Hues, SIDES},
    gear::Piece,
    shape::{Shape, dim},
};

/// The joint of the knight's model that holds a weapon. It points along −z.
pub const HAND: &str = "sword";

/// The floor that a blow covers: how far, and how many radians to each side.
type Sweep = (f32, f32);

const SWORD: Sweep = (1.58, 1.3);
const WEAPONS: [(&str, Carve, Sweep); 4] = [
    ("spear", spear, (2.48, 0.55)),
    ("hammer", hammer, (1.58, TAU / 2.0)),
    ("daggers", dagger, (1.33, 1.3)),
    ("crossbow", crossbow, (0.9, 0.2)),
];

#[derive(Resource)]
pub struct Marks {
    sword: Mark,
    others: Vec<(&'static str, Mark)>,
}

/// A sweep as a mesh of radius 1, with its reach, and whether a blade is seen to cut above it.
pub struct Mark {
    pub wedge: Handle<Mesh>,
    pub reach: f32,
    pub cuts: bool,
}

impl Marks {
    /// A weapon that only a later version knows strikes as a sword does.
    pub fn of(&self, weapon: Option<Item>) -> &Mark {
        let found = self.others.iter().find(|other| Some(other.0) == weapon.map(Item::key));
        found.map_or(&self.sword, |found| &found.1)
    }
}

pub fn plugin(app: &mut App) {
    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    let mut mark = |(reach, angle): Sweep| {
        let rings = [(0.15, 0.25), (0.9, 0.7), (0.95, 1.0), (0.98, 1.0), (1.0, 0.0)];
        Mark { wedge: meshes.add(Shape::mesh(|shape| shape.arc(-angle..angle, &rings))), reach, cuts: angle > 1.0 }
    };
    let marks = Marks { sword: mark(SWORD), others: WEAPONS.map(|(key, _, sweep)| (key, mark(sweep))).into() };
    app.insert_resource(marks);
}

pub fn pieces() -> impl Iterator<Item = Piece> {
    WEAPONS.into_iter().map(|(key, carve, _)| (key, HAND, carve))
}

fn spear(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.0, 0.35, 0.024], [0.0, 0.0, -0.78, 0.024]], dim(hues.wood, 2.5));
    solid.gem([0.0, 0.0, -0.76], 0.05, hues.gold);
    shining.rod(&[[0.0, 0.0, -0.78, 0.02], [0.0, 0.0, -0.87, 0.065], [0.0, 0.0, -1.12, 0.0]], dim(hues.bone, 0.8));
}

fn hammer(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.0, 0.12, 0.028], [0.0, 0.0, -0.5, 0.028]], dim(hues.wood, 2.5));
    solid.block(Vec3::new(0.0, -0.1, -0.55), Vec3::new(0.38, 0.2, 0.2), 0.03, hues.iron);
    shining.block(Vec3::new(0.0, -0.11, -0.55), Vec3::new(0.06, 0.22, 0.22), 0.02, hues.aura);
}

pub fn dagger(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[-0.06, 0.0, -0.07, 0.02], [0.06, 0.0, -0.07, 0.02]], hues.gold);
    shining.rod(&[[0.0, 0.0, -0.08, 0.04], [0.0, 0.0, -0.4, 0.0]], dim(hues.bone, 0.8));
}

fn crossbow(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.0, 0.1, 0.04], [0.0, 0.02, -0.48, 0.032]], dim(hues.wood, 2.5));
    for side in SIDES {
        let tip = [side * 0.3, 0.03, -0.3, 0.014];
        solid.rod(&[[0.0, 0.03, -0.44, 0.03], [side * 0.17, 0.03, -0.41, 0.026], tip], hues.iron);
        shining.rod(&[[0.0, 0.05, -0.12, 0.008], tip], dim(hues.bone, 0.6));
    }
    shining.rod(&[[0.0, 0.06, -0.12, 0.016], [0.0, 0.06, -0.58, 0.0]], hues.aura);
}
