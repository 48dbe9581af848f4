//! The shared game on the six roads: seals, waygates, graves, and what each hero has done for them.
//!
//! [`Roads`] holds all of a world's [`RoadRecord`]s, and the rules that change them. Stored rooms play no part: a seal
//! or a gate is wherever the rules say, and has a record only once somebody has touched it.
//!
//! This module is for the project's own programs, and its items may change.

mod careers;
mod chronicle;
mod gates;
mod graves;
mod known;
mod records;
mod seals;
#[cfg(test)]
mod tests;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

pub use careers::Clear;
pub use known::KnownRoads;
pub use records::{Career, Gate, Grave, RoadRecord, Seal, UnixMillis};

use crate::{
    Name, NameChange,
    content::{Content, Count},
    protocol::roads::Heroes,
    world::{Cell, Depth},
};

const DAY: UnixMillis = 86_400_000;
/// How often the heroes who have stopped playing are taken out of the count of recent ones.
const RECOUNT_EVERY: UnixMillis = DAY / 24;

/// How much each hero has given to each seal, or to each gate.
type Shares = BTreeMap<Cell, BTreeMap<Name, u64>>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum RecordId {
    Seal(Cell),
    Gate(Cell),
    Career(Name),
}

#[derive(Clone, Debug)]
pub struct Roads {
    content: Content,
    now: UnixMillis,
    seals: BTreeMap<Cell, Seal>,
    gates: BTreeMap<Cell, Gate>,
    careers: BTreeMap<Name, Career>,
    changed: BTreeSet<RecordId>,

    // The rest are indexes, which `insert` keeps.
    wounds: Shares,
    payments: Shares,
    /// The owner of each grave that is not at rest.
    graves: BTreeMap<Cell, Name>,
    /// When each ring's last fight was first won, and by whom.
    endings: BTreeMap<Depth, (UnixMillis, Name)>,
    /// The hero who last went deeper than any other, and when.
    record: Option<(UnixMillis, Name)>,
    /// The time of the newest line of the chronicle.
    latest_event: UnixMillis,
    broken_seals: u32,
    built_gates: u32,
    /// For each best depth, how many heroes who have played since `recent_since` have it.
    recent: BTreeMap<u64, u32>,
    recent_since: UnixMillis,
}

impl Roads {
    pub fn new(content: Content, records: impl IntoIterator<Item = RoadRecord>) -> Roads {
        let mut roads = Roads {
            content,
            now: 0,
            seals: BTreeMap::new(),
            gates: BTreeMap::new(),
            careers: BTreeMap::new(),
            changed: BTreeSet::new(),
            wounds: Shares::new(),
            payments: Shares::new(),
            graves: BTreeMap::new(),
            endings: BTreeMap::new(),
            record: None,
            latest_event: 0,
            broken_seals: 0,
            built_gates: 0,
            recent: BTreeMap::new(),
            recent_since: 0,
        };
        records.into_iter().for_each(|record| roads.insert(record));
        roads
    }

    /// Sets the date, which decides who has played recently.
    pub fn set_time(&mut self, now: UnixMillis) {
        self.now = now;
        let since = now.saturating_sub(DAY * UnixMillis::from(self.content.rules.roads.recent_days));
        if since.abs_diff(self.recent_since) >= RECOUNT_EVERY {
            self.recent_since = since;
            self.recent.clear();
            for career in self.careers.values().filter(|career| career.last_seen >= since) {
                *self.recent.entry(career.count(Count::Depth)).or_default() += 1;
            }
        }
    }

    /// Adds a record, or replaces the one with its key. It is not marked as changed.
    pub fn insert(&mut self, record: RoadRecord) {
        self.latest_event = self.latest_event.max(record.latest_event());
        match record {
            RoadRecord::Seal(seal) => {
                self.broken_seals += u32::from(seal.broken_at.is_some());
                self.broken_seals -=
                    u32::from(self.seals.insert(seal.cell, seal).is_some_and(|old| old.broken_at.is_some()));
            }
            RoadRecord::Gate(gate) => {
                self.built_gates += u32::from(gate.built_at.is_some());
                self.built_gates -=
                    u32::from(self.gates.insert(gate.cell, gate).is_some_and(|old| old.built_at.is_some()));
            }
            RoadRecord::Career(career) => self.insert_career(career),
        }
    }

    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The records that have changed since the last call. Store them together.
    pub fn take_changed(&mut self) -> Vec<RoadRecord> {
        let record = |id| match id {
            RecordId::Seal(cell) => RoadRecord::Seal(self.seals[&cell]),
            RecordId::Gate(cell) => RoadRecord::Gate(self.gates[&cell]),
            RecordId::Career(name) => RoadRecord::Career(self.careers[&name].clone()),
        };
        std::mem::take(&mut self.changed).into_iter().map(record).collect()
    }

