//! How a session exchanges renet's packets with its world.

use std::{
    panic::{RefUnwindSafe, UnwindSafe},
    time::Duration,
};

use renet::RenetClient;

use crate::client::failure::Failure;

/// An encrypted connection to a server, or a world in the same program. No method may block.
pub trait Link: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Advances the clock, and gives `renet` the packets that have arrived. It does so even when it returns a failure.
    /// It marks `renet` as connected once packets can be sent.
    fn receive(&mut self, renet: &mut RenetClient, elapsed: Duration) -> Result<(), Failure>;

    /// Sends all that `renet` has queued.
    fn send(&mut self, renet: &mut RenetClient);

    /// The time since the last packet from the world.
    fn silence(&self) -> Duration;
}
