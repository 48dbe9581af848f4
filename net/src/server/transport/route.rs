//! Where a datagram came from, which is also where its answer goes.

use std::net::{IpAddr, SocketAddr};

use super::websocket::WebSocketId;

/// The client's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Remote {
    Udp(SocketAddr),
    /// A WebSocket, and the address of the browser behind it.
    WebSocket(WebSocketId, IpAddr),
}

/// Both ends of a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Route {
    pub remote: Remote,
    /// The address that the client sent to, if the UDP socket has several and the system says which.
    pub local: Option<IpAddr>,
}

impl Remote {
    pub fn ip(&self) -> IpAddr {
        match self {
            Remote::Udp(address) => address.ip().to_canonical(),
            Remote::WebSocket(_, ip) => *ip,
        }
    }

    pub fn is_udp(&self) -> bool {
        matches!(self, Remote::Udp(_))
    }
}
