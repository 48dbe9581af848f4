//! A hero with something to lose stands idle in a fight and falls. They start again, win it, and take up their pile.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    protocol::{Request, Status},
    world::{Cell, Direction::East},
};

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, stored::Stored, venue::Venue};

/// What a room of depth 1 pays one hero: from three kills, to those with three wounds and three chests.
const FIRST_PAY: RangeInclusive<u64> = 3 * 25..=3 * (25 + 5 + 40);

pub fn play(venue: &mut Venue) -> Result<String> {
    let (tool, arena) = (venue.tool()?, Cell::try_from([2, 0, 0])?);
    venue.start()?;
    let mut crowd = Crowd::new([venue.newcomer("Ada", Some(Pilot::along([East])))?]);
    crowd.finish("the first clear", SECONDS_A_ROOM)?;
    let (name, earned, cards) = (crowd.bots[0].name.clone(), status(&crowd)?.shards, crowd.bots[0].journal.picks);
    ensure!(FIRST_PAY.contains(&earned.0) && cards == 1, "the first room paid {earned} shards and {cards} cards");

    crowd.bots[0].pilot = Some(Pilot::along([East]));
    let is_held = |bot: &Bot| bot.cell() == Some(arena) && bot.view().is_some_and(|view| view.status().held);
    crowd.until("the second fight to start", SECONDS_A_ROOM, |bots| is_held(&bots[0]))?;
    crowd.bots[0].pilot = None;
    let was_cleared = crowd.bots[0].view().context("Ada dropped out")?.room().is_cleared();
    crowd.until("the idle hero to fall", SECONDS_A_ROOM, |bots| bots[0].journal.deaths > 0)?;
    crowd.until("the fight to end with the hero", 10, |bots| {
        bots[0].view().is_some_and(|view| view.status().is_fallen() && !view.status().fighting)
    })?;
    let fallen = status(&crowd)?;
    ensure!(crowd.bots[0].journal.cleared.len() == 1 && fallen.owed == 0, "a lost fight was counted as won");

    venue.kill();
    let cleared = Stored::read(&tool)?.rooms.get(&arena).context("the room of the fight is not stored")?.cleared;
    ensure!(cleared == was_cleared, "a lost fight is stored as won");
    venue.start()?;
    let mut crowd = Crowd::new([Bot::new(venue.dial(name)?, None)]);
    crowd.finish("the fallen hero to rejoin", 0)?;
    let back = status(&crowd)?;
    ensure!(back.is_fallen() && back.run == fallen.run, "a crash undid a death: {back:?}");

    crowd.bots[0].request(Request::Restart);
    crowd.until("the next run to start at the checkpoint", 60, |bots| bots[0].cell() == Some(Cell::ORIGIN))?;
    let anew = status(&crowd)?;
    let is_fresh = (anew.run, anew.hp, anew.base_damage, anew.shards.0) == (fallen.run + 1, anew.stats.max_hp, 1.0, 0);
    ensure!(is_fresh, "the next run started as {anew:?}");
    let pile = anew.pile.filter(|pile| (pile.cell, pile.shards) == (arena, fallen.shards));
    let pile = pile.with_context(|| format!("{} shards fell in {arena}, and lie as {:?}", fallen.shards, anew.pile))?;

    crowd.bots[0].pilot = Some(Pilot::along([East; 2]));
    let (mut carried, mut gained) = (0, None);
    crowd.until("the fight to be won and the pile taken up", 2 * SECONDS_A_ROOM, |bots| {
        if let Some(status) = bots[0].view().map(|view| view.status()) {
            let before = std::mem::replace(&mut carried, status.shards.0);
            gained = gained.or(status.pile.is_none().then(|| carried.saturating_sub(before)));
        }
        gained.is_some() && bots[0].is_done()
    })?;
    // A kill or a chest may be told of in the same frame. A second fall, which is rare, leaves another pile.
    let (gained, dropped) = (gained.unwrap_or_default(), pile.shards.0);
    let paid_once = (dropped..2 * dropped).contains(&gained) || crowd.bots[0].journal.deaths > 0;
    ensure!(paid_once, "a pile of {dropped} shards paid {gained}");
    ensure!(crowd.bots[0].journal.cleared.contains(&arena), "the lost fight did not have to be fought again");
    crowd.bots[0].leave();
    venue.stop()?;
    Stored::read(&tool)?.holds_what_was_seen(&crowd.bots)?;
    Ok(format!(
        "a hero fell in {arena}, stayed fallen through a crash, began run {} at the checkpoint, won the fight and took up {dropped} shards",
        anew.run
    ))
}

fn status(crowd: &Crowd) -> Result<Status> {
    Ok(crowd.bots[0].view().context("Ada dropped out")?.status().clone())
}
