//! Routes what comes from players: joins, leaves, inputs and requests.

use hollow_shared::{
    Name, prefetch,
    progress::{Deal, Item},
    protocol::{Denial, Inputs, Notice, Reason, Request, Welcome, chat_line},
};

use super::{Realm, context};
use crate::{
    actions::{Context, choices, deals, departures, road_requests, travel},
    citadel,
    event::RealmEvent,
    ids::{ConnectionId, PlayerId},
    players::{Connection, Move, Permissions},
    social::{chat, moderation, party},
};

const PACKETS_PREFETCHED: usize = 16;

impl Realm {
    /// Gives a connection the hero of that name. Any other connection that has that hero is closed.
    pub fn join(&mut self, connection: ConnectionId, name: Name) {
        self.join_with(connection, name, None);
    }

    /// The same on a server that has moderation, which the client learns from being told its permissions.
    pub fn join_with(&mut self, connection: ConnectionId, name: Name, permissions: Option<Permissions>) {
        let id = self.players.id_by_name(&name).unwrap_or_else(|| {
            let id = self.players.add(name.clone());
            self.writes.load_hero(id, name.clone());
            id
        });
        if !self.is_online(&name) {
            chat::announce_presence(&mut self.players, &Notice::Joined(name.clone()));
            self.events.push(RealmEvent::Joined(name.clone()));
        }
        self.disconnect(id, Some(Reason::Replaced));
        self.writes.load_chart(connection, name.clone());
        let mut connection = self.greet(connection, name);
        if let Some(permissions) = permissions {
            moderation::greet(&mut connection, permissions);
        }
        self.players.connect(id, connection);
        self.set_paused(false);
        travel::send_room(context!(self), id, None);
    }

    /// Notes that a connection has ended.
    pub fn leave(&mut self, connection: ConnectionId) {
        if let Some(id) = self.players.id_by_connection(connection) {
            self.disconnect(id, None);
        }
    }

    /// Ends a connection, and tells its client why.
    pub fn kick(&mut self, connection: ConnectionId, reason: Reason) {
        if let Some(id) = self.players.id_by_connection(connection) {
            self.disconnect(id, Some(reason));
        }
    }

    /// Buffers a player's inputs for the coming ticks.
    pub fn inputs(&mut self, connection: ConnectionId, inputs: &Inputs) {
        if self.players.receive_inputs(connection, inputs).is_some() {
            self.last_inputs = self.now;
        }
    }

    /// The same for many packets, in order, and faster.
    pub fn inputs_of_many(&mut self, packets: &[(ConnectionId, Inputs)]) {
        for packets in packets.chunks(PACKETS_PREFETCHED) {
            for (connection, packet) in packets {
                let player = self.players.id_by_connection(*connection).and_then(|id| self.players.get(id));
                player.into_iter().for_each(prefetch);
                prefetch(&packet.inputs[..]);
            }
            packets.iter().for_each(|(connection, packet)| self.inputs(*connection, packet));
        }
    }

