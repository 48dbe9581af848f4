//! All players in the realm, and the messages that wait to be sent to them.

mod connection;
mod effect;
mod input_buffer;
mod occupants;
mod output;
mod parties;
mod permissions;
mod player;
mod rate_limits;
mod sent;
mod snapshot_queue;
mod state;

use std::{collections::BTreeMap, mem};

pub(crate) use connection::{Connection, FlushClock, MAX_LIST_HEADER_BYTES};
pub use effect::Effect;
use hollow_shared::{
    Name, Tick,
    progress::Sheet,
    protocol::{Inputs, Notice, Reason},
};
use output::FlushOutput;
pub use output::Output;
pub(crate) use parties::{NO_PARTY, Parties, Win};
pub use permissions::{Mute, Permissions};
pub(crate) use player::Player;
use rustc_hash::FxHashMap;
pub(crate) use sent::changed;
pub(crate) use state::{Departure, Move};

use crate::{
    ids::{ConnectionId, PlayerId, Table},
    rooms::{ArenaId, Rooms, StatusContext},
    workers::Workers,
};

const PLAYERS_PER_JOB: usize = 64;

/// A name has at most one player, and a player has at most one connection.
#[derive(Debug, Default)]
pub(crate) struct Players {
    players: Table<PlayerId, Player>,
    by_name: BTreeMap<Name, PlayerId>,
    by_connection: FxHashMap<ConnectionId, PlayerId>,
    last_id: u64,
    /// See [`Players::unsettled`]. It may also name players who have been removed.
    unsettled: Vec<PlayerId>,
    /// The players whom the batch in flight saves.
    in_batch: Vec<PlayerId>,
    /// What is ready to be sent, besides the snapshots in `flushed`.
    effects: Vec<Effect>,
    /// The outputs of the parallel jobs.
    flushed: Vec<FlushOutput>,
    unsaved: Vec<Vec<(PlayerId, Sheet)>>,
}

/// Queries.
impl Players {
    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(&id)
    }

    /// The only way to a player's state, which is why it lists them as unsettled.
    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        let player = self.players.get_mut(&id)?;
        if !mem::replace(&mut player.is_listed_as_unsettled, true) {
            self.unsettled.push(id);
        }
        Some(player)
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

    /// Every player who is not [settled](Player::is_settled), and some who are. They are few, however many play.
    pub fn unsettled(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.unsettled.iter().filter_map(|&id| Some((id, self.get(id)?)))
    }

    /// Shortens that list. Call it once a tick.
    pub fn forget_settled(&mut self) {
        self.unsettled.retain(|id| {
            self.players.get_mut(id).is_some_and(|player| {
                player.is_listed_as_unsettled = !player.is_settled();
                player.is_listed_as_unsettled
            })
        });
    }

    /// Calls `find` on every player in parallel, and adds what it returns to `found`, in the players' order.
    pub fn find_all<T: Send>(
        &self,
        workers: &Workers,
        found: &mut Vec<Vec<T>>,
        find: impl Fn(PlayerId, &Player) -> Option<T> + Sync,
    ) {
        workers.run(self.players.as_slice(), PLAYERS_PER_JOB, found, |players, found| {
            found.extend(players.iter().filter_map(|(&id, player)| find(id, player)));
        });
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
        self.players.insert(id, Player::new(name.clone()));
        self.get_mut(id);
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
        let connection_id = connection.id();
        if let Some(player) = self.get_mut(id) {
            player.connect(connection);
            self.by_connection.insert(connection_id, id);
        }
    }

    /// Ends a player's connection, and tells the client the reason if there is one. Returns None if they had none.
    pub fn disconnect(&mut self, id: PlayerId, reason: Option<Reason>, now: Tick) -> Option<&Player> {
        let connection = self.get_mut(id)?.disconnect(now)?;
        self.by_connection.remove(&connection);
        self.effects.extend(reason.map(|reason| Effect::Close(connection, reason)));
        self.get(id)
    }
}

/// Inputs and saving.
impl Players {
    /// Buffers a packet of inputs. Returns None if the connection has no player.
    pub fn receive_inputs(&mut self, connection: ConnectionId, inputs: &Inputs) -> Option<()> {
        let player = self.players.get_mut(self.by_connection.get(&connection)?)?;
        player.connection_mut().map(|connection| connection.receive_inputs(inputs))
    }

    /// Adds the sheets that have changed since they were last put in a batch. See [`Player::take_unsaved`].
    pub fn take_unsaved(&mut self, workers: &Workers, rooms: &Rooms, is_autosave: bool, sheets: &mut Vec<Sheet>) {
        workers.run(self.players.as_mut_slice(), PLAYERS_PER_JOB, &mut self.unsaved, |players, unsaved| {
            let players = players.iter_mut();
            unsaved.extend(players.filter_map(|(&id, player)| Some((id, player.take_unsaved(rooms, is_autosave)?))));
        });
        for (id, sheet) in self.unsaved.iter_mut().flat_map(|unsaved| unsaved.drain(..)) {
            self.in_batch.push(id);
            sheets.push(sheet);
        }
    }

    /// Notes that the batch in flight is on disk.
    pub fn mark_durable(&mut self) {
        for id in self.in_batch.drain(..) {
            self.players.get_mut(&id).into_iter().for_each(Player::mark_durable);
        }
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
    ///
    /// First it calls `queue_more` on each, which must leave them as settled as they were. It returns the players for
    /// whom that returned true.
    pub fn flush(
        &mut self,
        workers: &Workers,
        context: StatusContext,
        clock: FlushClock,
        queue_more: impl Fn(PlayerId, &mut Player) -> bool + Sync,
    ) -> Vec<PlayerId> {
        workers.run(self.players.as_mut_slice(), PLAYERS_PER_JOB, &mut self.flushed, |players, output| {
            for player in players.values() {
                if let Some((place, connection)) = player.place().zip(player.connection()) {
                    connection.prefetch_update(place, context.rooms, clock.now);
                }
            }
            for (&id, player) in players {
                if queue_more(id, player) {
                    output.follow_ups.push(id);
                }
                let place = player.place();
                let Some(connection) = player.connection_mut() else { continue };
                if let Some(place) = place {
                    connection.queue_room_update(place, context, clock, output);
                }
                connection.release_durable(context.writes, output);
            }
        });
        let mut follow_ups = Vec::new();
        for output in &mut self.flushed {
            self.effects.append(&mut output.effects);
            follow_ups.append(&mut output.follow_ups);
        }
        follow_ups
    }

    /// Replaces what `output` holds with all that is ready to be sent, and keeps its buffers.
    pub fn take_output(&mut self, output: &mut Output) {
        output.effects.clear();
        mem::swap(&mut output.effects, &mut self.effects);
        output.snapshots.resize_with(self.flushed.len(), Default::default);
        for (snapshots, flushed) in output.snapshots.iter_mut().zip(&mut self.flushed) {
            snapshots.clear();
            mem::swap(snapshots, &mut flushed.snapshots);
        }
    }

    pub fn drain_effects(&mut self) -> impl Iterator<Item = Effect> {
        for FlushOutput { snapshots, .. } in &mut self.flushed {
            self.effects.extend(snapshots.iter().map(|(to, snapshot)| Effect::Snapshot(to, snapshot.to_vec())));
            snapshots.clear();
        }
        self.effects.drain(..)
    }
}
