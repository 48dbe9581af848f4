//! A backup is taken while a crowd explores. It must restore to a whole world, as of one moment, and stop nobody.

use std::{collections::BTreeSet, time::Instant};

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    Seed,
    brain::Pilot,
    world::{Cell, Direction},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, process::ServerCommand, stored::Stored, test_server::TestServer};

/// The size of a new world, so that backing it up takes long enough for play to go on meanwhile.
const ROOMS: &str = "10000";
/// The level that players explore from. A backup reads levels from the lowest, so it comes to their rooms last.
const LEVEL: i32 = 1000;
/// Rooms each player has seen, on average, when the first backup begins.
const HEAD_START: usize = 4;
/// Backups are taken until the players enter this many rooms during one.
const OVERLAP: usize = 2;
const MAX_BACKUPS: u32 = 200;

pub fn play(test_server: &mut TestServer, players: u32) -> Result<String> {
    // With no fights to hold them up, the players make rooms as fast as they can walk.
    test_server.setup.peaceful = true;
    let cli = test_server.cli()?;
    if !test_server.may_have_players() {
        cli.run(&["pregen", "--rooms", ROOMS, "--seed", &test_server.setup.seed.unwrap_or_default().to_string()])?;
    }
    test_server.start_with(&["--max-players", &players.to_string()])?;
    let old = Stored::read(&cli)?;
    let mut group = scatter(test_server, &cli, players)?;
    let seen = |group: &BotGroup| group.bots.iter().map(|bot| bot.log.rooms.len()).sum::<usize>();

    let archive = test_server.scratch("live.tar.gz");
    let (archive, mut backups) = (archive.to_string_lossy(), 0);
    let (before, seconds, meanwhile) = loop {
        let before: Vec<_> = group.bots.iter().flat_map(|bot| bot.log.rooms.clone().into_values()).collect();
        let started = Instant::now();
        group.during(|| cli.run(&["backup", &archive]))?;
        let meanwhile = seen(&group) - before.len();
        if meanwhile >= OVERLAP.min(players as usize) {
            break (before, started.elapsed().as_secs_f32(), meanwhile);
        }
        backups += 1;
        ensure!(backups < MAX_BACKUPS, "the players got nowhere during any of {backups} backups");
    };
    group.during(|| cli.run(&["check"])).context("the served world has faults")?;
    ensure!(group.bots.iter().all(|bot| bot.log.failure.is_none()), "a player was cut off by the backup");
    drop(group);

    let mut restored = cli.clone();
    restored.world = test_server.scratch("restored");
    restored.run(&["restore", &archive])?;
    restored.run(&["check"]).context("the restored world has faults")?;
    let stored = Stored::read(&restored)?;
    stored.keeps_the_rooms_of(&old)?;
    for room in &before {
        let same = stored.rooms.get(&room.cell).is_some_and(|stored| stored.tiles == room.tiles.rows());
        ensure!(same, "room {} was seen before the backup, and is not in it", room.cell);
    }
    ensure!(stored.players.len() >= players as usize, "the backup has only {} heroes", stored.players.len());
    is_of_one_moment(&stored, &old, test_server.is_own())?;
    let rooms = stored.rooms.len();
    Ok(format!(
        "{rooms} rooms backed up in {seconds:.2} s, while {players} players entered {meanwhile} more; it restores clean"
    ))
}

/// Teleports explorers far apart, beyond the stored rooms, and lets them get going.
fn scatter(test_server: &TestServer, cli: &ServerCommand, players: u32) -> Result<BotGroup> {
    let explorers = (1..=players).map(|number| test_server.new_bot(&format!("explorer-{number}"), None));
    let mut group = BotGroup::new(explorers.collect::<Result<Vec<_>>>()?);
    group.finish("the players to join", players.into())?;
    let cells = (0..players as i32).map(|number| Cell::try_from([number * 50, LEVEL, 0]));
    let moves: Vec<_> =
        group.bots.iter().map(|bot| bot.name.clone()).zip(cells.collect::<Result<Vec<_>, _>>()?).collect();
    for some in moves.chunks(100) {
        let words: Vec<_> = some.iter().flat_map(|(name, cell)| [name.to_string(), cell.to_string()]).collect();
        let order: Vec<&str> = ["admin", "teleport"].into_iter().chain(words.iter().map(String::as_str)).collect();
        group.during(|| cli.run(&order))?;
    }
    group.until("the players to be set down", 60, |bots| {
        bots.iter().zip(&moves).all(|(bot, to)| bot.cell() == Some(to.1))
    })?;
    (1..).zip(&mut group.bots).for_each(|(number, bot)| bot.pilot = Some(Pilot::exploring(Seed(number))));
    let spread =
        |bots: &mut [Bot]| bots.iter().map(|bot| bot.log.rooms.len()).sum::<usize>() >= bots.len() * HEAD_START;
    group.until("the players to spread out", SECONDS_A_ROOM, spread)?;
    Ok(group)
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
