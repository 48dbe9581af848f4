//! Rolling the game back, with or without its accounts, bans and settings.

use hollow_server::net::Failure;
use hollow_shared::protocol::Reason;

use super::*;

/// A world that was played and backed up, and then raided. Gives the last moment before the raid, and its rooms then.
fn raided() -> (World, String, Vec<Value>) {
    let world = World::with_config("");
    let server = world.serve(&QUICK);
    explore(&mut world.join(&server, "Ada"), 3);
    world.run(&["admin", "ban", "192.0.2.7"]).ok();
    world.stop(server);
    world.run(&["backup", text(&world.beside("backup"))]).ok();
    let before = world.report(&["backups"])["to"].as_str().unwrap().to_owned();
    let rooms = world.lines("room");

    let server = world.serve(&QUICK);
    explore(&mut world.join(&server, "Mallory"), 12);
    for order in
        [["ban", "Mallory"], ["ban", "192.0.2.8"], ["unban", "192.0.2.7"], ["reset-key", "Ada"], ["allow", "Bram"]]
    {
        world.run(&[&["admin"], &order[..]].concat()).ok();
    }
    world.stop(server);
    fs::write(world.path.join("server.toml"), "password = 'set-after-the-raid'").unwrap();
    assert!(world.lines("room") != rooms);
    (world, before, rooms)
}

fn access(world: &World) -> (Vec<Value>, Vec<Value>, Vec<u8>) {
    (world.lines("account"), world.lines("ban"), fs::read(world.path.join("server.toml")).unwrap())
}

#[test]
fn recover_to_turns_back_the_game_and_not_who_may_play_even_with_the_database_lost() {
    let (world, before, rooms) = raided();
    let now = access(&world);

    for is_lost in [false, true] {
        if is_lost {
            world.lose_database();
        }
        let report = world.report(&["recover", "--to", &before]);

        assert!(report["complete"] == true && report["heroes"] == 1, "{report}");
        assert!(world.lines("room") == rooms && access(&world) == now);
    }

    let server = world.serve(&QUICK);
    let mut mallory = world.dial(&server, "Mallory", "profile");
    mallory.password = Some("set-after-the-raid".into());
    assert_eq!(Player::join(mallory).err(), Some(Failure::Refused(Reason::Banned)));
    world.stop(server);
    world.lose_database();
    assert!(world.report(&["recover"])["complete"] == true && world.lines("room") == rooms, "the raid came back");
}

#[test]
fn restore_keeps_access_when_asked_and_otherwise_lists_what_it_turns_back() {
    let (world, _, rooms) = raided();
    let now = access(&world);
    let backup = world.beside("backup");

    let kept = world.report(&["restore", text(&backup), "--replace", "--keep-access"]);
    assert!(kept["turned_back"] == json!([]) && world.lines("room") == rooms && access(&world) == now, "{kept}");

    let ran = world.run(&["restore", text(&backup), "--replace"]).ok();
    for change in [
        "settings in server.toml: password",
        "no longer banned: Mallory, 192.0.2.8",
        "banned again: 192.0.2.7",
        "off the allow list: Bram",
        "older keys work again for: Ada",
        "names that anyone may claim again: Mallory",
    ] {
        assert!(ran.out.contains(change), "{change}: {ran:?}");
    }
    assert!(!ran.out.contains("set-after") && world.lines("account").len() == 1);
}

#[test]
fn bans_that_neither_the_database_nor_the_journal_still_has_are_warned_of() {
    let (world, before, _) = raided();
    world.lose_database();
    flip_middle(&contents(&world.backups().join("journal")).pop().unwrap().0);

    let rewound = world.report(&["recover", "--to", &before, "--dry-run"]);
    let restored = world.report(&["restore", text(&world.beside("backup")), "--replace", "--keep-access"]);

    assert!(
        rewound["complete"] == false && rewound["warning"].as_str().unwrap().contains("keys and bans"),
        "{rewound}"
    );
    assert!(restored["turned_back"][0].as_str().unwrap().contains("keys and bans"), "{restored}");
}
