//! The events that the transport reports to the engine.

use hollow_realm::ConnectionId;
use hollow_shared::{
    Name,
    protocol::{Inputs, Request},
};

/// An event on one connection.
#[derive(Debug)]
pub enum TransportEvent {
    /// The connection sent its first payload, and plays as this hero.
    Joined(ConnectionId, Name),
    /// A request. A connection's requests arrive in the order in which they were sent.
    Request(ConnectionId, Request),
    /// A packet of inputs.
    Inputs(ConnectionId, Inputs),
    /// The connection has ended. It may never have joined.
    Left(ConnectionId),
}
