//! Worlds that use links, mounts or other disks, that are copied, that hold unrelated files, or that root works on.

use std::{
    os::unix::fs::{MetadataExt, PermissionsExt, lchown, symlink},
    process::Command,
};

use tempfile::TempDir;

use super::*;

const NOBODY: u32 = 65534;

/// A folder on another file system than the tests' worlds.
fn other_disk() -> TempDir {
    tempfile::tempdir_in("/dev/shm").unwrap()
}

fn shell(program: &str, arguments: &[&str]) {
    assert!(Command::new(program).args(arguments).status().unwrap().success(), "{program} {arguments:?}");
}

/// Moves a part of a world to a disk, and leaves a link.
fn link_away(world: &World, part: &str, disk: &TempDir) {
    let place = world.path.join(part);
    let target = disk.path().join(part.replace('/', "-"));
    shell("mv", &[text(&place), text(&target)]);
    symlink(target, place).unwrap();
}

/// Has strace kill a command as it enters its first call of a kind that changes a folder, then its second, and so on.
/// Gives how often that left the old world, and how often the new.
pub fn kill_at_every_step(world: &World, arguments: &[&str], reset: impl Fn(), is_new: impl Fn() -> bool) -> [u32; 2] {
    let mut outcomes = [0, 0];
    for (calls, step) in [("?rename,?renameat,?renameat2", 1), ("?unlink,unlinkat", 2), ("fsync", 4)] {
        for nth in (1..).step_by(step) {
            reset();
            if !world.run_and_kill_at(arguments, calls, nth) {
                break;
            }
            outcomes[usize::from(is_new())] += 1;
        }
    }
    outcomes
}

#[test]
fn any_part_may_be_a_link_to_another_disk_and_stays_one() {
    let layouts: [&[&str]; 3] = [
        &["database", "backups"],
        &["database/db", "database/blobs", "database/conf", "recordings"],
        &["world.toml", "commits", "server.toml", "identity.pem", "journal.position", "lock", "backups/journal"],
    ];
    for parts in layouts {
        let world = played("record = true");
        let disk = other_disk();
        let backup = world.beside("backup");
        let older = world.state();
        world.run(&["backup", text(&backup)]).ok();
        parts.iter().for_each(|part| link_away(&world, part, &disk));
        fs::write(world.path.join("server.toml"), "motd = 'newer'").unwrap();
        world.visit("Bram", 3);
        let newer = world.state();

        let restored = world.report(&["restore", text(&backup), "--replace"]);
        assert!(world.state() == older && world.report(&["config"])["record"] == true);
        world.run(&["restore", restored["set_aside"].as_str().unwrap(), "--replace"]).ok();
        assert!(world.state() == newer);
        fs::write(world.path.join("database/db"), "damaged").unwrap();
        world.run(&["recover"]).ok();
        assert!(world.state() == newer);
        fs::write(world.path.join("commits"), "99999").unwrap();
        world.run(&["repair", "--accept-loss"]).ok();

        assert!(world.state() == newer && parts.iter().all(|part| world.path.join(part).is_symlink()), "{parts:?}");
        world.join(&world.serve(&QUICK), "Ada");
    }
}

#[test]
fn a_restore_through_links_that_is_killed_at_any_step_leaves_one_whole_world() {
    let world = played("");
    let source = World::with_config("motd = 'other'");
    let disk = other_disk();
    let backups = [&world, &source].map(|world| world.beside("backup"));
    [&world, &source].iter().for_each(|world| drop(world.run(&["backup", text(&world.beside("backup"))]).ok()));
    ["database/db", "world.toml", "server.toml", "backups"].iter().for_each(|part| link_away(&world, part, &disk));
    let whole = |world: &World| (world.state(), world.report(&["config"]));
    let old = whole(&world);
    let new = whole(&source);
    let reset = || {
        let aside = world.report(&["restore", text(&backups[0]), "--replace"])["set_aside"].clone();
        fs::remove_dir_all(aside.as_str().unwrap()).unwrap();
    };
    let is_new = || whole(&world) == new || (whole(&world) != old && panic!("a third world"));

    let outcomes = kill_at_every_step(&world, &["restore", text(&backups[1]), "--replace"], reset, is_new);

    assert!(outcomes.iter().all(|&count| count >= 3), "{outcomes:?}");
    assert!(
        names(&world.backups(), ".").is_empty() && names(&world.backups(), "replaced-").len() >= outcomes[1] as usize
    );
}

