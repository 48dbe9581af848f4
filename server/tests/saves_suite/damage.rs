//! Damaged worlds, and full disks.

use hollow_migrations::CURRENT;

use super::*;

fn cut(path: PathBuf, bytes: u64) {
    File::options().write(true).open(path).unwrap().set_len(bytes).unwrap();
}

/// Runs every command that needs a sound world, and checks that each refuses it.
fn all_refuse(world: &World, cause: &str) {
    let backup = world.named("refused");
    let serve = ["serve", "--listen", "127.0.0.1:0", "--migrate"];
    for command in [&["check"][..], &["export"], &["map"], &["repair"], &["backup", &backup], &serve] {
        world.run(command).refused(3, cause);
    }
}

#[test]
fn a_newer_emptied_or_incomplete_world_is_refused_untouched_and_a_backup_brings_it_back() {
    type Harm = fn(&Path);
    let harms: [(Harm, &str); 7] = [
        (|world| fs::write(world.join("world.toml"), "format = 99").unwrap(), "use a newer build"),
        (|world| cut(world.join("world.toml"), 60), "restore a backup"),
        (|world| fs::remove_file(world.join("world.toml")).unwrap(), "lost its world.toml"),
        (|world| cut(world.join("database/db"), 0), "db is missing or empty; restore"),
        (|world| fs::remove_file(world.join("database/conf")).unwrap(), "conf is missing or empty; restore"),
        (|world| fs::remove_dir_all(world.join("database")).unwrap(), "db is missing or empty; restore"),
        (|world| fs::remove_file(world.join("commits")).unwrap(), "commits is missing"),
    ];
    for (format, (harm, cause)) in [1, CURRENT].into_iter().flat_map(|format| harms.map(|harm| (format, harm))) {
        let world = golden(format);
        let original = world.export();
        world.run(&["backup", &world.named("backup")]).ok();
        harm(&world.path);
        let before = world.files();

        all_refuse(&world, cause);
        world.run(&["migrate"]).refused(3, cause);

        assert!(world.files() == before, "{cause}");
        world.run(&["restore", &world.named("backup"), "--replace"]).ok();
        assert_eq!(world.export(), original);
    }
}

#[test]
fn a_database_that_is_cut_short_is_refused_until_the_loss_is_accepted() {
    // Reopening makes sled index its log, and the index then points past the cut.
    for (reopened, bytes) in [(false, 400_000), (true, 400_000)] {
        let world = grown(2000);
        let whole = world.export();
        if reopened {
            world.run(&["pregen", "--rooms", "1"]).ok();
        }
        cut(world.path.join("database/db"), bytes);

        all_refuse(&world, "--accept-loss");
        all_refuse(&world, "hollow-server recover");
        let report = world.json(&["repair", "--accept-loss"]).pop().unwrap();

        assert!(report["loss"]["held"].as_u64() < report["loss"]["expected"].as_u64(), "{report}");
        assert!(Path::new(report["damaged_files"].as_str().unwrap()).join("database/db").is_file());
        let left = world.export();
        assert!(left.lines().skip(1).all(|line| whole.contains(line)) && left.lines().count() > 500);
        assert!(world.json(&["check"]).is_empty());
        world.join(&world.serve(&[]), "Ada");
    }
}

#[test]
fn a_flipped_bit_anywhere_in_the_log_is_harmless_or_refused_and_never_a_panic_or_a_silent_loss() {
    let original = grown(3000);
    let whole = original.export();
    let log = fs::read(original.path.join("database/db")).unwrap();
    let mut refusals = 0;
    for at in (1..12).map(|twelfth| log.len() * twelfth / 12) {
        let world = copy_of(&original);
        let mut flipped = log.clone();
        flipped[at] ^= 4;
        fs::write(world.path.join("database/db"), flipped).unwrap();

        let ran = world.run(&["export"]);

        if ran.status == 0 {
            assert!(ran.out == whole, "a flip at {at} lost something silently");
            continue;
        }
        refusals += 1;
        ran.refused(3, "--accept-loss");
        world.run(&["repair", "--accept-loss"]).ok();
        assert!(world.json(&["check"]).is_empty());
    }
    assert!(refusals > 0);
}

#[test]
fn losing_any_file_of_the_database_but_its_log_costs_no_record() {
    type Harm = fn(&Path);
    let harms: [Harm; 3] = [
        |world| fs::remove_file(world.join("commits")).unwrap(),
        |world| fs::remove_file(world.join("database/conf")).unwrap(),
        |world| cut(world.join("database/conf"), 30),
    ];
    for harm in harms {
        let world = golden(CURRENT);
        let whole = world.export();
        harm(&world.path);

        world.run(&["repair", "--accept-loss"]).ok();

        assert_eq!(world.export(), whole);
    }
}

#[test]
fn only_serve_pregen_import_and_restore_make_a_world() {
    let world = World::default();
    for command in [&["check"][..], &["export"], &["map"], &["repair"], &["migrate"], &["backup", &world.named("b")]] {
        world.run(command).refused(3, "there is no world");
    }
    assert!(!world.path.exists() && !world.beside("b").exists());
}

