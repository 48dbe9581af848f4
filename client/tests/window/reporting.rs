//! Bug reports, and playing back the fight in one.

use std::{fs, path::PathBuf};

use hollow_server::{Host, HostOptions};
use serde_json::{Value, json};

use crate::display::{Game, VirtualDisplay, measure_png, shows};

/// Presses the report key, and returns the folder that the toast names.
fn report(game: &mut Game, besides: &[&PathBuf]) -> PathBuf {
    let named = |frame: &Value| {
        let mut texts = frame["texts"].as_array()?.iter().filter_map(Value::as_str).map(PathBuf::from);
        texts.find(|path| path.is_absolute() && path.is_dir() && !besides.contains(&path))
    };
    game.press("F8");
    game.wait("the report's folder", |frame| named(frame).is_some());
    named(&game.frame).unwrap()
}

#[test]
fn a_report_holds_the_screen_the_place_and_the_log_and_no_secret() {
    let display = VirtualDisplay::new();
    let mut options = HostOptions::new(display.path("world"));
    options.listen = "127.0.0.1:0".parse().ok();
    options.seed = Some(77);
    options.password = Some("sesame".into());
    let host = Host::start(options).unwrap();
    fs::write(display.path("password.txt"), "sesame").unwrap();
    let mut game = display.start(&["--connect", &host.address().to_string(), "--password-file", "password.txt"]);
    game.focus();
    game.wait_for_play();
    game.write("tbetween us");
    game.press("Return");
    game.wait_for_text(": between us");

    let folder = report(&mut game, &[]);

    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    let facts = serde_json::from_str::<Value>(&read("report.json")).unwrap();
    let log = read("log.txt");
    assert_eq!(facts["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!((&facts["game"]["seed"], &facts["game"]["cell"]), (&json!(77), &json!([0, 0, 0])));
    assert!(log.contains("joined a world of seed 77"), "{log}");
    assert!(!["sesame", "between us"].iter().any(|secret| format!("{facts}{log}").contains(secret)));
    assert_eq!(measure_png(&folder.join("screenshot.png")).0, [844, 390]);

    game.press("Escape");
    game.click("account-title");
    game.click("account-show");
    let second = report(&mut game, &[&folder]);
    assert!(second.join("report.json").exists() && !second.join("screenshot.png").exists());
}

#[test]
fn a_report_that_cannot_be_saved_says_why() {
    let display = VirtualDisplay::new();
    fs::create_dir(display.path("profile")).unwrap();
    fs::write(display.path("profile/reports"), "in the way").unwrap();
    let mut game = display.start(&[]);
    game.focus();

    game.press("F8");

    game.wait_for_text("could not be saved");
    game.wait_for_text("profile/reports: ");
}

#[test]
fn the_fight_in_a_solo_report_plays_back_with_pause_speed_and_restart() {
    let display = VirtualDisplay::new();
    let mut game = display.start(&["--autoplay", "--route=north", "--seed=42"]);
    game.focus();
    game.wait("a win", |frame| frame["cell"] == json!([0, 0, -1]) && shows(frame, "Go deeper, to the seal in room 12"));
    let file = report(&mut game, &[]).join("latest.fight");
    drop(game);

    let mut game = display.start(&["--replay", file.to_str().unwrap()]);
    game.focus();
    game.wait_for_text("The fight was won");
    assert_eq!(game.frame["cell"], json!([0, 0, -1]));

    display.xdotool(&["key", "q", "q", "q", "f"]);
    game.wait("the enemies again", |frame| shows(frame, "×0.1") && frame["enemies"][0].is_array());
    display.xdotool(&["key", "space", "e", "e", "e", "e"]);
    game.wait("the pause", |frame| shows(frame, "Paused") && shows(frame, "×2"));
    let still = game.frame["enemies"].clone();
    assert!((0..20).all(|_| game.next_frame()["enemies"] == still));
    game.press("space");
    game.wait_for_text("The fight was won");

    game.press("Escape");
    game.click("pause-leave");
    game.wait_for_page("Title");
}
