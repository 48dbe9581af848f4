//! The kinds of dangerous floor.

use serde::{Deserialize, Serialize};

/// What makes a room's floor dangerous.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hazard {
    /// Shallows, which slow.
    Water,
    /// Deep water, which takes the breath.
    Ocean,
    /// Lava, which burns.
    Lava,
    /// A shaft to fall down.
    Chasm,
}

impl Hazard {
    /// Every hazard that this version knows.
    pub const ALL: [Hazard; 4] = [Self::Water, Self::Ocean, Self::Lava, Self::Chasm];

    /// Its name in text files, such as `ocean`.
    pub fn key(self) -> &'static str {
        ["water", "ocean", "lava", "chasm"][self as usize]
    }
}

/// A class of hazardous ground, which a charm can protect from or an enemy can swim in. Variants are sent by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ground {
    Water,
    Lava,
    Chasm,
    #[serde(other)]
    Unknown,
}

impl Ground {
    pub(super) const KEYS: [(&str, Ground); 3] =
        [("water", Ground::Water), ("lava", Ground::Lava), ("chasm", Ground::Chasm)];
}
