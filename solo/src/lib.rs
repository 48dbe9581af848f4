//! Internal to Hollow Spiral: a world for one player, with no thread, socket or file. This is solo play in a browser.
//!
//! It is the same realm and the same records as on a server. The player's session steps the realm on each frame. The
//! records are in memory, and each batch is saved through a [`Storage`] before the player is told what it holds.

mod storage;
#[cfg(test)]
mod tests;
mod world;

pub use storage::{Storage, StorageError};
pub use world::SoloWorld;
