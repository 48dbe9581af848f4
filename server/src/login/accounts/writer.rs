//! The thread that writes accounts. All writes that are queued during one commit go into the next.

use std::{thread, time::Duration};

use crossbeam_channel::{Sender, bounded, unbounded};
use hollow_common::Error;
use hollow_store::Entry;

/// The pause before each commit. It gives the game's own commit a turn, since the database's lock is not fair.
const PAUSE: Duration = Duration::from_millis(2);

type Write = (Entry, Sender<Result<(), Error>>);

/// Each caller waits for its answer, so the number of listener threads bounds the queue.
#[derive(Debug)]
pub(super) struct AccountWriter {
    queue: Option<Sender<Write>>,
    thread: Option<thread::JoinHandle<()>>,
}

impl AccountWriter {
    /// `commit` stores entries in one transaction, and returns once they are on disk.
    pub fn start(commit: impl Fn(Vec<Entry>) -> Result<(), Error> + Send + 'static) -> Result<AccountWriter, Error> {
        let (queue, writes) = unbounded::<Write>();
        let work = move || {
            while let Ok(first) = writes.recv() {
                thread::sleep(PAUSE);
                let (entries, callers): (Vec<_>, Vec<_>) = [first].into_iter().chain(writes.try_iter()).unzip();
                let outcome = commit(entries);
                for caller in callers {
                    caller.send(outcome.clone()).ok();
                }
            }
        };
        let thread = thread::Builder::new().name("accounts".into()).spawn(work);
        let thread = thread.map_err(|cause| Error::failed(format!("cannot start a thread for accounts: {cause}")))?;
        Ok(AccountWriter { queue: Some(queue), thread: Some(thread) })
    }

    /// Returns once the entry is on disk.
    pub fn write(&self, entry: Entry) -> Result<(), Error> {
        let (caller, outcome) = bounded(1);
        let queued = self.queue.as_ref().and_then(|queue| queue.send((entry, caller)).ok());
        queued.and_then(|()| outcome.recv().ok()).unwrap_or_else(|| Err(Error::panicked("accounts")))
    }

    /// How many entries wait for the next commit.
    #[cfg(test)]
    pub fn queued(&self) -> usize {
        self.queue.as_ref().map_or(0, Sender::len)
    }
}

impl Drop for AccountWriter {
    fn drop(&mut self) {
        self.queue = None;
        self.thread.take().map(thread::JoinHandle::join);
    }
}
