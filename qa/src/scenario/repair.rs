//! One fault of each kind is staged along a route. A player walks it, and leaves just those rooms mended.

use std::{collections::BTreeMap, fs};

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction, Room},
};
use serde_json::{Value, json};

use super::SECONDS_A_ROOM;
use crate::harness::{bot_group::BotGroup, process::ServerCommand, stored::Stored, test_server::TestServer};

/// Every room within six steps of the start.
const ROOMS: &str = "377";
/// Out along the x axis and back, then up the y axis. The axes are open in every world.
const ROUTE: [Direction; 12] = {
    use Direction::*;
    [East, East, East, East, East, West, West, West, West, West, Up, Up]
};

type Damage = fn(&mut Value);

const FAULTS: [(&str, [i32; 3], Damage); 7] = [
    ("missing-aperture", [1, 0, 0], |room| paint(room, 12, 5, '#')),
    ("one-sided-socket", [2, 0, 0], |room| {
        paint(room, 12, 5, '#');
        room["sockets"].as_array_mut().into_iter().for_each(|sockets| sockets.retain(|socket| socket != "+x"));
    }),
    ("wall-hole", [3, 0, 0], |room| paint(room, 3, 0, '.')),
    ("unreadable-record", [4, 0, 0], |room| {
        *room = json!({"type": "unreadable", "key": "72800000008000000080000004", "value": "0badf00d"});
    }),
    ("blocked-landing", [5, 0, 0], |room| (1..=2).for_each(|column| paint(room, column, 5, 'O'))),
    ("misaligned-stair", [0, 1, 0], |room| {
        room["tiles"] = serde_json::from_str(&room["tiles"].to_string().replace('<', ".")).unwrap_or_default();
        paint(room, 5, 5, '<');
    }),
    ("stray-aperture", [0, 2, 0], |room| paint(room, 7, 5, 'D')),
];

pub fn play(test_server: &mut TestServer) -> Result<String> {
    test_server.setup.peaceful = true;
    let (cli, seed) = (test_server.cli()?, test_server.setup.seed.unwrap_or_default().to_string());
    let mut sound = cli.clone();
    sound.world = test_server.scratch("sound");
    sound.run(&["pregen", "--rooms", ROOMS, "--seed", &seed])?;
    let mut lines = sound.run(&["export"])?;
    for (_, cell, harm) in FAULTS {
        harm(lines.iter_mut().find(|line| line["cell"] == json!(cell)).context("a room on an axis is missing")?);
    }
    let export = test_server.scratch("faulty.jsonl");
    fs::write(&export, lines.iter().map(|line| format!("{line}\n")).collect::<String>())?;
    cli.run(&["import", &export.to_string_lossy()])?;

    let checked = cli.command(&["check"])?.output()?;
    let found: Vec<Value> =
        serde_json::Deserializer::from_slice(&checked.stdout).into_iter().collect::<Result<_, _>>()?;
    ensure!(checked.status.code() == Some(1) && found.len() == FAULTS.len(), "`check` found {found:?}");
    for (fault, cell, _) in FAULTS {
        ensure!(
            found.iter().any(|line| line["fault"] == fault && line["cell"] == json!(cell)),
            "`check` missed {fault}"
        );
    }

    test_server.start()?;
    let mut group = BotGroup::new([test_server.new_bot("Ada", Some(Pilot::along(ROUTE)))?]);
    group.finish("the walk through the faulty rooms", SECONDS_A_ROOM)?;
    group.bots[0].leave();
    test_server.stop()?;
    Stored::read(&cli)?.holds_what_was_seen(&group.bots)?;
    cli.run(&["check"]).context("after the walk")?;

    let (mut expected, mended) = (rooms(&sound)?, rooms(&cli)?);
    for (_, cell, _) in FAULTS {
        expected.entry(cell.try_into()?).and_modify(|room| room["revision"] = (Room::REVISION + 1).into());
    }
    for (cell, room) in &expected {
        ensure!(mended.get(cell) == Some(room), "room {cell} should be {room}, and is {:?}", mended.get(cell));
    }
    let again = cli.run(&["repair"])?;
    ensure!(again.len() == 1 && again[0]["mended"] == 0 && rooms(&cli)? == mended, "a second repair gave {again:?}");
    let kept = fs::read_to_string(cli.world.join("set-aside.jsonl")).unwrap_or_default();
    ensure!(kept.contains("0badf00d"), "the unreadable record was not set aside");
    Ok(format!(
        "{} kinds of fault were named, walked through and mended; no other of {ROOMS} rooms changed",
        FAULTS.len()
    ))
}

fn rooms(cli: &ServerCommand) -> Result<BTreeMap<Cell, Value>> {
    let lines = cli.run(&["export"])?.into_iter().filter(|line| line["type"] == "room");
    lines.map(|line| Ok((serde_json::from_value(line["cell"].clone())?, line))).collect()
}

fn paint(room: &mut Value, column: usize, row: usize, tile: char) {
    let old = room["tiles"][row].as_str().unwrap_or_default().chars().enumerate();
    room["tiles"][row] = old.map(|(at, old)| if at == column { tile } else { old }).collect::<String>().into();
}
