//! Tracks the problems that do not stop a server: damage, failed backups and a failed journal.

use std::{collections::BTreeMap, sync::Mutex};

use hollow_common::timestamp::Timestamp;

use crate::mutex::lock;

/// Only the latest problem of each kind is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ProblemKind {
    /// Never resolved while the server runs.
    Damage,
    Backup,
    Journal,
}

/// A server's current problems, as shown by `/health`, `admin status`, the metrics and the log.
#[derive(Debug, Default)]
pub struct Health(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    problems: BTreeMap<ProblemKind, String>,
    last_backup: Option<Timestamp>,
    journal_bytes: u64,
    /// False for commands that work on a stopped world, which print their own errors.
    is_logged: bool,
}

impl Health {
    pub(crate) fn report(&self, kind: ProblemKind, message: String) {
        let mut state = lock(&self.0);
        if !state.problems.contains_key(&kind) && state.is_logged {
            tracing::error!("unhealthy: {message}");
        }
        state.problems.insert(kind, message);
    }

    pub(crate) fn resolve(&self, kind: ProblemKind) {
        let mut state = lock(&self.0);
        if state.problems.remove(&kind).is_some() && state.problems.is_empty() {
            tracing::info!("healthy again");
        }
    }

    /// Logs the current problems, and turns on the logging of new ones.
    pub fn log_problems(&self) {
        let mut state = lock(&self.0);
        state.is_logged = true;
        state.problems.values().for_each(|message| tracing::error!("unhealthy: {message}"));
    }

    /// A message for each current problem. Empty if the server is healthy.
    pub fn problems(&self) -> Vec<String> {
        lock(&self.0).problems.values().cloned().collect()
    }

    /// When the server last made a backup, in this run or an earlier one.
    pub fn last_backup(&self) -> Option<Timestamp> {
        lock(&self.0).last_backup
    }

    pub(crate) fn set_last_backup(&self, time: Option<Timestamp>) {
        lock(&self.0).last_backup = time;
    }

    /// The bytes written to the journal since the server started.
    pub fn journal_bytes(&self) -> u64 {
        lock(&self.0).journal_bytes
    }

    pub(crate) fn add_journal_bytes(&self, bytes: u64) {
        lock(&self.0).journal_bytes += bytes;
    }
}
