//! `bench` at a tiny size: it measures everything that it names. How fast anything is, is not for a test to say.

use std::process::Command;

use serde_json::Value;

#[test]
fn a_small_run_gives_each_figure_beside_its_baseline_and_leaves_no_files() {
    let scratch = tempfile::tempdir().unwrap();
    let size = ["--players", "10", "--seconds", "1", "--rooms", "500", "--churn-seconds", "3"];

    let ran = Command::new(env!("CARGO_BIN_EXE_hollow-qa"))
        .args(["--json", "bench", "players", "crowd", "world", "serving", "idle", "churn", "journal", "recovery"])
        .args(["browsers", "fours", "realm", "login"])
        .args(size)
        .arg("--scratch")
        .arg(scratch.path())
        .output()
        .unwrap();

    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let lines: Vec<Value> = serde_json::Deserializer::from_slice(&ran.stdout).into_iter().map(Result::unwrap).collect();
    let value = |name: &str| lines.iter().find(|line| line["name"] == name).expect(name)["value"].as_f64();
    for name in ["players.resident", "players.mean_tick", "pregen.bare_sled.rate", "migrate.time", "idle.resident"] {
        assert!(value(name).is_some_and(|value| value > 0.0), "{name}");
    }
    for recorded in include_str!("../../promises/figures.txt").lines().skip(1) {
        let (name, unit) = recorded.split_once(": ").unwrap();
        assert!(lines.iter().any(|line| line["name"] == name && line["unit"] == unit), "scripts rely on {recorded}");
    }
    let ratio = value("pregen.rate").unwrap() / value("pregen.bare_sled.rate").unwrap();
    assert!((value("pregen.rate_ratio").unwrap() / ratio - 1.0).abs() < 1e-6);
    assert_eq!((value("players.dropped"), value("crowd.in_sight")), (Some(0.0), Some(1.0)));
    assert_eq!((value("realm.players"), value("realm.checksums_that_differ")), (Some(100.0), Some(0.0)));
    let count = |met: bool| lines.iter().filter(|line| line["event"] == "figure" && line["met"] == met).count();
    assert_eq!(
        lines.last(),
        Some(&serde_json::json!({"event": "summary", "met": count(true), "missed": count(false)}))
    );
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
}
