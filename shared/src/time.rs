//! Game time, counted in ticks.

use std::ops::Add;

use serde::{Deserialize, Serialize};

/// Simulation steps in one second of game time.
pub const TICKS_PER_SECOND: u32 = 60;

/// A moment on one arena's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tick(pub u64);

/// A length of game time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticks(pub u32);

impl Tick {
    /// The time from `earlier` to this moment, or zero if `earlier` is still to come.
    pub fn since(self, earlier: Tick) -> Ticks {
        Ticks(u32::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(u32::MAX))
    }
}

impl Add<Ticks> for Tick {
    type Output = Tick;

    fn add(self, span: Ticks) -> Tick {
        Tick(self.0.saturating_add(span.0.into()))
    }
}

impl Ticks {
    /// No time at all.
    pub const ZERO: Ticks = Ticks(0);

    /// The whole number of ticks nearest to `seconds`.
    pub const fn from_seconds(seconds: f32) -> Ticks {
        Ticks((seconds * TICKS_PER_SECOND as f32 + 0.5) as u32)
    }

    /// This length in seconds.
    pub fn seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }

    /// Takes one tick off a timer, stopping at zero.
    pub(crate) fn count_down(&mut self) {
        self.0 = self.0.saturating_sub(1);
    }
}
