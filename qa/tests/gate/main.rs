//! The gate as QA runs it: on a given build, on their own world, and on builds with something wrong.
#![cfg(unix)]

mod scenario_files;

use std::{
    collections::BTreeMap,
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Command,
};

use quick_xml::{Reader, events::Event};
use serde_json::Value;
use tempfile::TempDir;

const QA: &str = env!("CARGO_BIN_EXE_hollow-qa");

struct TestDir(TempDir);

impl TestDir {
    fn new() -> TestDir {
        TestDir(TempDir::with_prefix("стол & <desk> ").unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs a shell command here, with `qa` as the program. Gives its status, output and errors.
    fn run(&self, line: &str) -> (Option<i32>, String, String) {
        let mut shell = Command::new("sh");
        let ended =
            shell.arg("-c").arg(format!("qa() {{ \"$QA\" \"$@\"; }}; {line}")).env("QA", QA).current_dir(&self.0);
        let ended = ended.output().unwrap();
        (ended.status.code(), String::from_utf8(ended.stdout).unwrap(), String::from_utf8(ended.stderr).unwrap())
    }

    /// Makes `./build`, a server that is the real one but for this shell code, which takes the place of one command.
    fn build_with(&self, command: &str, code: &str) {
        // Written by another process: a file that this one has open for writing cannot be run.
        let script =
            format!("#!/bin/sh\ncase \" $* \" in *\" {command} \"*) {code};; *) exec \"$QA\" server \"$@\";; esac\n");
        fs::write(self.path("build.txt"), script).unwrap();
        self.run("cp build.txt build");
        fs::set_permissions(self.path("build"), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Unpacks the oldest golden save as `world`.
    fn old_world(&self) {
        let golden: &[u8] = include_bytes!("../../../saves/golden/format-1.tar.gz");
        tar::Archive::new(flate2::read::GzDecoder::new(golden)).unpack(&self.0).unwrap();
    }
}

fn lines(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let read =
        |path: PathBuf| if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

/// The names of a document's elements, in order.
fn elements(xml: &str) -> Vec<String> {
    let (mut reader, mut names) = (Reader::from_str(xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => names.push(String::from_utf8(tag.name().0.into()).unwrap()),
            Event::Eof => return names,
            _ => {}
        }
    }
}

#[test]
fn a_migration_that_drops_a_field_fails_with_a_command_that_fails_the_same_way() {
    let dir = TestDir::new();
    dir.build_with("export", r#""$QA" server "$@" | sed 's/"owed":\[5\]/"owed":[]/'"#);

    let (status, out, _) = dir.run("qa gate --json --server ./build --report \"it's kept\" --only migrate-older-save");

    let [failure, summary] = &lines(&out)[..] else { panic!("{out}") };
    assert_eq!((status, &failure["passed"], &summary["passed"]), (Some(1), &false.into(), &false.into()));
    let reason = failure["reason"].as_str().unwrap();
    assert!(reason.contains(r#"player "swarm-2" changed: `progress.owed` was [5], and is []"#), "{reason}");
    assert!(fs::read_dir(dir.path(failure["kept"].as_str().unwrap())).unwrap().count() > 0);
    let (status, table, _) = dir.run(failure["repeat"].as_str().unwrap());
    assert!(
        status == Some(1) && table.contains(reason) && table.contains(&format!("seed:   {}", failure["seed"])),
        "{table}"
    );
}

#[test]
fn a_server_that_will_not_start_fails_each_scenario_and_its_words_stay_text() {
    let dir = TestDir::new();
    dir.build_with("serve", r#"printf '"/></failure><pass/>]]>&\033[2J\001' >&2; exit 3"#);

    let (status, table, _) = dir.run("qa gate --server ./build --report . --junit out/gate.xml --only party,latecomer");

    let xml = fs::read_to_string(dir.path("out/gate.xml")).unwrap();
    assert_eq!((status, table.matches("FAIL").count()), (Some(1), 2), "{table}");
    assert_eq!(elements(&xml)[5..], ["testcase", "failure", "testcase", "failure"], "{xml}");
    assert!(xml.contains(r#"tests="2" failures="2""#) && xml.contains("&lt;pass/&gt;"), "{xml}");
    assert!(!(xml + &table).contains(['\u{1b}', '\u{1}']));
}

#[test]
fn an_admins_old_world_is_rehearsed_on_and_left_as_it_was() {
    let dir = TestDir::new();
    dir.old_world();
    fs::write(dir.path("world/server.toml"), "password = 'sesame'\nallow_list = true\nmax_players = 1").unwrap();
    fs::remove_file(dir.path("world/lock")).ok();
    let before = files(&dir.path("world"));

    let (status, out, errors) =
        dir.run("qa gate --json --world world --report . --only recovery-code --junit gate.xml");

    assert_eq!(status, Some(0), "{out}{errors}");
    let [upgrade, scenario, _] = &lines(&out)[..] else { panic!("{out}") };
    assert!(upgrade["summary"].as_str().unwrap().starts_with("78 records were migrated"), "{upgrade}");
    assert_eq!(scenario["scenario"], "recovery-code");
    assert!(files(&dir.path("world")) == before);
    assert!(fs::read_to_string(dir.path("gate.xml")).unwrap().contains(r#"tests="2" failures="0""#));
}

#[test]
fn a_bad_program_world_or_report_is_refused_before_anything_runs() {
    let dir = TestDir::new();
    dir.old_world();
    fs::write(dir.path("notes.txt"), "mine").unwrap();

    for (flags, status, cause) in [
        ("gate --server ./missing", 2, "cannot run ./missing"),
        ("gate --server true", 2, "is not hollow-server"),
        ("gate --world nowhere", 3, "no world at nowhere"),
        ("gate --world world --report world/new", 2, "inside the world"),
        ("gate --only upgrade-own-world", 2, "--world"),
        ("gate --junit notes.txt", 2, "not XML"),
        ("split --map notes.txt", 2, "not a map"),
    ] {
        let ran = dir.run(&format!("qa {flags}"));
        assert!(ran.0 == Some(status) && ran.1.is_empty() && ran.2.contains(cause), "{flags}: {ran:?}");
    }
    assert_eq!(fs::read_to_string(dir.path("notes.txt")).unwrap(), "mine");
}

#[test]
fn split_draws_each_players_trail_on_the_map() {
    let dir = TestDir::new();

    let ran = dir.run("qa split --peaceful --directions=+x,-y --rooms 2 --map карта.html");

    assert_eq!(ran.0, Some(0), "{ran:?}");
    let page = fs::read_to_string(dir.path("карта.html")).unwrap();
    assert!(
        page.contains(r#""cells":[[0,0,0],[1,0,0],[2,0,0]]"#)
            && page.contains(r#""cells":[[0,0,0],[0,-1,0],[0,-2,0]]"#)
    );
}

#[test]
fn bash_completes_commands_flags_and_scenarios_of_both_programs() {
    let dir = TestDir::new();
    dir.run("qa completions bash > qa.bash; qa server completions bash > server.bash");
    let complete = |typed: &str| {
        let script = format!(
            ". ./qa.bash; . ./server.bash; COMP_WORDS=({typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
            function=$(complete -p $COMP_WORDS | sed \"s/.*-F //; s/ .*//\"); \
            $function $COMP_WORDS ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo $COMPREPLY"
        );
        dir.run(&format!("bash -c '{script}'")).1
    };

    assert_eq!(complete("hollow-qa gate --only die"), "die-mid-encounter\n");
    assert_eq!(complete("hollow-server admin reset"), "reset-key\n");
    assert_eq!(complete("hollow-server repair --acc"), "--accept-loss\n");
}
