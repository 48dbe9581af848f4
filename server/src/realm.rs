//! The authority over a world: its live rooms, players and fights. It has no socket, file, clock or thread.
//!
//! Events come in through methods. What players must hear comes out as [`Effect`]s, and what must be stored as
//! [`Batch`]es, each answered by a [`Receipt`].

mod annals;
mod chat;
mod citadel;
mod deals;
mod ledger;
mod line;
mod mending;
mod outcomes;
mod party;
mod player;
mod presence;
mod probe;
mod recordings;
mod requests;
mod stage;
mod telling;
#[cfg(test)]
mod tests;
mod travel;

use std::collections::BTreeMap;

pub(crate) use annals::Annals;
use citadel::Citadel;
use hollow_shared::{
    Name, Seed, Tick, Ticks,
    protocol::{DeepRun, Inputs, Notice, Reason, SNAPSHOT_EVERY},
    recording::Recording,
    world::{Cell, Room},
};
pub(crate) use ledger::{Batch, Found, Receipt};
use ledger::{Commit, Ledger};
use player::Player;
pub(crate) use probe::{Seen, Stand};
use stage::Stage;

use crate::net::rate::Rate;

/// One connection. A player who logs in again has a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnectionId(pub u64);

/// One stay of a hero in the realm, which can outlast a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PlayerId(u64);

/// A map whose values lie side by side, for the passes that every tick makes, in an order that depends only on what
/// was done to it. No player chooses a key.
type Table<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// Something to send.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Notice(ConnectionId, Notice),
    Snapshot(ConnectionId, Vec<u8>),
    /// A snapshot for a spectator of the Citadel.
    Spectacle(ConnectionId, Vec<u8>),
    /// Give the reason, then end the connection.
    Close(ConnectionId, Reason),
}

/// How a realm is run.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// The server's name, and what it says to each who joins.
    pub name: String,
    pub motd: String,
    pub seed: Seed,
    /// How many times faster than real time it is ticked.
    pub speed: u32,
    /// No fights.
    pub peaceful: bool,
    /// A lone player may pause it.
    pub solo: bool,
}

/// A room in memory: one that a player is in, is bound for or stands next to.
#[derive(Debug)]
struct Site {
    room: Room,
    /// The commit that must be on disk before anything more is told of this room.
    gate: Commit,
    /// The commit of its first clear, which is all that the rooms next door hear of.
    first_clear: Commit,
}

#[derive(Debug)]
pub(crate) struct Realm {
    pub terms: Terms,
    /// Ticks from one snapshot to the next.
    pub snapshot_every: u64,
    /// Doors and stairs taken, and how many of them led to a room that was not ready.
    pub exits: u64,
    pub exits_waited: u64,
    /// The limit on what everyone together says to the world.
    world_chat: Rate,
    now: Tick,
    paused: bool,
    sites: Table<Cell, Site>,
    /// The sites that have heroes in them.
    stages: Table<Cell, Stage>,
    players: Table<PlayerId, Player>,
    by_name: BTreeMap<Name, PlayerId>,
    by_connection: Table<ConnectionId, PlayerId>,
    last_player: u64,
    citadel: Citadel,
    deepest: Vec<DeepRun>,
    /// The commit that a changed table waits for.
    deepest_changed: Option<Commit>,
    ledger: Ledger,
    effects: Vec<Effect>,
    /// The fights that have ended and not been taken, if fights are recorded.
    recordings: Option<Vec<Recording>>,
}

impl Realm {
    pub fn new(terms: Terms, annals: Annals) -> Realm {
        Realm {
            citadel: Citadel::new(terms.seed, annals.sagas),
            deepest: annals.deepest,
            deepest_changed: None,
            terms,
            snapshot_every: SNAPSHOT_EVERY,
            exits: 0,
            exits_waited: 0,
            world_chat: chat::world_limit(),
            now: Tick(0),
            paused: false,
            sites: Table::default(),
            stages: Table::default(),
            players: Table::default(),
            by_name: BTreeMap::new(),
            by_connection: Table::default(),
            last_player: 0,
            ledger: Ledger::default(),
            effects: Vec::new(),
            recordings: None,
        }
    }

    /// Queues a player's inputs for the ticks to come.
    pub fn inputs(&mut self, connection: ConnectionId, inputs: &Inputs) {
        let player = self.by_connection.get(&connection).and_then(|id| self.players.get_mut(id));
        if let Some(line) = player.and_then(|player| player.line.as_mut()) {
            line.queue(inputs);
        }
    }

    /// Runs one sixtieth of a second.
    pub fn tick(&mut self) {
        self.now = self.now + Ticks(1);
        if !self.paused {
            self.begin_recorded_tick();
            self.meddle();
            // Heroes act after the step, so that their cues bear a tick that no snapshot has shown yet.
            self.stages.values_mut().for_each(|stage| stage.arena.step());
            for player in self.players.values_mut() {
                player.act(&mut self.stages);
            }
            self.end_recorded_tick();
            self.settle_outcomes();
            self.step_citadel();
        }
        self.move_travellers();
        self.dismiss_absentees();
        self.strike_empty_stages();
        if !self.paused {
            self.stages.values_mut().for_each(|stage| stage.record(self.snapshot_every));
        }
        self.report_parties();
        self.report_deepest();
        self.tell_everyone();
        self.keep_house();
    }

    /// Takes what is to be sent.
    pub fn drain_effects(&mut self) -> impl Iterator<Item = Effect> + '_ {
        self.effects.drain(..)
    }

    /// Ticks so far.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// Rooms in memory.
    pub fn rooms_loaded(&self) -> usize {
        self.sites.len()
    }

    /// Fights going on.
    pub fn fights(&self) -> usize {
        self.stages.values().filter(|stage| stage.arena.is_fighting()).count()
    }
}
