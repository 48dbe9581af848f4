//! What the realm owes the store and wants from it, and how much of that is on disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

use hollow_shared::{
    Name, Tick,
    progress::Sheet,
    protocol::{Charted, Reason, SNAPSHOT_EVERY},
    saga::Record,
    world::{Cell, Room},
};

use rustc_hash::FxHashSet;

use super::{ConnectionId, PlayerId, Realm, Site, travel::Passage};

/// Ticks at normal speed between saves of what need not be durable at once. With a commit's time, under a second.
const SWEEP_EVERY: u64 = 30;

/// A batch looks at every hero and costs an fsync, so each of these many players adds a tick between batches, up to
/// the ticks between snapshots.
const PLAYERS_A_TICK_BETWEEN_BATCHES: usize = 128;

/// The number of a batch. Zero is on disk from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Commit(u64);

/// Every change up to some tick, to be stored as one, and what the realm wants to read afterwards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Batch {
    pub rooms: Vec<Room>,
    pub heroes: Vec<Sheet>,
    /// Rooms to put on heroes' maps.
    pub charted: Vec<(Name, Cell)>,
    pub sagas: Vec<Record>,
    /// Each is allocated if its cell is free.
    pub wanted_rooms: Vec<Cell>,
    pub wanted_heroes: Vec<(PlayerId, Name)>,
    pub wanted_charts: Vec<(ConnectionId, Name)>,
}

/// Says that the last batch is on disk, and brings what it wanted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Receipt {
    pub rooms: Vec<Room>,
    /// How many of those are new.
    pub created: u64,
    /// The rooms that were repaired on the way, in order. They need not be among those wanted.
    pub mended: Vec<Room>,
    pub heroes: Vec<(PlayerId, Found)>,
    /// Each with the rooms nearest to its hero last.
    pub charts: Vec<(ConnectionId, Vec<Charted>)>,
}

/// What the store has under a name.
#[derive(Clone, Debug)]
pub(crate) enum Found {
    Hero(Box<Sheet>),
    Nobody,
    Damaged,
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    sent: Commit,
    durable: Commit,
    /// When the last batch was taken.
    taken_at: Tick,
    /// Whether someone waits on the next batch.
    urgent: bool,
    /// Whether the next batch saves even heroes who have only walked.
    sweep: bool,
    changed_rooms: BTreeSet<Cell>,
    departed: BTreeMap<Name, Sheet>,
    wanted_rooms: BTreeSet<Cell>,
    wanted_heroes: Vec<(PlayerId, Name)>,
    wanted_charts: Vec<(ConnectionId, Name)>,
    charted: BTreeSet<(Name, Cell)>,
    sagas: Vec<Record>,
}

impl Ledger {
    pub fn is_durable(&self, commit: Commit) -> bool {
        commit <= self.durable
    }

    pub fn want_hero(&mut self, player: PlayerId, name: Name) {
        self.wanted_heroes.push((player, name));
        self.urgent = true;
    }

    pub fn want_chart(&mut self, connection: ConnectionId, name: Name) {
        self.wanted_charts.push((connection, name));
        self.urgent = true;
    }

    /// Puts a room on a hero's map, with the next batch.
    pub fn chart(&mut self, name: Name, cell: Cell) {
        self.charted.insert((name, cell));
    }

    pub fn save_saga(&mut self, record: Record) -> Commit {
        self.sagas.push(record);
        self.urge()
    }

    /// Calls for a batch at once, and gives its number.
    pub fn urge(&mut self) -> Commit {
        self.urgent = true;
        Commit(self.sent.0 + 1)
    }

    pub fn save_departed(&mut self, sheet: Sheet) {
        self.departed.insert(sheet.name.clone(), sheet);
        self.urgent = true;
    }
}

impl Realm {
    /// Holds back all news of a room until what has happened so far is on disk.
    pub(super) fn make_durable(&mut self, cell: Cell) {
        let gate = self.ledger.urge();
        self.sites.entry(cell).and_modify(|site| site.gate = gate);
    }

