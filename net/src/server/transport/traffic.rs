//! Counts the datagrams that pass through the server's sockets.

use super::{
    route::{Remote, Route},
    udp::Socket,
    websocket::WebSockets,
};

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

/// The UDP socket, the WebSockets, and their totals.
#[derive(Debug)]
pub(super) struct MeteredSocket {
    pub udp: Socket,
    pub web: WebSockets,
    pub traffic: Traffic,
}

impl MeteredSocket {
    pub fn new(udp: Socket) -> MeteredSocket {
        MeteredSocket { udp, web: WebSockets::new(), traffic: Traffic::default() }
    }

    /// A failure to send is ignored, since it has the same effect as packet loss.
    pub fn send(&mut self, datagram: &[u8], route: Route) {
        let was_sent = match route.remote {
            Remote::Udp(address) => self.udp.send(datagram, address, route.local).is_ok(),
            Remote::WebSocket(..) => self.web.send(datagram, route.remote),
        };
        if was_sent {
            self.traffic.sent += 1;
            self.traffic.bytes_sent += datagram.len() as u64;
        }
    }

    pub fn count_received(&mut self, was_dropped: bool) {
        self.traffic.received += 1;
        self.traffic.dropped += u64::from(was_dropped);
    }
}
