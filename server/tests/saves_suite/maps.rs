//! `map`.

use super::*;

fn small_world() -> World {
    edited_world(|lines| {
        let kept = [[0, 0, 0], [1, 0, 0], [3, 0, 0], [0, 0, 1], [0, -1, 0]].map(|cell| json!(cell));
        lines.retain(|line| line["type"] == "world" || kept.contains(&line["cell"]));
        set_tile(room(lines, [0, 0, 1]), (2, 0), ".");
        lines.push(json!({
            "type": "player", "name": "Ада", "cell": [1, 0, 0], "run": 1, "hp": 5, "max_hp": 5, "damage": 1, "shards": 0,
        }));
    })
}

#[test]
fn a_level_shows_kinds_sockets_players_and_faults() {
    let world = small_world();

    let text = world.run(&["map"]).ok().out;

    let row = |z: &str| text.lines().find(|line| line.starts_with(z)).unwrap_or_else(|| panic!("{text}"));
    assert!(text.starts_with("Level 0: 4 rooms. The world has levels -1 to 0."), "{text}");
    assert!(row("   0 ").contains("-SX-@") && row("   0 ").contains("-:-B") && row("   1 ").contains('!'), "{text}");
    assert!(text.contains("@ Ада in [1, 0, 0]") && text.contains("! wall-hole in [0, 0, 1]"), "{text}");
    assert_eq!(
        world.json(&["map", "--level", "-1"]).iter().map(|line| &line["cell"]).collect::<Vec<_>>(),
        [&json!([0, -1, 0])]
    );
    assert!(world.run(&["map", "--level", "9"]).ok().out.starts_with("Level 9: 0 rooms"));
}

#[test]
fn the_page_holds_the_whole_world_fetches_nothing_and_keeps_text_as_text() {
    let world = small_world();
    let name = "</script><img src=x onerror=alert(1)><!--";
    fs::write(world.path.join("server.toml"), format!("name = '{name}'")).unwrap();

    for _ in 0..2 {
        world.run(&["map", "--out", &world.named("карта.html")]).ok();
    }

    let page = fs::read_to_string(world.beside("карта.html")).unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    let about = &data["about"];
    assert_eq!((data["rooms"].as_array().unwrap().len(), &about["name"]), (5, &json!(name)));
    assert_eq!((&about["players"][0]["name"], &about["faults"][0]["fault"]), (&json!("Ада"), &json!("wall-hole")));
    assert!(!page.contains("<img") && !page.contains("://") && !page.contains("innerHTML"));
    world.run(&["map", "--out", &world.file("index.html", "mine")]).refused(2, "not a map");
}

#[test]
fn trails_are_read_from_bots_events_as_an_editor_saved_them_and_a_bad_line_is_named() {
    let world = small_world();
    let step = |event: &str, x: i32| json!({"event": event, "player": "Ада", "cell": [x, 0, 0]}).to_string();
    let events = [step("joined", 0), step("entered", 1), step("cleared", 1), step("died", 1), step("entered", 0)];
    let draw =
        |text: &str| world.run(&["map", "--out", &world.named("m.html"), "--trails", &world.file("events", text)]);

    draw(&format!("\u{feff}{}\r\n{{\"event\":\"summary\"}}", events.join("\r\n\r\n"))).ok();

    let page = fs::read_to_string(world.beside("m.html")).unwrap();
    assert!(page.contains(r#""cells":[[0,0,0],[1,0,0],[0,0,0]]"#) && page.contains(r#""deaths":[1]"#));
    draw(&format!("{}\nAda entered [1, 0, 0]", events[0])).refused(2, "line 2: expected an event");
}
