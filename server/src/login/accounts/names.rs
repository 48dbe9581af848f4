//! Every name in use, and a lock for each.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use hollow_shared::{Name, NameChange};

/// Names that players would take for the server's own voice, or for its staff.
const RESERVED: [&str; 14] = [
    "server",
    "admin",
    "administrator",
    "serveradmin",
    "moderator",
    "mod",
    "system",
    "console",
    "сервер",
    "админ",
    "администратор",
    "модератор",
    "система",
    NameChange::PLACEHOLDER,
];
/// From 0 to 1. A name that is less like the typed one than this is not suggested.
const MIN_SIMILARITY: f64 = 0.75;

/// The inner mutex is never held while waiting for the disk or the engine.
#[derive(Debug, Default)]
pub(super) struct NameRegistry {
    index: Mutex<Index>,
    unlocked: Condvar,
}

/// Held from reading an account to writing it, so that two logins cannot both take one name or its look-alikes.
#[derive(Debug)]
pub(crate) struct NameLock<'a> {
    names: &'a NameRegistry,
    name: Name,
}

#[derive(Debug, Default)]
struct Index {
    exact: BTreeSet<Name>,
    /// One map for each of a name's likenesses, to the names that have it, oldest first.
    alike: [HashMap<String, Vec<Name>>; 3],
    /// The names that are locked, each with its likenesses.
    locked: HashMap<Name, [String; 3]>,
}

impl NameRegistry {
    pub fn add(&self, name: &Name) {
        let mut index = self.index();
        if index.exact.insert(name.clone()) {
            for (alike, likeness) in index.alike.iter_mut().zip(name.likenesses()) {
                alike.entry(likeness).or_default().push(name.clone());
            }
        }
    }

    pub fn remove(&self, name: &Name) {
        let mut index = self.index();
        index.exact.remove(name);
        for (alike, likeness) in index.alike.iter_mut().zip(name.likenesses()) {
            alike.entry(likeness).and_modify(|names| names.retain(|other| other != name));
        }
    }

    /// The names that could be what was meant by `typed`, the likeliest first.
    pub fn similar_to(&self, typed: &str) -> Vec<Name> {
        let typed = typed.to_lowercase();
        let names = self.index().exact.clone();
        let scored = names.into_iter().map(|name| (strsim::jaro_winkler(&typed, &name.as_str().to_lowercase()), name));
        let mut similar: Vec<_> = scored.filter(|(similarity, _)| *similarity >= MIN_SIMILARITY).collect();
        similar.sort_by(|a, b| b.0.total_cmp(&a.0));
        similar.into_iter().map(|(_, name)| name).collect()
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

/// Whether a name looks like a reserved one, without its punctuation and any number after it.
pub(super) fn is_reserved(name: &Name) -> bool {
    let letters: String = name.as_str().chars().filter(|c| c.is_alphanumeric()).collect();
    let forms = [letters.as_str(), letters.trim_end_matches(|c: char| c.is_ascii_digit())];
    let likenesses = |text: &str| text.parse::<Name>().ok().map(|name| name.likenesses());
    let reserved: Vec<_> = RESERVED.into_iter().filter_map(likenesses).collect();
    forms
        .into_iter()
        .filter_map(likenesses)
        .any(|form| reserved.iter().any(|other| form.iter().zip(other).any(|(a, b)| a == b)))
}

impl Index {
    /// Worlds from before accounts may hold look-alikes, so the exact spelling comes first.
    fn find(&self, typed: &Name) -> Option<Name> {
        let alike =
            || self.alike.iter().zip(typed.likenesses()).find_map(|(index, likeness)| index.get(&likeness)?.first());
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
