//! A player who walks into a room just after another has cleared it gets their own fight, and locks nobody else in.

use anyhow::{Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction},
};

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, venue::Venue};

pub fn play(venue: &mut Venue) -> Result<String> {
    venue.start()?;
    let east = || Some(Pilot::along([Direction::East]));
    let mut crowd = Crowd::new([venue.newcomer("early", east())?, venue.newcomer("late", None)?]);
    crowd.finish("the first clear", SECONDS_A_ROOM)?;

    let is_held = |bot: &Bot| bot.view().is_some_and(|view| view.status().held);
    let sees_a_fight = |bot: &Bot| bot.view().is_some_and(|view| view.status().fighting);
    (crowd.bots[0].pilot, crowd.bots[1].pilot) = (None, east());
    crowd
        .until("the latecomer's fight to start", SECONDS_A_ROOM, |bots| is_held(&bots[1]) && sees_a_fight(&bots[0]))?;
    ensure!(!is_held(&crowd.bots[0]), "the first player was locked in again");

    crowd.bots[0].pilot = Some(Pilot::towards(Cell::ORIGIN));
    crowd.finish("one player to leave and the other to win", SECONDS_A_ROOM)?;
    let clears: Vec<usize> = crowd.bots.iter().map(|bot| bot.journal.cleared.len()).collect();
    ensure!(clears == [1, 1], "each player should have been paid for one clear, not {clears:?}");
    Ok("the first player stayed free, and the latecomer won a fight of their own".into())
}
