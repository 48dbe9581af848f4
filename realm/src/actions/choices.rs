//! A player's choice of a card or a boon, and the exit that may come with it.

use hollow_shared::{
    progress::{Card, Choice},
    protocol::{Notice, Visit},
    world::Direction,
};

use super::{Context, departures, travel::ExitCounts};
use crate::ids::PlayerId;

/// An exit, and the visit in which it was chosen.
type ChosenExit = Option<(Direction, Visit)>;

/// Returns None if the card is not on offer.
pub(crate) fn pick(
    cx: &mut Context,
    id: PlayerId,
    card: Card,
    exit: ChosenExit,
    counts: &mut ExitCounts,
) -> Option<()> {
    cx.players.get_mut(id)?.pick_card(card, cx.rooms).then_some(())?;
    confirm(cx, id, Notice::Picked(card), exit, counts)
}

/// Returns None if the answer does not fit the draft on offer, or a fight holds the hero.
pub(crate) fn draft(
    cx: &mut Context,
    id: PlayerId,
    choice: Choice,
    serial: u32,
    exit: ChosenExit,
    counts: &mut ExitCounts,
) -> Option<()> {
    let hero = cx.rooms.hero_mut(cx.players.get(id)?.place()?).filter(|hero| !hero.is_held())?;
    hero.sheet_mut().choose(choice, serial).then_some(())?;
    confirm(cx, id, Notice::Drafted(choice), exit, counts)
}

/// Sends the notice once the choice is stored, and takes the exit, unless that was chosen in an earlier room.
fn confirm(cx: &mut Context, id: PlayerId, notice: Notice, exit: ChosenExit, counts: &mut ExitCounts) -> Option<()> {
    cx.notify_when_stored(id, notice);
    let current_visit = cx.players.get(id)?.connection()?.visit();
    if let Some((way, _)) = exit.filter(|&(_, visit)| visit == current_visit) {
        departures::request(cx, id, way, counts);
    }
    Some(())
}
