//! What the realm asks the network to send.

use hollow_shared::protocol::{Notice, Reason};

use crate::ids::ConnectionId;

/// Something to send to one connection.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a box would cost each notice an allocation")]
pub enum Effect {
    /// A message that must arrive, and in order.
    Notice(ConnectionId, Notice),
    /// An encoded snapshot of the player's own room. It may be lost.
    Snapshot(ConnectionId, Vec<u8>),
    /// An encoded snapshot for a spectator of the Citadel. It may be lost.
    SpectatorSnapshot(ConnectionId, Vec<u8>),
    /// Send the reason, then end the connection.
    Close(ConnectionId, Reason),
}

impl Effect {
    /// Whom it is for.
    pub fn connection(&self) -> ConnectionId {
        let (Effect::Notice(id, _) | Effect::Snapshot(id, _) | Effect::SpectatorSnapshot(id, _) | Effect::Close(id, _)) =
            self;
        *id
    }
}
