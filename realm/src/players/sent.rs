//! The state that a client has been sent, so that only changes go out.

use hollow_shared::{
    Name,
    protocol::{
        ExitPreview, PartyWait, RunSummary,
        roads::{CareerView, Overview, Sites},
    },
    world::{Depth, Direction},
};

#[derive(Debug, Default)]
pub(super) struct Sent {
    pub exits: Vec<ExitPreview>,
    pub run: Option<RunSummary>,
    pub absent: Vec<Name>,
    pub waiting: PartyWait,
    pub roads: SentRoads,
}

#[derive(Debug, Default)]
pub(crate) struct SentRoads {
    /// The revision of the roads that the rest were last compared at.
    pub revision: Option<u64>,
    pub overview: Overview,
    pub gates: Vec<(Direction, Depth)>,
    pub sites: Option<Sites>,
    pub career: CareerView,
}

/// Stores `new`. Returns a copy to send, if it differs from what was there.
pub(crate) fn changed<T: Clone + PartialEq>(sent: &mut T, new: T) -> Option<T> {
    (*sent != new).then(|| {
        *sent = new;
        sent.clone()
    })
}
