//! What `repair --accept-loss` keeps of a damaged database.

use std::collections::BTreeSet;

use hollow_migrations::{CURRENT, format2};
use hollow_server::net::Failure;
use hollow_shared::protocol::Reason;

use super::*;
use crate::harness::Player;

const BLOCK: usize = 4096;
const SEGMENT: usize = 512 << 10;

fn read_log(world: &World) -> Vec<u8> {
    fs::read(world.path.join("database/db")).unwrap()
}

/// A copy of a world whose log has been changed.
fn damaged(original: &World, change: impl FnOnce(&mut Vec<u8>)) -> World {
    let world = copy_of(original);
    let mut log = read_log(original);
    change(&mut log);
    fs::write(world.path.join("database/db"), log).unwrap();
    world
}

fn salvage(world: &World) -> Value {
    world.json(&["repair", "--accept-loss"]).pop().unwrap()
}

/// Zeroes every copy of a stored value in a log.
fn erase(log: &mut [u8], value: &[u8]) {
    while let Some(at) = log.windows(value.len()).position(|bytes| bytes == value) {
        log[at..at + value.len()].fill(0);
    }
}

#[test]
fn a_bad_block_or_bit_anywhere_costs_at_most_the_rooms_that_it_held() {
    let original = grown(4000);
    let whole = copy_of(&original).records();
    let length = read_log(&original).len();
    // The start of a segment has its header.
    let places = (0..length).step_by(SEGMENT).chain((1..8).map(|eighth| length * eighth / 8 / BLOCK * BLOCK));
    let mut salvages = 0;
    for (at, is_block) in places.flat_map(|at| [(at, true), (at + 9, false)]) {
        let world =
            damaged(&original, |log| if is_block { log[at..length.min(at + BLOCK)].fill(0) } else { log[at] ^= 4 });

        let loss = salvage(&world)["loss"].clone();

        let kept = world.records();
        let most_lost = if is_block { 64 } else { 16 };
        assert!(kept.len() >= 4000 - most_lost, "{} were kept after damage at {at}", kept.len());
        assert!(kept.iter().all(|(key, value)| whole[key] == *value));
        assert!(loss.is_null() || (loss["rooms"] == kept.len() && loss["complete"] == (kept == whole)), "{loss}");
        salvages += u32::from(!loss.is_null());
    }
    assert!(salvages > 4);
}

#[test]
fn a_cut_tail_keeps_the_rooms_that_are_still_in_the_file_whatever_the_order_of_its_segments() {
    let original = grown(4000);
    let whole = copy_of(&original).records();
    let log = read_log(&original);
    let mut reversed: Vec<Vec<u8>> = log.chunks(SEGMENT).rev().map(Vec::from).collect();
    reversed[0].resize(SEGMENT, 0);

    for log in [reversed.concat(), log] {
        let left = &log[..log.len() * 2 / 3];
        let world = damaged(&original, |log| *log = left.into());
        salvage(&world);

        // A value ends with its checksum, which tells it from any other.
        let endings: BTreeSet<&[u8]> = left.windows(12).collect();
        let in_file = whole.values().filter(|value| endings.contains(&value[value.len() - 12..])).count();
        let kept = world.records().len();
        assert!(in_file > 500 && kept * 100 >= in_file * 98, "{kept} of {in_file} were kept");
    }
}

#[test]
fn the_newest_version_of_each_record_is_kept_and_a_lifted_ban_stays_lifted() {
    let original = golden(CURRENT);
    let mut server = original.serve(&[]);
    original.run(&["admin", "unban", "192.0.2.7"]).ok();
    original.run(&["admin", "ban", "Ada"]).ok();
    assert_eq!(server.signal("TERM"), Some(0));
    let whole = original.export();
    // sled ignores a segment whose header is damaged.
    let world = damaged(&original, |log| log.chunks_mut(SEGMENT).for_each(|segment| segment[..20].fill(0)));
    world.run(&["check"]).refused(3, "hollow-server recover");
    let before = world.files();

    let rehearsal = world.run(&["repair", "--accept-loss", "--dry-run"]).ok();
    assert!(world.files() == before);
    let loss = salvage(&world)["loss"].clone();

    let [rooms, heroes] = [r#""type":"room""#, r#""type":"player""#].map(|kind| whole.matches(kind).count());
    assert!(world.export() == whole && !whole.contains("192.0.2.7"));
    assert!(rehearsal.out.contains(&format!("{rooms} rooms and {heroes} heroes")), "{rehearsal:?}");
    assert_eq!([&loss["rooms"], &loss["heroes"], &loss["complete"]], [&json!(rooms), &json!(heroes), &json!(true)]);
}

#[test]
fn a_database_with_nothing_left_is_refused_and_unchanged() {
    let original = grown(2000);
    for harm in [|log: &mut Vec<u8>| log.truncate(100), |log: &mut Vec<u8>| log.fill(0)] {
        let world = damaged(&original, harm);
        let before = world.files();

        world.run(&["repair", "--accept-loss", "--dry-run"]).refused(3, "no room or hero is left");
        world.run(&["repair", "--accept-loss"]).refused(3, "hollow-server recover");

        assert!(world.files() == before);
    }
}

#[test]
fn a_hero_whose_account_is_lost_or_goes_back_to_unclaimed_is_open_to_nobody() {
    let original = grown(7);
    let mut server = original.serve(&[]);
    original.run(&["admin", "allow", "Bram"]).ok();
    drop(["Ada", "Bram", "Cleo"].map(|name| original.join(&server, name)));
    assert_eq!(server.signal("TERM"), Some(0));
    let records = copy_of(&original).records();
    let keys = ["Ada", "Bram"].map(format2::account_key);
    let world = damaged(&original, |log| keys.iter().for_each(|key| erase(log, &records[key])));

    let loss = salvage(&world)["loss"].clone();

    assert_eq!((&loss["heroes"], &loss["locked"]), (&json!(3), &json!(["Ada", "Bram"])));
    assert_eq!(world.json(&["admin", "allowed"])[0]["player"], "Bram");
    let server = world.serve(&[]);
    for name in ["Ada", "Bram", "Cleo"] {
        assert_eq!(Player::join(world.dial(&server, name, "thief")).err(), Some(Failure::Refused(Reason::NameTaken)));
    }
    let mut owner = world.dial(&server, "Ada", "profile");
    owner.recovery_code = world.json(&["admin", "reset-key", "Ada"])[0]["code"].as_str().map(String::from);
    Player::join(owner).unwrap();
}

#[test]
fn the_undo_of_a_salvage_names_a_folder_with_the_original_files() {
    let world = damaged(&grown(2000), |log| log.truncate(400_000));
    let before = contents(&world.path.join("database"));

    let report = salvage(&world);

    let aside = Path::new(report["damaged_files"].as_str().unwrap());
    let undo = format!("hollow-server restore '{}' --replace --world '{}'", aside.display(), world.path.display());
    assert_eq!(report["rollback"], undo);
    assert!(contents(&aside.join("database")).iter().map(|file| &file.1).eq(before.iter().map(|file| &file.1)));
}
