//! `soak` and `replay`, as QA runs them.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;

fn qa(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_hollow-qa")).args(arguments).output().unwrap()
}

fn lines(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_refused(output: &Output, words: &str) {
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && complaint.contains(words), "{:?}: {complaint}", output.status);
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_world_of_a_longer_soak_can_be_run_alone_and_threads_change_nothing() {
    let soak = |more: &[&str]| lines(&qa(&[&["soak", "--players=1", "--json"], more].concat()));
    let world = |lines: &[Value]| lines.iter().find(|line| line["seed"] == 6).cloned().unwrap();

    let (both, second) = (soak(&["--seed=5", "--hours=1.125", "--jobs=2"]), soak(&["--seed=6", "--hours=0.125"]));

    assert_eq!(world(&both), world(&second));
    let summary = both.last().unwrap();
    assert_eq!((&summary["worlds"], &summary["failed"]), (&2.into(), &0.into()), "{both:?}");
    assert_refused(&qa(&["soak", "--hours=NaN"]), "above 0");
}

#[test]
fn a_world_records_its_fights_outside_its_backups_and_replay_tells_them_from_other_files() {
    let temp = tempfile::tempdir().unwrap();
    let (world, profile) = (temp.path().join("мир"), temp.path().join("profile"));
    let play = |route| {
        let place = ["--world", text(&world), "--profile", text(&profile), "--seed=42", "--speed=8"];
        let played = qa(&[&["bot", "--name=Ada", route], &place[..]].concat());
        assert!(played.status.success(), "{played:?}");
    };
    play("--route=+x");
    assert!(!world.join("recordings").exists());
    fs::write(world.join("server.toml"), "record = true").unwrap();
    play("--route=+x");
    let file = fs::read_dir(world.join("recordings")).unwrap().map(|entry| entry.unwrap().path()).max().unwrap();

    let replayed = qa(&["replay", text(&file), "--json"]);

    let line = &lines(&replayed)[0];
    assert!(replayed.status.success() && line["same"] == true && line["ending"] == "won", "{line}");
    assert_eq!((line["cell"].to_string(), &line["seed"]), ("[2,0,0]".into(), &42.into()));

    let (bytes, other) = (fs::read(&file).unwrap(), temp.path().join("other"));
    let cases: [(&[u8], &str); 3] = [
        (&bytes[..bytes.len() / 2], "damaged or cut short"),
        (b"seed = 42", "not a Hollow Spiral recording"),
        (&[&bytes[..], &vec![0; 5 << 20]].concat(), "over the limit of 4 MiB"),
    ];
    for (bytes, words) in cases {
        fs::write(&other, bytes).unwrap();
        assert_refused(&qa(&["replay", text(&other)]), words);
    }
    assert_refused(&qa(&["replay", text(&world)]), "cannot read");

    assert!(
        qa(&["server", "backup", text(&temp.path().join("copy.tar.gz")), "--world", text(&world)]).status.success()
    );
    let archive = flate2::read::GzDecoder::new(fs::File::open(temp.path().join("copy.tar.gz")).unwrap());
    let mut archive = tar::Archive::new(archive);
    let names: Vec<_> = archive.entries().unwrap().map(|entry| entry.unwrap().path().unwrap().into_owned()).collect();
    assert!(!names.is_empty() && names.iter().all(|name| !text(name).contains("fight")), "{names:?}");
}
