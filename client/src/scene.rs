//! The 3D scene: the room, the actors in it, the lighting and the effects.
//!
//! A module imports only from those before it in this list: `state`, `render`, `effects`, `room`, `actors`, `citadel`.
//! `sync` and `feedback` use them all.

mod actors;
mod citadel;
mod effects;
mod feedback;
mod render;
mod room;
mod state;
mod sync;
#[cfg(all(test, feature = "host"))]
mod tests;

use bevy::prelude::*;
pub use citadel::{CitadelCamera, DioramaViewport, floor_elevation};
pub use render::{camera::Zoom, light::ForceLowQuality, models::Models};
pub use state::{SceneActor, SceneState, Site};

pub fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, render::plugin, effects::plugin, room::plugin, actors::plugin));
    app.add_plugins((citadel::plugin, sync::plugin, feedback::plugin));
}

/// The 3D point at `height` above a place on the floor.
pub fn above(place: Vec2, height: f32) -> Vec3 {
    Vec3::new(place.x, height, place.y)
}

/// The rotation that points a model along `facing`. Models face −z.
fn heading(facing: Vec2) -> Quat {
    Quat::from_rotation_y(f32::atan2(-facing.x, -facing.y))
}

/// Shows or hides an entity. It is marked as changed only if it does change.
fn set_visible(visibility: &mut Mut<Visibility>, is_visible: bool) {
    visibility.set_if_neq(if is_visible { Visibility::Inherited } else { Visibility::Hidden });
}

/// Random numbers for visual variety. The same seed gives the same numbers on every machine.
#[derive(Default)]
struct VisualRng(u64);

impl VisualRng {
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