    /// Saves a room that has been cleared for the first time, and holds back news of it until then.
    pub(super) fn save_room(&mut self, cell: Cell) {
        self.ledger.changed_rooms.insert(cell);
        self.make_durable(cell);
        self.sites.entry(cell).and_modify(|site| site.first_clear = site.gate);
    }

    /// Whether a room is in memory. One that is not is asked for.
    pub(super) fn fetch(&mut self, cell: Cell) -> bool {
        let loaded = self.sites.contains_key(&cell);
        self.ledger.urgent |= !loaded && self.ledger.wanted_rooms.insert(cell);
        loaded
    }

    /// Whether a batch awaits its receipt.
    pub fn is_storing(&self) -> bool {
        self.ledger.sent > self.ledger.durable
    }

    /// The next batch, if one is due and the last has its receipt.
    pub fn take_batch(&mut self) -> Option<Batch> {
        let rest = ((self.players.len() / PLAYERS_A_TICK_BETWEEN_BATCHES) as u64).min(SNAPSHOT_EVERY);
        let is_rested = self.now.0 >= self.ledger.taken_at.0 + rest;
        if self.is_storing() || !is_rested || !(self.ledger.urgent || self.ledger.sweep) {
            return None;
        }
        self.ledger.taken_at = self.now;
        let ledger = &mut self.ledger;
        let (urgent, sweep) = (take(&mut ledger.urgent), take(&mut ledger.sweep));
        let mut heroes: Vec<Sheet> = take(&mut ledger.departed).into_values().collect();
        heroes.extend(self.players.values_mut().filter_map(|player| player.take_unsaved(&self.stages, sweep)));
        if !urgent && heroes.is_empty() {
            return None;
        }
        ledger.sent.0 += 1;
        let changed = take(&mut ledger.changed_rooms);
        Some(Batch {
            rooms: changed.iter().filter_map(|cell| Some(self.sites.get(cell)?.room.clone())).collect(),
            heroes,
            charted: take(&mut ledger.charted).into_iter().collect(),
            sagas: take(&mut ledger.sagas),
            wanted_charts: take(&mut ledger.wanted_charts),
            wanted_rooms: take(&mut ledger.wanted_rooms).into_iter().filter(|c| !self.sites.contains_key(c)).collect(),
            wanted_heroes: take(&mut ledger.wanted_heroes),
        })
    }

    /// Takes the answer to the last batch.
    pub fn stored(&mut self, receipt: Receipt) {
        self.ledger.durable = self.ledger.sent;
        receipt.mended.into_iter().for_each(|room| self.mended(room));
        for room in receipt.rooms {
            self.sites.entry(room.cell).or_insert(Site {
                room,
                gate: Commit::default(),
                first_clear: Commit::default(),
            });
        }
        for (connection, chart) in receipt.charts {
            let player = self.by_connection.get(&connection).and_then(|id| self.players.get_mut(id));
            if let Some(line) = player.and_then(|player| player.line.as_mut()) {
                line.chart = chart;
            }
        }
        for (id, found) in receipt.heroes {
            let Some(player) = self.players.get_mut(&id) else { continue };
            match found {
                Found::Hero(sheet) => player.saved = Some((*sheet).clone()),
                Found::Nobody => {}
                Found::Damaged => {
                    self.hang_up(id, Some(Reason::DamagedHero));
                    continue;
                }
            }
            player.safe = player.saved.clone().unwrap_or_else(|| Sheet::new(player.name.clone()));
            player.bound = Some(Passage::Join);
        }
    }

    /// Twice a second, saves everyone and forgets the rooms that nobody is near.
    pub(super) fn keep_house(&mut self) {
        if !self.now.0.is_multiple_of(SWEEP_EVERY * u64::from(self.terms.speed)) {
            return;
        }
        self.ledger.sweep = true;
        let rooms = self.stages.keys().filter_map(|cell| self.sites.get(cell)).map(|site| &site.room);
        let near: FxHashSet<Cell> = rooms
            .flat_map(|room| room.sockets.iter().filter_map(|way| room.cell.step(way)).chain([room.cell]))
            .collect();
        self.sites.retain(|cell, site| near.contains(cell) || !self.ledger.is_durable(site.gate));
    }
}
