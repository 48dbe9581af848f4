//! Slow work whose result is asked for on each frame.

use hollow_common::Error;

/// Work that goes on in the background: on a thread, or in a browser's own time.
pub struct Job<T>(Box<dyn FnMut() -> Option<Result<T, Error>> + Send + Sync>);

impl<T: Send + 'static> Job<T> {
    #[cfg(not(target_family = "wasm"))]
    pub fn spawn(work: impl FnOnce() -> Result<T, Error> + Send + 'static) -> Job<T> {
        let (sender, receiver) = crossbeam_channel::bounded(1);
        std::thread::spawn(move || sender.send(work()).is_ok());
        Job(Box::new(move || receiver.try_recv().ok()))
    }

    #[cfg(target_family = "wasm")]
    pub fn polling(poll: impl FnMut() -> Option<Result<T, Error>> + Send + Sync + 'static) -> Job<T> {
        Job(Box::new(poll))
    }

    /// The result, once it is there. Drop the job after that.
    pub fn poll(&mut self) -> Option<Result<T, Error>> {
        (self.0)()
    }
}
