//! Collects the writes and reads for the next batch, and tracks which batches are on disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

use hollow_shared::{
    Name, Tick,
    progress::Sheet,
    protocol::SNAPSHOT_EVERY,
    saga::Record,
    world::{Cell, Room},
};

use super::{Batch, Renaming};
use crate::ids::{ConnectionId, PlayerId};

/// A batch checks every hero and costs an fsync, so a full server takes fewer. Each time this many players join, the
/// shortest gap between batches grows by a tick, up to the gap between snapshots.
const PLAYERS_PER_GAP_TICK: usize = 128;

/// The number of a batch. The default, zero, is always durable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Commit(u64);

#[derive(Debug, Default)]
pub(crate) struct PendingWrites {
    submitted: Commit,
    durable: Commit,
    last_batch_at: Tick,
    /// Whether someone is waiting for the next batch.
    is_urgent: bool,
    /// Whether the next batch also saves heroes who have only changed position.
    is_autosave_due: bool,
    changed_rooms: BTreeSet<Cell>,
    departed_heroes: BTreeMap<Name, Sheet>,
    charted: BTreeSet<(Name, Cell)>,
    sagas: Vec<Record>,
    renamings: Vec<Renaming>,
    wanted_rooms: BTreeSet<Cell>,
    wanted_heroes: Vec<(PlayerId, Name)>,
    wanted_charts: Vec<(ConnectionId, Name)>,
}

impl PendingWrites {
    pub fn is_durable(&self, commit: Commit) -> bool {
        commit <= self.durable
    }

    pub fn has_batch_in_flight(&self) -> bool {
        self.submitted > self.durable
    }

    /// Asks for a batch as soon as possible, and returns its number.
    pub fn request_commit(&mut self) -> Commit {
        self.is_urgent = true;
        Commit(self.submitted.0 + 1)
    }

    pub fn request_autosave(&mut self) {
        self.is_autosave_due = true;
    }

    pub fn load_room(&mut self, cell: Cell) {
        self.is_urgent |= self.wanted_rooms.insert(cell);
    }

    pub fn load_hero(&mut self, player: PlayerId, name: Name) {
        self.wanted_heroes.push((player, name));
        self.is_urgent = true;
    }

    pub fn load_chart(&mut self, connection: ConnectionId, name: Name) {
        self.wanted_charts.push((connection, name));
        self.is_urgent = true;
    }

    /// Adds a room to a hero's map. This waits for whichever batch comes next.
    pub fn add_to_chart(&mut self, name: Name, cell: Cell) {
        self.charted.insert((name, cell));
    }

    pub fn save_room(&mut self, cell: Cell) -> Commit {
        self.changed_rooms.insert(cell);
        self.request_commit()
    }

    pub fn save_saga(&mut self, record: Record) -> Commit {
        self.sagas.push(record);
        self.request_commit()
    }

    pub fn rename(&mut self, renaming: Renaming) -> Commit {
        self.renamings.push(renaming);
        self.request_commit()
    }

    /// Saves a hero who has left the realm.
    pub fn save_departed_hero(&mut self, sheet: Sheet) {
        self.departed_heroes.insert(sheet.name.clone(), sheet);
        self.is_urgent = true;
    }

    /// Builds the next batch, but for its records of the roads, if one is due and none is in flight.
    ///
    /// `unsaved_heroes` is told whether this is an autosave, and adds them. `loaded_room` finds a room in memory.
    pub fn take_batch<'a>(
        &mut self,
        now: Tick,
        player_count: usize,
        unsaved_heroes: impl FnOnce(bool, &mut Vec<Sheet>),
        loaded_room: impl Fn(Cell) -> Option<&'a Room>,
    ) -> Option<Batch> {
        let min_gap = ((player_count / PLAYERS_PER_GAP_TICK) as u64).min(SNAPSHOT_EVERY);
        let is_too_soon = now.0 < self.last_batch_at.0 + min_gap;
        if self.has_batch_in_flight() || is_too_soon || !(self.is_urgent || self.is_autosave_due) {
            return None;
        }
        self.last_batch_at = now;
        let is_urgent = take(&mut self.is_urgent);
        let mut heroes: Vec<Sheet> = take(&mut self.departed_heroes).into_values().collect();
        unsaved_heroes(take(&mut self.is_autosave_due), &mut heroes);
        if !is_urgent && heroes.is_empty() {
            return None;
        }
        self.submitted.0 += 1;
        Some(Batch {
            rooms: take(&mut self.changed_rooms).into_iter().filter_map(|cell| loaded_room(cell).cloned()).collect(),
            heroes,
            charted: take(&mut self.charted).into_iter().collect(),
            sagas: take(&mut self.sagas),
            renamings: take(&mut self.renamings),
            roads: Vec::new(),
            wanted_rooms: take(&mut self.wanted_rooms)
                .into_iter()
                .filter(|&cell| loaded_room(cell).is_none())
                .collect(),
            wanted_heroes: take(&mut self.wanted_heroes),
            wanted_charts: take(&mut self.wanted_charts),
        })
    }

    /// Notes that the batch in flight is on disk.
    pub fn mark_durable(&mut self) {
        self.durable = self.submitted;
    }
}
