//! What a hero keeps: runs, upgrades, cards, shards and checkpoints.

mod card;
mod sheet;
#[cfg(test)]
mod tests;
mod upgrades;

pub use card::{Card, Offer};
pub use sheet::{Checkpoint, Pile, Shards, Sheet};
pub use upgrades::{Progress, Stats};
