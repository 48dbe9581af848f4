//! A spectator of the Citadel, by flag and from the title.

use crate::display::{VirtualDisplay, measure_png, point, shows};

#[test]
fn watch_shows_a_running_saga_whose_camera_can_be_taken_over() {
    let display = VirtualDisplay::new();
    let mut game = display.start(&["--watch", "--seed", "42", "--speed", "2"]);
    game.focus();

    for text in ["Wave 1 / 12", "Vorthak the Eternal", "[VORTHAK]", "[HEROES]", "[CHRONICLE]"] {
        game.wait_for_text(text);
    }
    let [x, z] = point(&game.frame["hero"]);
    game.wait("the camera to follow the party", |frame| {
        let now = point(&frame["hero"]);
        (now[0] - x).hypot(now[1] - z) > 3.0
    });
    game.wait_for_text("−");

    // While the spectator controls the camera, the floor stays the same even if the party takes a stair.
    game.press("a");
    game.wait_for_text("Follow the action");
    let front = game.frame["floor"].as_u64().unwrap();
    game.press("e");
    game.wait("the floor below", |frame| frame["floor"] == front + 1 && shows(frame, "Follow the action"));
    game.wait("its sleeping monsters", |frame| frame["enemies"].as_array().unwrap().len() > 5);
    game.press("f");
    game.wait("the camera to follow again", |frame| !shows(frame, "Follow the action"));
    assert_eq!(game.terminate(), Some(0));
}

#[test]
fn the_title_leads_to_the_citadel_and_the_pause_panel_back_to_the_hero() {
    let display = VirtualDisplay::new();
    let mut game = display.start(&["--lang", "ru"]);
    game.focus();

    for button in ["saga-watch", "saga-own-world", "world-create"] {
        game.click(button);
    }
    game.wait_for_text("Вортак Вечный");
    game.press("Escape");
    game.click("saga-play");

    game.wait("the Hearth", |frame| frame["floor"].is_null() && shows(frame, "ПЕРВЫЕ ШАГИ"));
}

#[test]
fn a_screenshot_shows_the_saga() {
    let display = VirtualDisplay::new();

    let output = display.run(&mut display.command(&["--screenshot", "saga.png", "--when", "saga", "--seed", "42"]));

    assert_eq!(output.status.code(), Some(0), "{}", String::from_utf8_lossy(&output.stderr));
    let (size, warm) = measure_png(&display.path("saga.png"));
    assert!(size == [844, 390] && warm > 0.005, "{warm} of the picture is warm");
}
