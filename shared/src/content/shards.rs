//! The game's currency.

use std::{fmt, ops::AddAssign};

use serde::{Deserialize, Serialize};

/// The game's money and score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shards(pub u64);

impl AddAssign for Shards {
    fn add_assign(&mut self, more: Shards) {
        self.0 = self.0.saturating_add(more.0);
    }
}

impl fmt::Display for Shards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
