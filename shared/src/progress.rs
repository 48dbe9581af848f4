//! What a hero keeps: runs, upgrades, cards, boons, shards, gear, food and checkpoints.

#[doc(hidden)]
mod build;
mod card;
mod deal;
#[doc(hidden)]
mod draft;
mod kit;
mod rich_chest;
mod run_log;
mod sheet;
mod standing;
#[doc(hidden)]
mod stored_items;
#[cfg(test)]
mod tests;
mod upgrades;

#[doc(hidden)]
pub use build::{Build, Find};
pub use card::{Card, Offer};
#[doc(hidden)]
pub use card::{purse, spoil_rations};
pub use deal::{Deal, Refusal, fare, stock};
#[doc(hidden)]
pub use deal::{fare_with, stock_with};
pub(crate) use draft::Win;
#[doc(hidden)]
pub use draft::{Choice, Draft, DraftKind};
pub use kit::{Appetite, Kit};
pub use rich_chest::RichChest;
pub use run_log::RunLog;
pub use sheet::{Checkpoint, Pile, Sheet};
pub use standing::Standing;
#[doc(hidden)]
pub use stored_items::StoredItem;
pub use upgrades::{Progress, Stats};

pub use crate::content::{Item, Shards, Slot};
