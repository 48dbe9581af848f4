//! `diff`, and the commands that read a backup as they do a world.

use super::*;

fn golden_file(name: &str) -> String {
    format!("{}/../saves/golden/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The exit status, and the lines.
fn diff(world: &World, a: &str, b: &str) -> (i32, Vec<Value>) {
    let ran = world.run(&["diff", a, b, "--json"]);
    (ran.status, ran.out.lines().map(|line| line.parse().unwrap()).collect())
}

#[test]
fn a_world_of_each_format_its_backup_and_its_export_in_any_order_are_the_same() {
    for format in 1..=hollow_migrations::CURRENT {
        let world = World::default();
        let [archive, export] = ["tar.gz", "jsonl"].map(|ending| golden_file(&format!("format-{format}.{ending}")));
        world.json(&["restore", &archive]);
        let reversed = world.beside("reversed.jsonl");
        let lines: Vec<String> = fs::read_to_string(&export).unwrap().lines().rev().map(String::from).collect();
        fs::write(&reversed, format!("\u{feff}[{}]", lines.join(",\r\n"))).unwrap();

        for other in [&archive, &export, reversed.to_str().unwrap()] {
            assert_eq!(diff(&world, world.path.to_str().unwrap(), other), (0, Vec::new()), "{other}");
        }
    }
}

#[test]
fn each_added_removed_and_changed_record_is_one_line() {
    let world = World::default();
    let golden = golden_file("format-3.jsonl");
    let mut lines: Vec<Value> =
        fs::read_to_string(&golden).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    let hearth = lines.iter_mut().find(|line| line["type"] == "room" && line["cell"] == json!([0, 0, 0])).unwrap();
    hearth["revision"] = json!(9);
    let ada = lines.iter_mut().find(|line| line["type"] == "player" && line["name"] == "Ada").unwrap();
    let bank = std::mem::replace(&mut ada["kit"]["bank"], json!(777));
    lines.retain(|line| line["type"] != "room" || line["cell"] != json!([1, 0, 0]));
    lines.push(json!({"type": "ban", "address": "203.0.113.9"}));
    let edited = world.beside("edited.jsonl");
    fs::write(&edited, lines.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();

    let expected = vec![
        json!({"change": "added", "type": "ban", "address": "203.0.113.9"}),
        json!({"change": "changed", "type": "player", "name": "Ada", "fields": [{"field": "kit.bank", "from": bank, "to": 777}]}),
        json!({"change": "changed", "type": "room", "cell": [0, 0, 0], "fields": [{"field": "revision", "from": 1, "to": 9}]}),
        json!({"change": "removed", "type": "room", "cell": [1, 0, 0]}),
    ];
    assert_eq!(diff(&world, &golden, edited.to_str().unwrap()), (1, expected));
    assert_eq!(diff(&world, &golden, "missing.jsonl").0, 2);
}

#[test]
fn a_migration_only_adds_and_is_seen_while_the_world_is_served() {
    let world = World::default();
    let old = golden_file("format-1.tar.gz");
    world.json(&["restore", &old]);
    let _server = world.serve(&["--migrate"]);

    let (status, lines) = diff(&world, &old, world.path.to_str().unwrap());

    assert_eq!(
        (status, &lines[0]["fields"][0]),
        (1, &json!({"field": "format", "from": 1, "to": hollow_migrations::CURRENT}))
    );
    assert!(lines.iter().any(|line| line["change"] == "added" && line["type"] == "account"));
    for line in &lines[1..] {
        let only_adds =
            line["fields"].as_array().is_some_and(|fields| fields.iter().all(|field| field.get("from").is_none()));
        assert!(line["change"] == "added" || (line["type"] == "player" && only_adds), "{line}");
    }
}

#[test]
fn check_and_map_read_a_backup() {
    let world = World::default();
    world.json(&["pregen", "--rooms", "50", "--seed", "42"]);
    let mut backup = World::default();
    backup.path = backup.beside("backup.tar.gz");
    world.json(&["backup", backup.path.to_str().unwrap()]);

    for command in ["check", "map", "export"] {
        assert_eq!(backup.run(&[command]).ok().out, world.run(&[command]).ok().out, "{command}");
    }
    assert_eq!(backup.json(&["map", "--out", backup.beside("map.html").to_str().unwrap()])[0]["rooms"], 50);
}
