//! `recover` and `backups`, and what a server writes for them.

use super::*;

#[test]
fn whatever_is_lost_of_a_world_its_refusal_names_recover_which_brings_everything_back() {
    type Harm = fn(&Path);
    let harms: [Harm; 9] = [
        |world| fs::write(world.join("identity.pem"), [0; 500]).unwrap(),
        |world| fs::remove_dir_all(world.join("database")).unwrap(),
        |world| fs::write(world.join("database/db"), "").unwrap(),
        |world| fs::write(world.join("database/db"), vec![0; 1 << 20]).unwrap(),
        |world| fs::remove_file(world.join("database/conf")).unwrap(),
        |world| fs::write(world.join("commits"), "99999").unwrap(),
        |world| fs::write(world.join("world.toml"), [0; 90]).unwrap(),
        |world| fs::remove_file(world.join("world.toml")).unwrap(),
        |world| {
            fs::remove_dir_all(world.join("database")).unwrap();
            contents(world)
                .iter()
                .filter(|file| file.0.parent() == Some(world))
                .for_each(|file| fs::remove_file(&file.0).unwrap());
        },
    ];
    let world = played("motd = 'ours'");
    let whole = world.state();
    let identity = fs::read(world.path.join("identity.pem")).unwrap();
    for (index, harm) in harms.into_iter().enumerate() {
        harm(&world.path);

        world.run(&["serve", "--listen", "127.0.0.1:0"]).refused(3, "`hollow-server recover`");
        if index > 0 {
            world.run(&["check"]).refused(3, "`hollow-server recover`");
        }
        let report = world.report(&["recover"]);

        assert!(report["complete"] == true && report["heroes"] == 1 && report["rooms"].as_u64() > Some(5), "{report}");
        assert!(world.state() == whole, "harm {index}");
    }
    assert!(
        world.report(&["config"])["motd"] == "ours" && fs::read(world.path.join("identity.pem")).unwrap() == identity
    );
}

#[test]
fn a_dry_run_changes_nothing_and_the_undo_brings_the_damaged_files_back() {
    let world = played("");
    fs::write(world.path.join("database/db"), "damaged").unwrap();
    let before = contents(&world.path);
    let database = contents(&world.path.join("database"));

    assert_eq!(world.report(&["recover", "--dry-run"])["heroes"], 1);
    assert!(contents(&world.path) == before);
    let report = world.report(&["recover"]);
    world.run(&["restore", report["set_aside"].as_str().unwrap(), "--replace"]).ok();

    assert!(contents(&world.path.join("database")) == database);
}

#[test]
fn a_restart_continues_the_journal_and_a_change_by_a_command_starts_it_again() {
    let world = played("");
    let bases = || names(&world.backups(), "base-").len();
    world.visit("Bram", 2);
    assert_eq!(bases(), 1);
    let before_pregen = world.state();

    world.run(&["pregen", "--rooms", "200"]).ok();
    let warned = world.report(&["recover", "--dry-run"]);
    assert!(warned["complete"] == false && warned["warning"].as_str().unwrap().contains("by a command"), "{warned}");
    world.visit("Ada", 2);
    let whole = world.state();
    world.lose_database();

    assert!(world.report(&["recover"])["complete"] == true && world.state() == whole);
    assert!(bases() == 2 && whole.len() > before_pregen.len() + 100);
}

#[test]
fn walking_is_not_journalled() {
    let world = World::default();
    let server = world.serve(&[]);
    let mut ada = world.join(&server, "Ada");
    let status = |field: &str| world.report(&["admin", "status"])[field].as_u64().unwrap();
    ada.until("her first save", |_| !world.lines("charted").is_empty() && !world.lines("player").is_empty());
    let bytes = status("journal_bytes");
    let commits = status("commits");

    // Walk back and forth diagonally, so as not to reach a door.
    for (round, way) in [1.0, -1.0].into_iter().cycle().take(6).enumerate() {
        let from = world.json(&["export"]);
        ada.held = hollow_shared::combat::Input::moving(glam::Vec2::splat(way));
        ada.until("a save", |_| world.json(&["export"]) != from && status("commits") > commits + round as u64);
    }

    assert_eq!(status("journal_bytes"), bytes);
}

