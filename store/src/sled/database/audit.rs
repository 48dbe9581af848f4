//! Verifies a database's records against its digest: before use, or in the background if the database is large.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use hollow_common::{Error, error::OnFile};
use hollow_migrations::{
    CURRENT, Pair,
    format4::{ACCOUNT, CAREER, COMMITS, GATE, HERO, SAGA, SEAL},
};

use super::Database;
use crate::{
    mutex::lock,
    records::{Damage, Entry},
    sled::{
        digest::{Digest, Sums},
        errors::{catch_panic, describe_error, records_lost},
    },
};

/// A background thread that runs [`Database::audit`]. If records are lost, the database fails and the server stops.
/// Dropping this cancels it.
#[derive(Debug)]
pub struct Audit {
    stop: Arc<AtomicBool>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Audit {
    /// Starts the thread.
    pub fn start(database: Arc<Database>) -> Audit {
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = stop.clone();
        let thread = thread::spawn(move || drop(database.audit(&stopped)));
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
    /// Reads every record, and returns whether they match the stored digest. Unless the database is empty, call this or
    /// [`Database::use_stored_digest`] before the first commit.
    pub(crate) fn verify(&self, format: u32) -> Result<bool, Error> {
        let digest = &mut lock(&self.writer).digest;
        self.recompute_digest(digest)?;
        let stored = digest.stored(self.commits()?);
        let is_intact = stored.is_none_or(|stored| self.has_lost_nothing(format, &digest.sums, &stored));
        if is_intact {
            digest.mark_verified();
        }
        Ok(is_intact)
    }

    /// Uses the stored digest without verifying it, which is left to [`Database::audit`]. Returns false if it cannot.
    pub(crate) fn use_stored_digest(&self) -> Result<bool, Error> {
        // Read what a server needs at startup. Here damage gives an error, where later it would cause a panic.
        let prefixes = [COMMITS, &[ACCOUNT], &[HERO], &[SAGA], &[SEAL], &[GATE], &[CAREER]];
        let read =
            || prefixes.iter().flat_map(|prefix| self.tree.scan_prefix(prefix)).try_for_each(|pair| pair.map(drop));
        catch_panic(read).map_err(describe_error).cannot("read", &self.path)?;
        Ok(lock(&self.writer).digest.load_unverified(self.commits()?))
    }

    /// The sum of every record's hash.
    pub(crate) fn checksum(&self) -> u64 {
        lock(&self.writer).digest.sums.checksum()
    }

    pub(super) fn recompute_digest(&self, digest: &mut Digest) -> Result<(), Error> {
        digest.sums = Sums::default();
        let mut add = |(key, value): (sled::IVec, sled::IVec)| {
            if key != COMMITS {
                digest.sums.add(Sums::of(&key, &value));
            }
        };
        catch_panic(|| self.tree.iter().try_for_each(|pair| pair.map(&mut add)))
            .map_err(describe_error)
            .cannot("read", &self.path)
    }

    /// Verifies the digest while commits continue, and ends early if `stop` is set. Lost records fail the database.
    pub fn audit(&self, stop: &AtomicBool) -> Result<(), Error> {
        self.try_audit(stop).inspect_err(|error| {
            lock(&self.writer).digest.require_verification();
            self.fail(error.clone());
        })
    }

    fn try_audit(&self, stop: &AtomicBool) -> Result<(), Error> {
        let (expected, scan) = {
            let writer = lock(&self.writer);
            (writer.digest.sums, self.scans.begin(&self.tree, &self.path))
        };
        let mut found = Sums::default();
        let mut scan = scan.take_while(|_| !stop.load(Ordering::Relaxed));
        let add = |pair: Result<Pair, Error>| pair.map(|(key, value)| found.add(Sums::of(&key, &value)));
        catch_panic(|| Ok(scan.try_for_each(add))).map_err(describe_error).cannot("read", &self.path)??;
        if stop.load(Ordering::Relaxed) {
            return Ok(());
        }
        if !self.has_lost_nothing(CURRENT, &found, expected.as_slice()) {
            return Err(records_lost(&self.world));
        }
        found.subtract(expected);
        lock(&self.writer).digest.sums.add(found);
        tracing::info!("every record is accounted for");
        Ok(())
    }

    /// Whether the records match `expected`, ignoring the unreadable ones. Those do not stop a server, since `check`
    /// can still report them and `repair` can set them aside. A difference in any other record still counts.
    fn has_lost_nothing(&self, format: u32, found: &Sums, expected: &[u64]) -> bool {
        if found.matches_except(expected, &[]) {
            return true;
        }
        let records = self.with_prefix(&[]).flatten().filter(|pair| pair.0 != COMMITS);
        let unreadable = records.filter_map(|pair| Entry::read(format, &pair).err()).take(expected.len());
        let keys = unreadable.inspect(|damage| self.report_damage(damage)).map(|Damage { key, .. }| key);
        found.matches_except(expected, &keys.collect::<Vec<_>>())
    }
}
