//! Read-only views of a realm, for logins, admins, metrics and the soak's audit.

use std::collections::VecDeque;

use hollow_shared::{
    Name, Tick,
    combat::{Arena, Cue, Hero},
    progress::Sheet,
    recording::Recording,
    roads::Roads,
    saga::Record,
};

use super::Realm;
use crate::{config::RealmConfig, ids::ConnectionId, players::Player};

/// Running totals since the realm started.
#[derive(Clone, Copy, Debug)]
pub struct Stats {
    /// Doors and stairs taken.
    pub exits: u64,
    /// Doors and stairs that led to a room that was not yet loaded.
    pub exits_waited: u64,
    /// Batches stored.
    pub commits: u64,
    /// Rooms that the store allocated.
    pub rooms_created: u64,
}

/// A view of a hero whose sheet is in memory.
#[derive(Clone, Copy, Debug)]
pub struct HeroProbe<'a> {
    /// Their current sheet.
    pub sheet: &'a Sheet,
    /// Whether their player is connected.
    pub connected: bool,
    /// Whether they are in the Citadel.
    pub guest: bool,
    /// Their room, if they are in one of the Spiral's.
    pub room: Option<RoomProbe<'a>>,
}

/// A view of a hero in a room of the Spiral.
#[derive(Clone, Copy, Debug)]
pub struct RoomProbe<'a> {
    /// The hero.
    pub hero: &'a Hero,
    /// The room's arena.
    pub arena: &'a Arena,
    /// The room's recent cues, oldest first.
    pub cues: &'a VecDeque<Cue>,
    /// Whether the arena is a challenge's.
    pub is_challenge: bool,
}

impl Realm {
    /// The settings that it was made with.
    pub fn config(&self) -> &RealmConfig {
        &self.config
    }

    /// The number of ticks so far.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// The number of ticks from one snapshot to the next.
    pub fn snapshot_every(&self) -> u64 {
        self.snapshot_every
    }

    /// Running totals since it started.
    pub fn stats(&self) -> Stats {
        Stats {
            exits: self.exits.taken,
            exits_waited: self.exits.waited,
            commits: self.commits,
            rooms_created: self.rooms_created,
        }
    }

    /// Whether a batch is in flight.
    pub fn is_storing(&self) -> bool {
        self.writes.has_batch_in_flight()
    }

    /// How many rooms are in memory.
    pub fn rooms_loaded(&self) -> usize {
        self.rooms.loaded_count()
    }

    /// How many fights are going on.
    pub fn fights(&self) -> usize {
        self.rooms.fight_count()
    }

    /// How many players are connected.
    pub fn online(&self) -> usize {
        self.players.online_count()
    }

    /// Whether a player is connected.
    pub fn is_online(&self, name: &Name) -> bool {
        self.connection(name).is_some()
    }

    /// Whether a player is in the realm. They may be disconnected, while their hero stays in a fight.
    pub fn has_player(&self, name: &Name) -> bool {
        self.players.id_by_name(name).is_some()
    }

    /// A player's connection, if they have one.
    pub fn connection(&self, name: &Name) -> Option<ConnectionId> {
        Some(self.player(name)?.connection()?.id())
    }

    /// The name of a connection's player.
    pub fn name_of(&self, connection: ConnectionId) -> Option<&Name> {
        Some(self.players.get(self.players.id_by_connection(connection)?)?.name())
    }

    /// The heroes of the connected players, in order of name.
    pub fn heroes(&self) -> impl Iterator<Item = (ConnectionId, &Sheet)> {
        self.players.online_heroes(&self.rooms)
    }

    /// A view of one hero, if their sheet is in memory.
    pub fn probe(&self, name: &Name) -> Option<HeroProbe<'_>> {
        let player = self.player(name)?;
        let room = player.place().and_then(|place| {
            let active = self.rooms.active(place.arena)?;
            let (arena, is_challenge) = (active.arena(), place.arena.is_challenge());
            Some(RoomProbe { hero: arena.hero(place.actor)?, arena, cues: active.cues(), is_challenge })
        });
        let sheet = room.map(|room| room.hero.sheet()).or_else(|| player.sheet(&self.rooms))?;
        Some(HeroProbe { sheet, connected: player.is_connected(), guest: player.guest().is_some(), room })
    }

    /// The shared game as it is now, on disk or not.
    pub fn roads(&self) -> &Roads {
        &self.roads.live
    }

    /// How the saga ended, while its end screen lasts.
    pub fn saga_ending(&self) -> Option<&Record> {
        self.citadel.saga().ending()
    }

    /// The recording so far of the unfinished fight that began last.
    pub fn recording_so_far(&self) -> Option<Recording> {
        self.rooms.recording_so_far()
    }

    fn player(&self, name: &Name) -> Option<&Player> {
        self.players.get(self.players.id_by_name(name)?)
    }
}