#[cfg(target_os = "linux")]
mod full_disk {
    use std::{
        io::BufReader,
        process::{Command, Stdio},
    };

    use hollow_server::net::Failure;
    use hollow_shared::{
        Seed,
        brain::Pilot,
        protocol::{Notice, Reason},
    };

    use super::*;
    use crate::harness::Server;

    /// A command whose writes really fail, once they are past `kib` of any file.
    fn limited(world: &World, kib: &str, arguments: &[&str]) -> Command {
        let inner = world.command(arguments);
        let mut shell = Command::new("bash");
        shell.arg("-c").arg(format!("trap '' XFSZ; ulimit -f {kib}; exec \"$0\" \"$@\""));
        shell.arg(inner.get_program()).args(inner.get_args()).stdout(Stdio::piped()).stderr(Stdio::piped());
        shell
    }

    #[test]
    fn a_server_that_cannot_write_tells_its_players_stops_with_3_and_has_lost_nothing_that_it_told() {
        let world = grown(1);
        let serve = ["serve", "--json", "--listen", "127.0.0.1:0", "--peaceful", "--speed", "16"];
        let mut child = limited(&world, "unlimited", &serve).spawn().unwrap();
        let out = BufReader::new(child.stdout.take().unwrap());
        let mut err = child.stderr.take().unwrap();
        let mut server = Server { address: String::new(), child, out };
        server.address = server.line()["address"].as_str().unwrap().into();
        let mut ada = world.join(&server, "Ada");
        let limit = ["--fsize=32768", "--pid", &server.child.id().to_string()];
        assert!(Command::new("prlimit").args(limit).status().unwrap().success());
        ada.pilot = Some(Pilot::exploring(Seed(1)));

        assert_eq!(ada.until_cut(), Failure::Refused(Reason::StorageFailed));

        assert_eq!(server.child.wait().unwrap().code(), Some(3));
        assert!(std::io::read_to_string(&mut err).unwrap().contains("File too large"));
        assert!(world.json(&["check"]).is_empty());
        let mut stored = world.json(&["export"]);
        let mut entered = 0;
        for notice in &ada.notices {
            if let Notice::Entered(told) = notice {
                assert_eq!(room(&mut stored, told.room.cell.into())["tiles"], json!(told.room.tiles.rows()));
                entered += 1;
            }
        }
        assert!(entered > 2);
        drop(ada);
        world.join(&world.serve(&[]), "Ada");
    }

    #[test]
    fn a_command_that_cannot_write_fails_with_3_and_leaves_things_as_they_were() {
        let old = golden(1);
        let vacant = World::default();
        let before = old.files();
        let backup = old.named("backup");
        let export = golden_file(1, "jsonl");
        old.run(&["backup", &backup]).ok();
        let archive = fs::read(&backup).unwrap();
        let commands = [
            (&old, &["migrate"][..]),
            (&old, &["restore", &backup, "--replace"]),
            (&old, &["backup", &backup]),
            (&vacant, &["restore", &backup]),
            (&vacant, &["import", export.to_str().unwrap()]),
        ];

        for (world, command) in commands {
            let ran = limited(world, "4", command).output().unwrap();

            assert!(
                ran.status.code() == Some(3) && String::from_utf8_lossy(&ran.stderr).contains("too large"),
                "{ran:?}"
            );
            assert!(old.files() == before && !vacant.path.exists() && fs::read(&backup).unwrap() == archive);
        }
    }
}

#[test]
fn a_record_that_has_vanished_from_the_middle_is_noticed_though_the_commit_count_is_right() {
    let world = grown(50);
    let database = world.sled();
    database.remove(hollow_migrations::format1::room_key([1, 0, 0])).unwrap().unwrap();
    database.flush().unwrap();
    drop(database);

    world.run(&["check"]).refused(3, "lost some of its records");
    world.run(&["serve", "--listen", "127.0.0.1:0"]).refused(3, "--accept-loss");

    world.run(&["repair", "--accept-loss"]).ok();
    assert_eq!(world.json(&["export"]).len(), 1 + 49);
}

#[test]
fn a_large_world_is_read_through_while_served_and_a_loss_stops_that_server_and_the_next() {
    let world = grown(60_000);
    let mut server = world.serve(&[]);
    let mut ada = world.join(&server, "Ada");
    ada.until("the records to be read", |_| world.log().contains("every record is accounted for"));
    assert_eq!(server.signal("TERM"), Some(0));
    let database = world.sled();
    database.remove(hollow_migrations::format1::room_key([9, 9, 9])).unwrap().unwrap();
    database.flush().unwrap();
    drop(database);

    let listened = world.run(&["serve", "--listen", "127.0.0.1:0", "--json"]);
    let refused = world.run(&["serve", "--listen", "127.0.0.1:0", "--json"]);

    assert!(listened.out.contains("listening") && listened.err.contains("lost some of its records"), "{listened:?}");
    assert_eq!((listened.status, refused.out.as_str()), (3, ""));
    refused.refused(3, "lost some of its records");
}
