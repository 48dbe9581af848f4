//! The countdown to a stop. It follows the real clock, whatever the game's speed.

use std::time::{Duration, Instant};

use hollow_shared::protocol::moderation::{Explanation, ModerationNews};

/// Players are reminded when this many seconds are left.
const REMINDERS: [u64; 9] = [3600, 1800, 900, 600, 300, 120, 60, 30, 10];

#[derive(Debug)]
pub(crate) struct Countdown {
    due: Instant,
    reason: String,
    /// The seconds that were left when players were last told.
    told_at: u64,
}

impl Countdown {
    pub fn new(seconds: u64, reason: String) -> Countdown {
        Countdown { due: Instant::now() + Duration::from_secs(seconds), reason, told_at: u64::MAX }
    }

    /// Rounded up, so it is zero only when the time has come.
    pub fn seconds_left(&self) -> u64 {
        self.due.saturating_duration_since(Instant::now()).as_secs_f64().ceil() as u64
    }

    pub fn news(&self) -> ModerationNews {
        ModerationNews::Stopping(Explanation { reason: self.reason.clone(), seconds_left: Some(self.seconds_left()) })
    }

    /// The news, at the start and once at each reminder.
    pub fn take_reminder(&mut self) -> Option<ModerationNews> {
        let left = self.seconds_left();
        let is_due = self.told_at == u64::MAX || REMINDERS.iter().any(|mark| (left..self.told_at).contains(mark));
        is_due.then(|| {
            self.told_at = left;
            self.news()
        })
    }
}
