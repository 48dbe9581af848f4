//! Every name in use, and a lock for each.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use hollow_shared::Name;

/// The inner mutex is never held while waiting for the disk or the engine.
#[derive(Debug, Default)]
pub(super) struct NameRegistry {
    index: Mutex<Index>,
    unlocked: Condvar,
}

/// Held from reading an account to writing it, so that two logins cannot both take one name or its look-alikes.
#[derive(Debug)]
pub(super) struct NameLock<'a> {
    names: &'a NameRegistry,
    name: Name,
}

#[derive(Debug, Default)]
struct Index {
    exact: BTreeSet<Name>,
    /// One map for each of a name's likenesses, to the first name that had it.
    alike: [HashMap<String, Name>; 3],
    /// The names that are locked, each with its likenesses.
    locked: HashMap<Name, [String; 3]>,
}

impl NameRegistry {
    pub fn add(&self, name: &Name) {
        let mut index = self.index();
        if index.exact.insert(name.clone()) {
            for (alike, likeness) in index.alike.iter_mut().zip(name.likenesses()) {
                alike.entry(likeness).or_insert_with(|| name.clone());
            }
        }
    }

    /// The existing name that `typed` is, or looks like.
    pub fn find(&self, typed: &Name) -> Option<Name> {
        self.index().find(typed)
    }

    /// Locks the name that `find` gives, or `typed` itself if it is new. It waits only while a look-alike is locked.
    pub fn lock(&self, typed: &Name) -> NameLock<'_> {
        let mut index = self.index();
        loop {
            let name = index.find(typed).unwrap_or_else(|| typed.clone());
            let likenesses = name.likenesses();
            if !index.locked.values().any(|other| other.iter().zip(&likenesses).any(|(a, b)| a == b)) {
                index.locked.insert(name.clone(), likenesses);
                return NameLock { names: self, name };
            }
            index = self.unlocked.wait(index).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn index(&self) -> MutexGuard<'_, Index> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Index {
    /// Worlds from before accounts may hold look-alikes, so the exact spelling comes first.
    fn find(&self, typed: &Name) -> Option<Name> {
        let alike = || self.alike.iter().zip(typed.likenesses()).find_map(|(index, likeness)| index.get(&likeness));
        self.exact.get(typed).or_else(alike).cloned()
    }
}

impl NameLock<'_> {
    pub fn name(&self) -> &Name {
        &self.name
    }
}

impl Drop for NameLock<'_> {
    fn drop(&mut self) {
        self.names.index().locked.remove(&self.name);
        self.names.unlocked.notify_all();
    }
}
