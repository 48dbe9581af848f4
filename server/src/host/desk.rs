//! How other threads get at the engine: they hand it a task, which it runs between ticks.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::Engine;

/// An engine that takes longer than this is stuck.
const PATIENCE: Duration = Duration::from_secs(8);

pub(super) type Task = Box<dyn FnOnce(&mut Engine) + Send>;

/// Each caller waits for its answer, so the queue is no longer than the listeners have threads.
#[derive(Clone, Debug)]
pub(crate) struct Desk(Sender<Task>);

impl Desk {
    pub(super) fn new() -> (Desk, Receiver<Task>) {
        let (sender, tasks) = unbounded();
        (Desk(sender), tasks)
    }

    /// Runs `task` on the engine's thread, where it must not block. None if the engine is stopping or stuck.
    pub fn call<T: Send + 'static>(&self, task: impl FnOnce(&mut Engine) -> T + Send + 'static) -> Option<T> {
        let (sender, answer) = bounded(1);
        self.0.send(Box::new(move |engine| drop(sender.send(task(engine))))).ok()?;
        answer.recv_timeout(PATIENCE).ok()
    }
}
