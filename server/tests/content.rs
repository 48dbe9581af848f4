//! `content init` and `content check`, and a world's own pack.

pub mod harness;

use std::{fs, path::Path};

use harness::{World, contents};
use serde_json::{Value, json};

const TUNING: &str = "# Живучесть\n[hero]\nmax_hp = 9\n";

fn world_with_pack(name: &str, bytes: &[u8]) -> World {
    let world = World::with_config("");
    fs::create_dir(world.path.join("content")).unwrap();
    fs::write(world.path.join("content").join(name), bytes).unwrap();
    world
}

#[test]
fn the_built_in_content_and_the_example_are_packs_with_no_faults() {
    let world = World::default();
    let folder = world.beside("reference");
    let written = world.json(&["content", "init", folder.to_str().unwrap()]);
    let checked = world.json(&["content", "check", folder.to_str().unwrap()]);

    assert_eq!(written[0]["files"].as_array().unwrap().len(), checked[0]["files"].as_array().unwrap().len());
    world.run(&["content", "init", folder.to_str().unwrap()]).refused(2, "not empty");
    world.run(&["content", "check", concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/pack")]).ok();
}

#[test]
fn every_example_in_the_manual_is_a_pack_with_no_faults() {
    let manual = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/content.md")).unwrap();
    let examples: Vec<&str> = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 3);
    let world = world_with_pack("manual.toml", examples.concat().as_bytes());

    world.run(&["content", "check", world.path.join("content").to_str().unwrap()]).ok();
}

#[test]
fn a_fault_is_named_by_file_line_and_key_and_the_world_is_not_touched() {
    let world = world_with_pack("mine.toml", b"[hero]\nspeed = 3\nmax_hp = 0\n");
    let before = contents(&world.path);

    let checked = world.run(&["content", "check", world.path.join("content").to_str().unwrap(), "--json"]);
    world
        .run(&["serve", "--listen", "127.0.0.1:0"])
        .refused(2, "mine.toml, line 3: `hero.max_hp`: must be a number from 1");

    let fault: Value = serde_json::from_str(checked.out.lines().next().unwrap()).unwrap();
    assert_eq!(
        (checked.status, [&fault["file"], &fault["line"], &fault["key"]]),
        (2, [&json!("mine.toml"), &json!(3), &json!("hero.max_hp")])
    );
    assert!(contents(&world.path) == before);
}

#[test]
fn a_pack_reaches_a_player_however_an_editor_saved_it() {
    let windows = format!("\u{feff}{}", TUNING.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [("a.toml", TUNING.as_bytes()), ("A.TOML", windows.as_bytes()), ("a.toml.txt", &utf16)] {
        let world = world_with_pack(name, bytes);
        let server = world.serve(&[]);

        let ada = world.join(&server, "Ada");

        assert_eq!((ada.view().status().hp, ada.view().content().rules.hero.max_hp), (9.0, 9.0), "{name}");
    }
}

#[test]
fn difficulty_is_a_pack_that_a_player_is_sent() {
    let world = World::with_config("difficulty = 'hard'");
    let server = world.serve(&[]);

    assert!(world.join(&server, "Ada").view().content().rules.difficulty.damage > 1.0);
}

#[test]
fn a_backup_brings_the_pack_to_a_new_folder_and_leaves_a_newer_pack_alone() {
    let world = world_with_pack("мой.toml", TUNING.as_bytes());
    let archive = world.beside("backup.tar.gz");
    let archive = archive.to_str().unwrap();
    world.run(&["backup", archive]).ok();
    let pack_of = |world: &World| fs::read_to_string(world.path.join("content/мой.toml")).unwrap();
    fs::write(world.path.join("content/мой.toml"), "# newer").unwrap();
    let elsewhere = World::default();

    elsewhere.run(&["restore", archive]).ok();
    world.run(&["restore", archive, "--replace"]).ok();

    assert_eq!([pack_of(&elsewhere), pack_of(&world)], [TUNING, "# newer"]);
}
