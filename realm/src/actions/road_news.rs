//! Keeps each player's view of the shared game up to date. All of it comes from the records that are on disk.

use std::sync::OnceLock;

use hollow_shared::{
    Tick,
    combat::Hero,
    protocol::roads::{Event, Overview, RoadNews, Sites},
    world::{Depth, Direction},
};

use super::{Context, challenges, road_requests};
use crate::{
    ids::PlayerId,
    players::{Player, changed},
    roads::RoadState,
    rooms::{Place, Rooms},
};

/// Ticks between two checks of one player. Players take turns, so that no tick checks them all.
const CHECK_EVERY: u64 = 15;
const CHECK_IN_FIGHT_EVERY: u64 = 8 * CHECK_EVERY;

/// What is the same for every player.
struct WorldView {
    overview: Overview,
    gates: Vec<(Direction, Depth)>,
}

/// One tick's checks. They run in parallel, so they change nothing but the player whom they check.
pub(crate) struct RoadUpdates<'a> {
    roads: &'a RoadState,
    rooms: &'a Rooms,
    now: Tick,
    world: OnceLock<WorldView>,
}

/// Tells everyone of events that are on disk.
pub(crate) fn announce(cx: &mut Context, events: &[Event]) {
    for event in events {
        for connection in cx.players.connections_mut().filter(|connection| connection.knows_revision_2()) {
            connection.send(RoadNews::Happened(event.clone()).into());
        }
    }
}

/// Brings a hero's bank, seals and crest up to date.
pub(crate) fn change_hero(cx: &mut Context, id: PlayerId) -> Option<()> {
    road_requests::settle(cx, id);
    let player = cx.players.get_mut(id)?;
    let place = player.place()?;
    let crest = player.connection_mut()?.sent_roads().career.look;
    cx.rooms.active_mut(place.arena)?.set_crest(place.actor, crest);
    Some(())
}

impl<'a> RoadUpdates<'a> {
    pub fn new(roads: &'a RoadState, rooms: &'a Rooms, now: Tick) -> RoadUpdates<'a> {
        RoadUpdates { roads, rooms, now, world: OnceLock::new() }
    }

    /// Checks a player if it is their turn, or they have just entered a room. Returns whether [`change_hero`] is due.
    pub fn queue(&self, id: PlayerId, player: &mut Player) -> bool {
        let Some((place, connection)) = player.place().zip(player.connection_mut()) else { return false };
        let is_new_room = connection.knows_revision_2() && connection.lacks_sites;
        if !is_new_room && !(self.now.0 + id.0).is_multiple_of(CHECK_EVERY) {
            return false;
        }
        // In an ordinary fight nothing of the roads can be used, so it is checked less often.
        let is_fighting = !place.arena.is_challenge() && self.rooms.hero(place).is_some_and(Hero::is_held);
        if is_fighting && !is_new_room && !(self.now.0 + id.0).is_multiple_of(CHECK_IN_FIGHT_EVERY) {
            return false;
        }
        let crest = self.queue_changes(player, place);
        crest.is_some_and(|crest| self.rooms.active(place.arena).is_some_and(|room| room.crest(place.actor) != crest))
            || self.rooms.hero(place).is_some_and(|hero| road_requests::must_settle(self.roads, hero))
    }

    /// Returns the hero's crest, unless nothing can have changed.
    fn queue_changes(&self, player: &mut Player, place: Place) -> Option<Option<u8>> {
        let sheet = self.rooms.hero(place)?.sheet();
        let roads = &self.roads.stored;
        player.connection().filter(|connection| connection.knows_revision_2())?;
        let missed = player.away_since.take().map(|since| roads.missed_by(&sheet.name, since));
        let connection = player.connection_mut()?;
        let challenge = self.roads.attempts.get(&place.arena).map(|attempt| attempt.stake.foe());
        let of_party = challenges::of_party(self.roads, place.cell(), sheet.standing.party);
        let party_challenge = of_party.filter(|_| challenge.is_none()).map(|found| found.1);

        connection.lacks_sites = false;
        let sent = connection.sent_roads();
        let is_told = |sites: &Sites| sites.party_challenge == party_challenge;
        let revision = self.roads.revision;
        if sent.revision.replace(revision) == Some(revision) && sent.sites.as_ref().is_some_and(is_told) {
            return None;
        }
        let world = self.world.get_or_init(|| WorldView {
            overview: Overview { roads: roads.road_views(), citadel: self.roads.last_saga },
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
        Some(crest)
    }
}
