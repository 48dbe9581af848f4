//! Moves a circle through a tile grid, sliding along what blocks it.

use glam::Vec2;

use crate::world::{Tile, Tiles};

/// Shorter than any body's radius, so a centre can never step into a blocked tile.
const STRIDE: f32 = 0.15;
const LONGEST_MOVE: f32 = 8.0;

/// Where a circle ends up after trying to move by `delta`.
pub(super) fn slide(tiles: &Tiles, from: Vec2, delta: Vec2, radius: f32, blocks: impl Fn(Tile) -> bool) -> Vec2 {
    let delta = delta.clamp_length_max(LONGEST_MOVE);
    let strides = (delta.length() / STRIDE).ceil() as u32;
    (0..strides).fold(from, |at, _| push_out(tiles, at + delta / strides as f32, radius, &blocks))
}

fn push_out(tiles: &Tiles, mut at: Vec2, radius: f32, blocks: &impl Fn(Tile) -> bool) -> Vec2 {
    let here = tiles.spot_at(at);
    // Sides before corners, or the seam between two wall tiles would catch a sliding body.
    for (columns, rows) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let spot = here.offset(columns, rows);
        if blocks(tiles.get(spot)) {
            let centre = tiles.centre(spot);
            let away = at - at.clamp(centre - 0.5, centre + 0.5);
            if away.length_squared() < radius * radius {
                at += away.normalize_or((at - centre).normalize_or_zero()) * (radius - away.length());
            }
        }
    }
    at
}
