//! A player who walks into a room just after another has cleared it gets their own fight, and locks nobody else in.

use anyhow::{Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, test_server::TestServer};

pub fn play(test_server: &mut TestServer) -> Result<String> {
    test_server.start()?;
    let east = || Some(Pilot::along([Direction::East]));
    let mut group = BotGroup::new([test_server.new_bot("early", east())?, test_server.new_bot("late", None)?]);
    group.finish("the first clear", SECONDS_A_ROOM)?;

    let is_held = |bot: &Bot| bot.view().is_some_and(|view| view.status().held);
    let sees_a_fight = |bot: &Bot| bot.view().is_some_and(|view| view.status().fighting);
    (group.bots[0].pilot, group.bots[1].pilot) = (None, east());
    group
        .until("the latecomer's fight to start", SECONDS_A_ROOM, |bots| is_held(&bots[1]) && sees_a_fight(&bots[0]))?;
    ensure!(!is_held(&group.bots[0]), "the first player was locked in again");

    group.bots[0].pilot = Some(Pilot::towards(Cell::ORIGIN));
    group.finish("one player to leave and the other to win", SECONDS_A_ROOM)?;
    let clears: Vec<usize> = group.bots.iter().map(|bot| bot.log.cleared.len()).collect();
    ensure!(clears == [1, 1], "each player should have been paid for one clear, not {clears:?}");
    Ok("the first player stayed free, and the latecomer won a fight of their own".into())
}
