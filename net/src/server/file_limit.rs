//! Keeps the TCP connections of all listeners within the system's limit on open files, so the store never runs out.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering},
};

/// The soft limit is raised to this, if the hard limit allows. It is enough for every listener and the web server to be full.
const WANTED_FILES: u64 = 36_864;
/// A lower limit than this gets a warning.
const LOW_FILES: u64 = 1024;
/// Assumed if the limit cannot be read or raised. It is the lowest common default.
const ASSUMED_FILES: u64 = 256;
/// Not for connections: 64 for the store, the journal and backups, and 32 for listening sockets, streams and locks.
const RESERVED_FILES: usize = 64 + 32;
/// A connection may be cloned, to be read and written separately, or may have a web file open.
const FILES_PER_CONNECTION: usize = 2;
/// Logins, admin orders and metrics. Each has its own share, so that idle logins cannot block the admin.
const LISTENERS: usize = 3;
/// Under a limit that is too low for the reserve, each listener still serves this many.
const MIN_PER_LISTENER: usize = 2;
const MAX_PER_LISTENER: usize = 256;
/// Enough for a full server of browsers, and for more that are loading the page.
const MAX_WEB_CONNECTIONS: usize = 16_384 + 1024;

/// How many connections may be open, and how many are.
#[derive(Debug)]
pub(super) struct FileBudget {
    per_listener: usize,
    web_connections: usize,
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
            if files < LOW_FILES {
                let logins_at_once = budget.per_listener;
                tracing::warn!(files, logins_at_once, "the limit on open files is low; raise it with ulimit -n");
            }
            budget
        })
    }

    fn for_limit(files: usize) -> FileBudget {
        let files = files.saturating_sub(RESERVED_FILES);
        let per_listener = (files / FILES_PER_CONNECTION / LISTENERS).clamp(MIN_PER_LISTENER, MAX_PER_LISTENER);
        // The web server gets the rest. That includes one file for each login, since a login is never cloned.
        let rest = files.saturating_sub(per_listener * (FILES_PER_CONNECTION * LISTENERS - 1));
        let web_connections = (rest / FILES_PER_CONNECTION).clamp(MIN_PER_LISTENER, MAX_WEB_CONNECTIONS);
        FileBudget { per_listener, web_connections, open: AtomicUsize::new(0) }
    }

    /// The most connections that the web server may have, WebSockets included.
    pub fn web_connections(&self) -> usize {
        self.web_connections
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::limits::OpenLimit;

    #[test]
    fn under_a_low_file_limit_all_listeners_together_leave_files_for_the_store() {
        let budget = &*Box::leak(Box::new(FileBudget::for_limit(256)));
        let fill = || {
            let open = OpenLimit::new(budget.per_listener(), 1);
            (0..999).filter_map(|_| Some((open.acquire(None)?, budget.acquire()?))).collect::<Vec<_>>()
        };

        let listeners: Vec<_> = (0..9).map(|_| fill()).collect();

        assert!(listeners[..3].iter().all(|slots| slots.len() > 20), "a full listener shut another out");
        let others: usize = listeners[1..].iter().map(Vec::len).sum();
        assert!(listeners[0].len() + 2 * (others + budget.web_connections()) <= 256 - 96);
        drop(listeners);
        assert!(fill().len() > 20);
    }

    #[test]
    fn the_limit_that_is_asked_for_holds_a_full_server_of_browsers() {
        assert_eq!(FileBudget::for_limit(WANTED_FILES as usize).web_connections(), MAX_WEB_CONNECTIONS);
    }
}
