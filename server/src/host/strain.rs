//! Tells when the server is close to falling behind, so that it can shed snapshots and logins before it sheds time.
//!
//! It goes by the typical tick, since a rare stall is nothing that sending less would cure, and by the length of a
//! tick at normal speed, since a fast clock is meant to use all the time there is.

use std::time::Duration;

use hollow_shared::protocol::SNAPSHOT_EVERY;

/// Ticks in one verdict.
const WINDOW: u32 = 30;
/// A tick lasts 16.7 ms. Thinning by a step saves less than the difference between these, so it does not swing.
const HEAVY: Duration = Duration::from_millis(14);
const LIGHT: Duration = Duration::from_millis(10);
/// Light windows in a row before a step is taken back.
const RECOVERY: u32 = 4;
/// The last step leaves five snapshots a second.
const MOST_STEPS: u64 = 3;

#[derive(Debug, Default)]
pub(crate) struct Strain {
    steps: u64,
    /// Of this window.
    ticks: u32,
    heavy: u32,
    light: u32,
    calm_windows: u32,
}

impl Strain {
    /// Whether snapshots are thinned out.
    pub fn is_felt(&self) -> bool {
        self.steps > 0
    }

    /// Takes the work of one tick. If the ticks from one snapshot to the next should change, gives the new number.
    pub(super) fn note(&mut self, work: Duration) -> Option<u64> {
        self.ticks += 1;
        self.heavy += u32::from(work > HEAVY);
        self.light += u32::from(work < LIGHT);
        if self.ticks < WINDOW {
            return None;
        }
        let calm_windows = if self.light > WINDOW / 2 { self.calm_windows + 1 } else { 0 };
        let steps = match calm_windows {
            _ if self.heavy > WINDOW / 2 => (self.steps + 1).min(MOST_STEPS),
            RECOVERY => self.steps.saturating_sub(1),
            _ => self.steps,
        };
        let before =
            std::mem::replace(self, Strain { steps, calm_windows: calm_windows % RECOVERY, ..Strain::default() });
        (steps != before.steps).then_some(SNAPSHOT_EVERY * (1 + steps))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The changes called for by that many seconds of ticks, whose work in milliseconds follows a pattern.
    fn run(strain: &mut Strain, seconds: usize, pattern: &[u64]) -> Vec<u64> {
        pattern.iter().cycle().take(seconds * 60).filter_map(|&ms| strain.note(Duration::from_millis(ms))).collect()
    }

    #[test]
    fn snapshots_thin_out_while_ticks_still_fit_and_come_back_when_the_load_has_gone() {
        let mut strain = Strain::default();

        assert_eq!(run(&mut strain, 10, &[14]), [0u64; 0]);
        assert_eq!(run(&mut strain, 10, &[15]), [6, 9, 12]);
        assert_eq!(run(&mut strain, 10, &[11]), [0u64; 0]);
        assert!(strain.is_felt());
        assert_eq!(run(&mut strain, 10, &[5]), [9, 6, 3]);
        assert!(!strain.is_felt());
    }

    #[test]
    fn stalls_among_light_ticks_are_no_strain() {
        assert_eq!(run(&mut Strain::default(), 60, &[1, 1, 900]), [0u64; 0]);
    }
}
