//! Reloading, the environment, and the countdown.

use std::process::Command;

use super::*;

#[test]
fn a_reload_applies_what_it_can_and_a_bad_file_leaves_the_old_settings_in_force() {
    let world = World::with_config("motd = 'Old'");
    let server = world.serve(&[]);
    let mut ada = world.join(&server, "Ada");
    let write = |text: &str| fs::write(world.path.join("server.toml"), text).unwrap();

    write("motd = 'New'\nmax_players = 2\ndifficulty = 'hard'");
    let reply = world.admin(&["reload"]).remove(0);
    assert_eq!([&reply["changed"], &reply["needs_restart"]], [&json!(["max_players", "motd"]), &json!(["difficulty"])]);

    write("motd = 'Newer'\nmax_players = \"3\"");
    let refused = world.run(&["admin", "reload"]);
    assert!(
        refused.status != 0
            && ["server.toml", "max_players", "old settings"].iter().all(|part| refused.err.contains(part))
    );
    let mut bram = world.join(&server, "Bram");
    bram.until("the greeting", |bram| bram.has_heard("New"));
    assert_eq!(world.refusal(&server, "Cleo"), Some(Reason::Full));
    ada.say("still here");
    assert_eq!(ada.joins(), 1);
}

#[cfg(unix)]
#[test]
fn sighup_reloads_a_password_from_a_file_as_notepad_saves_it() {
    let world = World::with_config("");
    let server = world.serve(&[]);
    let mut ada = world.join(&server, "Ada");
    fs::write(world.path.join("secret"), "\u{feff}открой\r\n").unwrap();
    fs::write(world.path.join("server.toml"), "password_file = 'secret'").unwrap();

    Command::new("sh").arg("-c").arg(format!("kill -HUP {}", server.child.id())).status().unwrap();

    ada.until("the reload", |_| world.log().contains("reloaded the settings"));
    assert_eq!(world.refusal(&server, "Bram"), Some(Reason::WrongPassword));
    let mut dial = world.dial(&server, "Bram", "profile");
    dial.password = Some("открой".into());
    assert!(Player::join(dial).is_ok() && !world.log().contains("открой"));
}

#[test]
fn the_environment_wins_over_the_file_and_a_wrong_value_is_named_with_its_source() {
    let world = World::with_config("max_players = 5\nname = 'From the file'");
    let config = |value| world.command(&["config", "--json"]).env("HOLLOW_MAX_PLAYERS", value).output().unwrap();

    let settings: Value = serde_json::from_slice(&config("7").stdout).unwrap();
    assert_eq!([&settings["max_players"], &settings["name"]], [&json!(7), &json!("From the file")]);
    for bad in ["\"7\"", "7\u{200b}", "0", "many"] {
        let output = config(bad);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && said.contains("HOLLOW_MAX_PLAYERS") && said.contains("from 1 to"),
            "{said}"
        );
    }
}

#[test]
fn a_countdown_reaches_a_player_who_joins_during_it_and_can_be_cancelled() {
    let world = World::default();
    let server = world.serve(&[]);
    world.admin(&["stop", "--in", "1h", "--reason", "Upgrade"]);
    let mut ada = world.join(&server, "Ada");

    let news = ada.news(|news| matches!(news, ModerationNews::Stopping(_)));
    assert!(
        matches!(news, ModerationNews::Stopping(stop) if stop.reason == "Upgrade" && stop.seconds_left > Some(3000))
    );
    world.admin(&["stop", "--cancel"]);
    ada.news(|news| *news == ModerationNews::StopCancelled);
    assert!(world.admin(&["status"])[0]["stops_in_seconds"].is_null());
    world.run(&["admin", "stop", "--cancel"]).refused(1, "no countdown");
}