    /// Handles a player's request. One that the rules do not allow changes nothing.
    pub fn request(&mut self, connection: ConnectionId, request: Request) {
        let Some(id) = self.players.id_by_connection(connection) else { return };
        let cx = context!(self);
        match request {
            Request::Pick { card, exit, visit } => {
                _ = choices::pick(cx, id, card, exit.zip(Some(visit)), &mut self.exits)
            }
            Request::Draft { choice, serial, exit, visit } => {
                _ = choices::draft(cx, id, choice, serial, exit.zip(Some(visit)), &mut self.exits)
            }
            // For a guest, both mean "leave the Citadel".
            Request::Restart | Request::Unstuck if self.citadel.leave(cx.players, id) => {}
            Request::Restart => _ = travel::request_move(cx, id, Move::Restart),
            Request::Unstuck => travel::request_unstuck(cx, id),
            Request::BeginAfresh => _ = travel::request_move(cx, id, Move::Afresh),
            Request::Eat => deals::request(cx, id, Deal::Eat(Item::RATION)),
            Request::Deal(deal) => deals::request(cx, id, deal),
            Request::Roads(request) => road_requests::request(cx, id, request),
            Request::Party(request) => party::request(cx, id, request),
            Request::Watch(watch) => citadel::set_watching(cx, id, watch),
            Request::Say { scope, text } => {
                if let Some((name, line)) = self.chat.say(cx, id, scope, &text) {
                    self.events.push(RealmEvent::Said(name, scope, line));
                }
            }
            Request::Command(text) => {
                let now = cx.real_time();
                let Some((player, line)) = cx.players.get_mut(id).zip(chat_line(&text)) else { return };
                if player.rate_limits().allows_message(now) {
                    self.events.push(RealmEvent::Command(player.name().clone(), line));
                } else {
                    cx.notify(id, Notice::Denied(Denial::TooSoon));
                }
            }
            Request::StopWaiting { leave } => departures::stop_waiting(cx, id, leave, &mut self.exits),
            Request::Ping(position) => _ = chat::ping(cx, id, position),
            Request::SagaSpeed(speed) => self.citadel.request_speed(speed),
            Request::Revision(revision) => {
                cx.players.connection_mut(id).into_iter().for_each(|connection| connection.set_revision(revision));
            }
            Request::Who => chat::list_players(cx, id),
            Request::Pause(is_paused) if cx.config.solo && cx.players.count() == 1 => self.set_paused(is_paused),
            _ => {}
        }
    }

    /// Ends a player's connection, if they have one. Their hero leaves on the next tick, unless a fight holds them.
    pub(super) fn disconnect(&mut self, id: PlayerId, reason: Option<Reason>) {
        let Some(player) = self.players.disconnect(id, reason, self.now) else { return };
        tracing::info!(player = %player.name(), reason = reason.map(tracing::field::debug), "left");
        if !matches!(reason, Some(Reason::Replaced | Reason::ShuttingDown | Reason::StorageFailed)) {
            self.events.push(RealmEvent::Left(player.name().clone()));
            let notice = Notice::Left(player.name().clone());
            chat::announce_presence(&mut self.players, &notice);
        }
        self.set_paused(false);
    }

    pub(super) fn remove_absent_players(&mut self) {
        let absent = self.players.unsettled().filter(|(_, player)| player.should_be_removed(&self.rooms, self.now));
        for id in absent.map(|(id, _)| id).collect::<Vec<_>>() {
            self.remove_player(id);
        }
    }

    /// Takes a disconnected player out of the realm, and saves their hero with the next batch.
    pub(super) fn remove_player(&mut self, id: PlayerId) {
        self.citadel.leave(&mut self.players, id);
        let hero = travel::leave_room(context!(self), id);
        if let Some(sheet) = self.players.remove(id).and_then(|player| player.sheet_to_save(hero.as_ref())) {
            self.roads.live.note_seen(&sheet);
            self.writes.save_departed_hero(sheet);
        }
    }

    /// Makes a connection with its first messages queued. They wait for no commit.
    fn greet(&self, id: ConnectionId, name: Name) -> Connection {
        let mut connection = Connection::new(id);
        let mut welcome = Welcome::new(name, self.config.seed, self.config.speed as f32);
        welcome.server.clone_from(&self.config.name);
        welcome.motion = self.config.content.rules.motion;
        connection.send(Notice::Welcome(welcome));
        Notice::of_content(self.config.content).for_each(|part| connection.send(part));
        self.leaderboard.send_to(&mut connection);
        for text in self.config.motd.lines().filter_map(chat_line) {
            connection.send(chat::server_message(text));
        }
        connection
    }

    fn set_paused(&mut self, is_paused: bool) {
        if self.is_paused != is_paused {
            self.is_paused = is_paused;
            self.players.notify_all(&Notice::Paused(is_paused));
        }
    }
}
