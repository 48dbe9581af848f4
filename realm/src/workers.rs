//! Runs a pass over all rooms or all players as parallel jobs, to the same result on any number of threads.
//!
//! A table is cut into jobs of a fixed size. Each job changes only its own entries and its own output, and the caller
//! reads the outputs in order. So nothing depends on which thread ran a job, or when.

use std::io;

use indexmap::map::Slice;

/// With fewer jobs than this, waking other threads would cost more than it saves.
#[cfg(not(target_family = "wasm"))]
const MIN_PARALLEL_JOBS: usize = 4;

/// The default runs every job on the calling thread.
#[derive(Debug, Default)]
pub(crate) struct Workers {
    #[cfg(not(target_family = "wasm"))]
    pool: Option<rayon::ThreadPool>,
}

/// A stretch of a table, borrowed to read or to change.
pub(crate) trait Entries: Sized + Send {
    fn count(&self) -> usize;
    fn split(self, at: usize) -> (Self, Self);
}

impl Workers {
    /// Starts that many threads. The caller's own thread sleeps while they work. With one, it does the work itself.
    #[cfg(not(target_family = "wasm"))]
    pub fn start(threads: usize) -> io::Result<Workers> {
        let builder =
            rayon::ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("realm-{index}"));
        Ok(Workers { pool: (threads > 1).then(|| builder.build()).transpose().map_err(io::Error::other)? })
    }

    /// A browser has no threads.
    #[cfg(target_family = "wasm")]
    pub fn start(_threads: usize) -> io::Result<Workers> {
        Ok(Workers::default())
    }

    /// Calls `job` for each `job_size` entries, with an output of its own. `outputs` grows as needed, and never shrinks.
    pub fn run<E: Entries, O: Default + Send>(
        &self,
        mut entries: E,
        job_size: usize,
        outputs: &mut Vec<O>,
        job: impl Fn(E, &mut O) + Sync,
    ) {
        let jobs = entries.count().div_ceil(job_size);
        outputs.resize_with(outputs.len().max(jobs), O::default);
        let outputs = &mut outputs[..jobs];
        #[cfg(not(target_family = "wasm"))]
        if let Some(pool) = self.pool.as_ref().filter(|_| jobs >= MIN_PARALLEL_JOBS) {
            return pool.install(|| run_halves(entries, job_size, outputs, &job));
        }
        for output in outputs {
            let size = job_size.min(entries.count());
            let (first, rest) = entries.split(size);
            job(first, output);
            entries = rest;
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn run_halves<E: Entries, O: Send>(entries: E, job_size: usize, outputs: &mut [O], job: &(impl Fn(E, &mut O) + Sync)) {
    if let [output] = outputs {
        return job(entries, output);
    }
    let (left_outputs, right_outputs) = outputs.split_at_mut(outputs.len() / 2);
    let (left, right) = entries.split(left_outputs.len() * job_size);
    rayon::join(|| run_halves(left, job_size, left_outputs, job), || run_halves(right, job_size, right_outputs, job));
}

impl<K: Send, V: Send> Entries for &mut Slice<K, V> {
    fn count(&self) -> usize {
        self.len()
    }

    fn split(self, at: usize) -> (Self, Self) {
        self.split_at_mut(at)
    }
}

impl<K: Sync, V: Sync> Entries for &Slice<K, V> {
    fn count(&self) -> usize {
        self.len()
    }

    fn split(self, at: usize) -> (Self, Self) {
        self.split_at(at)
    }
}
