//! Disaster recovery: the journal, `recover`, health, and unusual folder layouts. All tests use real files and sockets.

mod access;
#[path = "../harness/mod.rs"]
pub mod harness;
mod health;
mod journal;
#[cfg(target_os = "linux")]
mod layouts;

use std::{
    fs,
    path::{Path, PathBuf},
};

use harness::{Player, Server, World, contents};
use hollow_shared::{Seed, brain::Pilot, protocol::Notice};
use serde_json::{Value, json};

const QUICK: [&str; 3] = ["--peaceful", "--speed", "16"];

/// A world that Ada has explored, and whose server has stopped.
fn played(config: &str) -> World {
    let world = World::with_config(config);
    world.visit("Ada", 4);
    world
}

/// Walks into that many more rooms, and stands still.
fn explore(player: &mut Player, rooms: usize) {
    let entered = |player: &Player| player.notices.iter().filter(|notice| matches!(notice, Notice::Entered(_))).count();
    let wanted = entered(player) + rooms;
    player.pilot = Some(Pilot::exploring(Seed(wanted as u64)));
    player.until("more rooms", |player| entered(player) >= wanted);
    player.pilot = None;
}

/// The names in a folder that begin with `start`.
fn names(folder: &Path, start: &str) -> Vec<String> {
    let names =
        fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name.starts_with(start)).collect();
    names.sort();
    names
}

fn flip_middle(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(path, bytes).unwrap();
}

fn without_positions(mut lines: Vec<Value>) -> Vec<Value> {
    lines.iter_mut().for_each(|line| drop(line.as_object_mut().unwrap().remove("position")));
    lines
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

impl World {
    fn stop(&self, mut server: Server) {
        self.run(&["admin", "stop"]).ok();
        assert!(server.child.wait().unwrap().success());
    }

    /// Serves it while one player walks through that many rooms.
    fn visit(&self, name: &str, rooms: usize) {
        let server = self.serve(&QUICK);
        explore(&mut self.join(&server, name), rooms);
        self.stop(server);
    }

    /// Its export, without where in their rooms the heroes stand.
    fn state(&self) -> Vec<Value> {
        without_positions(self.json(&["export"]))
    }

    fn lines(&self, kind: &str) -> Vec<Value> {
        self.state().into_iter().filter(|line| line["type"] == kind).collect()
    }

    /// The last line that a command prints.
    fn report(&self, arguments: &[&str]) -> Value {
        self.json(arguments).pop().unwrap()
    }

    fn lose_database(&self) {
        fs::remove_dir_all(self.path.join("database")).unwrap();
    }

    fn backups(&self) -> PathBuf {
        self.path.join("backups")
    }

    /// Another world in the same temporary folder.
    fn sibling(&self, name: &str) -> World {
        let mut world = World::default();
        world.path = self.beside(name);
        world
    }

    /// Changes records directly with sled, bypassing the server.
    fn tamper(&self, change: impl FnOnce(&sled::Db)) {
        // Its lock can outlive an earlier handle, in this process or in one that another test is starting.
        let open = || sled::Config::new().path(self.path.join("database")).flush_every_ms(None).open();
        let pause = |_: &sled::Error| std::thread::sleep(std::time::Duration::from_millis(20));
        let database = (0..500).find_map(|_| open().inspect_err(pause).ok()).unwrap();
        change(&database);
        database.flush().unwrap();
    }
}
