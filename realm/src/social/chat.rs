//! Chat: what players say and point at, the list of players, and the notices of who joins and leaves.

use std::time::Duration;

use glam::Vec2;
use hollow_shared::{
    Name,
    protocol::{Denial, MAX_MESSAGE_BYTES, Notice, Scope, chat_line, encode, moderation::ModerationNews},
    world::{Cell, Room},
};

use super::moderation;
use crate::{
    actions::Context,
    ids::PlayerId,
    players::{MAX_LIST_HEADER_BYTES, Players},
    rate::Rate,
    rooms::Place,
};

/// With more players online than this, joins and leaves are not announced, since they would flood the chat.
const MAX_PLAYERS_FOR_ANNOUNCEMENTS: usize = 64;
/// A name and a cell take at least five bytes.
const MAX_LISTED_PLAYERS: usize = MAX_MESSAGE_BYTES / 5;
const LINES_KEPT_FOR_REPORTS: usize = 5;

#[derive(Debug)]
pub(crate) struct Chat {
    /// Limits what all players together say to the whole world.
    world_rate: Rate,
}

impl Default for Chat {
    fn default() -> Chat {
        Chat { world_rate: Rate::new(Duration::from_millis(100), 30) }
    }
}

impl Chat {
    /// Returns the speaker and the line, unless it was refused.
    pub fn say(&mut self, cx: &mut Context, id: PlayerId, scope: Scope, text: &str) -> Option<(Name, String)> {
        let now = cx.real_time();
        let player = cx.players.get_mut(id)?;
        let text = chat_line(text)?;
        let is_within_limit = player.rate_limits().allows_message(now);
        if let Some(mute) = player.connection()?.permissions.explain_mute(cx.date).filter(|_| is_within_limit) {
            let connection = player.connection_mut()?;
            connection.send(moderation::notice_for(connection, ModerationNews::Muted(mute)));
            return None;
        }
        if !is_within_limit || (scope == Scope::World && !self.world_rate.allows(now)) {
            cx.notify(id, Notice::Denied(Denial::TooSoon));
            return None;
        }
        player.recent_chat.push(text.clone());
        player.recent_chat.drain(..player.recent_chat.len().saturating_sub(LINES_KEPT_FOR_REPORTS));
        tracing::info!(player = %player.name(), ?scope, text, "said");
        let from = Some(player.name().clone());
        let said = |scope| Notice::Said { from: from.clone(), scope, text: text.clone() };
        let notice = said(scope);
        let place = player.place().filter(|_| player.connection().is_some_and(|connection| !connection.is_watching()));
        match (scope, place) {
            (Scope::Room, Some(place)) => cx.notify_room(place.arena, &notice),
            // The Citadel's guests and spectators count as one room.
            (Scope::Room, None) => {
                for connection in cx.players.connections_mut().filter(|connection| connection.follows_saga()) {
                    connection.send(notice.clone());
                }
            }
            (Scope::Party, _) => {
                let others = cx.party_of(id).filter(|&member| member != id);
                for member in others.chain([id]).collect::<Vec<_>>() {
                    let Some(connection) = cx.players.connection_mut(member) else { continue };
                    // An older client would skip a line whose scope it does not know.
                    connection.send(said(if connection.knows_revision_2() { Scope::Party } else { Scope::Room }));
                }
            }
            _ => cx.players.notify_all(&notice),
        }
        Some((from?, text))
    }
}

/// Shows a place in a player's room to everyone in it, and tells the members of their party who are elsewhere.
pub(crate) fn ping(cx: &mut Context, id: PlayerId, position: Vec2) -> Option<()> {
    let now = cx.real_time();
    let player = cx.players.get_mut(id).filter(|_| position.is_finite())?;
    let arena = player.place()?.arena;
    if !player.rate_limits().allows_ping(now) {
        return None;
    }
    let corner = Vec2::new(Room::WIDTH.into(), Room::HEIGHT.into()) / 2.0;
    let notice =
        Notice::Pinged { from: player.name().clone(), cell: arena.cell, position: position.clamp(-corner, corner) };
    let mut audience: Vec<PlayerId> = cx.rooms.players_in(arena).chain(cx.party_of(id)).collect();
    audience.sort_unstable();
    audience.dedup();
    audience.into_iter().for_each(|listener| cx.notify(listener, notice.clone()));
    Some(())
}

/// A line of chat from the server itself.
pub(crate) fn server_message(text: String) -> Notice {
    Notice::Said { from: None, scope: Scope::World, text }
}

/// Tells everyone that a player has joined or left, unless the server is crowded.
pub(crate) fn announce_presence(players: &mut Players, notice: &Notice) {
    if players.online_count() <= MAX_PLAYERS_FOR_ANNOUNCEMENTS {
        players.notify_all(notice);
    }
}

/// Tells a player how many are online, and names as many of the nearest as fit in one message.
pub(crate) fn list_players(cx: &mut Context, id: PlayerId) {
    let now = cx.real_time();
    let Some(player) = cx.players.get_mut(id) else { return };
    if !player.rate_limits().allows_message(now) {
        return cx.notify(id, Notice::Denied(Denial::TooSoon));
    }
    let here = player.place().map_or(Cell::ORIGIN, |place| place.cell());
    let online = cx.players.iter().filter(|(_, player)| player.is_connected()).filter_map(|(_, player)| {
        let cell = player.place().map(Place::cell).or_else(|| Some(player.sheet(cx.rooms)?.cell))?;
        Some((player.name(), cell))
    });
    let mut nearest: Vec<_> = online.collect();
    let total = nearest.len() as u32;
    // Any player may ask, so a full server sorts only those who could fit.
    let order =
        |a: &(&Name, Cell), b: &(&Name, Cell)| here.distance(a.1).cmp(&here.distance(b.1)).then_with(|| a.0.cmp(b.0));
    if nearest.len() > MAX_LISTED_PLAYERS {
        nearest.select_nth_unstable_by(MAX_LISTED_PLAYERS, order);
        nearest.truncate(MAX_LISTED_PLAYERS);
    }
    nearest.sort_unstable_by(order);
    let mut bytes = MAX_LIST_HEADER_BYTES;
    let fitting = nearest.iter().take_while(|player| {
        bytes += encode(player).len();
        bytes <= MAX_MESSAGE_BYTES
    });
    let players = fitting.map(|&(name, cell)| (name.clone(), cell)).collect();
    cx.notify(id, Notice::Players { total, players });
}
