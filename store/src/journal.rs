//! The journal: each commit's writes, appended to checksummed segment files beside the backups before any player is
//! told of the commit.
//!
//! A segment starts at the end of an earlier segment, at a backup, or both. So a backup and the segments after it can
//! rebuild the world as of any later moment, without sled. If the journal fails, the server becomes unhealthy but keeps
//! running.

mod position;
mod segment;
mod writer;

use std::{path::PathBuf, sync::Arc};

use hollow_common::timestamp::Timestamp;
pub(crate) use position::{POSITION_FILE, Position};
use position::{PositionEntry, PositionFile};
pub(crate) use segment::{
    BaseBackup, Commit, JOURNAL_DIR, JournalOffset, RecordWrite, SegmentHeader, SegmentReader, segment_number,
};
use writer::{Job, WriterThread};

use crate::health::{Health, ProblemKind};

/// A new segment starts at this size, so that the last one is always quick to verify.
const MAX_SEGMENT_BYTES: u64 = 16 << 20;

/// A journal that is being written. Its owner drops it after any failure.
#[derive(Debug)]
pub(crate) struct Journal {
    thread: WriterThread,
    position: PositionFile,
    /// The database's checksum and the journal's end, as of the last commit.
    entry: PositionEntry,
    /// Whether the thread still has to confirm an fsync.
    is_syncing: bool,
    health: Arc<Health>,
}

/// Where and how a journal is written.
#[derive(Clone, Debug)]
pub(crate) struct JournalConfig {
    pub world: PathBuf,
    /// The folder of segments.
    pub folder: PathBuf,
    /// The save format and the id of the world, for each segment's header.
    pub format: u32,
    pub world_id: [u8; 16],
    /// Whether commits are synced. Only a simulation turns this off.
    pub is_synced: bool,
}

impl Journal {
    /// Starts a journal for a database with this checksum. Its first segment follows `previous`, or else the backup
    /// `base`.
    pub fn start(
        config: &JournalConfig,
        previous: Option<JournalOffset>,
        base: Option<BaseBackup>,
        checksum: u64,
        health: Arc<Health>,
    ) -> Result<Journal, String> {
        let position = PositionFile::open(&config.world)?;
        let thread = WriterThread::start(config.clone(), previous)?;
        let mut journal = Journal {
            thread,
            position,
            entry: PositionEntry { checksum, end: JournalOffset::default() },
            is_syncing: false,
            health,
        };
        journal.start_segment(base)?;
        Ok(journal)
    }

    /// Ends the current segment and starts the next. `base` names a backup of this moment that is about to be written.
    pub fn start_segment(&mut self, base: Option<BaseBackup>) -> Result<(), String> {
        self.entry.end = self.thread.run(Job::StartSegment(base))?;
        self.health.add_journal_bytes(self.entry.end.bytes);
        self.position.write(self.entry, self.entry)
    }

    /// Writes a commit, and starts its fsync. Call this before sled's flush, so that a kill never leaves the database
    /// ahead of the journal. A commit with no writes only updates the position file.
    pub fn append(&mut self, number: u64, writes: Vec<RecordWrite>, checksum: u64) -> Result<(), String> {
        let before = self.entry;
        self.entry.checksum = checksum;
        if !writes.is_empty() {
            self.entry.end = self.thread.run(Job::Append(Commit { number, time: Timestamp::now(), writes }))?;
            self.health.add_journal_bytes(self.entry.end.bytes - before.end.bytes);
            self.is_syncing = true;
        }
        self.position.write(before, self.entry)
    }

    /// Waits for the fsync of the last commit. Call this after sled has synced that commit.
    pub fn finish_commit(&mut self) -> Result<(), String> {
        if std::mem::take(&mut self.is_syncing) {
            self.thread.wait()?;
            self.position.write(self.entry, self.entry)?;
        }
        if self.entry.end.bytes > MAX_SEGMENT_BYTES { self.start_segment(None) } else { Ok(()) }
    }

    /// Stops the journal. The server stays unhealthy until a new journal starts from a new base backup.
    pub fn fail(self, cause: &str) {
        self.position.clear();
        report_failure(&self.health, cause);
    }

    /// The id of the segment that is being written.
    pub fn segment(&self) -> u64 {
        self.entry.end.segment
    }
}

/// Makes the server unhealthy, because it has no journal.
pub(crate) fn report_failure(health: &Health, cause: &str) {
    health.report(
        ProblemKind::Journal,
        format!("the journal has stopped, so `recover` cannot reach new changes: {cause}"),
    );
}
