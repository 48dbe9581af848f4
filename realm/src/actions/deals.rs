//! The shop, the bank and the pack. A deal changes one hero's sheet, which is stored before the deal is confirmed.

use hollow_shared::{
    progress::{Deal, Refusal},
    protocol::Notice,
};

use super::Context;
use crate::{ids::PlayerId, players::Move};

/// A hero who is in no room of the Spiral is fighting in the Citadel.
const NOT_IN_A_ROOM: Refusal = Refusal::InFight;

/// Makes a deal that a player asks for, or tells them why not.
pub(crate) fn request(cx: &mut Context, id: PlayerId, deal: Deal) {
    let result = match deal {
        // The fare is paid on the tick of the move, so that no commit holds one without the other.
        Deal::Travel(cell) => check(cx, id, deal).map(|()| {
            if let Some(player) = cx.players.get_mut(id) {
                player.request_move(Move::Fare(cell));
            }
        }),
        _ => apply(cx, id, deal),
    };
    if let Err(refusal) = result {
        cx.notify(id, Notice::DealRefused(refusal));
    }
}

/// Whether the rules allow a deal now.
pub(super) fn check(cx: &Context, id: PlayerId, deal: Deal) -> Result<(), Refusal> {
    let hero = cx.hero(id).ok_or(NOT_IN_A_ROOM)?;
    hero.may_deal(deal, cx.rooms.room(hero.sheet().cell).ok_or(NOT_IN_A_ROOM)?)
}

/// Makes a deal, and confirms it once it is stored.
pub(super) fn apply(cx: &mut Context, id: PlayerId, deal: Deal) -> Result<(), Refusal> {
    let place = cx.players.get(id).and_then(|player| player.place()).ok_or(NOT_IN_A_ROOM)?;
    let (hero, room) = cx.rooms.hero_mut_with_room(place).ok_or(NOT_IN_A_ROOM)?;
    hero.deal(deal, room)?;
    cx.notify_when_stored(id, Notice::Dealt(deal));
    Ok(())
}
