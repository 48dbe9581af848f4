//! A hero fights, leaves, and after a restart comes back as they left, to rooms that stay cleared.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction},
};

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, stored::Stored, venue::Venue};

pub fn play(venue: &mut Venue) -> Result<String> {
    venue.start()?;
    let mut crowd = Crowd::new([venue.newcomer("Ada", Some(Pilot::along([Direction::Up, Direction::Up])))?]);
    crowd.finish("two rooms to be cleared", 2 * SECONDS_A_ROOM)?;
    let mut first = crowd.bots.remove(0);
    let (cell, left) = first.view().map(|view| (view.room().cell, view.status().clone())).context("Ada dropped out")?;
    ensure!(first.journal.picks >= 2 && left.shards.0 > 0, "two clears paid no cards or no shards");
    first.leave();
    venue.stop()?;
    venue.start()?;

    let mut crowd = Crowd::new([Bot::new(venue.dial(first.name.clone())?, None)]);
    crowd.finish("the hero to rejoin", 0)?;
    let view = crowd.bots[0].view().context("Ada dropped out")?;
    let back = view.status();
    let same = (back.run, back.hp, back.stats, back.shards) == (left.run, left.hp, left.stats, left.shards);
    ensure!(same && view.room().cell == cell, "the hero left {cell} as {left:?} and came back as {back:?}");

    crowd.bots[0].pilot = Some(Pilot::towards(Cell::ORIGIN));
    crowd.finish("the hero to walk home", SECONDS_A_ROOM)?;
    ensure!(crowd.bots[0].journal.cleared.is_empty(), "the way home had to be fought for again");
    crowd.bots[0].leave();
    venue.stop()?;
    crowd.bots.push(first);
    Stored::read(&venue.tool()?)?.holds_what_was_seen(&crowd.bots)?;
    Ok(format!("a hero with {} shards came back after a restart, and walked home in peace", left.shards))
}
