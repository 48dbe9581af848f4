//! A store in memory, which a test can slow down, stall or break.

use std::collections::BTreeMap;

use hollow_shared::{
    Name, Seed,
    progress::Sheet,
    roads::RoadRecord,
    saga::Record,
    world::{Cell, Generator, Room},
};

use crate::{Batch, Found, Receipt, Store};

#[derive(Debug, PartialEq)]
pub struct Broken;

pub struct MemoryStore {
    pub rooms: BTreeMap<Cell, Room>,
    pub heroes: BTreeMap<Name, Sheet>,
    pub sagas: Vec<Record>,
    /// Every write in order. A later one replaces an earlier one of the same key.
    pub roads: Vec<RoadRecord>,
    /// While true, the batch in flight gets no receipt.
    pub stalled: bool,
    /// While true, every poll fails.
    pub broken: bool,
    /// How many ticks a batch is in flight.
    pub commit_ticks: u64,
    seed: Seed,
    in_flight: Option<Batch>,
    in_flight_ticks: u64,
}

impl MemoryStore {
    pub fn new(seed: Seed) -> MemoryStore {
        MemoryStore {
            rooms: BTreeMap::new(),
            heroes: BTreeMap::new(),
            sagas: Vec::new(),
            roads: Vec::new(),
            stalled: false,
            broken: false,
            commit_ticks: 1,
            seed,
            in_flight: None,
            in_flight_ticks: 0,
        }
    }

    pub fn lose_batch_in_flight(&mut self) {
        self.in_flight = None;
    }

    fn commit(&mut self, batch: Batch) -> Receipt {
        self.rooms.extend(batch.rooms.into_iter().map(|room| (room.cell, room)));
        self.heroes.extend(batch.heroes.into_iter().map(|sheet| (sheet.name.clone(), sheet)));
        self.sagas.extend(batch.sagas);
        self.roads.extend(batch.roads);
        let mut receipt = Receipt::default();
        for cell in batch.wanted_rooms {
            let generate = || Generator::new(self.seed).room(cell, &Default::default());
            receipt.rooms.push(self.rooms.entry(cell).or_insert_with(generate).clone());
        }
        for (player, name) in batch.wanted_heroes {
            let found = self.heroes.get(&name).map_or(Found::Missing, |sheet| Found::Hero(Box::new(sheet.clone())));
            receipt.heroes.push((player, found));
        }
        receipt
    }
}

impl Store for MemoryStore {
    type Error = Broken;

    fn submit(&mut self, batch: Batch) {
        assert!(self.in_flight.is_none(), "two batches are in flight at once");
        self.in_flight = Some(batch);
        self.in_flight_ticks = 0;
    }

    /// The realm polls once a tick, so this counts polls as ticks.
    fn poll(&mut self) -> Result<Option<Receipt>, Broken> {
        if self.broken {
            return Err(Broken);
        }
        self.in_flight_ticks += 1;
        let is_due = !self.stalled && self.in_flight_ticks >= self.commit_ticks;
        Ok(self.in_flight.take_if(|_| is_due).map(|batch| self.commit(batch)))
    }
}
