//! Parties. A party is the heroes who share a party number, which is saved in each one's sheet.

use std::collections::BTreeMap;

use hollow_shared::{
    Name,
    protocol::{Companion, Denial, Notice, PartyRequest, PartyWait},
};

use crate::{
    actions::{Context, departures, travel},
    ids::PlayerId,
    players::{Move, NO_PARTY},
    rooms::ArenaId,
    storage::Commit,
};

/// Ticks between checks for changes in the parties.
const UPDATE_INTERVAL: u64 = 15;

/// The connected members of one party.
#[derive(Default)]
struct Party {
    members: Vec<Companion>,
    ids: Vec<PlayerId>,
    /// The names of its other members.
    absent: Vec<Name>,
    waits: BTreeMap<ArenaId, PartyWait>,
    /// The latest barrier of any member, or of any member's room.
    barrier: Commit,
}

/// Carries out a player's request, or tells them why not.
pub(crate) fn request(cx: &mut Context, id: PlayerId, request: PartyRequest) {
    let result = match request {
        PartyRequest::Invite(name) => invite(cx, id, &name),
        PartyRequest::Accept(name) => accept(cx, id, &name),
        PartyRequest::TravelTo(name) => travel_to(cx, id, &name),
        PartyRequest::Leave => {
            set_party(cx, id, NO_PARTY);
            Ok(())
        }
        _ => Ok(()),
    };
    if let Err(denial) = result {
        cx.notify(id, Notice::Denied(denial));
    }
}

/// Tells each member of a party how the others are doing, if that has changed.
pub(crate) fn send_updates(cx: &mut Context) {
    if !cx.now.0.is_multiple_of(UPDATE_INTERVAL) {
        return;
    }
    let mut parties: BTreeMap<u64, Party> = BTreeMap::new();
    for (id, player) in cx.players.iter().filter(|(_, player)| player.is_connected()) {
        let Some(sheet) = player.sheet(cx.rooms).filter(|sheet| sheet.standing.party != NO_PARTY) else { continue };
        let party = parties.entry(sheet.standing.party).or_default();
        party.members.push(Companion::of(sheet, player.entered_via()));
        party.ids.push(id);
        party.barrier = party.barrier.max(player.barrier()).max(cx.rooms.barrier(sheet.cell));
    }
    for (&number, party) in &mut parties {
        let absent = cx.parties.members(number).filter(|&name| party.members.iter().all(|member| member.name != *name));
        party.absent = absent.take(Companion::MAX - 1).cloned().collect();
        party.waits = departures::describe(cx, &party.ids);
    }
    for (_, player) in cx.players.iter_mut() {
        let party = player.sheet(cx.rooms).and_then(|sheet| parties.get(&sheet.standing.party));
        let others = party.iter().flat_map(|party| &party.members).filter(|member| member.name != *player.name());
        let others = others.take(Companion::MAX - 1).cloned().collect();
        let absent = party.map(|party| party.absent.clone()).unwrap_or_default();
        let waiting = party.zip(player.place()).and_then(|(party, place)| party.waits.get(&place.arena));
        if let Some(connection) = player.connection_mut() {
            connection.update_party(party.map(|party| party.barrier).unwrap_or_default(), others);
            connection.update_party_details(absent, waiting.cloned().unwrap_or_default());
        }
    }
}

fn invite(cx: &mut Context, id: PlayerId, name: &Name) -> Result<(), Denial> {
    let now = cx.real_time();
    let inviter = cx.players.get_mut(id).ok_or(Denial::NoSuchPlayer)?;
    if !inviter.rate_limits().allows_message(now) {
        return Err(Denial::TooSoon);
    }
    let from = inviter.name().clone();
    let invitee = find_online(cx, name).filter(|&invitee| invitee != id).ok_or(Denial::NoSuchPlayer)?;
    let to = cx.players.get(invitee).ok_or(Denial::NoSuchPlayer)?.name().clone();
    // Two players who invite each other have both agreed. But inviting never takes a player out of their own party.
    if cx.players.get(id).is_some_and(|inviter| inviter.party() == NO_PARTY && inviter.is_invited_by(&to)) {
        return accept(cx, id, &to);
    }
    check_not_full(cx, party_of(cx, id))?;
    cx.players.get_mut(invitee).ok_or(Denial::NoSuchPlayer)?.receive_invitation(from.clone());
    cx.notify(invitee, Notice::Invited(from));
    cx.notify(id, Notice::InvitationSent(to));
    Ok(())
}

fn accept(cx: &mut Context, id: PlayerId, inviter_name: &Name) -> Result<(), Denial> {
    if !cx.players.get_mut(id).is_some_and(|player| player.take_invitation(inviter_name)) {
        return Err(Denial::NoSuchPlayer);
    }
    let inviter = find_online(cx, inviter_name).ok_or(Denial::NoSuchPlayer)?;
    let mut party = party_of(cx, inviter);
    check_not_full(cx, party)?;
    if party == NO_PARTY {
        party = new_party_number(cx, id, inviter_name);
    }
    set_party(cx, inviter, party);
    set_party(cx, id, party);
    Ok(())
}

/// Ticks and player ids start again with the server, so the founder's name is mixed in too. Never [`NO_PARTY`].
fn new_party_number(cx: &Context, invitee: PlayerId, founder: &Name) -> u64 {
    let seed = cx.config.seed.mix(cx.now.0).mix(invitee.0);
    let seed = founder.as_str().bytes().fold(seed, |seed, byte| seed.mix(byte.into()));
    seed.0 >> 12 | 1
}

fn travel_to(cx: &mut Context, id: PlayerId, name: &Name) -> Result<(), Denial> {
    let party = party_of(cx, id);
    let friend = find_online(cx, name).filter(|&friend| party != NO_PARTY && party_of(cx, friend) == party);
    let cell = friend.and_then(|friend| cx.sheet(friend)).ok_or(Denial::NoSuchPlayer)?.checkpoint.cell;
    let hero = cx.hero(id).ok_or(Denial::NoCheckpoint)?;
    if hero.is_held() || hero.sheet().is_fallen() {
        return Err(Denial::InFight);
    }
    if !hero.sheet().is_at_checkpoint() {
        return Err(Denial::NoCheckpoint);
    }
    travel::request_move(cx, id, Move::Friend(cell));
    Ok(())
}

fn check_not_full(cx: &Context, party: u64) -> Result<(), Denial> {
    if cx.parties.is_full(party) { Err(Denial::PartyFull) } else { Ok(()) }
}

fn party_of(cx: &Context, id: PlayerId) -> u64 {
    cx.players.get(id).map_or(NO_PARTY, |player| player.party())
}

/// Does nothing for a player whose sheet is not loaded yet, since loading would undo it.
fn set_party(cx: &mut Context, id: PlayerId, party: u64) {
    if let Some(player) = cx.players.get_mut(id).filter(|player| player.sheet(cx.rooms).is_some()) {
        cx.parties.remove(player.party(), player.name());
        cx.parties.add(party, player.name().clone());
        player.set_party(party, cx.rooms);
    }
}

/// The connected player with a name, which may be typed in any case.
fn find_online(cx: &Context, name: &Name) -> Option<PlayerId> {
    let id = cx.players.id_by_name_in_any_case(name)?;
    cx.players.get(id)?.is_connected().then_some(id)
}
