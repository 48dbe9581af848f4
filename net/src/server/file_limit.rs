//! Keeps the TCP connections of all listeners within the system's limit on open files, so the store never runs out.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering},
};

/// The soft limit is raised to this, if the hard limit allows. It is enough for every listener to be full.
const WANTED_FILES: u64 = 4096;
/// Assumed if the limit cannot be read or raised. It is the lowest common default.
const ASSUMED_FILES: u64 = 256;
/// Not for connections: 64 for the store, the journal and backups, and 32 for listening sockets, streams and locks.
const RESERVED_FILES: usize = 64 + 32;
/// A connection may be cloned, to be read and written separately.
const FILES_PER_CONNECTION: usize = 2;
/// Logins, admin orders and metrics. Each has its own share, so that idle logins cannot block the admin.
const LISTENERS: usize = 3;
/// Under a limit that is too low for the reserve, each listener still serves this many.
const MIN_PER_LISTENER: usize = 2;

/// How many connections may be open, and how many are.
#[derive(Debug)]
pub(super) struct FileBudget {
    per_listener: usize,
    open: AtomicUsize,
}

/// Counts one connection against the budget, until it is dropped.
#[derive(Debug)]
pub(super) struct Permit(&'static FileBudget);

impl FileBudget {
    /// The budget of this process. The first call raises the soft limit.
    pub fn global() -> &'static FileBudget {
        static BUDGET: OnceLock<FileBudget> = OnceLock::new();
        BUDGET.get_or_init(|| {
            let files = rlimit::increase_nofile_limit(WANTED_FILES).unwrap_or(ASSUMED_FILES).min(WANTED_FILES);
            let budget = FileBudget::for_limit(files as usize);
            if files < WANTED_FILES / 4 {
                let logins_at_once = budget.per_listener;
                tracing::warn!(files, logins_at_once, "the limit on open files is low; raise it with ulimit -n");
            }
            budget
        })
    }

    pub const fn for_limit(files: usize) -> FileBudget {
        let share = files.saturating_sub(RESERVED_FILES) / FILES_PER_CONNECTION / LISTENERS;
        let per_listener = if share < MIN_PER_LISTENER { MIN_PER_LISTENER } else { share };
        FileBudget { per_listener, open: AtomicUsize::new(0) }
    }

    /// The most connections that one listener may have.
    pub fn per_listener(&self) -> usize {
        self.per_listener
    }

    /// None if all listeners together have reached the limit.
    pub fn acquire(&'static self) -> Option<Permit> {
        let one_more = |open| (open < self.per_listener * LISTENERS).then_some(open + 1);
        self.open.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok().map(|_| Permit(self))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.open.fetch_sub(1, Ordering::Relaxed);
    }
}
