//! A hero fights, leaves, and after a restart comes back as they left, to the same rooms, which stay cleared.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::Direction::{Down, East, Up, West},
};

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, stored::Stored, venue::Venue};

pub fn play(venue: &mut Venue) -> Result<String> {
    let tool = venue.tool()?;
    venue.start()?;
    // By a door and by stairs, and back over old ground, so that the rooms beyond every exit are made by the end.
    let mut crowd = Crowd::new([venue.newcomer("Ada", Some(Pilot::along([East, West, Up, Up, Down])))?]);
    crowd.finish("three rooms to be cleared", 3 * SECONDS_A_ROOM)?;
    let mut first = crowd.bots.remove(0);
    let (cell, left) = first.view().map(|view| (view.room().cell, view.status().clone())).context("Ada dropped out")?;
    ensure!(first.journal.picks >= 2 && left.shards.0 > 0, "the clears paid no cards or no shards");
    first.leave();
    venue.stop()?;
    let before = Stored::read(&tool)?;
    venue.start()?;

    let mut crowd = Crowd::new([Bot::new(venue.dial(first.name.clone())?, None)]);
    crowd.finish("the hero to rejoin", 0)?;
    let view = crowd.bots[0].view().context("Ada dropped out")?;
    let back = view.status();
    let same = (back.run, back.hp, back.stats, back.shards) == (left.run, left.hp, left.stats, left.shards);
    ensure!(same && view.room().cell == cell, "the hero left {cell} as {left:?} and came back as {back:?}");

    crowd.bots[0].pilot = Some(Pilot::along([Up, Down, Down, East, West]));
    crowd.finish("the hero to walk through the old rooms", SECONDS_A_ROOM)?;
    let Bot { journal, .. } = &crowd.bots[0];
    ensure!(journal.rooms.keys().eq(first.journal.rooms.keys()), "the second walk was not through the same rooms");
    ensure!(journal.cleared.is_empty(), "an old room had to be fought for again");
    let shards = crowd.bots[0].view().context("Ada dropped out")?.status().shards;
    ensure!(journal.picks == 0 && shards == left.shards, "an old room paid again");
    let created = crowd.during(|| tool.status("rooms_created"))?;
    ensure!(created == 0, "the server made {created} rooms where all were stored");
    crowd.bots[0].leave();
    venue.stop()?;

    let (after, visited) = (Stored::read(&tool)?, first.journal.rooms.len());
    crowd.bots.push(first);
    after.holds_what_was_seen(&crowd.bots)?;
    after.keeps_the_rooms_of(&before)?;
    Ok(format!(
        "after a restart a hero with {shards} shards walked through {visited} old rooms in peace; none of {} stored rooms changed",
        after.rooms.len()
    ))
}
