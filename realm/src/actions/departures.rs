//! A card's exit waits for the party members in the room who are still choosing, so that all go on together.

use hollow_shared::{TICKS_PER_SECOND, Ticks, combat::Hero, protocol::PartyWait, world::Direction};

use super::{
    Context,
    travel::{self, ExitCounts},
};
use crate::{
    ids::PlayerId,
    players::{Connection, Departure, Player},
    rooms::{ArenaId, Rooms},
};

/// The longest that an exit waits.
const MAX_WAIT: Ticks = Ticks::from_seconds(10.0);

/// Takes a card's exit, at once if nobody is left to wait for.
pub(crate) fn request(cx: &mut Context, id: PlayerId, way: Direction, counts: &mut ExitCounts) {
    let Some(player) = cx.players.get(id) else { return };
    // An older client could neither show the wait nor end it.
    let can_wait = player.connection().is_some_and(Connection::knows_revision_2);
    if !can_wait || !is_anyone_else_choosing(cx, id) {
        travel::request_exit(cx, id, way, counts);
    } else if let Some(player) = cx.players.get_mut(id) {
        player.set_departure(Some(Departure { way, deadline: cx.now + MAX_WAIT }));
    }
}

/// Ends a player's wait. They take the exit if `leave` is set, and otherwise stay.
pub(crate) fn stop_waiting(cx: &mut Context, id: PlayerId, leave: bool, counts: &mut ExitCounts) {
    let departure = cx.players.get_mut(id).and_then(|player| player.set_departure(None));
    if let Some(departure) = departure.filter(|_| leave) {
        travel::request_exit(cx, id, departure.way, counts);
    }
}

/// Sends on each hero whose party has chosen or whose wait is over, and ends the wait of each who can no longer go.
pub(crate) fn release_due(cx: &mut Context, counts: &mut ExitCounts) {
    let waiting = cx.players.unsettled().filter_map(|(id, player)| Some((id, player, player.departure()?)));
    let ending = waiting.filter_map(|(id, player, departure)| {
        let can_go = can_go(player, departure.way, cx.rooms);
        (!can_go || cx.now >= departure.deadline || !is_anyone_else_choosing(cx, id)).then_some((id, can_go))
    });
    for (id, can_go) in ending.collect::<Vec<_>>() {
        stop_waiting(cx, id, can_go, counts);
    }
}

/// Who of a party's `members` is choosing in an arena, and who waits. Nobody, unless it holds two or more of them.
pub(crate) fn describe<'a>(
    cx: &Context,
    members: impl Iterator<Item = &'a Player> + Clone,
    arena: ArenaId,
) -> PartyWait {
    let here = members.filter_map(|player| Some((player, player.place().filter(|place| place.arena == arena)?)));
    let mut wait = PartyWait::default();
    if here.clone().count() < 2 {
        return wait;
    }
    for (player, place) in here {
        if let Some(departure) = player.departure() {
            let seconds = departure.deadline.since(cx.now).0.div_ceil(TICKS_PER_SECOND) as u8;
            wait.seconds_left = if wait.leaving.is_empty() { seconds } else { seconds.min(wait.seconds_left) };
            wait.leaving.push((place.actor, departure.way));
        } else if is_choosing(player, cx.rooms) {
            wait.choosing.push(place.actor);
        }
    }
    wait
}

/// Whether a hero is free to take an exit, with their player there to play what lies beyond it.
fn can_go(player: &Player, way: Direction, rooms: &Rooms) -> bool {
    let hero = player.hero(rooms).filter(|hero| !hero.is_held() && !hero.sheet().is_fallen());
    let room = hero.and_then(|hero| rooms.room(hero.sheet().cell));
    room.is_some_and(|room| room.sockets.contains(way))
        && player.connection().is_some_and(|connection| !connection.is_watching())
}

/// Whether another member of a player's party is choosing in the same room.
fn is_anyone_else_choosing(cx: &Context, id: PlayerId) -> bool {
    let arena = |player: &Player| player.place().map(|place| place.arena);
    let here = cx.players.get(id).and_then(arena);
    let mut others = cx.party_of(id).filter(|&member| member != id).filter_map(|member| cx.players.get(member));
    others.any(|other| arena(other) == here && other.departure().is_none() && is_choosing(other, cx.rooms))
}

/// Whether a hero is free to pick the card or a boon of the room that they are in. An older one holds nobody up.
fn is_choosing(player: &Player, rooms: &Rooms) -> bool {
    let hero = player.hero(rooms).filter(|hero| !hero.is_held() && !hero.sheet().is_fallen());
    let Some(sheet) = hero.map(Hero::sheet) else { return false };
    let depth = sheet.cell.depth();
    // An older client is never shown a draft.
    let can_draft = player.connection().is_some_and(Connection::knows_revision_2);
    sheet.offer().is_some_and(|offer| offer.depth == depth)
        || (can_draft && sheet.build.drafts.iter().any(|draft| draft.depth == depth))
}
