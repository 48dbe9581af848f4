//! Scenario files as a tester runs them, and what a failure leaves.

use std::io::Read;

use super::*;

const EVERY_STEP: &str = r#"
seed = 42
[players]
Ada = [
  "refused buy ration", "admin give Ada --shards 2000", "expect shards 2000", "buy ration", "expect rations 1", "deposit 100", "withdraw 40",
  "expect kit.bank 60", "admin give Ada --item leather", "expect client shards < 2000", "equip leather", "sell ration",
  "admin give Ada --item bread", "discard bread", "expect kit.pack lacks bread",
  "invite Bram", "await joined", "say /party hello", "signal said", "leave-party", "say /ignore Bram",
  "enter east", "win", "pick vitality", "expect max_hp 7", "expect room cleared_by has Ada",
  "unstuck", "expect cell 0,0,0", "lag 100ms 2%", "go frontier", "expect room new true", "lag off", "signal home",
]
Bram = [
  "accept Ada", "signal joined", "await said", "expect heard hello", "await home", "expect not heard goodbye",
  "enter down", "drop", "kill-server", "wait 1s", "rejoin",
]
Cleo = ["enter west", "expect cell -1,0,0", "die", "expect hp 0", "new-run", "expect run 2", "expect room -1,0,0 cleared false"]
"#;

