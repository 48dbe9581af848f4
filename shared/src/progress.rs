//! What a hero keeps: runs, upgrades, cards, shards, gear, food and checkpoints.

mod card;
mod deal;
mod kit;
mod rich_chest;
mod run_log;
mod sheet;
mod standing;
#[cfg(test)]
mod tests;
mod upgrades;

pub use card::{Card, Offer};
pub use deal::{Deal, Refusal, fare, stock};
pub use kit::{Appetite, Kit};
pub use rich_chest::RichChest;
pub use run_log::RunLog;
pub use sheet::{Checkpoint, Pile, Sheet};
pub use standing::Standing;
pub use upgrades::{Progress, Stats};

pub use crate::content::{Item, Shards, Slot};
