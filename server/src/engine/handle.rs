//! How other threads reach the engine: they send it a task, which it runs between ticks.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::Engine;

/// An engine that takes longer than this is stuck.
const CALL_TIMEOUT: Duration = Duration::from_secs(8);

pub(super) type Task = Box<dyn FnOnce(&mut Engine) + Send>;

/// Each caller waits for its result, so the queue never holds more tasks than there are calling threads.
#[derive(Clone, Debug)]
pub(crate) struct EngineHandle(Sender<Task>);

impl EngineHandle {
    pub(super) fn new() -> (EngineHandle, Receiver<Task>) {
        let (sender, tasks) = unbounded();
        (EngineHandle(sender), tasks)
    }

    /// Runs `task` on the engine's thread, where it must not block. Returns None if the engine is stopping or stuck.
    pub fn call<T: Send + 'static>(&self, task: impl FnOnce(&mut Engine) -> T + Send + 'static) -> Option<T> {
        let (sender, answer) = bounded(1);
        self.0.send(Box::new(move |engine| drop(sender.send(task(engine))))).ok()?;
        answer.recv_timeout(CALL_TIMEOUT).ok()
    }
}
