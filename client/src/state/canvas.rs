//! The size of the window in UI units, which the UI and the cameras both fit themselves to.

use bevy::prelude::*;

/// The smallest canvas that the full HUD fits in. Anything smaller gets the compact HUD.
const FULL_HUD_SIZE: Vec2 = Vec2::new(1160.0, 640.0);

/// The size of the window, in UI units.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Canvas {
    size: Vec2,
    pixels: f32,
}

impl Canvas {
    pub fn new(size: Vec2, pixels: f32) -> Canvas {
        Canvas { size, pixels }
    }

    pub fn is_portrait(&self) -> bool {
        self.size.y > self.size.x
    }

    pub fn is_compact(&self) -> bool {
        self.size.cmplt(FULL_HUD_SIZE).any()
    }

    /// The share of the window's height that the objective and the boss's panel take.
    pub fn boss_panel_share(&self) -> f32 {
        (if self.is_compact() { 50.0 } else { 84.0 }) / self.size.y
    }

    /// How much wider a spectator's right panels are than the left ones, as a share of the window's height.
    pub fn side_panel_share(&self) -> f32 {
        (if self.is_compact() { 66.0 } else { 104.0 }) / self.size.y
    }

    /// The number of physical pixels in one UI unit.
    pub fn pixels(&self) -> f32 {
        self.pixels
    }
}
