//! One player goes each way at once, and the stored world must be what they saw.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction, RoomKind},
};

use super::{SECONDS_A_ROOM, converge};
use crate::{
    bot::Bot,
    crowd::Crowd,
    stored::{Stored, agree},
    venue::Venue,
};

pub fn play(venue: &mut Venue, directions: &[Direction], rooms: u32, converge: bool) -> Result<String> {
    let before = Census::before(venue)?;
    let scout = |(index, &way): (usize, &Direction)| {
        venue.newcomer(&format!("{}-{}", way.word(), index + 1), Some(Pilot::along((0..rooms).map(|_| way))))
    };
    let mut crowd = Crowd::new(directions.iter().enumerate().map(scout).collect::<Result<Vec<_>>>()?);
    crowd.finish("the players to finish their routes", SECONDS_A_ROOM * u64::from(rooms))?;
    for (bot, &way) in crowd.bots.iter().zip(directions) {
        let goal = (0..rooms).try_fold(Cell::ORIGIN, |cell, _| cell.step(way));
        ensure!(bot.cell() == goal, "{} stopped short of the end of the route", bot.name);
    }
    let mut summary = tally(&crowd.bots);
    if converge {
        let allocated = |cell: &Cell| before.as_ref().is_some_and(|census| census.stored.rooms.contains_key(cell));
        summary += &converge::meet(&mut crowd, allocated)?;
    }
    match before {
        Some(before) => summary += &before.confirm(venue, &mut crowd)?,
        None => {
            // With no folder to read, the stored rooms can only be seen by walking through them again.
            crowd.bots.iter_mut().for_each(|bot| bot.pilot = Some(Pilot::towards(Cell::ORIGIN)));
            crowd.finish("the players to walk home", SECONDS_A_ROOM * u64::from(rooms + 6))?;
            agree(&crowd.bots)?;
            summary += "; each room was the same on the way home (give --world to check the export too)";
        }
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

/// The rooms that a world had before a scenario, for counting those that the scenario made.
pub(super) struct Census {
    pub stored: Stored,
    /// How many rooms the server had made by then.
    created: u64,
}

impl Census {
    /// Starts the venue's server, and takes a census if the world's folder is known.
    pub fn before(venue: &mut Venue) -> Result<Option<Census>> {
        venue.start()?;
        let Ok(tool) = venue.tool() else { return Ok(None) };
        venue.stop()?;
        let stored = Stored::read(&tool)?;
        venue.start()?;
        Ok(Some(Census { stored, created: tool.status("rooms_created")? }))
    }

    /// Sends the bots away, restarts a server of our own, and checks the world against what the bots saw and against
    /// the number of rooms that the server says it made.
    pub fn confirm(self, venue: &mut Venue, crowd: &mut Crowd) -> Result<String> {
        let tool = venue.tool()?;
        // Standing still, the bots ask for no more rooms, and the last that they asked for are soon made.
        crowd.bots.iter_mut().for_each(|bot| bot.pilot = None);
        let created = crowd.during(|| {
            let mut count = tool.status("rooms_created")?;
            loop {
                std::thread::sleep(std::time::Duration::from_millis(500));
                if std::mem::replace(&mut count, tool.status("rooms_created")?) == count {
                    return Ok(count - self.created);
                }
            }
        })?;
        crowd.bots.iter_mut().for_each(Bot::leave);
        venue.stop()?;
        venue.start()?;
        venue.stop()?;

        let stored = Stored::read(&tool)?;
        stored.holds_what_was_seen(&crowd.bots)?;
        stored.has_matching_sockets()?;
        let new = stored.rooms.keys().filter(|cell| !self.stored.rooms.contains_key(cell)).count() as u64;
        // Other players on a shared server may make rooms between the count and the export, but none is made twice.
        let once = if venue.is_own() { created == new } else { created <= new };
        ensure!(once, "the server made {created} rooms for {new} new cells");
        Ok(format!("; {new} new cells, each made once and stored as seen"))
    }
}
