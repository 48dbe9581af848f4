//! What a hero keeps: runs, upgrades, cards, shards, gear, food and checkpoints.

mod card;
mod deal;
mod item;
mod kit;
mod sheet;
mod standing;
#[cfg(test)]
mod tests;
mod upgrades;

pub use card::{Card, Offer};
pub use deal::{Deal, Refusal, fare, stock};
pub(crate) use item::ItemRow;
pub use item::{Item, Slot};
pub use kit::{Appetite, Kit};
pub use sheet::{Checkpoint, Pile, Shards, Sheet};
pub use standing::Standing;
pub use upgrades::{Progress, Stats};
