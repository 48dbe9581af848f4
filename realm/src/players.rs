//! All players in the realm, and the messages that wait to be sent to them.

mod connection;
mod effect;
mod input_buffer;
mod parties;
mod permissions;
mod player;
mod rate_limits;
mod sent;
mod snapshot_queue;
mod state;

use std::collections::BTreeMap;

pub(crate) use connection::{Connection, MAX_LIST_HEADER_BYTES};
pub use effect::Effect;
use hollow_shared::{
    Name, Tick,
    progress::Sheet,
    protocol::{Notice, Reason},
};
pub(crate) use parties::{NO_PARTY, Parties, Win};
pub use permissions::{Mute, Permissions};
pub(crate) use player::Player;
pub(crate) use sent::changed;
pub(crate) use state::{Departure, Move};

use crate::{
    ids::{ConnectionId, PlayerId, Table},
    rooms::{ArenaId, Rooms, StatusContext},
};

/// A name has at most one player, and a player has at most one connection.
#[derive(Debug, Default)]
pub(crate) struct Players {
    players: Table<PlayerId, Player>,
    by_name: BTreeMap<Name, PlayerId>,
    by_connection: Table<ConnectionId, PlayerId>,
    last_id: u64,
    /// What is ready to be sent.
    effects: Vec<Effect>,
}

/// Queries.
impl Players {
    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(&id)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.get_mut(&id)
    }

    pub fn connection_mut(&mut self, id: PlayerId) -> Option<&mut Connection> {
        self.get_mut(id)?.connection_mut()
    }

    pub fn id_by_name(&self, name: &Name) -> Option<PlayerId> {
        self.by_name.get(name).copied()
    }

    /// Prefers an exact match.
    pub fn id_by_name_in_any_case(&self, name: &Name) -> Option<PlayerId> {
        self.id_by_name(name).or_else(|| {
            let lowercase = name.as_str().to_lowercase();
            self.by_name.iter().find(|(other, _)| other.as_str().to_lowercase() == lowercase).map(|(_, &id)| id)
        })
    }

    pub fn id_by_connection(&self, connection: ConnectionId) -> Option<PlayerId> {
        self.by_connection.get(&connection).copied()
    }

    /// How many players there are, connected or not.
    pub fn count(&self) -> usize {
        self.players.len()
    }

    pub fn online_count(&self) -> usize {
        self.by_connection.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.players.iter().map(|(&id, player)| (id, player))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (PlayerId, &mut Player)> {
        self.players.iter_mut().map(|(&id, player)| (id, player))
    }

    pub fn connections_mut(&mut self) -> impl Iterator<Item = &mut Connection> {
        self.players.values_mut().filter_map(Player::connection_mut)
    }

    /// The connected members of a party.
    pub fn party_members<'a>(&'a self, parties: &'a Parties, party: u64) -> impl Iterator<Item = PlayerId> {
        let ids = parties.members(party).filter_map(|name| self.id_by_name(name));
        ids.filter(|&id| self.get(id).is_some_and(Player::is_connected))
    }

    /// The heroes of the connected players, in order of name.
    pub fn online_heroes<'a>(&'a self, rooms: &'a Rooms) -> impl Iterator<Item = (ConnectionId, &'a Sheet)> {
        let players = self.by_name.values().filter_map(|&id| self.get(id));
        players.filter_map(|player| Some((player.connection()?.id(), player.sheet(rooms)?)))
    }
}

/// Joining and leaving.
impl Players {
    /// Adds a player under a name that has none. They have no connection yet, and their sheet is not loaded.
    pub fn add(&mut self, name: Name) -> PlayerId {
        self.last_id += 1;
        let id = PlayerId(self.last_id);
        self.players.insert(id, Player::new(id, name.clone()));
        self.by_name.insert(name, id);
        id
    }

    /// Removes a player who is disconnected.
    pub fn remove(&mut self, id: PlayerId) -> Option<Player> {
        let player = self.players.swap_remove(&id)?;
        self.by_name.remove(player.name());
        Some(player)
    }

    /// Gives a connection to a player who has none.
    pub fn connect(&mut self, id: PlayerId, connection: Connection) {
        if let Some(player) = self.players.get_mut(&id) {
            self.by_connection.insert(connection.id(), id);
            player.connect(connection);
        }
    }

    /// Ends a player's connection, and tells the client the reason if there is one. Returns None if they had none.
    pub fn disconnect(&mut self, id: PlayerId, reason: Option<Reason>, now: Tick) -> Option<&Player> {
        let player = self.players.get_mut(&id)?;
        let connection = player.disconnect(now)?;
        self.by_connection.swap_remove(&connection);
        self.effects.extend(reason.map(|reason| Effect::Close(connection, reason)));
        Some(player)
    }
}

/// Inputs and saving.
impl Players {
    /// Moves each player's inputs for this tick to the input queue of their room.
    pub fn queue_inputs(&mut self, rooms: &mut Rooms) {
        for player in self.players.values_mut() {
            player.queue_inputs(rooms);
        }
    }

    /// The sheets that have changed since they were last put in a batch. See [`Player::take_unsaved`].
    pub fn take_unsaved<'a>(&'a mut self, rooms: &'a Rooms, is_autosave: bool) -> impl Iterator<Item = Sheet> {
        self.players.values_mut().filter_map(move |player| player.take_unsaved(rooms, is_autosave))
    }

    /// Notes that the batch in flight is on disk.
    pub fn mark_durable(&mut self) {
        self.players.values_mut().for_each(Player::mark_durable);
    }
}

/// Sending.
impl Players {
    /// Queues a notice for one player, behind the barrier of their room.
    pub fn notify(&mut self, id: PlayerId, notice: Notice, rooms: &Rooms) {
        let Some(player) = self.get_mut(id) else { return };
        let barrier = player.place().map(|place| rooms.barrier(place.cell())).unwrap_or_default();
        if let Some(connection) = player.connection_mut() {
            connection.send_after(barrier, notice);
        }
    }

    /// Queues a notice for everyone in a room, behind its barrier.
    pub fn notify_room(&mut self, arena: ArenaId, notice: &Notice, rooms: &Rooms) {
        for id in rooms.players_in(arena) {
            self.notify(id, notice.clone(), rooms);
        }
    }

    /// Queues a notice for every connected player.
    pub fn notify_all(&mut self, notice: &Notice) {
        self.connections_mut().for_each(|connection| connection.send(notice.clone()));
    }

    /// Sends something at once, past every barrier and outbox.
    pub fn send_now(&mut self, effects: impl IntoIterator<Item = Effect>) {
        self.effects.extend(effects);
    }

    /// Queues each player's status and snapshot if they are due, then releases all whose barrier is durable.
    pub fn flush(&mut self, context: StatusContext, is_paused: bool) {
        for player in self.players.values_mut() {
            let place = player.place();
            let Some(connection) = player.connection_mut() else { continue };
            if let Some(place) = place {
                connection.queue_room_update(place, context, is_paused);
            }
            connection.release_durable(context.writes, &mut self.effects);
        }
    }

    pub fn drain_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.effects.drain(..)
    }
}
