//! What the admin's and the moderators' orders do to the running game. The host has already checked who gave them.

use hollow_shared::{
    Name, NameChange,
    progress::{Item, Refusal, Shards},
    protocol::{
        DeepRun, Reason,
        moderation::{ModerationNews, Role},
    },
    world::Cell,
};

use super::Realm;
use crate::{
    players::{Connection, Effect, Permissions},
    social::{chat, moderation},
    storage::{Commit, Renaming},
};

/// Messages and permissions.
impl Realm {
    /// Changes what the server is called and says, for those who join from now on.
    pub fn set_greeting(&mut self, name: String, motd: String) {
        self.config.name = name;
        self.config.motd = motd;
    }

    /// Sends a line of chat from the server to everyone.
    pub fn say_to_all(&mut self, text: String) {
        self.players.notify_all(&chat::server_message(text));
    }

    /// Tells one player, if they are online.
    pub fn tell(&mut self, name: &Name, news: ModerationNews) {
        if let Some(connection) = self.connection_mut(name) {
            connection.send(moderation::notice_for(connection, news));
        }
    }

    /// Tells every player who has at least this role.
    pub fn tell_all(&mut self, role: Role, news: &ModerationNews) {
        for connection in self.players.connections_mut().filter(|connection| connection.permissions.role >= role) {
            connection.send(moderation::notice_for(connection, news.clone()));
        }
    }

    /// Changes an online player's permissions, and tells them.
    pub fn set_permissions(&mut self, name: &Name, permissions: Permissions) {
        let date = self.date;
        if let Some(connection) = self.connection_mut(name) {
            moderation::update(connection, permissions, date);
        }
    }

    /// Tells a player why, and ends their connection. Returns false if they are not online.
    pub fn dismiss(&mut self, name: &Name, reason: Reason, news: ModerationNews) -> bool {
        let Some(connection) = self.connection_mut(name) else { return false };
        let id = connection.id();
        let notice = moderation::notice_for(connection, news);
        self.players.send_now([Effect::Notice(id, notice)]);
        self.kick(id, reason);
        true
    }

    /// A player's last few lines of chat since they joined, oldest first.
    pub fn recent_chat(&self, name: &Name) -> Vec<String> {
        let player = self.players.id_by_name(name).and_then(|id| self.players.get(id));
        player.map(|player| player.recent_chat.clone()).unwrap_or_default()
    }

    fn connection_mut(&mut self, name: &Name) -> Option<&mut Connection> {
        self.players.connection_mut(self.players.id_by_name(name)?)
    }
}

/// Care of heroes.
impl Realm {
    /// Asks for all that has changed so far to be stored.
    pub fn request_commit(&mut self) -> Commit {
        self.writes.request_commit()
    }

    /// Whether a commit is on disk.
    pub fn is_durable(&self, commit: Commit) -> bool {
        self.writes.is_durable(commit)
    }

    /// Sends a player's hero to a cell. Returns false if that hero is not in the world.
    pub fn teleport(&mut self, name: &Name, cell: Cell) -> bool {
        let Some(id) = self.players.id_by_name(name) else { return false };
        self.citadel.leave(&mut self.players, id);
        self.players.get_mut(id).is_some_and(|player| player.request_teleport(cell))
    }

    /// Gives shards and an item to a hero. Returns None if their sheet is not in memory.
    pub fn give(&mut self, name: &Name, shards: Shards, item: Option<Item>) -> Option<Result<(), Refusal>> {
        let player = self.players.get_mut(self.players.id_by_name(name)?)?;
        player.sheet(&self.rooms)?;
        let outcome = player.take_gift(shards, item, &mut self.rooms);
        if outcome.is_ok() {
            player.wait_for(self.writes.request_commit());
        }
        Some(outcome)
    }

    /// Takes a hero out of the realm at once, even from a fight, and saves them with the next commit.
    pub fn evict(&mut self, name: &Name, reason: Reason, news: ModerationNews) {
        self.dismiss(name, reason, news);
        if let Some(id) = self.players.id_by_name(name) {
            self.remove_player(id);
        }
    }

    /// Renames or deletes a hero who is not in the realm, in the next commit.
    pub fn rename(&mut self, renaming: Renaming) {
        self.writes.rename(renaming);
    }

    /// Corrects the leaderboard after a hero's stored sheet has changed or gone. `stored` is the store's leaderboard.
    pub fn refill_leaderboard(&mut self, changed: &Name, stored: Vec<DeepRun>) {
        self.leaderboard.refill(changed, stored, self.writes.request_commit());
    }

    pub(super) fn change_name_in_memory(&mut self, change: &NameChange) {
        self.rooms.change_name(change);
        self.roads.change_name(change);
        self.parties.change_name(change);
        self.citadel.change_name(change);
        for connection in self.players.connections_mut() {
            if connection.permissions.ignored.contains(&change.old) {
                let mut permissions = connection.permissions.clone();
                permissions.ignored.remove(&change.old);
                permissions.ignored.extend(change.new.clone());
                moderation::update(connection, permissions, self.date);
            }
        }
    }
}
