//! What is read from many records at once: a hero's map, the deepest runs and the latest sagas.
//!
//! A record that cannot be read is passed over here. `check` reports it.

use std::collections::BinaryHeap;

use hollow_migrations::{CURRENT, format3 as layout};
use hollow_shared::{Name, protocol::Charted, world::Cell};

use super::{Database, Entry, Subject, records};
use crate::{Error, realm::Annals};

/// A map shows this many rooms at most, those nearest to its hero.
const MOST_CHARTED: usize = 4096;
const SAGAS_RECALLED: usize = 16;

impl Database {
    /// The rooms on a hero's map, the nearest to them last.
    pub fn chart(&self, name: &Name) -> Result<Vec<Charted>, Error> {
        let here = self.hero(name)?.ok().flatten().map_or(Cell::ORIGIN, |sheet| sheet.cell);
        let mut nearest = BinaryHeap::new();
        for pair in self.with_prefix(&layout::chart_prefix(name.as_str())) {
            if let Subject::Charted(_, cell) = Subject::of(&pair?.0) {
                let parts = <[i32; 3]>::from(cell).into_iter().zip(<[i32; 3]>::from(here));
                nearest.push((parts.map(|(a, b)| u64::from(a.abs_diff(b))).sum::<u64>(), cell));
            }
            if nearest.len() > MOST_CHARTED {
                nearest.pop();
            }
        }
        let mut chart = Vec::with_capacity(nearest.len());
        while let Some((_, cell)) = nearest.pop() {
            let room = self.value(&records::room_key(cell))?.and_then(|value| records::read_room(cell, &value).ok());
            chart.extend(room.as_ref().map(Charted::from));
        }
        Ok(chart)
    }

    /// This reads every hero.
    pub fn annals(&self) -> Result<Annals, Error> {
        let mut annals = Annals::default();
        let sagas = self.with_prefix(&[layout::SAGA]).rev().take(SAGAS_RECALLED);
        for pair in self.with_prefix(&[layout::HERO]).chain(sagas) {
            match Entry::read(CURRENT, &pair?) {
                Ok(Entry::Hero(sheet)) => _ = Annals::enter(&mut annals.deepest, &sheet),
                Ok(Entry::Saga(record)) => annals.sagas.insert(0, record),
                _ => {}
            }
        }
        Ok(annals)
    }
}
