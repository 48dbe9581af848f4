//! The shared game's state: its records as they are and as they are on disk, and the challenges being fought.

use std::collections::BTreeMap;

use hollow_shared::{
    Name, NameChange, Tick,
    combat::Challenge,
    content::Content,
    protocol::roads::{Event, Foe},
    roads::{Grave, RoadRecord, Roads, UnixMillis},
    saga::{Overlord, Record, Side},
    world::{Cell, Depth},
};

use crate::{rooms::ArenaId, storage::Batch};

/// What a challenge is fought for.
#[derive(Clone, Debug)]
pub(crate) enum Stake {
    /// Killing the lieutenant wounds the seal by this much.
    Seal {
        worth: u64,
    },
    Echo,
    Shade {
        owner: Name,
        grave: Grave,
    },
    Ring(Depth),
}

impl Stake {
    pub fn foe(&self) -> Foe {
        match self {
            Stake::Seal { .. } | Stake::Echo => Foe::Lieutenant,
            Stake::Shade { .. } => Foe::Shade,
            Stake::Ring(_) => Foe::LastBoss,
        }
    }
}

/// One hero's or one party's challenge. It has an arena of its own, so it holds up nobody else in that room.
#[derive(Debug)]
pub(crate) struct Attempt {
    pub stake: Stake,
    pub challenge: Challenge,
    pub party: u64,
    /// Those who had not yet won it when they joined. The others only help.
    pub entitled: Vec<Name>,
    /// When it was won or lost.
    pub ended_at: Option<Tick>,
}

#[derive(Debug)]
pub(crate) struct RoadState {
    /// The rules change this copy.
    pub live: Roads,
    /// Players are told of this one, which has only what is on disk. So nobody waits for another's wounds.
    pub stored: Roads,
    /// Rises whenever `stored` or `last_saga` changes.
    pub revision: u64,
    /// How the last saga that is on disk ended.
    pub last_saga: Option<(Overlord, Side)>,
    pub attempts: BTreeMap<ArenaId, Attempt>,
    in_flight: Vec<RoadRecord>,
    saga_in_flight: Option<(Overlord, Side)>,
    last_instance: u64,
}

impl RoadState {
    pub fn new(content: Content, records: Vec<RoadRecord>, last_saga: Option<&Record>) -> RoadState {
        let live = Roads::new(content, records);
        RoadState {
            stored: live.clone(),
            live,
            revision: 0,
            last_saga: last_saga.map(ending),
            attempts: BTreeMap::new(),
            in_flight: Vec::new(),
            saga_in_flight: None,
            last_instance: 0,
        }
    }

    pub fn set_time(&mut self, now: UnixMillis) {
        self.live.set_time(now);
        self.stored.set_time(now);
    }

    /// Call it while no batch is in flight.
    pub fn change_name(&mut self, change: &NameChange) {
        self.live.change_name(change);
        self.stored.change_name(change);
        self.revision += 1;
        for attempt in self.attempts.values_mut() {
            change.apply_to_all(&mut attempt.entitled);
            if let Stake::Shade { owner, .. } = &mut attempt.stake {
                change.apply(owner);
            }
        }
    }

    /// Puts the changed records in a batch.
    pub fn add_to(&mut self, batch: &mut Batch) {
        batch.roads = self.live.take_changed();
        self.in_flight.clone_from(&batch.roads);
        self.saga_in_flight = batch.sagas.last().map(ending);
    }

    /// Notes that the batch in flight is on disk. Returns the events in it that everyone is told of.
    pub fn mark_durable(&mut self) -> Vec<Event> {
        let before = self.stored.latest_event();
        self.revision += u64::from(!self.in_flight.is_empty() || self.saga_in_flight.is_some());
        self.last_saga = self.saga_in_flight.take().or(self.last_saga);
        self.in_flight.drain(..).for_each(|record| self.stored.insert(record));
        if self.stored.latest_event() == before { Vec::new() } else { self.stored.events_since(before) }
    }

    /// The challenges in a cell.
    pub fn attempts_in(&self, cell: Cell) -> impl Iterator<Item = (ArenaId, &Attempt)> {
        let arenas = ArenaId::from(cell)..=ArenaId { cell, instance: u64::MAX };
        self.attempts.range(arenas).map(|(&arena, attempt)| (arena, attempt))
    }

    /// Adds an attempt, and returns the arena that it is to be fought in.
    pub fn add_attempt(&mut self, cell: Cell, attempt: Attempt) -> ArenaId {
        self.last_instance += 1;
        let arena = ArenaId { cell, instance: self.last_instance };
        self.attempts.insert(arena, attempt);
        arena
    }
}

fn ending(saga: &Record) -> (Overlord, Side) {
    (saga.overlord, saga.winner)
}
