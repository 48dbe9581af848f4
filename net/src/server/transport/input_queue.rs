//! The packets of inputs that wait for the engine.

use hollow_realm::ConnectionId;
use hollow_shared::protocol::Inputs;

/// A packet that has been read stays until another replaces it, so that a network thread frees it and not the engine.
#[derive(Debug, Default)]
pub(super) struct InputQueue {
    packets: Vec<(ConnectionId, Inputs)>,
    unread: usize,
}

impl InputQueue {
    /// Adds the packets, and leaves in their place as many as it can of those that have been read.
    pub fn exchange(&mut self, packets: &mut Vec<(ConnectionId, Inputs)>) {
        let read = &mut self.packets[self.unread..];
        let count = read.len().min(packets.len());
        read[..count].swap_with_slice(&mut packets[..count]);
        self.unread += packets.len();
        self.packets.extend(packets.drain(count..));
    }

    /// The packets that were added since the last call.
    pub fn read(&mut self) -> &[(ConnectionId, Inputs)] {
        &self.packets[..std::mem::take(&mut self.unread)]
    }
}
