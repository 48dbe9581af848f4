//! What a realm reads from the store before it starts: the deepest runs, the parties, the roads and past sagas.

use std::cmp::Reverse;

use hollow_shared::{Name, progress::Sheet, protocol::DeepRun, roads::RoadRecord, saga::Record};

/// The stored state that a new realm needs at once.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// The leaderboard, deepest first. It is built from the heroes' records, and is not stored itself.
    pub deepest: Vec<DeepRun>,
    /// The latest few sagas, oldest first.
    pub sagas: Vec<Record>,
    /// Each hero who is in a party, with its number.
    pub party_members: Vec<(u64, Name)>,
    /// Every seal, waygate and career.
    pub roads: Vec<RoadRecord>,
}

impl History {
    /// Adds what a realm must know of a stored hero, whether or not they ever join.
    pub fn add_hero(&mut self, sheet: &Sheet) {
        History::add_run(&mut self.deepest, sheet);
        if sheet.standing.party != 0 {
            self.party_members.push((sheet.standing.party, sheet.name.clone()));
        }
    }

    /// Adds a hero's best run to a leaderboard. Returns whether that changed it. In a tie, the older row stays ahead.
    pub fn add_run(table: &mut Vec<DeepRun>, sheet: &Sheet) -> bool {
        let row = DeepRun::new(sheet.name.clone(), sheet.standing.deepest_run, sheet.standing.deepest);
        if row.depth.0 == 0 || table.contains(&row) {
            return false;
        }
        table.retain(|other| other.name != row.name);
        table.push(row.clone());
        table.sort_by_key(|row| Reverse(row.depth));
        table.truncate(DeepRun::MAX);
        table.contains(&row)
    }
}