#[test]
fn mounted_parts_are_written_through_and_one_that_cannot_be_is_refused_before_any_change() {
    let world = played("motd = 'mounted'");
    let source = World::with_config("motd = 'other'");
    let backup = source.beside("backup");
    source.run(&["backup", text(&backup)]).ok();
    let before = world.state();
    let program = env!("CARGO_BIN_EXE_hollow-server");
    // Each part is mounted on itself, in a namespace that ends with the command.
    let restore = |mounts: &str, flag: &str| {
        let script = format!("set -e; cd \"$1\"; {mounts}; exec \"$0\" restore \"$2\" --replace {flag} --world .");
        let ran = Command::new("unshare")
            .args(["-rm", "sh", "-c", &script, program, text(&world.path), text(&backup)])
            .output()
            .unwrap();
        (ran.status.code(), String::from_utf8(ran.stderr).unwrap())
    };
    if !Command::new("unshare").args(["-rm", "true"]).status().is_ok_and(|status| status.success()) {
        return eprintln!("skipped: this system allows no mount namespace");
    }
    let read_only = "mount --bind server.toml server.toml; mount -o remount,bind,ro server.toml";

    let (status, said) = restore(read_only, "");
    assert!(status == Some(3) && said.contains("server.toml") && world.state() == before, "{said}");

    let everything = "for part in database database/db commits world.toml; do mount --bind $part $part; done";
    let full_backups = "mount -t tmpfs -o size=4k none backups";
    let (status, said) = restore(&format!("{read_only}; {everything}; {full_backups}"), "--keep-access");
    assert!(status == Some(0) && world.lines("room") == source.lines("room"), "{said}");
    let aside = world.sibling("aside");
    shell(
        "mv",
        &[
            text(&world.path.join("database").join(&names(&world.path.join("database"), "replaced-")[0])),
            text(&aside.path),
        ],
    );
    assert!(aside.state() == before && world.report(&["config"])["motd"] == "mounted");
}

#[test]
fn a_link_to_a_disk_that_is_not_mounted_is_named_and_nothing_stands_in_for_the_disk() {
    let world = played("");
    let disk = other_disk();
    link_away(&world, "database", &disk);
    let whole = world.state();
    let mount = disk.path().to_owned();
    drop(disk);

    for command in [&["serve", "--listen", "127.0.0.1:0"][..], &["check"], &["recover"]] {
        world.run(command).refused(3, "mount its disk");
    }

    assert!(!mount.exists());
    fs::remove_file(world.path.join("database")).unwrap();
    assert!(world.report(&["recover"])["complete"] == true && world.state() == whole);
}

#[test]
fn a_copy_of_a_folder_takes_no_order_and_no_backup_of_the_originals() {
    let world = played("backup_dir = '../disk'\nbackups_kept = 1");
    let server = world.serve(&QUICK);
    let copy = world.sibling("copy");
    shell("cp", &["-a", text(&world.path), text(&copy.path)]);

    copy.run(&["admin", "kick", "Ada"]).refused(1, "no server is running");
    copy.run(&["admin", "ban", "192.0.2.7"]).ok();
    assert!(world.json(&["admin", "bans"]).is_empty());
    let held = fs::File::open(copy.path.join("lock")).unwrap();
    held.lock().unwrap();
    copy.run(&["admin", "stop"]).refused(1, "no server is running");
    copy.run(&["export"]).refused(3, "in use");
    drop(held);
    world.stop(server);
    copy.visit("Bram", 3);

    let states = [world.state(), copy.state()];
    assert!(states[0] != states[1] && world.lines("account")[0]["banned"] == false);
    for (world, state) in [&world, &copy].into_iter().zip(states) {
        world.lose_database();
        assert!(world.report(&["recover"])["complete"] == true && world.state() == state);
    }
}

#[test]
fn a_copy_whose_database_is_a_link_to_the_originals_cannot_change_it() {
    let world = played("");
    let disk = other_disk();
    link_away(&world, "database", &disk);
    world.stop(world.serve(&QUICK));
    let whole = world.state();
    let copy = world.sibling("copy");
    shell("cp", &["-a", text(&world.path), text(&copy.path)]);

    for command in [&["serve", "--listen", "127.0.0.1:0"][..], &["recover"], &["pregen", "--rooms", "99"]] {
        copy.run(command).refused(3, "is a link to the database of");
    }

    assert!(world.state() == whole);
    fs::remove_dir_all(&world.path).unwrap();
    copy.run(&["pregen", "--rooms", "99"]).ok();
}

#[test]
fn unrelated_files_block_no_command_and_are_left_alone() {
    let world = World::default();
    let litter = |folder: &str| {
        fs::create_dir_all(world.path.join(folder).join("lost+found")).unwrap();
        [".DS_Store", "Thumbs.db", "._db"]
            .iter()
            .for_each(|name| fs::write(world.path.join(folder).join(name), "x").unwrap());
    };
    ["", "database", "backups"].into_iter().for_each(litter);
    fs::write(world.path.join("server.toml"), "name = 'Ours'").unwrap();
    fs::write(world.path.join("notes.txt"), "mine").unwrap();
    world.run(&["serve", "--listen", "127.0.0.1:0"]).refused(3, "notes.txt");
    fs::remove_file(world.path.join("notes.txt")).unwrap();

    world.stop(world.serve(&QUICK));
    ["database/blobs", "backups/journal"].into_iter().for_each(litter);
    for stray in
        ["notes.txt", "database/notes.txt", "backups/notes.tar.gz", "backups/journal/0000000001 (copy).journal"]
    {
        fs::write(world.path.join(stray), "mine").unwrap();
    }
    shell("mkfifo", &[text(&world.path.join("database/pipe"))]);
    world.visit("Ada", 2);
    let whole = world.state();

    assert!(world.report(&["recover"])["complete"] == true && world.state() == whole);
    assert!(world.report(&["config"])["name"] == "Ours");
    assert!(["database/notes.txt", "database/blobs/.DS_Store"].iter().all(|name| world.path.join(name).exists()));
}

