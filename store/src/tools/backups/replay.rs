//! Rebuilds a database from one route: loads its backup, then applies the journal's commits in order.

use std::{collections::BTreeMap, path::PathBuf};

use hollow_common::{Error, timestamp::Timestamp};

use super::catalog::Route;
use crate::{
    journal::{JournalOffset, SegmentReader},
    sled::{Database, record_hash},
    tools::{
        archive::{self, ArchiveItem},
        progress,
    },
};

/// Writes are gathered and applied in the order of their keys, this many at a time, so that sled rewrites few pages.
const MAX_PENDING_WRITES: usize = 200_000;

/// How far a replay got.
#[derive(Clone, Debug)]
pub struct Replayed {
    /// The commits taken from the journal.
    pub(super) commits: u64,
    /// The time of the last of them, or else of the backup.
    pub(super) time: Timestamp,
    pub(super) end: ReplayEnd,
    /// The world's small files, as the backup has them.
    pub(super) files: Vec<(&'static str, Vec<u8>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ReplayEnd {
    /// It stopped before a commit that is later than the requested time.
    Time,
    /// The route has no segments.
    BackupOnly,
    /// The last segment was read up to its last valid commit, which ends at `reached`.
    LastSegment { reached: JournalOffset, has_more_bytes: bool },
    /// This segment is damaged before the point where the next one continues it.
    Damage(PathBuf),
}

/// Fills an empty database with the records whose keys are `wanted`, as they were at `until`, or else at the end.
///
/// An error with exit status 2 means that the backup is unusable, and another route may work.
pub fn replay(
    route: &Route,
    until: Option<Timestamp>,
    database: &Database,
    wanted: fn(&[u8]) -> bool,
) -> Result<Replayed, Error> {
    let bar = progress::bar("Recovering", None);
    let mut files = Vec::new();
    let mut checksum = 0u64;
    archive::read(&route.backup.path, |item| {
        match item {
            ArchiveItem::File(name, bytes) => files.push((name, bytes.to_vec())),
            ArchiveItem::Record(pair) => {
                checksum = checksum.wrapping_add(record_hash(&pair.0, &pair.1));
                if wanted(&pair.0) {
                    database.load(pair)?;
                }
                bar.inc(1);
            }
        }
        Ok(())
    })?;
    let base = route.segments.first().and_then(|segment| segment.header.base.as_ref());
    if base.is_some_and(|base| base.checksum != checksum) {
        return Err(Error::usage(format!(
            "{} is not the backup that the journal follows",
            route.backup.path.display()
        )));
    }

    let mut replayed = Replayed { commits: 0, time: route.backup.time, end: ReplayEnd::BackupOnly, files };
    let mut pending = BTreeMap::new();
    'route: for (segment, limit) in route.segment_limits() {
        let Some(mut reader) = SegmentReader::open(&segment.path) else {
            replayed.end = ReplayEnd::Damage(segment.path.clone());
            break;
        };
        while limit.is_none_or(|limit| reader.valid_bytes < limit) {
            let Some(commit) = reader.next_commit() else { break };
            if until.is_some_and(|until| commit.time > until) {
                replayed.end = ReplayEnd::Time;
                break 'route;
            }
            replayed.commits += 1;
            replayed.time = commit.time;
            bar.inc(commit.writes.len() as u64);
            pending.extend(commit.writes.into_iter().filter(|(key, _)| wanted(key)));
            if pending.len() >= MAX_PENDING_WRITES {
                apply(&mut pending, database)?;
            }
        }
        if limit.is_some_and(|limit| reader.valid_bytes != limit) {
            replayed.end = ReplayEnd::Damage(segment.path.clone());
            break;
        }
        let reached = JournalOffset { segment: segment.header.id, bytes: reader.valid_bytes };
        replayed.end = ReplayEnd::LastSegment { reached, has_more_bytes: reader.valid_bytes < reader.file_bytes };
    }
    apply(&mut pending, database)?;
    Ok(replayed)
}

fn apply(pending: &mut BTreeMap<Vec<u8>, Option<Vec<u8>>>, database: &Database) -> Result<(), Error> {
    std::mem::take(pending).into_iter().try_for_each(|(key, value)| match value {
        Some(value) => database.load((key, value)).map(drop),
        None => database.unload(&key),
    })
}
