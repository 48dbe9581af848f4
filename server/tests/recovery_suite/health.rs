//! A server that sees damage, or cannot back up, says so everywhere and plays on.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use hollow_migrations::format1::{hero_key, room_key};

use super::*;

const METRICS: &str = "metrics = '127.0.0.1:0'";

/// A served world, with Ada in it.
struct ServedWorld<'a> {
    world: &'a World,
    server: Server,
    metrics: String,
    ada: Player,
}

impl ServedWorld<'_> {
    fn start(world: &World) -> ServedWorld<'_> {
        let mut server = world.serve(&QUICK);
        let metrics = [server.line(), server.line()][1]["address"].as_str().unwrap().into();
        ServedWorld { world, ada: world.join(&server, "Ada"), server, metrics }
    }

    /// Waits until `/health`, `admin status`, the metrics and the log all tell of the problem, or else of none.
    #[track_caller]
    fn wait_for_health(&mut self, problem: Option<&str>) {
        let get = |path: &str| {
            let mut stream = TcpStream::connect(&self.metrics).unwrap();
            let mut answer = String::new();
            write!(stream, "GET {path} HTTP/1.1\r\n\r\n").unwrap();
            stream.read_to_string(&mut answer).map(|_| answer).unwrap()
        };
        self.ada.until(problem.unwrap_or("health"), |_| {
            let health = get("/health");
            let metrics = get("/metrics");
            let status = self.world.run(&["admin", "status"]).ok().out;
            let is_healthy = self.world.report(&["admin", "status"])["healthy"] == true;
            match problem {
                None => is_healthy && health.contains(" 200 ") && metrics.contains("hollow_healthy 1"),
                Some(problem) => {
                    let is_told = [&health, &status, &self.world.log()].iter().all(|text| text.contains(problem));
                    !is_healthy && is_told && health.contains(" 503 ") && metrics.contains("hollow_healthy 0")
                }
            }
        });
    }

    /// Kills the server, destroys the database, and checks that `recover` has the room that Ada is in, and all before.
    fn assert_recoverable(self) {
        drop(self.server);
        fs::remove_dir_all(self.world.path.join("database")).ok();
        assert_eq!(self.world.report(&["recover"])["complete"], true);
        let cells: Vec<Value> = self.world.lines("room").iter().map(|room| room["cell"].clone()).collect();
        for notice in &self.ada.notices {
            assert!(!matches!(notice, Notice::Entered(told) if !cells.contains(&json!(told.room.cell))), "{notice:?}");
        }
    }
}

#[test]
fn backups_that_cannot_be_written_stop_no_game_and_are_made_once_they_can_be() {
    let world = World::with_config(format!("{METRICS}\nbackup_dir = '../disk/ours'"));
    fs::write(world.beside("disk"), "a file is in the way").unwrap();
    let mut watched = ServedWorld::start(&world);

    watched.wait_for_health(Some("backup failed"));
    assert_eq!(world.report(&["admin", "status"])["last_backup"], Value::Null);
    explore(&mut watched.ada, 3);
    fs::remove_file(world.beside("disk")).unwrap();

    watched.wait_for_health(None);
    assert!(world.report(&["admin", "status"])["last_backup"].is_string());
    explore(&mut watched.ada, 3);
    watched.assert_recoverable();
}

#[test]
fn backups_that_are_deleted_or_found_damaged_are_made_again() {
    let world = played(METRICS);
    flip_middle(&world.backups().join(&names(&world.backups(), "base-")[0]));
    let mut watched = ServedWorld::start(&world);
    let bases = || world.log().matches("made the journal's base").count();

    watched.ada.until("a second base", |_| bases() >= 2);
    watched.wait_for_health(None);
    fs::remove_dir_all(world.backups()).unwrap();
    watched.ada.until("a third base", |_| bases() >= 3);

    watched.wait_for_health(None);
    assert!(world.log().contains("is damaged") && world.log().contains("has gone"));
    explore(&mut watched.ada, 3);
    watched.assert_recoverable();
}

#[test]
fn a_database_that_is_deleted_under_a_server_is_noticed_and_costs_nothing() {
    let world = World::with_config(METRICS);
    let mut watched = ServedWorld::start(&world);
    watched.wait_for_health(None);

    world.lose_database();

    watched.wait_for_health(Some("deleted or replaced"));
    explore(&mut watched.ada, 3);
    watched.assert_recoverable();
}

#[test]
fn an_unreadable_hero_is_reported_and_recover_has_the_sound_one() {
    let world = played(METRICS);
    world.visit("Bram", 2);
    let bram = world.lines("player").pop().unwrap();
    world.tamper(|database| drop(database.insert(hero_key("Bram"), b"spoilt").unwrap()));
    let mut watched = ServedWorld::start(&world);

    watched.wait_for_health(Some("hero Bram cannot be read"));

    watched.assert_recoverable();
    assert_eq!(world.lines("player").pop(), Some(bram));
}

#[test]
fn an_unreadable_record_does_not_hide_another_that_is_lost_or_stale() {
    let others: [fn(&sled::Db); 2] = [
        |database| drop(database.remove(room_key([1, 0, 0])).unwrap().unwrap()),
        |database| {
            use hollow_migrations::{Record, format1::Room};
            let key = room_key([1, 0, 0]);
            let room = Room::open(&key, &database.get(&key).unwrap().unwrap()).unwrap();
            database.insert(&key, Room { revision: 9, ..room }.seal(&key)).unwrap();
        },
    ];
    // The larger world is verified while it is served.
    for (rooms, other) in ["50", "60000"].into_iter().flat_map(|rooms| others.map(|other| (rooms, other))) {
        let world = World::default();
        world.run(&["pregen", "--rooms", rooms, "--seed", "42"]).ok();
        world.stop(world.serve(&[]));
        world.tamper(|database| drop(database.insert(room_key([0, 0, 1]), b"spoilt").unwrap()));
        assert_eq!(world.run(&["export"]).ok().out.matches("\"unreadable\"").count(), 1);

        world.tamper(other);

        for command in [&["serve", "--listen", "127.0.0.1:0"][..], &["serve", "--listen", "127.0.0.1:0"], &["repair"]] {
            let ran = world.run(command);
            assert!(ran.status == 3 && ran.err.contains("lost some of its records"), "{ran:?}");
        }
    }
}