#[test]
fn a_backup_that_is_unpacked_over_a_world_is_pointed_out_and_can_be_restored() {
    let world = played("");
    let backup = world.beside("backup");
    let older = world.state();
    world.run(&["backup", text(&backup)]).ok();
    world.run(&["pregen", "--rooms", "100"]).ok();
    shell("tar", &["-xzf", text(&backup), "-C", text(&world.path)]);

    world.stop(world.serve(&[]));
    world.run(&["restore", text(&world.path), "--replace"]).ok();

    assert!(world.log().contains("unpacked backup") && world.state() == older);
}

#[test]
fn a_swap_that_an_older_build_could_not_finish_is_finished() {
    let world = played("");
    let disk = other_disk();
    let newer = World::with_config("");
    let older = world.state();
    link_away(&world, "backups", &disk);
    let ready = world.path.join("swap.ready");
    ["new", "old"].iter().for_each(|part| fs::create_dir_all(ready.join(part)).unwrap());
    fs::write(ready.join("keep-as"), "replaced").unwrap();
    let state = newer.state();
    for part in ["world.toml", "commits", "database"] {
        fs::rename(newer.path.join(part), ready.join("new").join(part)).unwrap();
    }
    fs::rename(world.path.join("world.toml"), ready.join("old/world.toml")).unwrap();

    assert!(world.state() == state && !ready.exists());
    let mut aside = World::default();
    aside.path = world.path.join("replaced");
    assert!(aside.state() == older);
}

#[test]
fn the_lock_is_taken_on_a_file_that_is_open_for_writing_as_nfs_needs() {
    let world = World::with_config("");
    let command = world.command(&["check"]);
    let mut strace = Command::new("strace");

    let trace = strace
        .args(["-qq", "-e", "trace=openat,flock"])
        .arg(command.get_program())
        .args(command.get_args())
        .output()
        .unwrap();

    let trace = String::from_utf8(trace.stderr).unwrap();
    let lines: Vec<&str> = trace.lines().collect();
    let opened: Vec<&str> = lines.windows(2).filter(|pair| pair[1].contains("LOCK_EX")).map(|pair| pair[0]).collect();
    assert!(!opened.is_empty() && opened.iter().all(|line| line.contains("O_RDWR")), "{opened:?}");
}

#[test]
fn root_leaves_nothing_that_the_servers_user_cannot_write() {
    let source = played("");
    let mut world = World::default();
    let home = world.beside("home");
    let backup = source.beside("backup");
    let export = source.beside("export");
    fs::create_dir(&home).unwrap();
    if lchown(&home, Some(NOBODY), Some(NOBODY)).is_err() {
        return eprintln!("skipped: this is not root");
    }
    fs::set_permissions(world.beside(""), PermissionsExt::from_mode(0o755)).unwrap();
    // Only root can read these two.
    fs::set_permissions(source.beside(""), PermissionsExt::from_mode(0o700)).unwrap();
    source.run(&["backup", text(&backup)]).ok();
    fs::write(&export, source.run(&["export"]).ok().out).unwrap();
    let assert_all_theirs = |what: &str| {
        let mut entries = walkdir::WalkDir::new(&home).into_iter().map(Result::unwrap);
        let roots = entries.find(|entry| entry.metadata().unwrap().uid() != NOBODY);
        assert!(roots.is_none(), "{what} left {roots:?}");
    };

    for (name, command) in
        [("a", ["restore", text(&backup)]), ("b", ["import", text(&export)]), ("c/d", ["pregen", "--rooms=9"])]
    {
        world.path = home.join(name);
        world.run(&command).ok();
        assert_all_theirs(command[0]);
    }
    let inside = world.backups().join("mine.tar.gz");
    let map = world.path.join("map.html");
    fs::remove_file(world.path.join("lock")).unwrap();
    world.run(&["check"]).ok();
    world.run(&["backup", text(&inside)]).ok();
    world.run(&["backup", text(&backup)]).ok();
    world.run(&["map", "--out", text(&map)]).ok();
    world.visit("Bram", 2);
    world.lose_database();
    world.run(&["recover"]).ok();
    world.run(&["restore", text(&backup), "--replace"]).ok();

    assert_all_theirs("the commands");
    assert_eq!(fs::metadata(backup).unwrap().uid(), 0);
}
