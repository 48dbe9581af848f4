//! Giving to, moving, renaming, deleting and turning back one hero, online or not.

use super::*;

/// A served world in which Zebulon has cleared the room to the north, and Ada looks on.
fn played() -> (World, Server, Player, Player) {
    let world = World::default();
    let server = world.serve(&["--seed", "42", "--speed", "8", "--record"]);
    let mut zebulon = world.join(&server, "Zebulon");
    zebulon.fly(Pilot::along([Direction::North]));
    zebulon.pilot = None;
    let ada = world.join(&server, "Ada");
    (world, server, zebulon, ada)
}

fn hero(world: &World, name: &str) -> Value {
    world.admin(&["player", name]).remove(0)
}

#[test]
fn a_gift_and_a_move_reach_a_hero_who_is_online_offline_or_in_a_stopped_world() {
    let world = World::default();
    let mut server = world.serve(&["--peaceful"]);
    let mut ada = Some(world.join(&server, "Ada"));

    for step in 1..=3 {
        world.admin(&["give", "Ada", "--shards", "100", "--item", "bread"]);
        world.admin(&["teleport", "Ada", &format!("{step},0,0")]);
        if let Some(mut ada) = ada.take() {
            ada.until("both", |ada| ada.view().status().shards.0 == 100 && ada.view().room().cell.depth().0 == 1);
        }
        let stored = hero(&world, "Ada");
        assert_eq!([&stored["shards"], &stored["cell"]], [&json!(100 * step), &json!([step, 0, 0])]);
        if step == 2 {
            server.signal("TERM");
        }
    }

    let before = world.exported();
    world.run(&["admin", "give", "Ada", "--shards", "5", "--item", "bred"]).refused(2, "bread");
    world.run(&["admin", "teleport", "Ada", "0,0,0", "Nobody", "0,0,0"]).refused(1, "Nobody");
    assert_eq!(world.exported(), before);
    assert_eq!(hero(&world, "Ada")["kit"]["pack"], json!(["bread", "bread", "bread"]));
    assert_eq!(hero(&world, "Ada")["last_address"], "127.0.0.1");
}

#[test]
fn a_renamed_hero_keeps_their_key_their_map_and_their_name_on_rooms() {
    let (world, mut server, mut zebulon, mut ada) = played();
    world.run(&["admin", "rename", "Zebulon", "ADA"]).refused(1, "already has the name Ada");
    let charted = |name: &str| {
        world.exported().lines().filter(|line| line.contains("\"charted\"") && line.contains(name)).count()
    };
    let before = charted("Zebulon");

    world.admin(&["rename", "Zebulon", "Zed"]);

    zebulon.until("his return", |player| player.joins() == 2);
    assert_eq!(zebulon.session.replica().welcome().unwrap().name.as_str(), "Zed");
    world.run(&["admin", "mute", "Zebulon"]).refused(1, "did you mean Zed?");
    ada.say("still here");
    assert_eq!(ada.joins(), 1);
    server.signal("TERM");
    let export = world.exported();
    assert!(!export.contains("Zebulon") && export.contains(r#""cleared_by":["Zed"]"#));
    assert!(before >= 2 && charted("Zed") == before);
    let server = world.serve(&[]);
    for name in ["Zed", "Zebulon"] {
        assert_eq!(world.join(&server, name).session.replica().welcome().unwrap().name.as_str(), "Zed", "{name}");
    }
    assert!(Player::join(world.dial(&server, "Zed", "stranger")).is_err());
}

#[test]
fn a_deleted_hero_leaves_their_name_nowhere_and_can_be_brought_back() {
    let (world, mut server, mut zebulon, mut ada) = played();
    assert_eq!(ada.command("/ignore Zebulon"), Ok(()));
    assert_eq!(ada.command("/report Zebulon Zebulon is rude"), Ok(()));
    let shards = hero(&world, "Zebulon")["shards"].clone();

    let rollback = world.admin(&["delete", "Zebulon"]).remove(0)["rollback"].take();

    assert_eq!(zebulon.until_cut(), Failure::Refused(Reason::Kicked));
    server.signal("TERM");
    assert!(!world.exported().contains("Zebulon"));
    let files = harness::contents(&world.path).into_iter();
    let files =
        files.filter(|file| !["backups", "database"].iter().any(|folder| file.0.starts_with(world.path.join(folder))));
    for (path, bytes) in files {
        assert!(
            !String::from_utf8_lossy(&bytes).contains("Zebulon") && !path.to_string_lossy().contains("Zebulon"),
            "{path:?}"
        );
    }
    world.run(&["check"]).ok();

    let time = rollback.as_str().unwrap().split(' ').skip_while(|word| *word != "--to").nth(1).unwrap();
    world.admin(&["restore-player", "Zebulon", "--to", time]);
    assert_eq!(hero(&world, "Zebulon")["shards"], shards);
    let server = world.serve(&[]);
    assert!(Player::join(world.dial(&server, "Zebulon", "stranger")).is_err());
    assert_eq!(world.refusal(&server, "Zebulon"), None);
}

#[test]
fn one_hero_is_turned_back_from_a_backup_or_an_export_and_no_other_is() {
    let (world, _server, mut zebulon, _ada) = played();
    let shards = |name| hero(&world, name)["shards"].as_u64().unwrap();
    let before = shards("Zebulon");
    let [backup, export] =
        ["backup.tar.gz", "export.jsonl"].map(|name| world.beside(name).to_str().unwrap().to_owned());
    world.json(&["backup", &backup]);
    fs::write(&export, world.exported()).unwrap();

    for (round, file) in [(1, &backup), (2, &export)] {
        for name in ["Ada", "Zebulon"] {
            world.admin(&["give", name, "--shards", "700"]);
        }
        world.admin(&["restore-player", "Zebulon", "--from", file]);
        zebulon.until("his return", |player| player.joins() == round + 1);

        assert_eq!([shards("Zebulon"), shards("Ada")], [before, 700 * round as u64]);
    }
    world.run(&["admin", "restore-player", "Cleo", "--from", &backup]).refused(1, "Cleo");
    assert_ne!(world.run(&["admin", "restore-player", "Ada", "--to", "30d"]).status, 0);
    assert_eq!(shards("Ada"), 1400);
}