    /// How many heroes a seal or a gate at this depth is sized for: the recent ones who have cleared half of it.
    pub fn players_for(&self, depth: Depth) -> u32 {
        self.recent.range(u64::from(depth.0 / 2)..).map(|(_, heroes)| heroes).sum::<u32>().max(1)
    }

    /// Renames or removes a hero in every record. The store must do the same to those that are not marked as changed.
    pub fn change_name(&mut self, change: &NameChange) {
        for career in self.careers.values_mut() {
            if career.change_winner_name(change) {
                self.changed.insert(RecordId::Career(career.name.clone()));
            }
        }
        self.changed.remove(&RecordId::Career(change.old.clone()));
        if let Some(career) = self.remove_career(&change.old)
            && let Some(name) = change.new.clone()
        {
            self.put(RoadRecord::Career(Career { name, ..career }));
        }
    }

    fn remove_career(&mut self, name: &Name) -> Option<Career> {
        let career = self.careers.remove(name)?;
        if career.last_seen >= self.recent_since {
            self.recent.entry(career.count(Count::Depth)).and_modify(|heroes| *heroes -= 1);
        }
        self.wounds.values_mut().chain(self.payments.values_mut()).for_each(|shares| _ = shares.remove(name));
        self.graves.retain(|_, owner| owner != name);
        self.endings.clear();
        self.record = None;
        let others = std::mem::take(&mut self.careers);
        others.values().for_each(|other| self.index_firsts(other));
        self.careers = others;
        Some(career)
    }

    fn put(&mut self, record: RoadRecord) {
        self.changed.insert(match &record {
            RoadRecord::Seal(seal) => RecordId::Seal(seal.cell),
            RoadRecord::Gate(gate) => RecordId::Gate(gate.cell),
            RoadRecord::Career(career) => RecordId::Career(career.name.clone()),
        });
        self.insert(record);
    }

    /// The time for a new line of the chronicle. It is later than every other, whatever the clock does.
    fn event_time(&self) -> UnixMillis {
        self.now.max(self.latest_event + 1)
    }

    fn insert_career(&mut self, career: Career) {
        let name = &career.name;
        if let Some(old) = self.careers.get(name) {
            if let Some(grave) = old.grave.as_ref().filter(|grave| self.graves.get(&grave.cell) == Some(name)) {
                self.graves.remove(&grave.cell);
            }
            if old.last_seen >= self.recent_since {
                self.recent.entry(old.count(Count::Depth)).and_modify(|heroes| *heroes -= 1);
            }
        }
        if career.last_seen >= self.recent_since {
            *self.recent.entry(career.count(Count::Depth)).or_default() += 1;
        }
        for &(cell, wounds) in &career.wounds {
            self.wounds.entry(cell).or_default().insert(name.clone(), wounds);
        }
        for &(cell, shards) in &career.payments {
            self.payments.entry(cell).or_default().insert(name.clone(), shards);
        }
        if let Some(grave) = career.grave.as_ref().filter(|grave| grave.rested_at.is_none()) {
            self.graves.insert(grave.cell, name.clone());
        }
        self.index_firsts(&career);
        self.careers.insert(name.clone(), career);
    }

    /// Notes the endings that this hero reached before any other, and their record of depth.
    fn index_firsts(&mut self, career: &Career) {
        let name = &career.name;
        for &(ring, at) in &career.endings {
            let first = self.endings.entry(ring).or_insert((at, name.clone()));
            *first = (at, name.clone()).min(first.clone());
        }
        self.record = self.record.take().max(career.record_at.map(|at| (at, name.clone())));
    }
}

/// The names in order of their shares, the largest first.
fn ranked<'a>(shares: impl IntoIterator<Item = (&'a Name, &'a u64)>) -> Vec<&'a Name> {
    let mut shares: Vec<_> = shares.into_iter().collect();
    shares.sort_by_key(|&(_, share)| Reverse(share));
    shares.into_iter().map(|(name, _)| name).collect()
}

/// Those who have given to the seal or the gate in a cell.
fn contributors(shares: &Shares, cell: Cell) -> Heroes {
    let names = ranked(shares.get(&cell).into_iter().flatten());
    Heroes { total: names.len() as u32, names: names.into_iter().take(Heroes::MAX_NAMES).cloned().collect() }
}
