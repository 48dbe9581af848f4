//! Counts the datagrams that pass through the server's sockets.

use std::ops::AddAssign;

/// Totals since the server started.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// Datagrams received.
    pub received: u64,
    /// Of those received, how many were malformed, forged or over a limit.
    pub dropped: u64,
    /// Datagrams sent.
    pub sent: u64,
    /// Their length, without the headers of IP, UDP, TCP and WebSocket.
    pub bytes_sent: u64,
}

impl Traffic {
    pub(super) fn count_sent(&mut self, datagram: &[u8]) {
        self.sent += 1;
        self.bytes_sent += datagram.len() as u64;
    }
}

impl AddAssign for Traffic {
    fn add_assign(&mut self, other: Traffic) {
        self.received += other.received;
        self.dropped += other.dropped;
        self.sent += other.sent;
        self.bytes_sent += other.bytes_sent;
    }
}
