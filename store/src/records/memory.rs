//! A world's records in memory, for a program with no files, such as a browser.
//!
//! Its owner loads the records at the start, and after each commit saves what [`MemoryDatabase::take_unsaved`] returns.

use std::{collections::BTreeMap, convert::Infallible, mem, sync::Mutex};

use hollow_migrations::Pair;
use hollow_shared::{Seed, content::Content, world::Generator};

use super::{
    allocation::{Applied, apply_change},
    change::{Change, Committed},
    damage::Damage,
    key_value::{KeyValueStore, Transaction},
};
use crate::mutex::lock;

type Records = BTreeMap<Vec<u8>, Vec<u8>>;

/// A database that holds every record in memory. Its keys and values are the same bytes as on disk.
#[derive(Debug)]
pub struct MemoryDatabase {
    seed: Seed,
    generator: Generator,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    records: Records,
    unsaved: Unsaved,
}

/// What some commits changed. Save all of it in one transaction, before their receipts are given to the realm.
#[derive(Debug, Default)]
pub struct Unsaved {
    /// The latest value of each key that was written. None if the key was removed.
    pub writes: BTreeMap<Vec<u8>, Option<Vec<u8>>>,
    /// The unreadable records that were replaced or removed. These are their only copies.
    pub set_aside: Vec<Damage>,
}

impl MemoryDatabase {
    /// The world with this seed and these records, which must be of the current format. A new world has none.
    pub fn new(seed: Seed, records: impl IntoIterator<Item = Pair>) -> MemoryDatabase {
        let state = State { records: records.into_iter().collect(), unsaved: Unsaved::default() };
        MemoryDatabase { seed, generator: Generator::new(seed), state: Mutex::new(state) }
    }

    /// A new world whose rooms come from this content.
    pub fn with_content(seed: Seed, content: Content) -> MemoryDatabase {
        MemoryDatabase { generator: Generator::with_content(seed, content), ..MemoryDatabase::new(seed, []) }
    }

    /// Takes all that has changed since the last call.
    pub fn take_unsaved(&self) -> Unsaved {
        mem::take(&mut lock(&self.state).unsaved)
    }
}

impl KeyValueStore for MemoryDatabase {
    type Error = Infallible;

    fn value(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Infallible> {
        Ok(lock(&self.state).records.get(key).cloned())
    }

    fn with_prefix(&self, prefix: &[u8]) -> impl DoubleEndedIterator<Item = Result<Pair, Infallible>> {
        // Copied, so that the caller can read other keys while it iterates.
        let state = lock(&self.state);
        let matching = state.records.range(prefix.to_vec()..).take_while(|(key, _)| key.starts_with(prefix));
        let pairs: Vec<Pair> = matching.map(|(key, value)| (key.clone(), value.clone())).collect();
        pairs.into_iter().map(Ok)
    }

    fn commit(&self, change: &Change) -> Result<Committed, Infallible> {
        let mut state = lock(&self.state);
        let Applied { committed, writes } = apply_change(&mut state.records, self.seed, &self.generator, change)?;
        state.unsaved.writes.extend(writes.into_iter().map(|write| (write.key, write.new)));
        state.unsaved.set_aside.extend(committed.set_aside.iter().cloned());
        Ok(committed)
    }

    fn report_damage(&self, damage: &Damage) {
        tracing::warn!("{damage}");
    }
}

/// No write can fail, so nothing is ever rolled back.
impl Transaction for &mut Records {
    type Value = Vec<u8>;
    type Error = Infallible;

    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Infallible> {
        Ok(Records::get(self, key).cloned())
    }

    fn set(&mut self, key: &[u8], value: Option<&[u8]>) -> Result<Option<Vec<u8>>, Infallible> {
        Ok(match value {
            Some(value) => self.insert(key.into(), value.into()),
            None => self.remove(key),
        })
    }
}
