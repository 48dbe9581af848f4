//! A limit on how often something may happen.

use std::time::Duration;

/// A token bucket on the caller's own clock.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    interval: Duration,
    burst: u32,
    /// When the bucket will be full again.
    full_at: Duration,
}

impl Rate {
    /// Allows `burst` events at once, and one more for each `interval`.
    pub fn new(interval: Duration, burst: u32) -> Rate {
        Rate { interval, burst, full_at: Duration::ZERO }
    }

    /// Whether the bucket is full at `now`, so that a new one would do the same.
    pub fn is_full(&self, now: Duration) -> bool {
        self.full_at <= now
    }

    /// Returns whether an event at `now` is within the limit, and counts it if so.
    pub fn allows(&mut self, now: Duration) -> bool {
        let full_at = self.full_at.max(now) + self.interval;
        let allowed = full_at <= now + self.interval * self.burst;
        if allowed {
            self.full_at = full_at;
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_then_one_an_interval() {
        let mut rate = Rate::new(Duration::from_secs(2), 3);

        let allowed = [0, 0, 0, 0, 1, 2, 2, 60, 60, 60, 60].map(|second| rate.allows(Duration::from_secs(second)));

        assert_eq!(allowed.map(u8::from), [1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0]);
    }
}
