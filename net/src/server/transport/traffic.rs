//! Counts the datagrams that pass through the server's socket.

use super::udp::{Route, Socket};

/// Totals since the server started.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// Datagrams received.
    pub received: u64,
    /// Of those received, how many were malformed, forged or over a limit.
    pub dropped: u64,
    /// Datagrams sent.
    pub sent: u64,
    /// Their length, without the UDP and IP headers.
    pub bytes_sent: u64,
}

/// The socket and its totals.
#[derive(Debug)]
pub(super) struct MeteredSocket {
    pub inner: Socket,
    pub traffic: Traffic,
}

impl MeteredSocket {
    pub fn new(inner: Socket) -> MeteredSocket {
        MeteredSocket { inner, traffic: Traffic::default() }
    }

    /// A failure to send is ignored, since it has the same effect as packet loss.
    pub fn send(&mut self, datagram: &[u8], route: Route) {
        if self.inner.send(datagram, route).is_ok() {
            self.traffic.sent += 1;
            self.traffic.bytes_sent += datagram.len() as u64;
        }
    }

    pub fn count_received(&mut self, was_dropped: bool) {
        self.traffic.received += 1;
        self.traffic.dropped += u64::from(was_dropped);
    }
}
