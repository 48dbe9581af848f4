//! A backup is taken while a crowd explores. It must restore to a whole world, as of one moment, and stop nobody.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use hollow_shared::{Seed, brain::Pilot};

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, stored::Stored, venue::Venue};

/// Rooms each player has seen, on average, when the backup begins.
const HEAD_START: usize = 4;

pub fn play(venue: &mut Venue, players: u32) -> Result<String> {
    // With no fights to hold them up, the players make rooms as fast as they can walk.
    venue.setup.peaceful = true;
    venue.start_with(&["--max-players", &players.to_string()])?;
    let explorer =
        |number: u32| venue.newcomer(&format!("explorer-{number}"), Some(Pilot::exploring(Seed(number.into()))));
    let mut crowd = Crowd::new((1..=players).map(explorer).collect::<Result<Vec<_>>>()?);
    let seen = |bots: &[Bot]| bots.iter().map(|bot| bot.journal.rooms.len()).sum::<usize>();
    let spread =
        |bots: &mut [Bot]| bots.iter().all(|bot| bot.view().is_some()) && seen(bots) >= bots.len() * HEAD_START;
    crowd.until("the players to spread out", SECONDS_A_ROOM, spread)?;
    let before: Vec<_> = crowd.bots.iter().flat_map(|bot| bot.journal.rooms.clone().into_values()).collect();

    let (tool, archive, started) = (venue.tool()?, venue.scratch("live.tar.gz"), Instant::now());
    let archive = archive.to_string_lossy();
    crowd.during(|| tool.run(&["backup", &archive]))?;
    let (seconds, meanwhile) = (started.elapsed().as_secs_f32(), seen(&crowd.bots) - before.len());
    crowd.during(|| tool.run(&["check"])).context("the served world has faults")?;
    ensure!(crowd.bots.iter().all(|bot| bot.journal.failure.is_none()), "a player was cut off by the backup");
    drop(crowd);

    let mut restored = tool.clone();
    restored.world = venue.scratch("restored");
    restored.run(&["restore", &archive])?;
    restored.run(&["check"]).context("the restored world has faults")?;
    let stored = Stored::read(&restored)?;
    for room in &before {
        let same = stored.rooms.get(&room.cell).is_some_and(|stored| stored.tiles == room.tiles.rows());
        ensure!(same, "room {} was seen before the backup, and is not in it", room.cell);
    }
    ensure!(stored.players.len() >= players as usize, "the backup has only {} heroes", stored.players.len());
    for (name, line) in &stored.players {
        let cell = serde_json::from_value(line["cell"].clone())?;
        ensure!(stored.rooms.contains_key(&cell), "the backup has {name} in {cell}, and not that room");
    }
    let rooms = stored.rooms.len();
    Ok(format!(
        "{rooms} rooms backed up in {seconds:.2} s, while {players} players entered {meanwhile} more; it restores clean"
    ))
}
