//! One connection's snapshots, each waiting for the commit that stores what it shows.

use std::collections::VecDeque;

use crate::storage::{Commit, PendingWrites};

/// How many of the newest snapshots are kept for one commit. Commits of up to 300 ms lose none.
/// At most two commits are unfinished, so this also bounds the queue.
const MAX_PER_COMMIT: usize = 6;

/// A snapshot never waits for a later commit than its own, so a stream of commits cannot stop snapshots.
#[derive(Debug, Default)]
pub(super) struct SnapshotQueue(VecDeque<(Commit, Vec<u8>)>);

impl SnapshotQueue {
    /// `commit` must be no earlier than that of the last push.
    pub fn push(&mut self, commit: Commit, snapshot: Vec<u8>) {
        if let Some(oldest) = self.0.len().checked_sub(MAX_PER_COMMIT)
            && self.0[oldest].0 == commit
        {
            self.0.remove(oldest);
        }
        self.0.push_back((commit, snapshot));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the oldest snapshot, if its commit is on disk.
    pub fn pop_durable(&mut self, writes: &PendingWrites) -> Option<Vec<u8>> {
        self.0.pop_front_if(|(commit, _)| writes.is_durable(*commit)).map(|(_, snapshot)| snapshot)
    }
}
