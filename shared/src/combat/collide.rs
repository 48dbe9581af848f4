//! Moves a circle through a tile grid, sliding along what blocks it.

use glam::Vec2;

use crate::world::{Tile, Tiles};

/// Shorter than any body's radius, so a centre can never step into a blocked tile.
const STRIDE: f32 = 0.15;
const MAX_MOVE: f32 = 8.0;
/// Nothing in a room is this far from its centre.
const MAX_DISTANCE: f32 = 32.0;

/// Whether a point could be inside a room. It is false for NaN, so it also screens positions read from a file.
pub(super) fn is_in_bounds(point: Vec2) -> bool {
    point.length() < MAX_DISTANCE
}

/// Where a circle ends up after trying to move by `delta`.
pub(super) fn slide(tiles: &Tiles, from: Vec2, delta: Vec2, radius: f32, blocks: impl Fn(Tile) -> bool) -> Vec2 {
    let delta = delta.clamp_length_max(MAX_MOVE);
    let strides = (delta.length() / STRIDE).ceil() as u32;
    (0..strides).fold(from, |at, _| push_out(tiles, at + delta / strides as f32, radius, &blocks))
}

fn push_out(tiles: &Tiles, mut at: Vec2, radius: f32, blocks: &impl Fn(Tile) -> bool) -> Vec2 {
    let here = tiles.spot_at(at);
    // Sides are resolved before corners. Otherwise a sliding body would catch on the seam between two wall tiles.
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
