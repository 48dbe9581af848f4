//! Holds a database's records against its digest: before it is used, or, for a large one, while it is being served.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use hollow_migrations::{
    CURRENT, Pair,
    format3::{ACCOUNT, COMMITS, HERO, SAGA},
};

use super::Database;
use crate::{
    Error,
    error::OnFile,
    store::{
        Entry,
        digest::{Digest, term},
        opening::{self, advised, records_lost},
        scan::locked,
    },
};

/// An audit under way on a thread of its own. If it finds a loss, the database fails, which stops the server. Dropping
/// it abandons it.
#[derive(Debug)]
pub(crate) struct Audit {
    stop: Arc<AtomicBool>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Audit {
    pub(in crate::store) fn start(database: Arc<Database>) -> Audit {
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = stop.clone();
        let thread = thread::spawn(move || {
            if let Err(error) = database.audit(&stopped) {
                locked(&database.writer).digest.doubt();
                database.failure.get_or_init(|| error);
            }
        });
        Audit { stop, thread: Some(thread) }
    }
}

impl Drop for Audit {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.take().map(thread::JoinHandle::join);
    }
}

impl Database {
    /// Reads every record, and says whether they are those that the last commit left. This or [`Database::trust`] must
    /// come before any commit to a database that was not empty.
    pub(in crate::store) fn is_whole(&self, format: u32) -> Result<bool, Error> {
        let digest = &mut locked(&self.writer).digest;
        self.sum_up(digest)?;
        let agrees = digest.noted(self.commits()?).is_none_or(|noted| noted == digest.sum);
        let is_whole = agrees || self.has_unreadable_record(format);
        if is_whole {
            digest.clear_doubt();
        }
        Ok(is_whole)
    }

    /// Takes the digest's word until an [`Audit`] has checked it. False if it has none to give, or is in doubt.
    pub(in crate::store) fn trust(&self) -> Result<bool, Error> {
        // What a server reads as it starts is read here first, where damage is an error and not a panic.
        let prefixes = [COMMITS, &[ACCOUNT], &[HERO], &[SAGA]];
        let read =
            || prefixes.iter().flat_map(|prefix| self.tree.scan_prefix(prefix)).try_for_each(|pair| pair.map(drop));
        opening::guarded(read).map_err(advised).cannot("read", &self.path)?;
        let digest = &mut locked(&self.writer).digest;
        let noted = digest.noted(self.commits()?).filter(|_| !digest.is_doubted());
        Ok(noted.map(|sum| digest.sum = sum).is_some())
    }

    /// Fails if any record is out of sled's reach.
    pub(in crate::store) fn read_through(&self) -> Result<(), Error> {
        self.sum_up(&mut locked(&self.writer).digest)
    }

    pub(super) fn sum_up(&self, digest: &mut Digest) -> Result<(), Error> {
        digest.sum = 0;
        let mut add =
            |(key, value): (sled::IVec, sled::IVec)| digest.add(if key == COMMITS { 0 } else { term(&key, &value) });
        opening::guarded(|| self.tree.iter().try_for_each(|pair| pair.map(&mut add)))
            .map_err(advised)
            .cannot("read", &self.path)
    }

    fn audit(&self, stop: &AtomicBool) -> Result<(), Error> {
        let (expected, scan) = {
            let writer = locked(&self.writer);
            (writer.digest.sum, self.scans.begin(&self.tree, &self.path))
        };
        let mut scan = scan.take_while(|_| !stop.load(Ordering::Relaxed));
        let add = |sum: u64, pair: Result<Pair, Error>| pair.map(|(key, value)| sum.wrapping_add(term(&key, &value)));
        let found = opening::guarded(|| Ok(scan.try_fold(0, add))).map_err(advised).cannot("read", &self.path)??;
        if stop.load(Ordering::Relaxed) {
            return Ok(());
        }
        if found != expected && !self.has_unreadable_record(CURRENT) {
            return Err(records_lost(crate::files::folder_of(&self.path)));
        }
        locked(&self.writer).digest.add(found.wrapping_sub(expected));
        tracing::info!("every record is accounted for");
        Ok(())
    }

    /// One explains a difference from the digest, and is `check`'s to report, so that it stops no server.
    fn has_unreadable_record(&self, format: u32) -> bool {
        self.with_prefix(&[]).flatten().any(|pair| pair.0 != COMMITS && Entry::read(format, &pair).is_err())
    }
}
