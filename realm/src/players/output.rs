//! All that a realm has ready to send, in buffers that are used again from tick to tick.

use std::ops::Range;

use super::effect::Effect;
use crate::ids::{ConnectionId, PlayerId};

/// See [`Realm::take_output`](crate::Realm::take_output).
#[derive(Debug, Default)]
pub struct Output {
    pub(super) effects: Vec<Effect>,
    /// One for each of the jobs that encoded them.
    pub(super) snapshots: Vec<SnapshotBuffer>,
}

/// Snapshots, end to end.
#[derive(Debug, Default)]
pub(super) struct SnapshotBuffer {
    bytes: Vec<u8>,
    list: Vec<(ConnectionId, Range<usize>)>,
}

impl Output {
    /// All but the snapshots of the Spiral's rooms, in order.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// Those snapshots. One connection's are oldest first.
    pub fn snapshots(&self) -> impl Iterator<Item = (ConnectionId, &[u8])> {
        self.snapshots.iter().flat_map(SnapshotBuffer::iter)
    }
}

impl FromIterator<Effect> for Output {
    fn from_iter<I: IntoIterator<Item = Effect>>(effects: I) -> Output {
        Output { effects: effects.into_iter().collect(), snapshots: Vec::new() }
    }
}

impl SnapshotBuffer {
    pub fn push(&mut self, to: ConnectionId, snapshot: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(snapshot);
        self.list.push((to, start..self.bytes.len()));
    }

    pub fn iter(&self) -> impl Iterator<Item = (ConnectionId, &[u8])> {
        self.list.iter().map(|(to, range)| (*to, &self.bytes[range.clone()]))
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.list.clear();
    }
}

/// What one job of a flush produces.
#[derive(Debug, Default)]
pub(super) struct FlushOutput {
    pub effects: Vec<Effect>,
    pub snapshots: SnapshotBuffer,
    /// Where each snapshot is encoded first.
    pub scratch: Vec<u8>,
    pub follow_ups: Vec<PlayerId>,
}
