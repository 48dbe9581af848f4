//! What a fight asks of its heroes: slay all, hold out, break the nests or light the beacons.

use serde::{Deserialize, Serialize};

/// What wins a fight. Variants are sent by index, so goals are only added before `Unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// Kill every enemy. Counts enemies.
    Slay,
    /// Stay standing. Counts seconds.
    HoldOut,
    /// Break every nest.
    Nests,
    /// Light every beacon.
    Beacons,
    /// A goal that only a later version knows.
    #[serde(other)]
    Unknown,
}

impl Goal {
    /// Its name in text files, such as `hold-out`. An unknown one reads as `slay`.
    pub fn key(self) -> &'static str {
        ["slay", "hold-out", "nests", "beacons", "slay"][self as usize]
    }
}

/// A fight's goal, and how far it has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Objective {
    /// What wins it.
    pub goal: Goal,
    /// How much is done.
    pub done: u16,
    /// How much there is in all.
    pub total: u16,
}
