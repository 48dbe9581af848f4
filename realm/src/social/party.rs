//! Parties. A party is the heroes who share a party number, which is saved in each one's sheet.

use hollow_shared::{
    Name,
    protocol::{Denial, Notice, PartyRequest},
};

use crate::{
    actions::{Context, travel},
    ids::PlayerId,
    players::{Move, NO_PARTY},
};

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