#[test]
fn a_file_with_every_kind_of_step_passes() {
    let dir = TestDir::new();
    fs::write(dir.path("all.toml"), EVERY_STEP).unwrap();

    let (status, table, errors) = dir.run("qa run all.toml --report . --junit run.xml");

    assert_eq!(status, Some(0), "{table}{errors}");
    assert!(table.contains("each made once and stored as seen"), "{table}");
    assert!(fs::read_to_string(dir.path("run.xml")).unwrap().contains(r#"classname="run" name="all""#));
}

#[test]
fn a_false_expectation_a_wall_and_a_slow_step_each_fail_at_their_line_and_say_where_each_player_stood() {
    let dir = TestDir::new();
    fs::create_dir(dir.path("mine")).unwrap();
    for (name, keys, step) in [
        ("false", "peaceful = true\ntimeout = '4s'", "expect cell 2,0,0"),
        ("slow", "peaceful = true\ntimeout = '4s'", "go east*9000"),
        ("wall", "peaceful = true\nseed = 42", "go up north east down*9 west*9 south*9"),
    ] {
        let text = format!("{keys}\n[players]\nAda = ['go east',\n '{step}', 'signal never']\nBram = ['await never']");
        fs::write(dir.path(&format!("mine/{name}.toml")), text).unwrap();
    }

    let (status, out, _) = dir.run("qa gate mine --only false,slow,wall --json --report . --speed 16");

    let lines = lines(&out);
    assert_eq!((status, lines.len()), (Some(1), 4), "{out}");
    for (line, cause) in lines.iter().zip(["`cell` is [1,0,0]", "timed out after 4 s", "has no exit"]) {
        let reason = line["reason"].as_str().unwrap();
        assert!(reason.contains(".toml, line 5: Ada's step 2") && reason.contains(cause), "{reason}");
        assert!(reason.ends_with("Bram is in [0, 0, 0], at `await never`"), "{reason}");
    }
    assert!(dir.run(lines[2]["repeat"].as_str().unwrap()).1.contains("has no exit"));
}

#[test]
fn a_fight_does_not_make_a_false_expectation_true() {
    let dir = TestDir::new();
    let steps = ["expect cell 0,0,0", "expect client fighting false", "expect pile != null", "refused say hello"];
    for (index, step) in steps.iter().enumerate() {
        fs::write(dir.path(&format!("{index}.toml")), format!("players.Ada = ['enter east', '{step}']")).unwrap();
    }

    let (_, out, _) = dir.run("qa run . --json --report kept --speed 16");

    let lines = lines(&out);
    assert_eq!(lines.len(), 5, "{out}");
    for (line, cause) in lines.iter().zip(["is [1,0,0]", "is true", "and then the hero fell", "did not refuse"]) {
        assert!(line["reason"].as_str().is_some_and(|reason| reason.contains(cause)), "{line}");
    }
}

#[test]
fn one_bad_file_is_refused_before_any_scenario_runs() {
    let dir = TestDir::new();
    fs::write(dir.path("good.toml"), "[players]\nAda = ['kill-server']").unwrap();
    fs::write(dir.path("bad.toml"), "[players]\nAda = ['jump']").unwrap();

    for (flags, cause) in [
        ("run good.toml bad.toml", "bad.toml, line 2: there is no step `jump`"),
        ("run good.toml --connect 127.0.0.1:1", "good.toml, line 2: with --connect"),
        ("run missing.toml", "cannot read missing.toml"),
        ("gate .", "bad.toml, line 2"),
        ("gate --only partty", "the nearest is `party`"),
    ] {
        let ran = dir.run(&format!("qa {flags}"));
        assert!(ran.0 == Some(2) && ran.1.is_empty() && ran.2.contains(cause), "{flags}: {ran:?}");
    }
}

#[test]
fn a_failures_archive_has_all_that_a_ticket_needs_and_no_secret() {
    let dir = TestDir::new();
    // The server gets a password, and the bots are given it.
    fs::write(dir.path("password"), "open-sesame").unwrap();
    dir.build_with("serve", r#"HOLLOW_PASSWORD=open-sesame exec "$QA" server "$@""#);
    let steps = "'go east', 'say <script>alert(1)</script>', 'kill-server', 'expect run 2'";
    fs::write(dir.path("ticket.toml"), format!("[players]\nAda = [{steps}]")).unwrap();

    let (status, out, _) = dir.run("qa run ticket.toml --json --report . --server ./build --password-file password");

    let failure = &lines(&out)[0];
    assert!(status == Some(1) && failure["reason"].as_str().unwrap().contains("`run` is 1"), "{out}");
    let archive = fs::File::open(dir.path(failure["archive"].as_str().unwrap())).unwrap();
    let mut entries = BTreeMap::new();
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(archive)).entries().unwrap() {
        let (mut entry, mut bytes) = (entry.unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        entries.insert(
            entry.path().unwrap().file_name().unwrap().display().to_string(),
            String::from_utf8_lossy(&bytes).into_owned(),
        );
    }
    let version = dir.run("qa --version").1;
    for part in [failure["reason"].as_str().unwrap(), failure["repeat"].as_str().unwrap(), version.trim()] {
        assert!(entries["failure.txt"].contains(part), "{part}");
    }
    assert!(
        version.trim().ends_with(')')
            && entries["server.log"].contains("joined")
            && entries["scenario.toml"].contains(steps)
    );
    assert!(lines(&entries["events.jsonl"]).iter().any(|line| line["event"] == "cleared" && line["player"] == "Ada"));
    assert!(entries.keys().any(|name| name.contains("1,0,0_won")), "{:?}", entries.keys());
    assert!(entries["report.html"].contains("&lt;script&gt;alert") && !entries["report.html"].contains("<script"));

    let kept = dir.path(failure["kept"].as_str().unwrap());
    let keys =
        files(&kept.join("profile/worlds")).into_values().chain([fs::read(kept.join("world/identity.pem")).unwrap()]);
    let keys: Vec<String> = keys.map(|bytes| String::from_utf8(bytes).unwrap()).collect();
    let secrets: Vec<&str> =
        keys.iter().flat_map(|text| text.lines()).filter(|line| line.len() > 20).chain(["open-sesame"]).collect();
    assert!(secrets.len() > 4);
    for (name, text) in &entries {
        assert!(secrets.iter().all(|secret| !text.contains(secret)), "{name}");
    }
}

#[test]
fn a_scenario_starts_from_an_old_export_as_one_of_its_heroes() {
    let dir = TestDir::new();
    fs::write(dir.path("old.jsonl"), include_bytes!("../../../saves/golden/format-1.jsonl")).unwrap();
    let text = "world = 'old.jsonl'\npeaceful = true\n[players]\nAda = ['expect client cell 4,0,0', 'go west', 'expect room new false']";
    fs::write(dir.path("old.toml"), text).unwrap();

    let ran = dir.run("qa run old.toml --report .");

    assert_eq!(ran.0, Some(0), "{ran:?}");
}

#[test]
fn split_walks_to_the_frontier_of_an_explored_world() {
    let dir = TestDir::new();
    dir.run("qa server pregen --world world --seed 42 --rooms 3000");

    let ran =
        dir.run("qa split --world world --profile profile --directions=+x,-y --rooms 2 --speed 32 --junit split.xml");

    assert!(ran.0 == Some(0) && ran.1.contains("; 4 of the ") && ran.1.contains("fights were off"), "{ran:?}");
    assert!(fs::read_to_string(dir.path("split.xml")).unwrap().contains(r#"tests="1" failures="0""#));
}

#[test]
fn an_upgrade_is_rehearsed_from_a_backup() {
    let dir = TestDir::new();
    dir.old_world();
    dir.run("qa server backup --world world old.tar.gz");

    let ran = dir.run("qa gate --world old.tar.gz --report . --only upgrade-own-world");

    assert!(ran.0 == Some(0) && ran.1.contains("78 records were migrated"), "{ran:?}");
}
