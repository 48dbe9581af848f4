//! Every format that was ever written still reads, migrates and rolls back.

use std::fs;

use hollow_migrations::{CURRENT, format1};
use hollow_server::{Host, HostOptions};

use super::*;
use crate::harness::Player;

#[test]
fn every_golden_save_checks_exports_maps_and_backs_up_untouched() {
    for format in 1..=CURRENT {
        let world = golden(format);
        let copy = World::default();
        let before = world.files();
        let expected = fs::read_to_string(golden_file(format, "jsonl")).unwrap();

        assert_eq!(world.export(), expected);
        assert!(world.json(&["check"]).is_empty());
        assert!(world.run(&["map"]).ok().out.contains("@ Ada in [4, 0, 0]"));
        world.run(&["backup", &world.named("backup")]).ok();
        assert!(world.files() == before, "format {format} was changed by reading it");
        assert!(before.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("PRIVATE KEY")));

        assert_eq!(copy.json(&["restore", &world.named("backup")])[0]["format"], format);
        assert_eq!(fs::read(copy.path.join("world.toml")).unwrap(), fs::read(world.path.join("world.toml")).unwrap());
        assert!(copy.records() == world.records());
    }
}

#[test]
fn importing_a_golden_export_stores_the_very_bytes_that_migrating_its_save_does() {
    for format in 1..=CURRENT {
        let world = golden(format);
        let imported = World::default();

        world.run(&["migrate"]).ok();
        imported.run(&["import", golden_file(format, "jsonl").to_str().unwrap()]).ok();

        assert!(world.json(&["check"]).is_empty());
        assert!(imported.records() == world.records(), "format {format}");
    }
}

#[test]
fn migrating_format_1_keeps_every_line_and_gives_each_hero_an_unclaimed_account() {
    let world = golden(1);
    let copy_of = golden(1);
    let before = world.json(&["export"]);

    let report = world.json(&["migrate"]).remove(0);
    copy_of.run(&["migrate"]).ok();

    let after = world.json(&["export"]);
    assert_eq!((&report["records"], &after[0]["format"]), (&json!(before.len() - 1), &json!(CURRENT)));
    assert_ne!(after[0]["id"], copy_of.json(&["export"])[0]["id"]);
    for old in &before[1..] {
        let kept = |new: &Value| old.as_object().unwrap().iter().all(|(field, value)| new[field] == *value);
        assert!(after.iter().any(kept), "{old}");
        let unclaimed =
            |new: &Value| new["type"] == "account" && new["name"] == old["name"] && new["key_hash"].is_null();
        assert_eq!(after.iter().any(unclaimed), old["type"] == "player");
    }
    let files = world.files();
    assert_eq!(world.json(&["migrate"])[0]["event"], "current");
    assert!(world.files() == files);
}

#[test]
fn a_dry_run_reports_the_work_and_changes_nothing() {
    let world = golden(1);
    let before = world.files();

    let report = world.json(&["migrate", "--dry-run"]).remove(0);

    assert!(world.files() == before && report["backup"].is_null());
    assert!(report["added"].as_u64() > Some(0) && report["disk_bytes"].as_u64() > Some(10_000), "{report}");
}

#[cfg(unix)]
#[test]
fn the_printed_command_rolls_a_migration_back() {
    let world = golden(1);
    let original = world.export();
    let rollback = world.json(&["migrate"])[0]["rollback"].as_str().unwrap().replacen("hollow-server", "\"$0\"", 1);

    let ran = Command::new("sh").args(["-c", &rollback, env!("CARGO_BIN_EXE_hollow-server")]).output();

    assert!(ran.unwrap().status.success());
    assert_eq!(world.export(), original);
}

#[test]
fn a_record_that_cannot_be_migrated_stops_it_by_name_until_a_repair_sets_it_aside() {
    let world = golden(1);
    world.corrupt(&format1::hero_key("Борис"));
    let before = world.files();

    world.run(&["migrate"]).refused(3, "hero Борис");
    assert!(world.files() == before);

    world.run(&["repair"]).ok();
    assert_eq!(world.json(&["export"])[0]["format"], 1);
    world.run(&["migrate"]).ok();
    assert!(fs::read_to_string(world.path.join("set-aside.jsonl")).unwrap().contains("hero Борис"));
}

#[test]
fn an_older_world_is_served_only_when_a_migration_is_asked_for() {
    let world = golden(1);
    let before = world.files();
    world.run(&["serve", "--listen", "127.0.0.1:0"]).refused(3, "hollow-server migrate");
    assert!(world.files() == before);

    let mut server = world.serve(&["--migrate"]);

    let migrated = [server.line(), server.line()].into_iter().find(|line| line["event"] == "migrated").unwrap();
    assert!(Path::new(migrated["backup"].as_str().unwrap()).is_file());
    assert_eq!(world.join(&server, "Ada").view().status().shards.0, 1364);
}

#[test]
fn a_solo_host_migrates_its_world_once_and_names_the_backup() {
    let world = golden(1);
    let mut options = HostOptions::new(world.path.clone());
    options.solo = true;
    options.migrate = true;

    let host = Host::start(options.clone()).unwrap();

    assert!(host.migrated().is_some_and(Path::is_file));
    let ada = Player::join(host.dial("Ada".parse().unwrap(), world.beside("profile"))).unwrap();
    assert_eq!(ada.view().room().cell, "4,0,0".parse().unwrap());
    drop((ada, host));
    assert_eq!(Host::start(options).unwrap().migrated(), None);
}
