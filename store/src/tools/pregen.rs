//! The order and the batches in which `pregen` writes rooms.

use hollow_shared::world::Cell;

/// The world grows in layers of this many cells. A layer is written in key order, so that sled writes each page once.
pub const ROOMS_PER_LAYER: u64 = 1 << 17;
/// Large commits save fsyncs, but damage to sled's log loses whole commits. So commits are large only in a large layer.
const COMMITS_PER_LAYER: usize = 64;
const MIN_ROOMS_PER_COMMIT: usize = 512;

/// How many rooms each commit of a layer of that size holds.
pub fn rooms_per_commit(layer: usize) -> usize {
    (layer / COMMITS_PER_LAYER).max(MIN_ROOMS_PER_COMMIT)
}

/// Every cell at one depth. Each has a passage inward, so growing one depth at a time leaves no room cut off.
pub fn cells_at_depth(depth: i32) -> impl Iterator<Item = Cell> {
    let cells = (-depth..=depth).flat_map(move |y| {
        let flat = depth - y.abs();
        (-flat..=flat).flat_map(move |z| {
            let x = flat - z.abs();
            [[x, y, z], [-x, y, z]].into_iter().take(if x == 0 { 1 } else { 2 })
        })
    });
    cells.filter_map(|parts| parts.try_into().ok())
}
