use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{expectation::Expectation, *};

fn problem(text: &str) -> String {
    let file = ScenarioFile::parse("a.toml".as_ref(), text).and_then(|file| file.check_fits(&Setup::default()));
    file.unwrap_err().reason
}

#[test]
fn a_mistake_is_named_by_its_line_with_the_nearest_right_word() {
    for (steps, expected) in [
        (r#""goo east""#, "no step `goo`; the nearest is `go`"),
        (r#""go esat""#, "no exit `esat`; the nearest is `east`"),
        (r#""go to 1,0""#, "`1,0` is no cell"),
        (r#""go up*99999""#, "at most 10000"),
        (r#""expect cell 1,x,0""#, "`1,x,0` is no cell"),
        (r#""expect shard 5""#, "no field `shard`; the nearest is `shards`"),
        (r#""expect held true""#, "write `expect client held`"),
        (r#""expect room clered true""#, "the nearest is `cleared`"),
        (r#""expect hp > full""#, "needs a number"),
        (r#""expect hp same""#, "add `remember`"),
        (r#""await hom""#, "nobody sends the signal `hom`; the nearest is `home`"),
        (r#""await late", "signal late""#, "would wait for ever"),
        (r#""meet""#, "not every player comes"),
        (r#""accept Ada""#, "no `invite`"),
        (r#""invite Adda""#, "the nearest is `Ada`"),
        (r#""buy potoin""#, "the nearest is `potion`"),
        (r#""drop", "go up""#, "add `rejoin`"),
        (r#""rejoin""#, "still connected"),
        (r#""kill server""#, "write `kill-server`"),
        (r#""expect client fallen != ture""#, "the nearest is `true`"),
        (r#""expect kit.pack lacks bred""#, "the nearest is `bread`"),
        (r#""expect client sees lacks ada""#, "the nearest is `Ada`"),
        (r#""refused go up""#, "asks the server for something"),
        (r#""lag 150""#, "such as 150ms"),
        (r#""lag 100%""#, "0% to 90%"),
        ("7", "expected a string"),
    ] {
        let found = problem(&format!("[players]\nAda = ['signal home']\nBram = [\n  'wait 1s',\n  {steps},\n]"));
        assert!(found.starts_with("a.toml, line 5: ") && found.contains(expected), "{steps}: {found}");
    }
}

#[test]
fn a_mistake_outside_the_steps_is_named_too() {
    for (text, expected) in [
        ("\nsed = 7\n[players]\nAda = []", "line 2: there is no key `sed`; the nearest is `seed`"),
        ("Ada = ['go up']", "below `[players]`"),
        ("[players]\nAda = []\nseed = 7", "line 3: `seed` goes above"),
        ("speed = 0\n[players]\nAda = []", "from 1 to 64"),
        ("world = 'nowhere'\n[players]\nAda = []", "no world, backup or export at nowhere"),
        ("[players]\nAda = []\nADA = []", "line 3: a server takes ADA and Ada for one name"),
        ("[players]\n'A/B' = []", "cannot be a player"),
        ("timeout = 30\n[players]\nAda = []", "such as \"30s\""),
        ("", "1 to 64 players"),
        (&format!("[players]\nAda = {}", "[".repeat(100_000)), "line 2"),
    ] {
        assert!(problem(text).contains(expected), "{text:.40}: {}", problem(text));
    }
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let text = "seed = 7 # семь\n[players]\n\"Ада\" = [\n\t\"GO\u{a0}−x,  up \",\n]\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = tempfile::tempdir().unwrap();
    let forms: [Vec<u8>; 4] =
        [text.into(), format!("\u{feff}{text}").replace('\n', "\r\n").into(), text.replace('\n', "\r").into(), utf16];
    for (index, bytes) in forms.iter().enumerate() {
        fs::write(folder.path().join(format!("{index}.TOML")), bytes).unwrap();
    }
    fs::write(folder.path().join("._0.toml"), [0, 5, 22, 7]).unwrap();

    let files = read_all(&[folder.path().into()]).unwrap();

    let read = |file: &ScenarioFile| {
        let Script { name, lines } = &file.scripts[0];
        format!("{:?} {name} {} {:?}", file.seed, lines[0].number, lines[0].step)
    };
    assert_eq!(files.iter().map(read).collect::<Vec<_>>(), ["Some(7) Ада 4 Go([West, Up])"; 4]);
}

#[test]
fn each_test_of_an_expectation_can_pass_and_fail() {
    let facts = json!({"hp": 5.0, "cell": [1, 0, 0], "kit": {"pack": ["bread"]}, "name": "Ada Lovelace", "pile": null});
    let is_met = |text: &str| Expectation::parse(text).unwrap().check(&facts, &json!({"hp": 4})).is_ok();

    for (met, unmet) in [
        ("hp 5", "hp = 5.5"),
        ("hp != 4", "hp != 5"),
        ("hp < 6", "hp < 5"),
        ("hp <= 5", "hp <= 4"),
        ("hp > remembered", "hp same"),
        ("hp >= 5", "pile.shards >= 0"),
        ("cell [1, 0, 0]", "cell 0,0,1"),
        ("kit.pack has bread", "kit.pack has stew"),
        ("kit.pack lacks stew", "kit.pack lacks bread"),
        ("name has Love", "name Ada"),
        ("pile null", "pile != null"),
    ] {
        assert_eq!([is_met(met), is_met(unmet)], [true, false], "{met}; {unmet}");
    }
}

#[test]
fn a_denial_does_not_pass_for_a_missing_room_or_on_part_of_a_line() {
    let check = |text: &str, facts| Expectation::parse(text).unwrap().check(&facts, &Value::Null);

    assert_eq!(check("room 9,9,9 cleared != true", Value::Null), Err("the world has no such room".into()));
    assert!(check("not heard secret", json!({"heard": ["the secret word"]})).is_err());
}

#[test]
fn every_field_of_the_golden_export_can_be_expected() {
    fn paths(value: &Value, prefix: &str) -> Vec<String> {
        let fields = value.as_object().into_iter().flatten().filter(|field| field.0 != "type");
        fields
            .flat_map(|(name, inner)| {
                [vec![format!("{prefix}{name}")], paths(inner, &format!("{prefix}{name}."))].concat()
            })
            .collect()
    }
    let golden = format!("{}/../saves/golden/format-{}.jsonl", env!("CARGO_MANIFEST_DIR"), hollow_migrations::CURRENT);
    let lines: Vec<Value> = fs::read_to_string(golden).unwrap().lines().map(|line| line.parse().unwrap()).collect();

    for (kind, subject) in [("player", ""), ("room", "room ")] {
        let fields: BTreeSet<String> =
            lines.iter().filter(|line| line["type"] == kind).flat_map(|line| paths(line, "")).collect();
        assert!(fields.len() > 10);
        for field in fields {
            let parses = |value| Expectation::parse(&format!("{subject}{field} {value}")).is_ok();
            assert!(parses("null") || parses("true"), "{kind}: {field}");
        }
    }
}
