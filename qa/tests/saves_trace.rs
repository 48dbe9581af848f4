//! A kill does not prove an fsync. This traces a server and a bot together, and finds each thing that the bot prints
//! in a write to the database, and then in a finished fsync, before the bot prints it.
#![cfg(target_os = "linux")]

use std::{collections::HashMap, fs, process::Command};

use hollow_migrations::{Record, format4 as layout};
use serde_json::Value;

/// Holds each fsync up, so that a server that did not wait for it would be seen to tell first.
const SLOW_DISK: &str = "inject=fsync:delay_enter=60000";
/// No record of this short game is longer.
const MAX_RECORD_BYTES: usize = 160;

/// The bytes of strace's `\x61\x62`, between the first `open` and the next `close`.
fn bytes(line: &str, open: char, close: char) -> Vec<u8> {
    let text = line.split_once(open).and_then(|(_, rest)| rest.split_once(close)).map_or("", |(text, _)| text);
    text.split("\\x").skip(1).filter_map(|digits| u8::from_str_radix(digits, 16).ok()).collect()
}

/// Whether some stretch of `log` is a whole record of `key`, as its checksum shows, and is as `wanted`.
fn holds<T: Record>(log: &[u8], key: &[u8], wanted: impl Fn(T) -> bool) -> bool {
    let starts = (0..log.len()).filter(|&start| log[start] == T::VERSION);
    let mut spans =
        starts.flat_map(|start| (start..=log.len().min(start + MAX_RECORD_BYTES)).map(move |end| start..end));
    spans.any(|span| T::open(key, &log[span]).is_ok_and(&wanted))
}

#[test]
fn every_room_clear_and_card_is_written_and_synced_before_a_player_hears_of_it() {
    let temp = tempfile::tempdir().unwrap();
    let trace = temp.path().join("trace");
    let mut strace = Command::new("strace");
    strace.args(["-f", "--seccomp-bpf", "-qq", "-y", "-xx", "-s", "65536", "-e", "trace=pwrite64,fsync,write"]);
    strace.args(["-e", SLOW_DISK, "-o"]).arg(&trace).arg(env!("CARGO_BIN_EXE_hollow-qa"));
    strace.args(["bot", "--json", "--name", "Ada", "--route=+x,+x", "--seed", "42", "--speed", "4"]);
    let ran = strace.output().expect("this test needs strace");
    assert!(ran.status.success(), "{ran:?}");

    // What has been written to the database, how much of that is synced, and how much each thread's fsync will cover.
    let (mut log, mut synced, mut syncing) = (Vec::new(), 0, HashMap::new());
    let (mut told, mut upgrades) = (HashMap::<String, u32>::new(), 0);
    for line in fs::read_to_string(trace).unwrap().lines() {
        let (thread, call) = line.split_once(' ').map(|(thread, call)| (thread, call.trim_start())).unwrap();
        let on_database = bytes(call, '<', '>').ends_with(b"/database/db");
        if call.starts_with("pwrite64(") && on_database {
            log.extend(bytes(call, '"', '"'));
        } else if call.starts_with("fsync(") && on_database {
            syncing.insert(thread, log.len());
        }
        if call.contains("fsync") && call.contains("= 0") {
            synced = syncing.remove(thread).unwrap_or(synced);
        }
        let event: Value = serde_json::from_slice(&bytes(call, '"', '"')).unwrap_or_default();
        let (true, Some(name)) = (call.starts_with("write(1<") && event["player"] == "Ada", event["event"].as_str())
        else {
            continue;
        };
        let room = || layout::room_key(serde_json::from_value(event["cell"].clone()).unwrap());
        let on_disk = match name {
            "joined" | "entered" => holds(&log[..synced], &room(), |_: layout::Room| true),
            "cleared" => holds(&log[..synced], &room(), |room: layout::Room| room.cleared_by == ["Ada"]),
            "upgraded" if event["run"] == 1 => {
                upgrades += 1;
                holds(&log[..synced], &layout::hero_key("Ada"), |hero: layout::Hero| {
                    let picks = hero.base.progress;
                    picks.blades + picks.vitality + picks.strides == upgrades
                })
            }
            _ => continue,
        };
        assert!(on_disk, "told before it was synced: {event}");
        *told.entry(name.into()).or_default() += 1;
    }

    assert!(told["entered"] >= 2 && told["cleared"] >= 2 && told["upgraded"] >= 1, "{told:?}");
}
