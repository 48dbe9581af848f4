//! A world before and after a scenario, held against each other and against what the players saw.

use std::{thread, time::Duration};

use anyhow::{Context, Result, ensure};
use hollow_shared::world::Room;

use crate::{bot::Bot, crowd::Crowd, stored::Stored, venue::Venue};

/// How long the count of rooms must stand still before it is taken as final.
const SETTLING: Duration = Duration::from_millis(500);

/// The rooms that a world had before a scenario.
pub(super) struct Census {
    pub stored: Stored,
    /// How many rooms the server had made by then.
    created: u64,
    /// Whether it had no faults, so that nothing in it should ever need mending.
    sound: bool,
}

impl Census {
    /// Starts the venue's server, and takes a census. The world's folder must be known.
    pub fn before(venue: &mut Venue) -> Result<Census> {
        let tool = venue.tool()?;
        venue.start()?;
        venue.stop()?;
        let (stored, sound) = (Stored::read(&tool)?, tool.run(&["check"]).is_ok());
        ensure!(sound || venue.is_lived_in(), "`check` finds faults in a new world");
        venue.start()?;
        Ok(Census { stored, created: tool.status("rooms_created")?, sound })
    }

    /// Sends the bots away, restarts a server of our own, and checks the world against what the bots saw and against
    /// the number of rooms that the server says it made. Gives the world, and a clause for the summary.
    pub fn confirm(self, venue: &mut Venue, crowd: &mut Crowd) -> Result<(Stored, String)> {
        let tool = venue.tool()?;
        // Standing still, the bots ask for no more rooms, and the last that they asked for are soon made.
        crowd.bots.iter_mut().for_each(|bot| bot.pilot = None);
        let created = crowd.during(|| {
            let mut count = tool.status("rooms_created")?;
            loop {
                thread::sleep(SETTLING);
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
        let new: Vec<_> = stored.rooms.values().filter(|room| !self.stored.rooms.contains_key(&room.cell)).collect();
        // Other players on a shared server may make rooms between the count and the export, but none is made twice.
        let once = if venue.is_own() { created == new.len() as u64 } else { created <= new.len() as u64 };
        ensure!(once, "the server made {created} rooms for {} new cells", new.len());
        if self.sound {
            tool.run(&["check"]).context("after play")?;
            stored.has_matching_sockets()?;
            stored.keeps_the_rooms_of(&self.stored)?;
            // The server mends a room as it loads it, so a face that was never carved shows only here.
            let mended = new.iter().find(|room| room.revision != Room::REVISION);
            mended.map_or(Ok(()), |room| Err(anyhow::anyhow!("the new room {} had to be mended", room.cell)))?;
        }
        let summary = format!("; {} new cells, each made once and stored as seen", new.len());
        Ok((stored, summary))
    }
}
