//! A view of the database as of one commit, read while later commits go on.
//!
//! Before a commit applies, it gives each running scan the old values of the keys that it writes. A scan reads a chunk
//! from sled and then puts those old values back over it.

use std::{
    collections::{BTreeMap, btree_map},
    ops::Bound,
    path::Path,
    sync::{Arc, Mutex, Weak},
};

use hollow_common::{Error, error::OnFile};
use hollow_migrations::{Pair, format2::COMMITS};
use sled::IVec;

use super::errors::describe_error;
use crate::{mutex::lock, records::AppliedWrite};

const CHUNK_RECORDS: usize = 256;

/// The value that each overwritten key had when a scan began, or none if it had none.
type OldValues = Mutex<BTreeMap<Vec<u8>, Option<IVec>>>;

/// The scans under way on one database.
#[derive(Debug, Default)]
pub(super) struct ActiveScans(Mutex<Vec<Weak<OldValues>>>);

impl ActiveScans {
    /// Starts a scan. The caller must make sure that no commit is running.
    pub fn begin<'a>(&self, tree: &'a sled::Db, path: &'a Path) -> Scan<'a> {
        let old_values = Arc::default();
        lock(&self.0).push(Arc::downgrade(&old_values));
        Scan { tree, path, old_values, next_start: Some(Bound::Unbounded), chunk: BTreeMap::new().into_iter() }
    }

    pub fn save_old_values(&self, writes: &[AppliedWrite<IVec>]) {
        lock(&self.0).retain(|old_values| {
            let Some(old_values) = old_values.upgrade() else { return false };
            let mut old_values = lock(&old_values);
            for write in writes {
                old_values.entry(write.key.clone()).or_insert_with(|| write.old.clone());
            }
            true
        });
    }
}

/// An iterator over every record, in key order. It leaves out the commit count.
pub struct Scan<'a> {
    tree: &'a sled::Db,
    path: &'a Path,
    old_values: Arc<OldValues>,
    /// Where the next chunk starts. None after the last chunk.
    next_start: Option<Bound<Vec<u8>>>,
    chunk: btree_map::IntoIter<Vec<u8>, Option<IVec>>,
}

impl Scan<'_> {
    fn read_chunk(&mut self, start: Bound<Vec<u8>>) -> sled::Result<()> {
        let pairs = self.tree.range((start.clone(), Bound::Unbounded)).take(CHUNK_RECORDS);
        let mut chunk: BTreeMap<_, _> =
            pairs.map(|pair| pair.map(|(key, value)| (key.to_vec(), Some(value)))).collect::<Result<_, _>>()?;
        let last = chunk.keys().next_back().filter(|_| chunk.len() == CHUNK_RECORDS).cloned();
        let mut old_values = lock(&self.old_values);
        let span = (start, last.clone().map_or(Bound::Unbounded, Bound::Included));
        chunk.extend(old_values.range(span).map(|(key, old)| (key.clone(), old.clone())));
        if let Some(last) = &last {
            *old_values = old_values.split_off(last);
        }
        self.next_start = last.map(Bound::Excluded);
        self.chunk = chunk.into_iter();
        Ok(())
    }
}

impl Iterator for Scan<'_> {
    type Item = Result<Pair, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.chunk.next() {
                Some((key, Some(value))) if key != COMMITS => return Some(Ok((key, value.to_vec()))),
                Some(_) => {}
                None => {
                    let start = self.next_start.take()?;
                    if let Err(error) = self.read_chunk(start).map_err(describe_error).cannot("read", self.path) {
                        return Some(Err(error));
                    }
                }
            }
        }
    }
}
