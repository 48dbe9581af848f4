//! The rich chests that a hero has won and not yet opened. They wait in their rooms.

use serde::{Deserialize, Serialize};

use super::Sheet;
use crate::world::Cell;

/// A chest that takes more than walking up to it. Variants are stored by index, so kinds are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RichChest {
    /// It stands in deep water, on lava or over a chasm.
    OnHazard,
    /// It takes a key.
    Locked,
}

impl Sheet {
    /// Past this many waiting chests, the oldest is forgotten.
    pub const MAX_WAITING_CHESTS: usize = 64;

    /// The chests that wait for this hero in a room.
    pub fn chests_waiting_in(&self, cell: Cell) -> impl Iterator<Item = RichChest> {
        self.waiting_chests.iter().filter(move |waiting| waiting.0 == cell).map(|waiting| waiting.1)
    }

    /// Keeps a chest of the present room until it is opened.
    pub(crate) fn keep_chest(&mut self, chest: RichChest) {
        self.forget_chest(chest);
        self.waiting_chests.push((self.cell, chest));
        self.waiting_chests.drain(..self.waiting_chests.len().saturating_sub(Sheet::MAX_WAITING_CHESTS));
    }

    pub(crate) fn forget_chest(&mut self, chest: RichChest) {
        self.waiting_chests.retain(|&waiting| waiting != (self.cell, chest));
    }
}
