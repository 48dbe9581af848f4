//! `import` of exports that were cut short, or went through JSON tools.

use hollow_migrations::CURRENT;

use super::*;

const LARGE_SEED: &str = "12345678901234567891";

fn golden_export(format: u32) -> String {
    fs::read_to_string(golden_file(format, "jsonl")).unwrap()
}

fn values(export: &str) -> Vec<Value> {
    export.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Imports `text`, and gives the new world and the report.
fn import(text: &str) -> (World, Value) {
    let world = World::default();
    let report = world.json(&["import", &world.file("export", text)]).remove(0);
    (world, report)
}

fn refuse(text: impl AsRef<[u8]>, cause: &str) {
    let world = World::default();
    world.run(&["import", &world.file("export", text)]).refused(2, cause);
    assert!(!world.path.exists());
}

fn with_numbers(value: &Value, rewrite: fn(f64) -> Value) -> Value {
    match value {
        Value::Object(fields) => fields.iter().map(|(name, value)| (name, with_numbers(value, rewrite))).collect(),
        Value::Array(items) => items.iter().map(|item| with_numbers(item, rewrite)).collect(),
        other => other.as_f64().map_or(other.clone(), rewrite),
    }
}

#[test]
fn an_export_gives_the_same_world_after_any_ordinary_json_tool() {
    for format in [1, CURRENT] {
        let export = golden_export(format);
        let lines = values(&export);
        let expected = import(&export).0.records();
        let each = |write: &dyn Fn(&Value) -> String| lines.iter().map(write).collect::<Vec<_>>();
        let sorted = |mut lines: Vec<String>| {
            lines.sort();
            lines.join("\n")
        };
        let shortest = |number: f64| if number.fract() == 0.0 { json!(number as i64) } else { json!(number) };
        let rewritten = [
            each(&|line| format!("{line:#}")).join("\n").replace('\n', "\r\n"),
            each(&|line| line.to_string()).concat(),
            json!(lines).to_string(),
            format!("{:#}", json!(lines)),
            format!("{:#}", json!(lines.iter().rev().collect::<Vec<_>>())),
            sorted(export.lines().map(String::from).collect()),
            sorted(each(&|line| line.to_string())),
            each(&|line| with_numbers(line, Value::from).to_string()).join("\n"),
            each(&|line| with_numbers(line, shortest).to_string()).join("\n"),
        ];

        for (index, text) in rewritten.iter().enumerate() {
            let (world, report) = import(text);
            assert!(world.records() == expected, "format {format}, form {index}");
            assert_eq!((&report["seed"], &report["warnings"]), (&json!(42), &json!([])));
        }
    }
}

#[test]
fn an_array_on_one_line_may_be_longer_than_a_record() {
    let export = grown(8000).export();
    let array = json!(values(&export)).to_string();

    assert!(array.len() > 2 << 20 && import(&array).0.export() == export);
}

#[test]
fn a_bad_record_before_the_world_line_or_of_several_lines_is_named_by_its_first_line() {
    let ban = "{\n\"type\": \"ban\",\n\"address\": \"192.0.2.1\"\n}\n";
    let head = r#"{"type":"world","format":2,"seed":42}"#;

    refuse(format!("\n{ban}\n{ban}{head}"), "line 7: banned address 192.0.2.1 is on an earlier line");
    refuse(format!("{head}\n{ban}{}", ban.replace("address", "adress")), "line 6: unknown field `adress`");
    refuse(head.replace(":2,", ":2.5,"), "2.5");
}

#[test]
fn a_rounded_seed_is_made_exact_again_or_named() {
    let world = World::default();
    world.run(&["pregen", "--rooms", "7", "--seed", LARGE_SEED]).ok();
    let export = world.export();
    let with_seed = |seed: &str| export.replacen(LARGE_SEED, seed, 1);
    let as_released = |seed: &str| {
        format!("{{\"type\":\"world\",\"format\":3,\"seed\":{seed}}}\n{}", export.split_once('\n').unwrap().1)
    };

    for rounded in ["12345678901234567000", "12345678901234567168", "1.2345678901234567e+19"] {
        assert_eq!(import(&with_seed(rounded)).0.export(), export);
    }
    assert_eq!(import(&with_seed("7")).1["seed"], 7);
    assert_eq!(import(&as_released(LARGE_SEED)).1["warnings"], json!([]));
    assert!(import(&as_released("12345678901234567000")).1["warnings"][0].as_str().unwrap().contains("rounded"));
    refuse(as_released("1.2345678901234567e+19"), "rounded by a JSON tool");
    refuse(as_released("18446744073709552000"), "rounded by a JSON tool");
}

#[test]
fn a_party_number_of_the_games_survives_doubles_and_a_larger_one_is_named() {
    let with_party = |party: &str| golden_export(3).replacen(r#""party":0"#, &format!(r#""party":{party}"#), 1);

    let (world, report) = import(&with_party("4.503599627370495e15"));

    assert!(world.export().contains(r#""party":4503599627370495"#) && report["warnings"] == json!([]));
    assert!(import(&with_party("12345678901234567000")).1["warnings"][0].as_str().unwrap().contains("`party`"));
    refuse(with_party("1.2345678901234567e19"), "`party` is 1.2345678901234567e+19, which was rounded");
}

#[test]
fn an_export_cut_inside_a_record_or_an_array_is_refused() {
    let export = golden_export(CURRENT);
    let array = json!(values(&export)).to_string();
    let pretty = format!("{:#}", json!(values(&export)));

    for length in [20, export.find("Борис").unwrap() + 1, export.len() - 2] {
        refuse(&export.as_bytes()[..length], "cut short");
    }
    refuse(&array[..array.len() - 1], "cut short");
    refuse(&pretty[..pretty.rfind("\"tiles\"").unwrap()], "cut short");
    refuse(export + "\0\0\0", "zero bytes");
}

#[test]
fn an_export_cut_at_the_end_of_a_line_is_imported_with_a_warning() {
    for format in 1..=CURRENT {
        let world = World::default();
        let export = golden_export(format);
        let half: Vec<_> = export.lines().take(export.lines().count() / 3).collect();

        let ran = world.run(&["import", &world.file("cut", half.join("\n"))]).ok();

        assert!(ran.out.contains("WARNING") && ran.out.contains("cut short") && ran.err.contains("cut short"));
    }
    let export = golden_export(CURRENT);
    let added = import(&format!("{export}{}", r#"{"type":"ban","address":"192.0.2.99"}"#));
    assert_eq!(import(export.trim_end().rsplit_once('\n').unwrap().0).1["missing"], 1);
    assert!(added.0.export().contains("192.0.2.99") && added.1["warnings"] == json!([]));
}

#[test]
fn an_archive_given_to_import_is_named() {
    refuse(fs::read(golden_file(1, "tar.gz")).unwrap(), "hollow-server restore");
    refuse(b"PK\x03\x04", "`unzip`");
}
