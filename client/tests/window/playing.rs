//! A person's first minutes, by keyboard and mouse.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Instant,
};

use serde_json::json;

use crate::display::{Game, TIMEOUT, VirtualDisplay, point, shows};

/// Walks north out of the Hearth and fights with the keys until the cards appear, starting again after a fall.
fn win_the_first_room(display: &VirtualDisplay, game: &mut Game) {
    let start = Instant::now();
    let mut held: Vec<&str> = Vec::new();
    let mut hold = |keys: Vec<&'static str>| {
        let up = held.iter().filter(|key| !keys.contains(key)).flat_map(|key| ["keyup", key]);
        let changes: Vec<&str> =
            up.chain(keys.iter().filter(|key| !held.contains(*key)).flat_map(|key| ["keydown", key])).collect();
        if !changes.is_empty() {
            display.xdotool(&changes);
        }
        held = keys;
    };
    while game.next_frame()["page"] != "Cards" {
        assert!(start.elapsed() < TIMEOUT * 2, "the room was never cleared; the last frame was {}", game.frame);
        let frame = &game.frame;
        let [x, z] = point(&frame["hero"]);
        let ways = frame["enemies"].as_array().unwrap().iter().map(point).map(|enemy| [enemy[0] - x, enemy[1] - z]);
        match ways.min_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1]))) {
            _ if frame["page"] == "Fallen" => {
                hold(Vec::new());
                game.press("Return");
            }
            _ if frame["cell"] == json!([0, 0, 0]) => hold(vec!["w"]),
            Some([east, south]) => {
                hold(vec!["space"]);
                // Enemies come by themselves, so the hero only turns to the nearest.
                let [facing_east, facing_south] = point(&frame["facing"]);
                if facing_east * east + facing_south * south < 0.55 * east.hypot(south) {
                    game.press(if east.abs() > south.abs() {
                        ["a", "d"][usize::from(east > 0.0)]
                    } else {
                        ["w", "s"][usize::from(south > 0.0)]
                    });
                    game.next_frame();
                }
            }
            None => hold(Vec::new()),
        }
    }
    hold(Vec::new());
}

#[test]
fn keys_and_mouse_lead_from_the_title_through_a_fight_and_an_upgrade_to_the_pause_panel() {
    let display = VirtualDisplay::new();
    let mut game = display.start(&["--lang", "ru"]);
    game.focus();

    game.click("title-solo");
    game.click("field-seed");
    game.write("42");
    game.press("Return");
    game.wait_for_play();
    game.wait_for_text("ПЕРВЫЕ ШАГИ");
    win_the_first_room(&display, &mut game);
    game.wait_for_text("Комната очищена");
    game.wait_for_text("Выбери усиление и спускайся глубже");
    game.click("card-blade");
    game.wait("the next room", |frame| frame["cell"] == json!([0, 0, -2]) && shows(frame, "Крипта искр"));
    game.press("Escape");
    game.wait_for_page("Pause");

    assert!(shows(&game.frame, "Пауза") && shows(&game.frame, "Продолжить"));
    assert_eq!(game.frame["damage"], 2.0);
    game.wait("the world to stop", |frame| frame["paused"] == true);
    game.click("title-quit");
    assert_eq!(game.exit_status(), Some(0));
}

#[test]
fn clicking_on_through_the_last_kill_picks_no_card() {
    let display = VirtualDisplay::new();
    let mut game = display.start(&["--world", "world", "--seed", "42"]);
    game.focus();
    game.wait_for_play();
    // Where the middle card will be.
    display.xdotool(&["mousemove", "422", "160"]);
    let stop = AtomicBool::new(false);

    thread::scope(|scope| {
        // A thread of its own keeps the pace of a hand, however slow the frames are.
        scope.spawn(|| {
            let start = Instant::now();
            while !stop.load(Ordering::Relaxed) && start.elapsed() < TIMEOUT * 3 {
                display.xdotool(&["click", "--repeat", "4", "--delay", "150", "1"]);
            }
        });
        win_the_first_room(&display, &mut game);
        let opened = game.frame["seconds"].as_f64().unwrap();
        game.wait("three more seconds", |frame| frame["seconds"].as_f64().unwrap() > opened + 3.0);
        stop.store(true, Ordering::Relaxed);
    });
    assert!(game.frame["page"] == "Cards" && shows(&game.frame, "stop attacking"), "{}", game.frame);

    game.wait_for_text("Choose an upgrade");
    display.xdotool(&["click", "1"]);
    game.wait("the same click to pick a card now", |frame| frame["cell"] == json!([0, 0, -2]) && shows(frame, "/ 7"));
}

#[test]
fn a_rebound_key_works_and_is_still_bound_after_a_restart() {
    let display = VirtualDisplay::new();
    let mut game = display.start(&[]);
    game.focus();
    for button in ["title-settings", "option-keys", "action-north"] {
        game.click(button);
    }
    game.wait_for_page("Rebind");
    game.press("o");
    game.wait_for_page("Keys");
    assert_eq!(game.terminate(), Some(0));

    let mut game = display.start(&["--world", "world"]);
    game.focus();
    game.wait_for_play();
    let south = point(&game.frame["hero"])[1];
    display.xdotool(&["keydown", "o"]);

    game.wait("the hero to walk north", |frame| point(&frame["hero"])[1] < south - 0.5);
}
