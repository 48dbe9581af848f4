//! What the world remembers of its players' deeds: the deepest runs, and past sagas.

use std::cmp::Reverse;

use hollow_shared::{
    progress::Sheet,
    protocol::{DeepRun, Notice},
    saga::Record,
};

use super::{PlayerId, Realm};

/// What a realm starts with from the store.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annals {
    /// The deepest first. Each hero's record holds their own best, so the table itself is never stored.
    pub deepest: Vec<DeepRun>,
    /// The latest few, oldest first.
    pub sagas: Vec<Record>,
}

impl Annals {
    /// Enters a hero's best run in a table, and says whether that changed it. A tie goes to whoever is there already.
    pub fn enter(table: &mut Vec<DeepRun>, sheet: &Sheet) -> bool {
        let row = DeepRun::new(sheet.name.clone(), sheet.standing.deepest_run, sheet.standing.deepest);
        if row.depth.0 == 0 || table.contains(&row) {
            return false;
        }
        table.retain(|other| other.name != row.name);
        table.push(row.clone());
        table.sort_by_key(|row| Reverse(row.depth));
        table.truncate(DeepRun::MOST);
        table.contains(&row)
    }
}

impl Realm {
    /// Notes a hero's clear in their standing, and tells everyone if it changes the table.
    pub(super) fn honour(&mut self, id: PlayerId) {
        let Some(sheet) = self.sheet_mut(id).filter(|sheet| sheet.progress.best_clear > sheet.standing.deepest) else {
            return;
        };
        (sheet.standing.deepest, sheet.standing.deepest_run) = (sheet.progress.best_clear, sheet.run);
        let sheet = sheet.clone();
        if Annals::enter(&mut self.deepest, &sheet) {
            self.deepest_changed = Some(self.ledger.urge());
        }
    }

    /// Sends a table that has changed, once its clears are on disk.
    pub(super) fn report_deepest(&mut self) {
        if self.deepest_changed.take_if(|gate| self.ledger.is_durable(*gate)).is_some() {
            self.tell_world(&Notice::Deepest(self.deepest.clone()));
        }
    }
}
