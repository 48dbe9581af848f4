//! A view of the database as of one commit, read while later commits go on.
//!
//! Before a commit applies, it leaves each old value with every scan that has not yet passed its key. A scan reads a
//! stretch of sled and then lays those values over it, so whatever changed before the read is put back.

use std::{
    collections::{BTreeMap, btree_map},
    ops::Bound,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use hollow_migrations::{Pair, format2::COMMITS};
use sled::IVec;

use super::opening::advised;
use crate::{Error, error::OnFile};

const STRETCH: usize = 256;

/// The value that each overwritten key had when a scan began, or none if it had none.
type Past = Mutex<BTreeMap<Vec<u8>, Option<IVec>>>;

/// The scans under way on one database.
#[derive(Debug, Default)]
pub(super) struct Scans(Mutex<Vec<Weak<Past>>>);

impl Scans {
    /// Starts a scan. No commit may be under way.
    pub fn begin<'a>(&self, tree: &'a sled::Db, path: &'a Path) -> Scan<'a> {
        let past = Arc::default();
        locked(&self.0).push(Arc::downgrade(&past));
        Scan { tree, path, past, after: Some(Bound::Unbounded), stretch: BTreeMap::new().into_iter() }
    }

    pub fn remember(&self, overwritten: &[(Vec<u8>, Option<IVec>)]) {
        locked(&self.0).retain(|past| {
            let Some(past) = past.upgrade() else { return false };
            let mut past = locked(&past);
            for (key, old) in overwritten {
                past.entry(key.clone()).or_insert_with(|| old.clone());
            }
            true
        });
    }
}

/// Every record in the order of its key. The commit count is no record.
pub(crate) struct Scan<'a> {
    tree: &'a sled::Db,
    path: &'a Path,
    past: Arc<Past>,
    /// Where the next stretch starts, or none at the end.
    after: Option<Bound<Vec<u8>>>,
    stretch: btree_map::IntoIter<Vec<u8>, Option<IVec>>,
}

impl Scan<'_> {
    fn read_stretch(&mut self, start: Bound<Vec<u8>>) -> sled::Result<()> {
        let pairs = self.tree.range((start.clone(), Bound::Unbounded)).take(STRETCH);
        let mut stretch: BTreeMap<_, _> =
            pairs.map(|pair| pair.map(|(key, value)| (key.to_vec(), Some(value)))).collect::<Result<_, _>>()?;
        let last = stretch.keys().next_back().filter(|_| stretch.len() == STRETCH).cloned();
        let mut past = locked(&self.past);
        let span = (start, last.clone().map_or(Bound::Unbounded, Bound::Included));
        stretch.extend(past.range(span).map(|(key, old)| (key.clone(), old.clone())));
        if let Some(last) = &last {
            *past = past.split_off(last);
        }
        (self.after, self.stretch) = (last.map(Bound::Excluded), stretch.into_iter());
        Ok(())
    }
}

impl Iterator for Scan<'_> {
    type Item = Result<Pair, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.stretch.next() {
                Some((key, Some(value))) if key != COMMITS => return Some(Ok((key, value.to_vec()))),
                Some(_) => {}
                None => {
                    let start = self.after.take()?;
                    if let Err(error) = self.read_stretch(start).map_err(advised).cannot("read", self.path) {
                        return Some(Err(error));
                    }
                }
            }
        }
    }
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