#[test]
fn a_damaged_or_replaced_backup_is_passed_over_for_an_older_one_and_the_journal_since() {
    let world = World::with_config("backup_every_minutes = 1");
    let server = world.serve(&["--peaceful", "--speed", "32"]);
    let mut ada = world.join(&server, "Ada");
    while names(&world.backups(), "scheduled-").len() < 2 {
        explore(&mut ada, 1);
    }
    explore(&mut ada, 2);
    world.stop(server);
    let whole = world.state();
    let scheduled = names(&world.backups(), "scheduled-");
    let [.., older, newest] = &scheduled.iter().map(|name| world.backups().join(name)).collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert!(world.json(&["backups", "--verify"]).iter().all(|line| line["sound"] != false));
    world.run(&["backup", text(older)]).ok();
    flip_middle(newest);
    world.lose_database();

    let verified = world.run(&["backups", "--verify"]);
    let report = world.report(&["recover"]);

    assert!(verified.status == 1 && verified.out.matches("DAMAGED").count() == 1, "{verified:?}");
    assert!(report["complete"] == true && report["skipped"].as_array().unwrap().len() == 2, "{report}");
    assert!(world.state() == whole);
}

#[test]
fn a_journal_that_lacks_a_part_gives_the_last_sound_commit_and_says_so() {
    type Harm = fn(&Path);
    let harms: [(usize, Harm); 5] = [
        (1, flip_middle),
        (1, |segment| fs::remove_file(segment).unwrap()),
        (1, |segment| fs::write(segment, "").unwrap()),
        (2, flip_middle),
        (2, |segment| fs::remove_file(segment).unwrap()),
    ];
    let world = played("");
    let first_visit = world.state();
    for name in ["Bram", "Cleo"] {
        world.visit(name, 6);
    }
    let whole = world.state();
    let segments = contents(&world.backups().join("journal"));
    for (index, harm) in harms {
        let (path, bytes) = &segments[index];
        harm(path);

        let ran = world.run(&["recover"]).ok();

        let state = world.state();
        assert!(ran.out.contains("Warning: ") && ran.out.contains("are not included"), "{ran:?}");
        assert!(
            state != whole && first_visit.iter().filter(|line| line["name"] == "Ada").all(|line| state.contains(line))
        );
        assert!(world.json(&["check"]).is_empty());
        fs::write(path, bytes).unwrap();
    }
    assert!(world.report(&["recover"])["complete"] == true && world.state() == whole);
}

#[test]
fn with_backup_dir_the_whole_folder_may_go_and_no_new_world_takes_its_place() {
    let config = "backup_dir = '../other disk'";
    let world = played(config);
    let whole = world.state();
    let disk = world.beside("other disk");
    assert!(!world.backups().exists());
    fs::remove_dir_all(&world.path).unwrap();

    world.run(&["recover"]).refused(1, "--backup-dir");
    assert!(!world.path.exists());
    fs::create_dir(&world.path).and_then(|()| fs::write(world.path.join("server.toml"), config)).unwrap();
    world.run(&["serve", "--listen", "127.0.0.1:0"]).refused(3, "`hollow-server recover`");

    let elsewhere = world.sibling("elsewhere");
    elsewhere.run(&["recover", "--backup-dir", text(&disk)]).ok();
    world.run(&["recover"]).ok();
    assert!(world.state() == whole && elsewhere.state() == whole);
}

#[test]
fn with_the_journal_off_recover_takes_the_newest_backup_and_says_what_it_lacks() {
    let world = played("");
    fs::write(world.path.join("server.toml"), "journal = false").unwrap();
    let journal = contents(&world.backups());
    world.visit("Bram", 3);
    assert!(contents(&world.backups()) == journal);
    world.run(&["backup", text(&world.backups().join("scheduled-2999-01-01T000000Z.tar.gz"))]).ok();
    let whole = world.state();
    world.lose_database();

    let report = world.report(&["recover"]);

    assert!(report["complete"] == false && report["commits"] == 0 && world.state() == whole, "{report}");
}

#[test]
fn with_no_backup_recover_refuses_and_changes_nothing() {
    let world = World::with_config("");
    let other = World::with_config("");
    fs::create_dir(world.backups()).unwrap();
    other.run(&["backup", text(&world.backups().join("another world.tar.gz"))]).ok();
    let before = contents(&world.path);

    world.run(&["recover"]).refused(1, "has no backup of this world");
    world.run(&["recover", "--to", "yesterday"]).refused(2, "such as 90s");

    assert!(contents(&world.path) == before);
}

