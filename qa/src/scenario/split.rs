//! One player goes each way at once, and the stored world must be what they saw.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction, RoomKind},
};

use super::{SECONDS_A_ROOM, census::Census, converge};
use crate::{bot::Bot, crowd::Crowd, stored::agree, trails::Trails, venue::Venue};

pub fn play(
    venue: &mut Venue,
    directions: &[Direction],
    rooms: u32,
    converge: bool,
    trails: &mut Trails,
) -> Result<String> {
    let before = venue.tool().is_ok().then(|| Census::before(venue)).transpose()?;
    let scout = |(index, &way): (usize, &Direction)| {
        venue.newcomer(&format!("{}-{}", way.word(), index + 1), Some(Pilot::along((0..rooms).map(|_| way))))
    };
    let mut crowd = Crowd::new(directions.iter().enumerate().map(scout).collect::<Result<Vec<_>>>()?);
    trails.finish(&mut crowd, "the players to finish their routes", SECONDS_A_ROOM * u64::from(rooms))?;
    for (bot, &way) in crowd.bots.iter().zip(directions) {
        let goal = (0..rooms).try_fold(Cell::ORIGIN, |cell, _| cell.step(way));
        ensure!(bot.cell() == goal, "{} stopped short of the end of the route", bot.name);
    }
    let mut summary = tally(&crowd.bots);
    if converge {
        let allocated = |cell: &Cell| before.as_ref().is_some_and(|census| census.stored.rooms.contains_key(cell));
        summary += &converge::meet(&mut crowd, trails, allocated)?;
    }
    match before {
        Some(before) => summary += &before.confirm(venue, &mut crowd)?.1,
        None => {
            // With no folder to read, the stored rooms can only be seen by walking through them again.
            crowd.bots.iter_mut().for_each(|bot| bot.pilot = Some(Pilot::towards(Cell::ORIGIN)));
            crowd.finish("the players to walk home", SECONDS_A_ROOM * u64::from(rooms + 6))?;
            agree(&crowd.bots)?;
            summary += "; each room was the same on the way home (give --world to check the export too)";
        }
    }
    // A death brings back the cards that were owed at the checkpoint, so only those who lived can be counted.
    for Bot { name, journal, .. } in crowd.bots.iter().filter(|bot| bot.journal.deaths == 0) {
        let (cards, clears) = (journal.picks as usize, journal.cleared.len());
        ensure!(cards == clears, "{name} was given {cards} cards for {clears} clears");
    }
    Ok(summary)
}

fn tally(bots: &[Bot]) -> String {
    let cleared = |bot: &Bot| bot.journal.cleared.iter().copied().collect::<BTreeSet<_>>();
    let cleared: Vec<Cell> = bots.iter().flat_map(cleared).collect();
    let bosses = cleared.iter().filter(|cell| RoomKind::at(cell.depth()) == RoomKind::Boss).count();
    let deaths: u32 = bots.iter().map(|bot| bot.journal.deaths).sum();
    format!("{} players cleared {} rooms, {bosses} with a boss, and died {deaths} times", bots.len(), cleared.len())
}
