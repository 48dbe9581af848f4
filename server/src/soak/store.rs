//! The [`Store`] that the soak gives to the realm. The simulated world decides when each batch commits, and whether.

use hollow_realm::{Batch, Receipt, Store};

/// The simulated failure of a commit.
#[derive(Debug)]
pub(super) struct CommitFailed;

#[derive(Debug, Default)]
pub(super) struct SimulatedStore {
    /// A batch that the realm has just submitted, until the audit has checked it.
    submitted: Option<Batch>,
    /// The batch that is being stored, and the tick on which it commits.
    in_flight: Option<(Batch, u64)>,
    /// What the next poll returns.
    result: Option<Result<Receipt, CommitFailed>>,
}

impl SimulatedStore {
    pub fn take_submitted(&mut self) -> Option<Batch> {
        self.submitted.take()
    }

    pub fn in_flight(&self) -> Option<&Batch> {
        self.in_flight.as_ref().map(|(batch, _)| batch)
    }

    pub fn start_commit(&mut self, batch: Batch, commit_at: u64) {
        self.in_flight = Some((batch, commit_at));
    }

    /// Takes the batch in flight, if it is due to commit by `now`.
    pub fn take_due(&mut self, now: u64) -> Option<Batch> {
        self.in_flight.take_if(|(_, commit_at)| *commit_at <= now).map(|(batch, _)| batch)
    }

    /// Sets what the realm gets from its next poll.
    pub fn set_result(&mut self, result: Result<Receipt, CommitFailed>) {
        self.result = Some(result);
    }
}

impl Store for SimulatedStore {
    type Error = CommitFailed;

    fn submit(&mut self, batch: Batch) {
        self.submitted = Some(batch);
    }

    fn poll(&mut self) -> Result<Option<Receipt>, CommitFailed> {
        self.result.take().transpose()
    }
}
