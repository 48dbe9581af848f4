//! Keeps each player's view of the shared game up to date. All of it comes from the records that are on disk.

use hollow_shared::{
    protocol::roads::{Event, Overview, RoadNews, Sites},
    world::{Depth, Direction},
};

use super::{Context, challenges, road_requests};
use crate::{ids::PlayerId, players::changed};

/// Ticks between two checks of one player. Players take turns, so that no tick checks them all.
const CHECK_EVERY: u64 = 15;

/// What is the same for every player.
struct WorldView {
    overview: Overview,
    gates: Vec<(Direction, Depth)>,
}

/// Checks the players whose turn it is, and those who have just entered a room.
pub(crate) fn send_updates(cx: &mut Context) {
    let mut due = Vec::new();
    for (id, player) in cx.players.iter_mut().filter(|(_, player)| player.place().is_some()) {
        let Some(connection) = player.connection_mut() else { continue };
        let is_new_room = connection.knows_revision_2() && connection.sent_roads().sites.is_none();
        if is_new_room || (cx.now.0 + id.0).is_multiple_of(CHECK_EVERY) {
            due.push(id);
        }
    }
    let mut world = None;
    for id in due {
        road_requests::settle(cx, id);
        update(cx, id, &mut world);
    }
}

/// Tells everyone of events that are on disk.
pub(crate) fn announce(cx: &mut Context, events: &[Event]) {
    for event in events {
        for connection in cx.players.connections_mut().filter(|connection| connection.knows_revision_2()) {
            connection.send(RoadNews::Happened(event.clone()).into());
        }
    }
}

fn update(cx: &mut Context, id: PlayerId, world: &mut Option<WorldView>) -> Option<()> {
    let player = cx.players.get_mut(id)?;
    let place = player.place()?;
    let sheet = cx.rooms.hero(place)?.sheet();
    let roads = &cx.roads.stored;
    player.connection().filter(|connection| connection.knows_revision_2())?;
    let missed = player.away_since.take().map(|since| roads.missed_by(&sheet.name, since));
    let connection = player.connection_mut()?;
    let challenge = cx.roads.attempts.get(&place.arena).map(|attempt| attempt.stake.foe());
    let of_party = challenges::of_party(cx.roads, place.cell(), sheet.standing.party);
    let party_challenge = of_party.filter(|_| challenge.is_none()).map(|found| found.1);

    let sent = connection.sent_roads();
    let is_told = |sites: &Sites| sites.party_challenge == party_challenge;
    if sent.revision.replace(cx.roads.revision) == Some(cx.roads.revision) && sent.sites.as_ref().is_some_and(is_told) {
        return None;
    }
    let world = world.get_or_insert_with(|| WorldView {
        overview: Overview { roads: roads.road_views(), citadel: cx.roads.last_saga },
        gates: roads.built_gates(),
    });
    let sites = Sites {
        cell: place.cell(),
        challenge,
        party_challenge,
        seal: roads.seal_view(&sheet.name, place.cell()),
        gate: roads.gate_view(place.cell()),
        grave: roads.grave_view(&sheet.name, place.cell()),
    };
    let news = [
        changed(&mut sent.overview, world.overview.clone()).map(RoadNews::Overview),
        changed(&mut sent.gates, world.gates.clone()).map(RoadNews::Gates),
        changed(&mut sent.career, roads.career_view(sheet)).map(RoadNews::Career),
        changed(&mut sent.sites, Some(sites)).flatten().map(RoadNews::Sites),
    ];
    let crest = sent.career.look;
    let missed = missed.into_iter().flatten().map(RoadNews::Missed);
    news.into_iter().flatten().chain(missed).for_each(|news| connection.send(news.into()));
    cx.rooms.active_mut(place.arena)?.set_crest(place.actor, crest);
    Some(())
}
