//! The commands that maintain a world, run on real files as an admin runs them.

mod archives;
mod damage;
mod diffs;
mod exports;
mod formats;
#[path = "../harness/mod.rs"]
pub mod harness;
#[cfg(target_os = "linux")]
mod kills;
mod maps;
#[cfg(target_os = "linux")]
mod repacked;
mod repairs;
mod rewritten_exports;
mod roads;
mod salvage;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use flate2::read::GzDecoder;
use harness::{World, contents};
use serde_json::{Value, json};

fn golden_file(format: u32, ending: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../saves/golden/format-{format}.{ending}"))
}

/// The golden save of a format.
fn golden(format: u32) -> World {
    let world = World::default();
    let archive = GzDecoder::new(File::open(golden_file(format, "tar.gz")).unwrap());
    tar::Archive::new(archive).unpack(world.beside("")).unwrap();
    fs::rename(world.beside("world"), &world.path).unwrap();
    world
}

fn grown(rooms: u32) -> World {
    let world = World::default();
    world.run(&["pregen", "--rooms", &rooms.to_string(), "--seed", "42"]).ok();
    world
}

/// A world of 63 rooms, imported from an export that `change` has edited.
fn edited_world(change: impl FnOnce(&mut Vec<Value>)) -> World {
    let world = World::default();
    let mut lines = grown(63).json(&["export"]);
    change(&mut lines);
    let file = world.file("staged.jsonl", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    world.run(&["import", &file]).ok();
    world
}

/// A copy of a world's folder. If the original does not exist, neither does the copy.
fn copy_of(original: &World) -> World {
    let world = World::default();
    if original.path.exists() {
        assert!(Command::new("cp").arg("-r").args([&original.path, &world.path]).status().unwrap().success());
    }
    world
}

fn room(lines: &mut [Value], cell: [i32; 3]) -> &mut Value {
    lines.iter_mut().find(|line| line["type"] == "room" && line["cell"] == json!(cell)).unwrap()
}

fn set_tile(room: &mut Value, (column, row): (usize, usize), tile: &str) {
    let mut text = room["tiles"][row].as_str().unwrap().to_owned();
    text.replace_range(column..=column, tile);
    room["tiles"][row] = text.into();
}

impl World {
    fn export(&self) -> String {
        self.run(&["export"]).ok().out
    }

    /// The path of a file beside the world, as an argument.
    fn named(&self, name: &str) -> String {
        self.beside(name).to_str().unwrap().into()
    }

    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        fs::write(self.beside(name), bytes).unwrap();
        self.named(name)
    }

    fn files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        contents(&self.path)
    }

    /// Every stored record but the commit count, read with sled itself.
    fn records(&self) -> BTreeMap<Vec<u8>, Vec<u8>> {
        let pairs = self.sled().iter().map(|pair| pair.map(|(key, value)| (key.to_vec(), value.to_vec())).unwrap());
        pairs.filter(|(key, _)| key != b"#commits").collect()
    }

    /// Flips a bit of one record, and returns the corrupted value.
    fn corrupt(&self, key: &[u8]) -> Vec<u8> {
        let database = self.sled();
        let mut value = database.get(key).unwrap().unwrap().to_vec();
        value[1] ^= 1;
        database.insert(key, value.as_slice()).unwrap();
        database.flush().unwrap();
        value
    }

    fn sled(&self) -> sled::Db {
        // Its lock can outlive an earlier handle, in this process or in one that another test is starting.
        let open = || sled::Config::new().path(self.path.join("database")).flush_every_ms(None).open();
        let pause = |_: &sled::Error| std::thread::sleep(std::time::Duration::from_millis(20));
        (0..500).find_map(|_| open().inspect_err(pause).ok()).unwrap()
    }
}
