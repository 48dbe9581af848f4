//! A hero with something to lose stands idle in a fight and falls. They start again, win it, and take up their pile.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    protocol::{Request, Status},
    world::{Cell, Direction::East},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, stored::Stored, test_server::TestServer};

/// What a room of depth 1 pays one hero: from three kills, to those with three wounds and three chests.
const FIRST_PAY: RangeInclusive<u64> = 3 * 25..=3 * (25 + 5 + 40);

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let (cli, arena) = (test_server.cli()?, Cell::try_from([2, 0, 0])?);
    test_server.start()?;
    let mut group = BotGroup::new([test_server.new_bot("Ada", Some(Pilot::along([East])))?]);
    group.finish("the first clear", SECONDS_A_ROOM)?;
    let (name, earned, cards) = (group.bots[0].name.clone(), status(&group)?.shards, group.bots[0].log.picks);
    ensure!(FIRST_PAY.contains(&earned.0) && cards == 1, "the first room paid {earned} shards and {cards} cards");

    group.bots[0].pilot = Some(Pilot::along([East]));
    let is_held = |bot: &Bot| bot.cell() == Some(arena) && bot.view().is_some_and(|view| view.status().held);
    group.until("the second fight to start", SECONDS_A_ROOM, |bots| is_held(&bots[0]))?;
    group.bots[0].pilot = None;
    let was_cleared = group.bots[0].view().context("Ada dropped out")?.room().is_cleared();
    group.until("the idle hero to fall", SECONDS_A_ROOM, |bots| bots[0].log.deaths > 0)?;
    group.until("the fight to end with the hero", 10, |bots| {
        bots[0].view().is_some_and(|view| view.status().is_fallen() && !view.status().fighting)
    })?;
    let fallen = status(&group)?;
    ensure!(group.bots[0].log.cleared.len() == 1 && fallen.owed == 0, "a lost fight was counted as won");

    test_server.kill();
    let cleared = Stored::read(&cli)?.rooms.get(&arena).context("the room of the fight is not stored")?.cleared;
    ensure!(cleared == was_cleared, "a lost fight is stored as won");
    test_server.start()?;
    let mut group = BotGroup::new([Bot::new(test_server.dial(name)?, None)]);
    group.finish("the fallen hero to rejoin", 0)?;
    let back = status(&group)?;
    ensure!(back.is_fallen() && back.run == fallen.run, "a crash undid a death: {back:?}");

    group.bots[0].request(Request::Restart);
    group.until("the next run to start at the checkpoint", 60, |bots| bots[0].cell() == Some(Cell::ORIGIN))?;
    let anew = status(&group)?;
    let is_fresh = (anew.run, anew.hp, anew.base_damage, anew.shards.0) == (fallen.run + 1, anew.stats.max_hp, 1.0, 0);
    ensure!(is_fresh, "the next run started as {anew:?}");
    let pile = anew.pile.filter(|pile| (pile.cell, pile.shards) == (arena, fallen.shards));
    let pile = pile.with_context(|| format!("{} shards fell in {arena}, and lie as {:?}", fallen.shards, anew.pile))?;

    group.bots[0].pilot = Some(Pilot::along([East; 2]));
    let (mut carried, mut gained) = (0, None);
    group.until("the fight to be won and the pile taken up", 2 * SECONDS_A_ROOM, |bots| {
        if let Some(status) = bots[0].view().map(|view| view.status()) {
            let before = std::mem::replace(&mut carried, status.shards.0);
            gained = gained.or(status.pile.is_none().then(|| carried.saturating_sub(before)));
        }
        gained.is_some() && bots[0].is_done()
    })?;
    // A kill or a chest may be told of in the same frame. A second fall, which is rare, leaves another pile.
    let (gained, dropped) = (gained.unwrap_or_default(), pile.shards.0);
    let paid_once = (dropped..2 * dropped).contains(&gained) || group.bots[0].log.deaths > 0;
    ensure!(paid_once, "a pile of {dropped} shards paid {gained}");
    ensure!(group.bots[0].log.cleared.contains(&arena), "the lost fight did not have to be fought again");
    group.bots[0].leave();
    test_server.stop()?;
    Stored::read(&cli)?.holds_what_was_seen(&group.bots)?;
    Ok(format!(
        "a hero fell in {arena}, stayed fallen through a crash, began run {} at the checkpoint, won the fight and took up {dropped} shards",
        anew.run
    ))
}

fn status(group: &BotGroup) -> Result<Status> {
    Ok(group.bots[0].view().context("Ada dropped out")?.status().clone())
}
