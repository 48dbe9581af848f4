//! The state that a client has been sent, so that only changes go out.

use hollow_shared::{
    Name, Tick,
    protocol::{ExitPreview, PartyWait, RunSummary},
};

#[derive(Debug, Default)]
pub(super) struct Sent {
    pub exits: Vec<ExitPreview>,
    pub run: Option<RunSummary>,
    /// The frame at which those two are next compared.
    pub next_check: Tick,
    pub absent: Vec<Name>,
    pub waiting: PartyWait,
}

/// Stores `new`. Returns a copy to send, if it differs from what was there.
pub(super) fn changed<T: Clone + PartialEq>(sent: &mut T, new: T) -> Option<T> {
    (*sent != new).then(|| {
        *sent = new;
        sent.clone()
    })
}
