//! A hero beats the first boss, picks its card with an exit, and falls deeper. After a crash the next run starts in the
//! boss's room, with that card.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    progress::Card,
    protocol::{Request, Status},
    world::{Cell, Direction::East},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer};

pub fn play(test_server: &mut TestServer) -> Result<String> {
    let boss_room = Cell::try_from([3, 0, 0])?;
    test_server.start()?;
    // A pilot with a route never touches a brazier in the ember halls.
    let mut group = BotGroup::new([test_server.new_bot("Ada", Some(Pilot::along([East; 3])))?]);
    group.bots[0].leaves_card_in = Some(boss_room);
    group.until("the first boss to be beaten", 6 * SECONDS_A_ROOM, |bots| bots[0].log.cleared.contains(&boss_room))?;
    let won = status(&group)?;
    ensure!(won.checkpoint == boss_room, "after the boss, the checkpoint is {}", won.checkpoint);

    let ada = &mut group.bots[0];
    ada.pilot = None;
    ada.pick(Card::Blade, Some(East));
    let (name, deaths) = (ada.name.clone(), ada.log.deaths);
    group.until("the idle hero to fall in the next room", SECONDS_A_ROOM, |bots| {
        let status = bots[0].view().filter(|view| view.room().cell != boss_room).map(|view| view.status());
        // An idle hero can outlast a siege, and then tries the room after it.
        if status.is_some_and(|status| status.offer.is_some()) {
            bots[0].pick(Card::Stride, Some(East));
        }
        bots[0].log.deaths > deaths
    })?;
    let fell_in = group.bots[0].cell().context("Ada dropped out")?;
    test_server.kill();
    test_server.start()?;

    let mut group = BotGroup::new([Bot::new(test_server.dial(name)?, None)]);
    group.finish("the fallen hero to rejoin", 0)?;
    group.bots[0].request(Request::Restart);
    group.until("the next run", 60, |bots| bots[0].view().is_some_and(|view| view.status().run > won.run))?;
    let (anew, start) = (status(&group)?, group.bots[0].cell());
    ensure!(start == Some(boss_room), "the next run did not start in the boss's room: {anew:?}");
    let has_card = (anew.base_damage, anew.owed, anew.held) == (won.base_damage + 1.0, 0, false);
    ensure!(has_card, "the hero beat the boss as {won:?}, picked a blade, and started again as {anew:?}");
    Ok(format!(
        "a hero fell in {fell_in}, and after a crash began run {} in {boss_room} with the boss's card",
        anew.run
    ))
}

fn status(group: &BotGroup) -> Result<Status> {
    Ok(group.bots[0].view().context("Ada dropped out")?.status().clone())
}
