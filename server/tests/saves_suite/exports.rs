//! `export` and `import`.

use hollow_migrations::{CURRENT, format2};

use super::*;

const HEAD: &str = r#"{"type":"world","format":1,"seed":42}"#;
const ADA: &str =
    r#"{"type":"player","name":"Ada","cell":[1,0,0],"run":1,"hp":4.5,"max_hp":5,"damage":2,"shards":130}"#;

fn minimal_room() -> String {
    let mut tiles = ["#...........#"; 11];
    tiles[0] = "#############";
    tiles[5] = "D...........D";
    tiles[10] = "#############";
    let room = json!({
        "type": "room", "cell": [1, 0, 0], "kind": "combat", "biome": "ember", "depth": 1, "revision": 1, "cleared": true,
        "sockets": ["+x", "-x"], "tiles": tiles,
    });
    room.to_string()
}

#[test]
fn after_export_and_import_the_stored_records_are_the_originals_even_the_unreadable() {
    let world = golden(CURRENT);
    let copy = World::default();
    world.corrupt(&format2::hero_key("Ada"));
    world.corrupt(&format2::room_key([1, 0, 0]));

    copy.run(&["import", &world.file("export", world.export())]).ok();

    assert_eq!(copy.export(), world.export());
    assert!(copy.records() == world.records());
}

#[test]
fn lines_with_only_the_required_fields_make_a_world_that_plays() {
    let world = World::default();
    world.run(&["import", &world.file("by hand", [HEAD, &minimal_room(), ADA].join("\n"))]).ok();
    assert!(world.json(&["check"]).is_empty());

    let server = world.serve(&[]);
    let ada = world.join(&server, "Ada");

    let status = ada.view().status();
    let room = ada.view().room();
    assert_eq!((status.hp, status.stats.damage, status.shards.0, status.held), (4.5, 2.0, 130, false));
    assert!(room.is_cleared() && room.tiles.rows()[5] == "D...........D");
}

#[test]
fn an_export_with_a_byte_order_mark_crlf_and_blank_lines_reads_like_a_clean_one() {
    let clean = fs::read_to_string(golden_file(CURRENT, "jsonl")).unwrap();
    let untidy = format!("\u{feff}\r\n{}", clean.replace('\n', "\r\n  \r\n"));
    let wide = |unit: fn(u16) -> [u8; 2]| untidy.encode_utf16().flat_map(unit).collect::<Vec<_>>();

    for bytes in [untidy.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        let world = World::default();
        world.run(&["import", &world.file("выгрузка.jsonl", bytes)]).ok();
        assert_eq!(world.export(), clean);
    }
}

#[test]
fn a_bad_line_is_named_by_number_and_leaves_nothing() {
    let room = |from: &str, to: &str| minimal_room().replacen(from, to, 1);
    let bad = [
        ("{\"type\":\"room\"".into(), "EOF"),
        ("[1]".into(), "JSON object"),
        (HEAD.into(), "only one world"),
        (ADA.into(), "hero Ada is on an earlier line"),
        (r#"{"type":"dragon"}"#.into(), "dragon"),
        (r#"{"type":"ban","address":"192.0.2.1"}"#.into(), "format 1 has no"),
        (r#"{"type":"unreadable","key":"23636f6d6d697473","value":""}"#.into(), "no record's key"),
        (room("combat", "pantry"), "`kind`"),
        (room("ember", "jelly"), "`biome`"),
        (room("D....", "D..."), "11 rows of 13"),
        (room("D....", "D..?."), "'?' is not a tile"),
        (room("[1,0,0]", "[2,0,0]"), "`depth`"),
        (room("[1,0,0]", "[2000000000,0,0]"), "within"),
        (room("\"revision\"", "\"revison\""), "revison"),
        (ADA.replace("Ada", "a\\u001b[31m"), "U+001B"),
        (ADA.replace("4.5", "1e39"), "`hp`"),
        (ADA.replace("\"max_hp\":5", "\"max_hp\":5.5"), "`max_hp`"),
        (ADA.replace("130", "-1"), "-1"),
        (format!("{{\"type\":\"{}\"}}", "x".repeat(3 << 20)), "limit of 1 MiB"),
    ];
    for (line, cause) in bad {
        let mut world = World::default();
        world.path.push("deeper");

        let ran = world.run(&["import", &world.file("bad", [HEAD, "", ADA, &line, &minimal_room()].join("\n"))]);

        ran.refused(2, "line 4: ");
        ran.refused(2, cause);
        assert!(!world.path.parent().unwrap().exists() && ran.err.len() < 500, "{ran:?}");
    }
}

#[test]
fn import_refuses_an_empty_a_headless_and_a_newer_export_and_an_existing_world() {
    let world = World::default();
    for (text, cause) in [("\n", "is empty"), (ADA, "first line"), (&HEAD.replace(":1", ":99"), "newer build")] {
        world.run(&["import", &world.file("bad", text)]).refused(2, cause);
    }
    world.run(&["import", &world.named("missing")]).refused(2, "cannot read");
    assert!(!world.path.exists());

    let world = grown(1);
    let before = world.files();
    world.run(&["import", &world.file("good", HEAD)]).refused(3, "already holds a world");
    assert!(world.files() == before);
}

#[test]
fn a_served_world_exports_as_it_does_when_stopped() {
    let world = grown(700);
    let stopped = world.export();

    let _server = world.serve(&[]);

    assert_eq!(world.export(), stopped);
    assert!(world.json(&["check"]).is_empty() && !world.json(&["map"]).is_empty());
    for command in ["repair", "migrate"] {
        world.run(&[command]).refused(3, "in use");
    }
}
