//! Starts, continues and stops a database's journal, and takes the scans that backups are made from.

use hollow_common::{Error, error::OnFile};
use hollow_migrations::Pair;

use super::{Database, Writer};
use crate::{
    health::ProblemKind,
    journal::{self, BaseBackup, Journal, JournalConfig, JournalOffset, Position},
    mutex::lock,
    sled::{
        digest::record_hash,
        errors::{catch_panic, describe_error, records_lost},
        scan::Scan,
    },
};

impl Database {
    /// The point at which the journal matches this database, and so can be continued. None if there is none.
    pub(crate) fn journal_end(&self) -> Option<JournalOffset> {
        let digest = &lock(&self.writer).digest;
        // The stored and the computed checksum differ if a record has become unreadable. The journal still has the good
        // version of that record, so either checksum is accepted.
        let committed = self.commits().ok().and_then(|commits| digest.stored(commits)?.first().copied());
        Position::read(&self.world).end_for(&[digest.sums.checksum(), committed.unwrap_or(digest.sums.checksum())])
    }

    /// Journals every commit from now on, after `end`. Returns false if that fails.
    pub(crate) fn continue_journal(&self, config: &JournalConfig, end: JournalOffset) -> bool {
        let mut writer = lock(&self.writer);
        let checksum = writer.digest.sums.checksum();
        writer.journal = Journal::start(config, Some(end), None, checksum, self.health.clone()).ok();
        writer.journal.is_some()
    }

    /// The id of the segment that is being written. None if no journal is running.
    pub fn journal_segment(&self) -> Option<u64> {
        lock(&self.writer).journal.as_ref().map(Journal::segment)
    }

    /// Stops the journal, if it is running, and makes the server unhealthy.
    pub(crate) fn fail_journal(&self, cause: &str) {
        match lock(&self.writer).journal.take() {
            Some(journal) => journal.fail(cause),
            None => {
                Position::detach(&self.world).ok();
                journal::report_failure(&self.health, cause);
            }
        }
    }

    /// A snapshot of every record, for the backup named `file`. At the same commit, a running journal starts a new
    /// segment that names the backup. If none is running and there is a `config`, a new journal starts.
    pub(crate) fn scan_for_backup(&self, file: &str, config: Option<&JournalConfig>) -> CheckedScan<'_> {
        let mut writer = lock(&self.writer);
        let checksum = writer.digest.sums.checksum();
        let base = Some(BaseBackup { file: file.into(), checksum });
        self.use_journal(&mut writer, |journal| journal.start_segment(base.clone()));
        if let (Some(config), None) = (config, &writer.journal) {
            let started = Journal::start(config, None, base, checksum, self.health.clone());
            writer.journal = started.inspect_err(|cause| journal::report_failure(&self.health, cause)).ok();
        }
        CheckedScan { database: self, scan: self.scans.begin(&self.tree, &self.path), unaccounted: checksum }
    }

    /// Runs `work` on the journal, if there is one. If that fails, the journal is stopped.
    pub(super) fn use_journal(&self, writer: &mut Writer, work: impl FnOnce(&mut Journal) -> Result<(), String>) {
        if let Some(Err(cause)) = writer.journal.as_mut().map(work)
            && let Some(journal) = writer.journal.take()
        {
            journal.fail(&cause);
        }
    }
}

/// A scan that ends in an error if its records do not match the digest, so that damage never gets into a backup.
pub(crate) struct CheckedScan<'a> {
    database: &'a Database,
    scan: Scan<'a>,
    /// The expected checksum, minus the hashes of the records read so far. It must end at zero.
    unaccounted: u64,
}

impl Iterator for CheckedScan<'_> {
    type Item = Result<Pair, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = catch_panic(|| Ok(self.scan.next())).map_err(describe_error).cannot("read", &self.database.path);
        let error = match next.unwrap_or_else(|error| Some(Err(error))) {
            Some(Ok((key, value))) => {
                self.unaccounted = self.unaccounted.wrapping_sub(record_hash(&key, &value));
                return Some(Ok((key, value)));
            }
            Some(Err(error)) => error,
            None if std::mem::take(&mut self.unaccounted) == 0 => return None,
            None => records_lost(&self.database.world),
        };
        self.database.health.report(ProblemKind::Damage, error.to_string());
        Some(Err(error))
    }
}
