//! The events that the transport reports to the engine.

use hollow_realm::ConnectionId;
use hollow_shared::{Name, protocol::Request};

/// An event on one connection.
#[derive(Debug)]
pub enum TransportEvent {
    /// The connection sent its first payload, and plays as this hero.
    Joined(ConnectionId, Name),
    /// A request. A connection's requests arrive in the order in which they were sent.
    Request(ConnectionId, Request),
    /// The connection has ended. It may never have joined.
    Left(ConnectionId),
}

/// The same, as a network thread reports it. It does so while it holds the peer's lock, which keeps them in order.
#[derive(Debug)]
pub(super) enum PeerEvent {
    FirstPayload(ConnectionId),
    Request(ConnectionId, Request),
    /// The connection has ended, or its ticket has expired unused.
    Ended(ConnectionId),
}
