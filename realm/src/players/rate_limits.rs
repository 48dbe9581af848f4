//! How often one player may do the things that cost others attention.

use std::time::Duration;

use crate::rate::Rate;

#[derive(Debug)]
pub(crate) struct RateLimits {
    messages: Rate,
    pings: Rate,
    unstuck: Rate,
}

impl Default for RateLimits {
    fn default() -> RateLimits {
        RateLimits {
            messages: Rate::new(Duration::from_secs(2), 5),
            pings: Rate::new(Duration::from_secs(1), 3),
            unstuck: Rate::new(Duration::from_secs(30), 1),
        }
    }
}

impl RateLimits {
    /// Counts a chat line, an invitation, a command, a request for the player list, or a request to watch the Citadel.
    pub fn allows_message(&mut self, now: Duration) -> bool {
        self.messages.allows(now)
    }

    /// Counts a ping.
    pub fn allows_ping(&mut self, now: Duration) -> bool {
        self.pings.allows(now)
    }

    /// Counts a use of the unstuck command.
    pub fn allows_unstuck(&mut self, now: Duration) -> bool {
        self.unstuck.allows(now)
    }
}
