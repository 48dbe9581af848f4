//! A hero fights, leaves, and after a restart comes back as they left, to the same rooms, which stay cleared.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::Direction::{Down, East, Up, West},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, stored::Stored, test_server::TestServer};

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let cli = test_server.cli()?;
    test_server.start()?;
    // By a door and by stairs, and back over old ground, so that the rooms beyond every exit are made by the end.
    let mut group = BotGroup::new([test_server.new_bot("Ada", Some(Pilot::along([East, West, Up, Up, Down])))?]);
    group.finish("three rooms to be cleared", 3 * SECONDS_A_ROOM)?;
    let mut first = group.bots.remove(0);
    let (cell, left) = first.view().map(|view| (view.room().cell, view.status().clone())).context("Ada dropped out")?;
    ensure!(first.log.picks >= 2 && left.shards.0 > 0, "the clears paid no cards or no shards");
    first.leave();
    test_server.stop()?;
    let before = Stored::read(&cli)?;
    test_server.start()?;

    let mut group = BotGroup::new([Bot::new(test_server.dial(first.name.clone())?, None)]);
    group.finish("the hero to rejoin", 0)?;
    let view = group.bots[0].view().context("Ada dropped out")?;
    let back = view.status();
    let same = (back.run, back.hp, back.stats, back.shards) == (left.run, left.hp, left.stats, left.shards);
    ensure!(same && view.room().cell == cell, "the hero left {cell} as {left:?} and came back as {back:?}");

    group.bots[0].pilot = Some(Pilot::along([Up, Down, Down, East, West]));
    group.finish("the hero to walk through the old rooms", SECONDS_A_ROOM)?;
    let Bot { log, .. } = &group.bots[0];
    ensure!(log.rooms.keys().eq(first.log.rooms.keys()), "the second walk was not through the same rooms");
    ensure!(log.cleared.is_empty(), "an old room had to be fought for again");
    let shards = group.bots[0].view().context("Ada dropped out")?.status().shards;
    ensure!(log.picks == 0 && shards == left.shards, "an old room paid again");
    let created = group.during(|| cli.status("rooms_created"))?;
    ensure!(created == 0, "the server made {created} rooms where all were stored");
    group.bots[0].leave();
    test_server.stop()?;

    let (after, visited) = (Stored::read(&cli)?, first.log.rooms.len());
    group.bots.push(first);
    after.holds_what_was_seen(&group.bots)?;
    after.keeps_the_rooms_of(&before)?;
    Ok(format!(
        "after a restart a hero with {shards} shards walked through {visited} old rooms in peace; none of {} stored rooms changed",
        after.rooms.len()
    ))
}
