//! Flags, screenshots and packs, and what the game says when it cannot start.

use std::{fs, process::Output};

use crate::display::{VirtualDisplay, measure_png};

fn refusal(output: &Output) -> (Option<i32>, String) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!said.contains("panicked"), "{said}");
    (
        output.status.code(),
        said.lines().filter(|line| line.starts_with("hollow-spiral: ")).collect::<Vec<_>>().join("\n"),
    )
}

#[test]
fn a_screenshot_shows_a_lit_fight_on_either_quality() {
    let display = VirtualDisplay::new();
    for quality in ["low", "high"] {
        let flags =
            ["--screenshot", "снимок.png", "--when=fight", "--seed=42", "--quality", quality, "--size", "640x360"];

        let output = display.run(&mut display.command(&flags));

        let (size, warm) = measure_png(&display.path("снимок.png"));
        assert_eq!((refusal(&output), size), ((Some(0), String::new()), [640, 360]));
        assert!((0.02..0.5).contains(&warm), "{warm} of the {quality} picture is torchlit");
    }
}

#[test]
fn a_pack_replaces_what_it_can_and_its_broken_files_are_named() {
    let display = VirtualDisplay::new();
    let broken =
        ["models/knight.glb", "sounds/hit.wav", "icons/heart.png", "text/ru.ftl", "palette.toml", "sounds/typo.wav"];
    for (name, text) in broken
        .map(|name| (name, "not = { what it should be"))
        .into_iter()
        .chain([("text/en.ftl", "\u{feff}title-solo = Delve\r\n")])
    {
        let file = display.path("pack").join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    let (status, said) =
        refusal(&display.run(&mut display.command(&["--pack", "pack", "--screenshot", "a.png", "--when", "start"])));
    assert_eq!((status, said.lines().count()), (Some(0), broken.len()), "{said}");
    assert!(broken.iter().all(|name| said.contains(name)), "{said}");

    let mut game = display.start(&["--pack", "pack"]);
    game.focus();
    game.wait_for_text("models/knight.glb");
    game.click("menu-continue");
    game.wait_for_text("Delve");
}

#[test]
fn with_no_graphics_adapter_or_no_display_it_says_so() {
    let display = VirtualDisplay::new();
    let mut blind = display.command(&["--world", "world"]);
    blind.env("VK_DRIVER_FILES", display.path("none.json")).env("VK_ICD_FILENAMES", display.path("none.json"));

    let (status, said) = refusal(&display.run(&mut blind));
    assert!(status == Some(1) && said.contains("no usable graphics adapter"), "{said}");
    assert!(!display.path("world").exists());

    let (status, said) = refusal(&display.run(display.command(&["--world", "world"]).env_remove("DISPLAY")));
    assert!(status == Some(1) && said.contains("no display"), "{said}");
    assert!(!display.path("world").exists());
}

#[test]
fn bad_input_gets_one_line_and_its_exit_status_and_changes_nothing() {
    let display = VirtualDisplay::new();
    fs::create_dir(display.path("photos")).unwrap();
    fs::write(display.path("photos/cat.jpg"), "a cat").unwrap();
    let cases: [(&[&str], _, _); 6] = [
        (&["--replay", "photos/cat.jpg"], 2, "not a Hollow Spiral recording"),
        (&["--replay", "lost.fight"], 2, "lost.fight"),
        (&["--world", "photos"], 3, "photos"),
        (&["--pack", "nowhere"], 2, "nowhere"),
        (&["--connect", "localhost", "--password-file", "lost.txt"], 2, "lost.txt"),
        (&["--screenshot", "nowhere/a.png", "--when", "title"], 2, "nowhere/a.png"),
    ];

    for (flags, expected, named) in cases {
        let (status, said) = refusal(&display.run(&mut display.command(flags)));
        assert!(
            status == Some(expected) && said.lines().count() == 1 && said.contains(named),
            "{flags:?}: {status:?} {said}"
        );
    }
    assert_eq!(display.run(&mut display.command(&["--size", "big"])).status.code(), Some(2));
    assert_eq!(fs::read_dir(display.path("photos")).unwrap().count(), 1);
}

#[test]
fn an_old_solo_world_is_upgraded_with_a_notice_that_names_its_backup() {
    let display = VirtualDisplay::new();
    let golden = fs::File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../saves/golden/format-1.tar.gz")).unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(golden)).unpack(display.path("profile/worlds")).unwrap();
    let mut game = display.start(&[]);
    game.focus();

    game.click("title-solo");
    game.click("world 0");

    game.wait_for_text("The world was upgraded");
    let mut texts = game.frame["texts"].as_array().unwrap().iter().filter_map(|text| text.as_str());
    assert!(texts.any(|text| text.contains("worlds") && display.path(text).exists()), "{}", game.frame);
    game.click("menu-continue");
    game.wait_for_play();
}

#[test]
fn frame_times_name_the_adapter_and_a_fight_needs_no_new_pipeline_or_glyph() {
    let display = VirtualDisplay::new();
    for language in ["en", "ru"] {
        let flags = ["--autoplay", "--route=north", "--seed=42", "--speed=2", "--frame-times", "--lang", language];

        let output = display.run(&mut display.command(&flags));

        let times: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let frame = |key: &str| times["frame_ms"][key].as_f64().unwrap();
        assert!(times["adapter"].is_string() && times["rooms"].as_u64() >= Some(2), "{times}");
        assert!(frame("median") > 0.0 && frame("worst") >= frame("worst_entering").max(frame("worst_first_use")));
        assert!(times["late_pipelines"] == 0 && times["late_glyphs"] == 0, "{times}");
    }
}

#[test]
fn a_damaged_world_that_is_named_by_a_flag_is_recovered_with_one_key() {
    let display = VirtualDisplay::new();
    let mut options = hollow_server::HostOptions::new(display.path("world"));
    options.solo = true;
    hollow_server::Host::start(options).unwrap().stop().unwrap();
    fs::write(display.path("world/database/db"), "").unwrap();
    let (status, said) = refusal(&display.run(&mut display.command(&["--world", "world", "--autoplay"])));
    assert!(status == Some(3) && said.contains("hollow-server recover"), "{said}");
    let mut game = display.start(&["--world", "world"]);
    game.focus();

    game.wait_for_page("Trouble");
    game.press("Return");

    game.wait_for_text("as you left it");
    game.click("menu-continue");
    game.wait_for_play();
}
