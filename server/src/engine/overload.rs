//! Detects that the server is close to falling behind, so that it can send fewer snapshots and refuse logins first.
//!
//! It judges by the typical tick, because sending less would not cure a rare stall. Its limits are those of normal
//! speed, because a fast clock is meant to use all the time there is.

use std::time::Duration;

use hollow_shared::protocol::SNAPSHOT_EVERY;

/// The load is judged once in this many ticks.
const WINDOW_TICKS: u32 = 30;
/// A tick lasts 16.7 ms. One level saves less than the gap between these two limits, so the level does not oscillate.
const HEAVY_TICK: Duration = Duration::from_millis(14);
const LIGHT_TICK: Duration = Duration::from_millis(10);
/// How many light windows in a row lower the level by one.
const RECOVERY_WINDOWS: u32 = 4;
/// The highest level leaves five snapshots a second.
const MAX_LEVEL: u64 = 3;

#[derive(Debug, Default)]
pub(crate) struct Overload {
    /// Each level adds the normal gap between snapshots once more. Zero means no overload.
    level: u64,
    /// The counts for the current window.
    ticks: u32,
    heavy_ticks: u32,
    light_ticks: u32,
    light_windows: u32,
}

impl Overload {
    /// Whether fewer snapshots than normal are sent.
    pub fn is_overloaded(&self) -> bool {
        self.level > 0
    }

    /// Counts the work of one tick. If the ticks between snapshots should change, returns the new number.
    pub(super) fn record_tick(&mut self, work: Duration) -> Option<u64> {
        self.ticks += 1;
        self.heavy_ticks += u32::from(work > HEAVY_TICK);
        self.light_ticks += u32::from(work < LIGHT_TICK);
        if self.ticks < WINDOW_TICKS {
            return None;
        }
        let light_windows = if self.light_ticks > WINDOW_TICKS / 2 { self.light_windows + 1 } else { 0 };
        let level = match light_windows {
            _ if self.heavy_ticks > WINDOW_TICKS / 2 => (self.level + 1).min(MAX_LEVEL),
            RECOVERY_WINDOWS => self.level.saturating_sub(1),
            _ => self.level,
        };
        let before = std::mem::replace(
            self,
            Overload { level, light_windows: light_windows % RECOVERY_WINDOWS, ..Overload::default() },
        );
        (level != before.level).then_some(SNAPSHOT_EVERY * (1 + level))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs that many seconds of ticks, whose work in milliseconds repeats `pattern`. Returns the changes that result.
    fn run(overload: &mut Overload, seconds: usize, pattern: &[u64]) -> Vec<u64> {
        pattern
            .iter()
            .cycle()
            .take(seconds * 60)
            .filter_map(|&ms| overload.record_tick(Duration::from_millis(ms)))
            .collect()
    }

    #[test]
    fn snapshots_thin_out_while_ticks_still_fit_and_come_back_when_the_load_has_gone() {
        let mut overload = Overload::default();

        assert_eq!(run(&mut overload, 10, &[14]), [0u64; 0]);
        assert_eq!(run(&mut overload, 10, &[15]), [6, 9, 12]);
        assert_eq!(run(&mut overload, 10, &[11]), [0u64; 0]);
        assert!(overload.is_overloaded());
        assert_eq!(run(&mut overload, 10, &[5]), [9, 6, 3]);
        assert!(!overload.is_overloaded());
    }

    #[test]
    fn stalls_among_light_ticks_are_no_overload() {
        assert_eq!(run(&mut Overload::default(), 60, &[1, 1, 900]), [0u64; 0]);
    }
}
