//! A world before and after a scenario, compared with each other and with what the players saw.

use std::{collections::BTreeSet, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use hollow_shared::world::{Cell, Room};

use crate::harness::{bot::Bot, bot_group::BotGroup, stored::Stored, test_server::TestServer};

/// How long the count of rooms must stand still before it is taken as final.
const SETTLING: Duration = Duration::from_millis(500);

/// The rooms that a world had before a scenario.
pub(super) struct RoomAudit {
    pub stored: Stored,
    /// The cells that had a room at the very start. `stored` moves on at each restart.
    pub old_cells: BTreeSet<Cell>,
    /// How many rooms the server had made by then.
    created: u64,
    /// Whether it had no faults, so that nothing in it should ever need mending.
    sound: bool,
}

impl RoomAudit {
    /// Starts the server, and reads its rooms. The world's folder must be known.
    pub fn before(test_server: &mut TestServer) -> Result<RoomAudit> {
        let cli = test_server.cli()?;
        test_server.start()?;
        test_server.stop()?;
        let (stored, sound) = (Stored::read(&cli)?, cli.run(&["check"]).is_ok());
        ensure!(sound || test_server.may_have_players(), "`check` finds faults in a new world");
        test_server.start()?;
        let old_cells = stored.rooms.keys().copied().collect();
        Ok(RoomAudit { stored, old_cells, created: cli.status("rooms_created")?, sound })
    }

    /// Kills or stops a server of our own, checks that all that was told is stored, and starts it again.
    pub fn restart(&mut self, test_server: &mut TestServer, group: &mut BotGroup, is_kill: bool) -> Result<()> {
        let stored = group.during(|| {
            if is_kill {
                test_server.kill();
            }
            test_server.stop()?;
            Stored::read(&test_server.cli()?)
        })?;
        stored.holds_what_was_seen(&group.bots)?;
        if self.sound {
            stored.keeps_the_rooms_of(&self.stored)?;
        }
        // The server counts the rooms that it makes from its start.
        self.stored = stored;
        self.created = 0;
        group.during(|| test_server.start())
    }

    /// Sends the bots away, restarts a server of our own, and checks the world against what the bots saw and against
    /// the number of rooms that the server says it made. Gives the world, and a clause for the summary.
    pub fn confirm(self, test_server: &mut TestServer, group: &mut BotGroup) -> Result<(Stored, String)> {
        let cli = test_server.cli()?;
        // Standing still, the bots ask for no more rooms, and the last that they asked for are soon made.
        group.bots.iter_mut().for_each(|bot| bot.pilot = None);
        let created = group.during(|| {
            let mut count = cli.status("rooms_created")?;
            loop {
                thread::sleep(SETTLING);
                if std::mem::replace(&mut count, cli.status("rooms_created")?) == count {
                    return Ok(count - self.created);
                }
            }
        })?;
        group.bots.iter_mut().for_each(Bot::leave);
        test_server.stop()?;
        test_server.start()?;
        test_server.stop()?;

        let stored = Stored::read(&cli)?;
        stored.holds_what_was_seen(&group.bots)?;
        let new: Vec<_> = stored.rooms.values().filter(|room| !self.old_cells.contains(&room.cell)).collect();
        let since_start = stored.rooms.keys().filter(|cell| !self.stored.rooms.contains_key(cell)).count() as u64;
        // Other players on a shared server may make rooms between the count and the export, but none is made twice.
        let once = if test_server.is_own() { created == since_start } else { created <= since_start };
        ensure!(once, "the server made {created} rooms for {since_start} new cells");
        if self.sound {
            cli.run(&["check"]).context("after play")?;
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
