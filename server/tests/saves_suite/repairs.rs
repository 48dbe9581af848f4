//! `check` and `repair`, and what a server does about the same faults.

use hollow_migrations::format2;
use hollow_server::net::Failure;
use hollow_shared::{
    brain::Pilot,
    protocol::{Notice, Reason},
    world::Direction,
};

use super::*;
use crate::harness::Player;

fn faults(world: &World) -> Vec<Value> {
    let ran = world.run(&["check", "--json"]);
    ran.refused(1, "hollow-server repair");
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn stair(room: &Value, tile: char) -> (usize, usize) {
    let rows = room["tiles"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
    rows.enumerate().find_map(|(row, text)| Some((text.find(tile)?, row))).unwrap()
}

fn move_stair(room: &mut Value, tile: char, to: (usize, usize)) {
    let from = stair(room, tile);
    set_tile(room, from, ".");
    set_tile(room, to, &tile.to_string());
}

#[test]
fn repair_backs_up_changes_only_the_faulty_rooms_and_then_has_nothing_to_do() {
    let mut expected = Vec::new();
    let world = edited_world(|lines| {
        expected.clone_from(lines);
        set_tile(room(lines, [1, 0, 0]), (12, 5), "#");
        set_tile(room(lines, [0, 0, 2]), (0, 1), "L");
        set_tile(room(lines, [0, 0, -1]), (6, 9), "_");
        room(lines, [-1, 0, 0])["sockets"].as_array_mut().unwrap().retain(|socket| socket != "+x");
        move_stair(room(lines, [0, -1, 0]), '<', (5, 5));
    });
    let faulty = world.export();
    let before = world.files();
    let found = faults(&world);
    let named: Vec<_> =
        found.iter().map(|fault| format!("{} {}", fault["fault"].as_str().unwrap(), fault["cell"])).collect();
    assert_eq!(
        named.join("; "),
        "misaligned-stair [0,-1,0]; blocked-landing [0,0,-1]; one-sided-socket [-1,0,0]; missing-aperture [1,0,0]; \
        wall-hole [0,0,2]"
    );
    assert_eq!(world.json(&["repair", "--dry-run"])[..5], found);
    assert!(world.files() == before);

    let report = world.json(&["repair"]).pop().unwrap();

    for fault in &found {
        room(&mut expected, serde_json::from_value(fault["cell"].clone()).unwrap())["revision"] = 2.into();
    }
    assert_eq!(world.json(&["export"]), expected);
    let repaired = world.files();
    assert_eq!(world.json(&["repair"])[0]["mended"], 0);
    assert!(world.files() == repaired && world.json(&["check"]).is_empty());
    world.run(&["restore", report["backup"].as_str().unwrap(), "--replace"]).ok();
    assert_eq!(world.export(), faulty);
}

#[test]
fn a_repair_that_spreads_into_a_room_is_sent_to_everyone_in_it() {
    // The stair between levels 1 and 2 is on the tile that the stair between 2 and 3 must go back to. Repairing level 2
    // moves it, and so moves its other end, in a room that had no fault when its heroes came in.
    let mut old = (0, 0);
    let mut new = (0, 0);
    let world = edited_world(|lines| {
        old = stair(room(lines, [0, 2, 0]), '<');
        new = stair(room(lines, [0, 1, 0]), '<');
        move_stair(room(lines, [0, 1, 0]), '>', (7, 5));
        move_stair(room(lines, [0, 0, 0]), '<', (7, 5));
        move_stair(room(lines, [0, 2, 0]), '<', (5, 5));
        move_stair(room(lines, [0, 2, 0]), '>', old);
        move_stair(room(lines, [0, 1, 0]), '<', old);
    });
    let server = world.serve(&["--peaceful", "--speed", "4"]);
    let mut players = ["Ada", "Bram"].map(|name| world.join(&server, name));

    world.run(&["admin", "teleport", "Ada", "0,1,0", "Bram", "0,1,0"]).ok();

    let up = |room: &hollow_shared::world::Room| {
        room.aperture(Direction::Up).map(|at| (at.column as usize, at.row as usize))
    };
    for player in &mut players {
        player.until("the repair", |player| player.notices.iter().any(|notice| matches!(notice, Notice::Mended(_))));
        let seen = |notice: &Notice| matches!(notice, Notice::Entered(entered) if up(&entered.room) == Some(old));
        assert!(player.notices.iter().any(seen));
        assert_eq!((up(player.view().room()), player.view().room().revision), (Some(new), 2));
    }
    players[0].fly(Pilot::along([Direction::Up, Direction::Up]));
    assert!(world.json(&["check"]).is_empty());
    players[0].until("the log", |_| world.log().contains("misaligned-stair"));
}

#[test]
fn unreadable_records_cost_no_other_record_live_or_offline_and_are_kept_intact() {
    let world = grown(63);
    let server = world.serve(&["--peaceful", "--speed", "4"]);
    drop(["Ada", "Bram", "Cleo"].map(|name| world.join(&server, name)));
    world.run(&["admin", "ban", "192.0.2.7"]).ok();
    drop(server);
    let rooms = [[0, 0, 0], [1, 0, 0], [0, 0, 3]].map(format2::room_key);
    let others = [format2::hero_key("Ada"), format2::account_key("Bram"), format2::ban_key("192.0.2.7")];
    let keys = [rooms, others].concat();
    let spoilt: Vec<_> = keys.iter().map(|key| data_encoding::HEXLOWER.encode(&world.corrupt(key))).collect();
    let mut sound = world.records();
    // Cleo plays on.
    let changing = [format2::hero_key("Cleo"), hollow_migrations::format4::career_key("Cleo")];
    sound.retain(|key, _| !keys.contains(key) && !changing.contains(key));
    assert!(faults(&world).iter().map(|fault| &fault["fault"]).eq(["unreadable-record"; 6]));

    let server = world.serve(&["--peaceful", "--speed", "4"]);
    for name in ["Ada", "Bram"] {
        assert_eq!(
            Player::join(world.dial(&server, name, "profile")).err(),
            Some(Failure::Refused(Reason::DamagedHero))
        );
    }
    world.join(&server, "Cleo").fly(Pilot::along([Direction::East, Direction::East]));
    assert_eq!(faults(&world).len(), 4);
    drop(server);
    world.run(&["repair"]).ok();

    assert!(world.json(&["check"]).is_empty() && world.export().contains("192.0.2.7"));
    let records = world.records();
    let aside = fs::read_to_string(world.path.join("set-aside.jsonl")).unwrap();
    assert!(sound.iter().all(|(key, value)| records[key] == *value));
    assert!(spoilt.iter().all(|value| aside.contains(value)), "{aside}");
    let server = world.serve(&[]);
    world.join(&server, "Ada");
    assert_eq!(Player::join(world.dial(&server, "Bram", "thief")).err(), Some(Failure::Refused(Reason::NameTaken)));
}
