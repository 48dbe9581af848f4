//! The leaderboard of the deepest runs.

use std::cmp::Reverse;

use hollow_shared::{
    Name,
    protocol::{DeepRun, Notice},
};

use crate::{
    actions::Context,
    ids::PlayerId,
    players::Connection,
    storage::{Commit, History},
};

#[derive(Debug)]
pub(crate) struct Leaderboard {
    /// Deepest first.
    rows: Vec<DeepRun>,
    /// If the rows have changed since they were last sent, the commit that stores the change.
    barrier: Option<Commit>,
}

impl Leaderboard {
    pub fn new(rows: Vec<DeepRun>) -> Leaderboard {
        Leaderboard { rows, barrier: None }
    }

    /// After a clear, updates the hero's personal best and their row.
    pub fn record_clear(&mut self, cx: &mut Context, id: PlayerId) {
        let Some(sheet) = cx.players.get(id).and_then(|player| player.sheet_mut(cx.rooms)) else { return };
        if sheet.progress.best_clear <= sheet.standing.deepest {
            return;
        }
        sheet.standing.deepest = sheet.progress.best_clear;
        sheet.standing.deepest_run = sheet.run;
        if self.rows.first().is_none_or(|best| sheet.standing.deepest > best.depth) {
            cx.roads.live.note_record(&sheet.name);
        }
        if History::add_run(&mut self.rows, sheet) {
            self.barrier = Some(cx.writes.request_commit());
        }
    }

    /// Drops a hero's row, and fills the table from the rows that the store now gives.
    pub fn refill(&mut self, without: &Name, stored: Vec<DeepRun>, commit: Commit) {
        self.rows.retain(|row| row.name != *without);
        for row in stored {
            if self.rows.iter().all(|other| other.name != row.name) {
                self.rows.push(row);
            }
        }
        self.rows.sort_by_key(|row| Reverse(row.depth));
        self.rows.truncate(DeepRun::MAX);
        self.barrier = Some(commit);
    }

    /// Sends the rows to a new connection. If a change waits for the disk, it gets them later, with everyone else.
    pub fn send_to(&self, connection: &mut Connection) {
        if self.barrier.is_none() {
            connection.send(Notice::Deepest(self.rows.clone()));
        }
    }

    /// Sends the rows to everyone, and returns them, if they have changed and the change is on disk.
    pub fn send_update(&mut self, cx: &mut Context) -> Option<Vec<DeepRun>> {
        self.barrier.take_if(|commit| cx.writes.is_durable(*commit))?;
        cx.players.notify_all(&Notice::Deepest(self.rows.clone()));
        Some(self.rows.clone())
    }
}
