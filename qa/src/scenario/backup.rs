//! A backup is taken while a crowd explores. It must restore to a whole world, as of one moment, and stop nobody.

use std::{collections::BTreeSet, time::Instant};

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    Seed,
    brain::Pilot,
    world::{Cell, Direction},
};

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, server::Tool, stored::Stored, venue::Venue};

/// The size of a new world, so that backing it up takes long enough for play to go on meanwhile.
const ROOMS: &str = "10000";
/// The level that players explore from. A backup reads levels from the lowest, so it comes to their rooms last.
const LEVEL: i32 = 1000;
/// Rooms each player has seen, on average, when the first backup begins.
const HEAD_START: usize = 4;
/// Backups are taken until the players enter this many rooms during one.
const OVERLAP: usize = 2;
const MOST_BACKUPS: u32 = 200;

pub fn play(venue: &mut Venue, players: u32) -> Result<String> {
    // With no fights to hold them up, the players make rooms as fast as they can walk.
    venue.setup.peaceful = true;
    let tool = venue.tool()?;
    if !venue.is_lived_in() {
        tool.run(&["pregen", "--rooms", ROOMS, "--seed", &venue.setup.seed.unwrap_or_default().to_string()])?;
    }
    venue.start_with(&["--max-players", &players.to_string()])?;
    let old = Stored::read(&tool)?;
    let mut crowd = scatter(venue, &tool, players)?;
    let seen = |crowd: &Crowd| crowd.bots.iter().map(|bot| bot.journal.rooms.len()).sum::<usize>();

    let archive = venue.scratch("live.tar.gz");
    let (archive, mut backups) = (archive.to_string_lossy(), 0);
    let (before, seconds, meanwhile) = loop {
        let before: Vec<_> = crowd.bots.iter().flat_map(|bot| bot.journal.rooms.clone().into_values()).collect();
        let started = Instant::now();
        crowd.during(|| tool.run(&["backup", &archive]))?;
        let meanwhile = seen(&crowd) - before.len();
        if meanwhile >= OVERLAP.min(players as usize) {
            break (before, started.elapsed().as_secs_f32(), meanwhile);
        }
        backups += 1;
        ensure!(backups < MOST_BACKUPS, "the players got nowhere during any of {backups} backups");
    };
    crowd.during(|| tool.run(&["check"])).context("the served world has faults")?;
    ensure!(crowd.bots.iter().all(|bot| bot.journal.failure.is_none()), "a player was cut off by the backup");
    drop(crowd);

    let mut restored = tool.clone();
    restored.world = venue.scratch("restored");
    restored.run(&["restore", &archive])?;
    restored.run(&["check"]).context("the restored world has faults")?;
    let stored = Stored::read(&restored)?;
    stored.keeps_the_rooms_of(&old)?;
    for room in &before {
        let same = stored.rooms.get(&room.cell).is_some_and(|stored| stored.tiles == room.tiles.rows());
        ensure!(same, "room {} was seen before the backup, and is not in it", room.cell);
    }
    ensure!(stored.players.len() >= players as usize, "the backup has only {} heroes", stored.players.len());
    is_of_one_moment(&stored, &old, venue.is_own())?;
    let rooms = stored.rooms.len();
    Ok(format!(
        "{rooms} rooms backed up in {seconds:.2} s, while {players} players entered {meanwhile} more; it restores clean"
    ))
}

/// Sets explorers down apart, beyond the stored rooms, and lets them get going.
fn scatter(venue: &Venue, tool: &Tool, players: u32) -> Result<Crowd> {
    let explorers = (1..=players).map(|number| venue.newcomer(&format!("explorer-{number}"), None));
    let mut crowd = Crowd::new(explorers.collect::<Result<Vec<_>>>()?);
    crowd.finish("the players to join", players.into())?;
    let cells = (0..players as i32).map(|number| Cell::try_from([number * 50, LEVEL, 0]));
    let moves: Vec<_> =
        crowd.bots.iter().map(|bot| bot.name.clone()).zip(cells.collect::<Result<Vec<_>, _>>()?).collect();
    for some in moves.chunks(100) {
        let words: Vec<_> = some.iter().flat_map(|(name, cell)| [name.to_string(), cell.to_string()]).collect();
        let order: Vec<&str> = ["admin", "teleport"].into_iter().chain(words.iter().map(String::as_str)).collect();
        crowd.during(|| tool.run(&order))?;
    }
    crowd.until("the players to be set down", 60, |bots| {
        bots.iter().zip(&moves).all(|(bot, to)| bot.cell() == Some(to.1))
    })?;
    (1..).zip(&mut crowd.bots).for_each(|(number, bot)| bot.pilot = Some(Pilot::exploring(Seed(number))));
    let spread =
        |bots: &mut [Bot]| bots.iter().map(|bot| bot.journal.rooms.len()).sum::<usize>() >= bots.len() * HEAD_START;
    crowd.until("the players to spread out", SECONDS_A_ROOM, spread)?;
    Ok(crowd)
}

/// A backup reads heroes and their maps before rooms. If it were of two moments, the rooms would have run ahead.
fn is_of_one_moment(stored: &Stored, old: &Stored, were_alone: bool) -> Result<()> {
    for (name, line) in &stored.players {
        let cell = serde_json::from_value(line["cell"].clone())?;
        ensure!(stored.rooms.contains_key(&cell), "the backup has {name} in {cell}, and not that room");
    }
    let beside = |&cell: &Cell| Direction::ALL.into_iter().filter_map(move |way| cell.step(way)).chain([cell]);
    let in_reach: BTreeSet<Cell> = stored.charted.iter().flat_map(beside).collect();
    for cell in stored.rooms.keys().filter(|cell| were_alone && !old.rooms.contains_key(cell)) {
        ensure!(in_reach.contains(cell), "the backup has room {cell}, and nobody who had come near it");
    }
    Ok(())
}
