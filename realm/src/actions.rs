//! Actions that change players, rooms and pending writes together, through a borrowed [`Context`].

pub(crate) mod challenges;
pub(crate) mod choices;
pub(crate) mod deals;
pub(crate) mod departures;
pub(crate) mod road_news;
pub(crate) mod road_requests;
pub(crate) mod travel;
pub(crate) mod wins;

use std::time::Duration;

use hollow_shared::{TICKS_PER_SECOND, Tick, combat::Hero, progress::Sheet, protocol::Notice, roads::UnixMillis};

use crate::{
    config::RealmConfig,
    ids::PlayerId,
    players::{Parties, Players},
    roads::RoadState,
    rooms::{ArenaId, Rooms, StatusContext},
    storage::PendingWrites,
};

/// The parts of the realm that nearly every action needs.
pub(crate) struct Context<'a> {
    pub config: &'a RealmConfig,
    pub now: Tick,
    pub date: UnixMillis,
    pub players: &'a mut Players,
    pub parties: &'a mut Parties,
    pub rooms: &'a mut Rooms,
    pub roads: &'a mut RoadState,
    pub writes: &'a mut PendingWrites,
}

impl Context<'_> {
    /// The real time since the start. Rate limits use it, because people type no faster when the game runs faster.
    pub fn real_time(&self) -> Duration {
        Duration::from_secs(self.now.0) / (TICKS_PER_SECOND * self.config.speed)
    }

    /// A player's hero, if it is in a room of the Spiral.
    pub fn hero(&self, id: PlayerId) -> Option<&Hero> {
        self.players.get(id)?.hero(self.rooms)
    }

    pub fn sheet(&self, id: PlayerId) -> Option<&Sheet> {
        self.players.get(id)?.sheet(self.rooms)
    }

    /// The connected members of a player's party, the player included. None if they are in no party.
    pub fn party_of(&self, id: PlayerId) -> impl Iterator<Item = PlayerId> {
        let party = self.players.get(id).map(|player| player.party());
        party.into_iter().flat_map(|party| self.players.party_members(self.parties, party))
    }

    /// Queues a notice for one player, behind the barrier of their room.
    pub fn notify(&mut self, id: PlayerId, notice: Notice) {
        self.players.notify(id, notice, self.rooms);
    }

    /// Queues a notice for everyone in a room, behind its barrier.
    pub fn notify_room(&mut self, arena: ArenaId, notice: &Notice) {
        self.players.notify_room(arena, notice, self.rooms);
    }

    /// Tells a player in a room of a change that must survive a crash. Only that player waits for the disk.
    ///
    /// First the change is stored, then they get their new status, and then the notice.
    pub fn notify_when_stored(&mut self, id: PlayerId, notice: Notice) {
        let Some(player) = self.players.get_mut(id) else { return };
        let Some(place) = player.place() else { return };
        player.wait_for(self.writes.request_commit());
        if let Some(connection) = player.connection_mut()
            && let Some(loaded) = self.rooms.loaded(place.cell())
            && let Some(active) = self.rooms.active(place.arena)
            && let Some(hero) = active.arena().hero(place.actor)
        {
            let context = StatusContext { rooms: self.rooms, writes: self.writes, peaceful: self.config.peaceful };
            connection.update_status(loaded.barrier(), context.status(hero, active.arena(), loaded.room()));
        }
        self.notify(id, notice);
    }
}
