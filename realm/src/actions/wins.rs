//! Stores a won fight, and gives its card to the party members who just missed it.

use hollow_shared::{
    protocol::{Charted, Notice},
    roads::Clear,
    world::Cell,
};

use super::Context;
use crate::{ids::PlayerId, players::Win, rooms::Place};

/// A room's first clear names at most this many heroes.
const MAX_CREDITED_HEROES: usize = 4;

/// Credits a room to `winners` if it is its first clear, and lets their parties' latecomers share the win.
pub(crate) fn record(cx: &mut Context, cell: Cell, winners: &[PlayerId]) -> Option<()> {
    let players = winners.iter().filter_map(|&id| cx.players.get(id));
    let (parties, rewarded): (Vec<_>, Vec<_>) = players.map(|player| (player.party(), player.name().clone())).unzip();
    let is_first_clear = !cx.rooms.room(cell)?.is_cleared();
    let cleared_by = cx.rooms.record_clear(cell, rewarded.iter().take(MAX_CREDITED_HEROES).cloned(), cx.writes)?;
    cx.parties.record_win(Win { cell, at: cx.now, is_first_clear, parties, rewarded });
    for &id in winners {
        count_clear(cx, id, is_first_clear, winners.len() > 1);
        cx.notify_when_stored(id, Notice::Cleared(cell, cleared_by.clone()));
        if cell.y() > 0 && cell.depth().0 > cx.config.content.rules.fight.unscaled_depth {
            reveal_neighbours(cx, id, cell);
        }
    }
    Some(())
}

/// Adds the room that a hero has just won to their career.
fn count_clear(cx: &mut Context, id: PlayerId, is_first: bool, is_with_others: bool) -> Option<()> {
    let sheet = cx.players.get(id)?.sheet(cx.rooms)?;
    cx.roads.live.count_clear(sheet, Clear { kind: cx.rooms.room(sheet.cell)?.kind, is_first, is_with_others });
    Some(())
}

/// Adds the rooms behind a room's exits to a hero's map. This is a reward of the levels above the Hearth.
fn reveal_neighbours(cx: &mut Context, id: PlayerId, cell: Cell) -> Option<()> {
    let name = cx.players.get(id)?.name().clone();
    let neighbours = cx.rooms.room(cell)?.sockets.iter().filter_map(|way| cx.rooms.room(cell.step(way)?));
    let revealed: Vec<Charted> = neighbours.map(Charted::from).collect();
    revealed.iter().for_each(|room| cx.writes.add_to_chart(name.clone(), room.cell));
    cx.notify(id, Notice::Charted(revealed));
    Some(())
}

/// Gives a hero who has just been revived the win that their party had in that room. Returns whether there was one.
pub(crate) fn share_after_revival(cx: &mut Context, id: PlayerId, place: Place) -> bool {
    // A held hero's sheet is not what is saved, so a card that is added to it could be lost.
    let Some((hero, room)) = cx.rooms.hero_mut_with_room(place).filter(|(hero, _)| !hero.is_held()) else {
        return false;
    };
    let shares_win = cx.parties.claim_win(hero.sheet(), room, cx.now);
    if shares_win {
        hero.sheet_mut().share_win(room);
        announce_share(cx, id, place.cell());
    }
    shares_win
}

/// Tells a hero that they share their party's win in their room, once that is stored.
pub(super) fn announce_share(cx: &mut Context, id: PlayerId, cell: Cell) -> Option<()> {
    let cleared_by = cx.rooms.room(cell)?.cleared_by.clone();
    count_clear(cx, id, false, true);
    cx.notify_when_stored(id, Notice::SharedWin(cell));
    cx.notify(id, Notice::Cleared(cell, cleared_by));
    if cx.sheet(id)?.checkpoint.cell == cell {
        cx.notify(id, Notice::Lit(cell));
    }
    Some(())
}
