//! The records of the shared game in `export`, `import`, `backup`, `check`, `repair` and `map`.

use super::*;

const WORLD: &str = r#"{"type":"world","format":4,"seed":42}"#;
const RECORDS: &str = r#"{"type":"seal","cell":[12,0,0],"wounds":400000000}
{"type":"gate","cell":[6,0,0],"paid":2400,"built_at":5}
{"type":"career","name":"Ада","last_seen":9,"grave":{"cell":[5,0,0],"depth":7,"dug_at":3,"boons":["spray"]}}"#;

fn imported(records: &str) -> World {
    let world = World::default();
    world.run(&["import", &world.file("export", format!("{WORLD}\n{records}"))]).ok();
    world
}

#[test]
fn they_come_through_a_backup_and_an_export_and_are_on_the_map() {
    let (world, restored) = (imported(RECORDS), World::default());
    let export = world.export();

    world.run(&["backup", &world.named("all.tar.gz")]).ok();
    restored.run(&["restore", &world.named("all.tar.gz")]).ok();
    world.run(&["map", "--out", &world.named("map.html")]).ok();

    assert!(export.lines().count() == 4 && restored.export() == export);
    assert_eq!(imported(export.split_once('\n').unwrap().1).records(), world.records());
    let (text, page) = (world.run(&["map"]).ok().out, fs::read_to_string(world.beside("map.html")).unwrap());
    for site in ["Seal, 60% left", "Waygate, built", "Grave of Ада"] {
        assert!(text.contains(site) && page.contains(site), "{text}");
    }
}

#[test]
fn one_that_no_game_could_have_made_is_refused_by_its_line() {
    for (from, to, cause) in [
        ("400000000", "1000000000", "line 2: a seal has at most"),
        ("[6,0,0]", "[6,1,0]", "line 3: its `cell` is on none of the six roads"),
        (r#""last_seen":9"#, r#""last_seen":9,"collected":1"#, "line 4: `collected` is more than `earned`"),
    ] {
        let world = World::default();
        world
            .run(&["import", &world.file("export", format!("{WORLD}\n{}", RECORDS.replace(from, to)))])
            .refused(2, cause);
    }
}

#[test]
fn a_damaged_one_is_named_by_check_and_set_aside_by_repair() {
    let world = imported(r#"{"type":"unreadable","key":"6b416461","value":"04ff"}"#);

    let checked = world.run(&["check"]);
    world.run(&["repair"]).ok();

    assert!(checked.status == 1 && checked.out.contains("career Ada"), "{checked:?}");
    assert!(fs::read_to_string(world.path.join("set-aside.jsonl")).unwrap().contains("6b416461"));
    world.run(&["check"]).ok();
}
