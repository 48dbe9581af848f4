//! The world's chronicle. It is not stored: the records hold the time of each event.

use super::{Career, Roads, UnixMillis, contributors};
use crate::{
    Name,
    content::Count,
    protocol::roads::{Event, Heroes},
    world::Depth,
};

/// The most lines of each kind that a returning player is told.
const MAX_SEALS: usize = 3;
const MAX_GATES: usize = 2;

impl Roads {
    /// The time of the newest event.
    pub fn latest_event(&self) -> UnixMillis {
        self.latest_event
    }

    /// The seals, gates and endings after a time, oldest first.
    pub fn events_since(&self, since: UnixMillis) -> Vec<Event> {
        let seals = self.seals.values().filter_map(|seal| {
            let at = seal.broken_at.filter(|&at| at > since)?;
            Some((at, Event::SealBroken(seal.cell, contributors(&self.wounds, seal.cell))))
        });
        let gates = self.gates.values().filter_map(|gate| {
            let at = gate.built_at.filter(|&at| at > since)?;
            Some((at, Event::GateBuilt(gate.cell, contributors(&self.payments, gate.cell))))
        });
        let endings = self.endings.iter().filter(|(_, (at, _))| *at > since);
        let endings = endings.map(|(&ring, (at, name))| (*at, Event::RingEnded(ring, name.clone())));
        let mut events: Vec<_> = seals.chain(gates).chain(endings).collect();
        events.sort_by_key(|event| event.0);
        events.into_iter().map(|event| event.1).collect()
    }

    /// A few lines for a hero who was last seen at `since`: the latest of each kind, and what became of their grave.
    pub fn missed_by(&self, name: &Name, since: UnixMillis) -> Vec<Event> {
        let events = self.events_since(since);
        let latest = |count, is_kind: fn(&&Event) -> bool| events.iter().rev().filter(is_kind).take(count).cloned();
        let record =
            self.record.as_ref().filter(|(at, holder)| *at > since && holder != name).and_then(|(_, holder)| {
                let depth = self.career(holder)?.count(Count::Depth).try_into().ok()?;
                Some(Event::Record(Depth(depth), holder.clone()))
            });
        (latest(1, |event| matches!(event, Event::RingEnded(..))))
            .chain(latest(MAX_SEALS, |event| matches!(event, Event::SealBroken(..))))
            .chain(latest(MAX_GATES, |event| matches!(event, Event::GateBuilt(..))))
            .chain(record)
            .chain(self.career(name).and_then(|career| self.fate_of_grave(career, since)))
            .collect()
    }

    fn fate_of_grave(&self, career: &Career, since: UnixMillis) -> Option<Event> {
        let grave = career.grave.as_ref()?;
        let wins = grave.beaten_by.iter().filter(|(hero, at)| *at > since && *hero != career.name);
        let total = wins.clone().count() as u32;
        if total == 0 {
            return grave.rested_at.filter(|&at| at > since).map(|_| Event::GraveFaded(grave.cell));
        }
        let names = wins.take(Heroes::MAX_NAMES).map(|win| win.0.clone()).collect();
        Some(Event::GraveBeaten(grave.cell, Heroes { names, total }, self.gift_for(grave)))
    }
}
