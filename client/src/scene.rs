//! The 3D scene: the room, all that stands in it, its light and its effects.

mod armour;
mod baseline;
mod camera;
mod carving;
mod citadel;
mod creature;
mod effects;
mod feedback;
mod figure;
mod fixtures;
mod gear;
mod light;
mod looks;
mod masonry;
mod models;
mod objects;
mod ornament;
mod paint;
mod pool;
mod props;
mod regions;
mod room;
mod shape;
mod stage;
mod terrain;
#[cfg(test)]
mod tests;
mod weapons;

use bevy::prelude::*;
pub use camera::Zoom;
pub use citadel::{Director, Peephole, level};
pub use light::Draft;
pub use models::Models;
pub use stage::{Part, Stage};

pub fn plugin(app: &mut App) {
    app.add_plugins((paint::plugin, props::plugin, models::plugin, stage::plugin, camera::plugin, light::plugin));
    app.add_plugins((room::plugin, fixtures::plugin, figure::plugin, creature::plugin, effects::plugin));
    app.add_plugins((objects::plugin, terrain::plugin, feedback::plugin, baseline::plugin, citadel::plugin));
    app.add_plugins((pool::plugin, weapons::plugin, gear::plugin));
}

/// A place on the floor plan, that high above the floor.
pub fn above(place: Vec2, height: f32) -> Vec3 {
    Vec3::new(place.x, height, place.y)
}

/// The turn that points a model, which faces −z, along `facing`.
fn heading(facing: Vec2) -> Quat {
    Quat::from_rotation_y(f32::atan2(-facing.x, -facing.y))
}

/// A stream of random numbers for looks. The same seed gives the same looks on every machine.
#[derive(Default)]
struct Dice(u64);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = hollow_shared::Seed(self.0).mix(1).0;
        low + (high - low) * hollow_shared::Seed(self.0).fraction() as f32
    }

    fn chance(&mut self, chance: f32) -> bool {
        self.between(0.0, 1.0) < chance
    }

    /// A number within `reach` of zero.
    fn spread(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }
}
