//! Joining and leaving. A name has one hero, whatever its connections do.

use hollow_shared::{
    Name, Ticks,
    progress::Sheet,
    protocol::{Notice, Reason, Scope, Welcome, chat_line},
};

use super::{Commit, ConnectionId, Effect, Player, PlayerId, Realm, line::Line};

/// How long a body stays in a fight after its connection ends.
const GRACE: Ticks = Ticks::from_seconds(10.0);

impl Realm {
    /// Gives a connection the hero of that name. It replaces any other connection that has them.
    pub fn join(&mut self, connection: ConnectionId, name: Name) {
        let id = self.by_name.get(&name).copied().unwrap_or_else(|| {
            self.last_player += 1;
            let id = PlayerId(self.last_player);
            self.players.insert(id, Player::new(name.clone()));
            self.by_name.insert(name.clone(), id);
            self.ledger.want_hero(id, name.clone());
            id
        });
        if !self.is_online(&name) {
            self.mention(&Notice::Joined(name.clone()));
        }
        self.hang_up(id, Some(Reason::Replaced));
        tracing::info!(player = %name, "joined");
        self.ledger.want_chart(connection, name.clone());
        let mut line = Line::new(connection);
        let mut welcome = Welcome::new(name, self.terms.seed, self.terms.speed as f32);
        welcome.server.clone_from(&self.terms.name);
        line.tell(Commit::default(), Notice::Welcome(welcome));
        if self.deepest_changed.is_none() {
            line.tell(Commit::default(), Notice::Deepest(self.deepest.clone()));
        }
        for text in self.terms.motd.lines().filter_map(chat_line) {
            line.tell(Commit::default(), Notice::Said { from: None, scope: Scope::World, text });
        }
        self.by_connection.insert(connection, id);
        self.players.entry(id).and_modify(|player| {
            player.line = Some(line);
            player.guest.iter_mut().for_each(|guest| guest.shown = None);
        });
        self.set_paused(false);
        self.show_room(id, None);
    }

    /// Notes that a connection has ended.
    pub fn leave(&mut self, connection: ConnectionId) {
        if let Some(&id) = self.by_connection.get(&connection) {
            self.hang_up(id, None);
        }
    }

    /// Ends a connection, with a reason.
    pub fn expel(&mut self, connection: ConnectionId, reason: Reason) {
        if let Some(&id) = self.by_connection.get(&connection) {
            self.hang_up(id, Some(reason));
        }
    }

    /// The connection of a name that is online.
    pub fn connection(&self, name: &Name) -> Option<ConnectionId> {
        Some(self.players.get(self.by_name.get(name)?)?.line.as_ref()?.connection)
    }

    /// Ends every connection and takes every hero out, so that the next batch saves all there is.
    pub fn close(&mut self, reason: Reason) {
        for id in self.players.keys().copied().collect::<Vec<_>>() {
            self.hang_up(id, Some(reason));
            self.dismiss(id);
        }
        self.strike_empty_stages();
    }

    /// How many players are connected.
    pub fn online(&self) -> usize {
        self.by_connection.len()
    }

    /// Whether a hero is in the world, if only as a body that waits for its player.
    pub fn holds(&self, name: &Name) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn is_online(&self, name: &Name) -> bool {
        self.connection(name).is_some()
    }

    /// The heroes whose players are connected, by name.
    pub fn heroes(&self) -> impl Iterator<Item = (ConnectionId, &Sheet)> {
        let players = self.by_name.values().filter_map(|id| self.players.get(id));
        players.filter_map(|player| Some((player.line.as_ref()?.connection, player.sheet(&self.stages)?)))
    }

    /// Ends a player's connection, if they have one. Their hero leaves on the next tick, unless a fight holds them.
    pub(super) fn hang_up(&mut self, id: PlayerId, reason: Option<Reason>) {
        let Some(player) = self.players.get_mut(&id) else { return };
        let Some(line) = player.line.take() else { return };
        player.absent_since = self.now;
        tracing::info!(player = %player.name, reason = reason.map(tracing::field::debug), "left");
        self.by_connection.swap_remove(&line.connection);
        self.effects.extend(reason.map(|reason| Effect::Close(line.connection, reason)));
        if !matches!(reason, Some(Reason::Replaced | Reason::ShuttingDown | Reason::StorageFailed)) {
            let left = Notice::Left(player.name.clone());
            self.mention(&left);
        }
        self.set_paused(false);
    }

    pub(super) fn dismiss_absentees(&mut self) {
        let waits = |player: &Player| {
            let fighting = player.hero(&self.stages).is_some_and(|hero| hero.is_held() && !hero.sheet().is_fallen());
            fighting && self.now.since(player.absent_since) < GRACE
        };
        let gone = self.players.iter().filter(|(_, player)| player.line.is_none() && !waits(player));
        for id in gone.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.dismiss(id);
        }
    }

    fn dismiss(&mut self, id: PlayerId) {
        self.leave_citadel(id);
        let hero = self.step_out(id);
        let Some(player) = self.players.swap_remove(&id) else { return };
        self.by_name.remove(&player.name);
        if let Some(record) = hero.map(|hero| player.record(&hero)).or_else(|| player.sheet(&self.stages).cloned()) {
            self.ledger.save_departed(record);
        }
    }
}