#[test]
fn old_backups_go_with_their_segments_and_what_is_listed_can_be_reached() {
    let world = World::with_config("backup_every_minutes = 1\nbackups_kept = 2\nbackups_daily = 0\nbackups_weekly = 0");
    let server = world.serve(&["--peaceful", "--speed", "32"]);
    let mut ada = world.join(&server, "Ada");
    while world.log().matches("backed up").count() < 4 {
        explore(&mut ada, 1);
    }
    world.stop(server);
    let whole = world.state();

    let listed = world.json(&["backups"]);

    let of = |event: &str| listed.iter().filter(|line| line["event"] == event).collect::<Vec<_>>();
    let backups = of("backup");
    let ranges = of("stretch");
    assert!(backups.len() == 2 && ranges.len() == 1 && ranges[0]["from"] == backups[0]["time"], "{listed:?}");
    // A third segment is that of a backup which the stop cut short.
    assert!((2..=3).contains(&names(&world.backups().join("journal"), "0").len()));
    let [from, to] = ["from", "to"].map(|end| ranges[0][end].as_str().unwrap());
    assert_eq!(world.report(&["recover", "--to", from])["backup"], backups[0]["file"]);
    world.run(&["recover", "--to", to]).ok();
    assert!(world.state() == whole);
    world.run(&["recover", "--to", "7d"]).refused(1, "before the earliest backup");
}

#[cfg(target_os = "linux")]
#[test]
fn a_recovery_that_is_killed_at_any_step_leaves_the_damaged_world_or_the_whole_one() {
    let world = played("");
    let whole = world.state();
    let damage = || fs::write(world.path.join("database/db"), "damaged").unwrap();
    let is_whole = || match world.run(&["check"]) {
        ran if ran.status == 0 => world.state() == whole || panic!("a third world"),
        _ => fs::read(world.path.join("database/db")).unwrap() != b"damaged" && panic!("the damaged files are gone"),
    };

    let outcomes = layouts::kill_at_every_step(&world, &["recover"], damage, is_whole);

    assert!(outcomes.iter().all(|&count| count >= 3), "{outcomes:?}");
}

#[test]
fn the_golden_journal_still_gives_the_golden_world() {
    let world = World::default();
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("../saves/golden");
    let archive = flate2::read::GzDecoder::new(fs::File::open(golden.join("format-4.journal.tar.gz")).unwrap());
    tar::Archive::new(archive).unpack(world.beside("")).unwrap();

    let report = world.report(&["recover", "--backup-dir", text(&world.beside("backups"))]);

    let exported = fs::read_to_string(golden.join("format-4.jsonl")).unwrap();
    let expected = without_positions(exported.lines().map(|line| serde_json::from_str(line).unwrap()).collect());
    assert!(
        report["complete"] == true && report["commits"].as_u64() > Some(100) && world.state() == expected,
        "{report}"
    );
}

#[test]
fn a_base_that_was_unzipped_or_repacked_where_it_lies_still_has_its_journal() {
    let scripts = ["gunzip base-*", "mkdir x && tar -xzf base-* -C x && tar -czf base-* -C x ."];
    for script in scripts {
        let world = played("");
        let whole = world.state();
        assert!(
            std::process::Command::new("sh")
                .args(["-c", script])
                .current_dir(world.backups())
                .status()
                .unwrap()
                .success()
        );
        world.lose_database();

        assert!(world.report(&["recover"])["complete"] == true && world.state() == whole, "{script}");
    }
}

#[test]
fn recover_says_what_to_do_about_the_wrong_folder_or_a_new_world_in_the_old_ones_place() {
    let world = played("backup_dir = '../disk/ours'");
    let (whole, disk) = (world.state(), world.beside("disk"));
    fs::remove_dir_all(&world.path).unwrap();
    world.run(&["recover", "--backup-dir", text(&disk)]).refused(1, "try --backup-dir");
    world.stop(world.serve(&[]));
    assert!(world.log().contains("made a new world"));

    world.run(&["recover", "--backup-dir", text(&disk.join("ours"))]).refused(1, "away and run this again");
    fs::rename(&world.path, world.beside("new")).unwrap();
    world.run(&["recover", "--backup-dir", text(&disk.join("ours"))]).ok();

    assert!(world.state() == whole);
}
