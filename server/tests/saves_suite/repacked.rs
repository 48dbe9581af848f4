//! `restore` of backups and world folders that have been through `gzip` and `tar`.

use hollow_migrations::CURRENT;

use super::*;

/// Runs a shell script beside a world.
fn shell(world: &World, script: &str) {
    let ran = Command::new("sh").args(["-ec", script]).current_dir(world.beside("")).output().unwrap();
    assert!(ran.status.success(), "{script}: {ran:?}");
}

/// A world with settings, and beside it its backup `b.tar.gz`, that unpacked as `x`, and a copy of its folder as `w`.
fn backed_up(world: World) -> World {
    fs::write(world.path.join("server.toml"), "motd = 'welcome'").unwrap();
    world.run(&["backup", &world.named("b.tar.gz")]).ok();
    shell(&world, &format!("mkdir x; tar -xzf b.tar.gz -C x; cp -r '{}' w", world.path.display()));
    world
}

/// Checks that each script makes an `out` that restores to the same records and settings.
fn all_restore(world: &World, scripts: &[&str]) {
    let expected = world.export();
    for script in scripts {
        let copy = World::default();
        shell(world, &format!("rm -rf out y; {script}"));

        let ran = copy.run(&["restore", &world.named("out")]);

        assert!(ran.status == 0 && copy.export() == expected, "{script}: {ran:?}");
        assert_eq!(copy.json(&["config"])[0]["motd"], "welcome", "{script}");
    }
}

#[test]
fn a_backup_that_was_unzipped_or_packed_again_gives_the_same_world() {
    let long = "д".repeat(90);
    all_restore(
        &backed_up(golden(CURRENT)),
        &[
            "gzip -dc b.tar.gz >out",
            "gzip -c <b.tar.gz >out",
            "(cat b.tar.gz; head -c 9000 /dev/zero) >out",
            "gzip -dc b.tar.gz >y; (head -c 3000 y | gzip; tail -c +3001 y | gzip) >out",
            "tar -czf out -C x .",
            "tar -czf out -C x world.toml checksum records server.toml",
            "tar -cf out --format=v7 x",
            &format!("mkdir y; cp -r x y/{long}; tar -czf out --format=gnu y"),
            &format!("mkdir y; cp -r x y/{long}; tar -czf out --format=pax --pax-option=comment=global y"),
            "cp -r x y; for f in ._world.toml .DS_Store records/._00000001 records/.DS_Store; do echo mac >y/$f; done; \
            tar -czf out y",
            "cp -r x out",
        ],
    );
}

#[test]
fn a_backup_unpacked_over_a_world_and_a_larger_backup_gives_just_what_it_held() {
    let small = grown(7);
    let large = backed_up(grown(12_000));
    let copy = World::default();
    small.run(&["backup", &large.named("small.tar.gz")]).ok();
    shell(&large, "test -e x/records/00000002; tar -xzf b.tar.gz -C w; tar -xzf small.tar.gz -C w");
    fs::write(large.beside("w/set-aside.jsonl"), "of the larger world").unwrap();

    copy.run(&["restore", &large.named("w")]).ok();

    assert_eq!(copy.export(), small.export());
    assert!(!copy.path.join("set-aside.jsonl").exists());
    all_restore(&large, &["tar -czf out -C x checksum records/00000002 records/00000001 server.toml world.toml"]);
}

#[test]
fn a_tarred_world_folder_of_any_format_gives_the_same_world() {
    for format in 1..=CURRENT {
        let world = World::default();
        world.run(&["restore", golden_file(format, "tar.gz").to_str().unwrap()]).ok();
        assert_eq!(world.export(), fs::read_to_string(golden_file(format, "jsonl")).unwrap());
    }
    let world = backed_up(golden(CURRENT));
    let older = grown(7);
    shell(&world, &format!("mkdir w/backups; cp b.tar.gz w/backups; cp -r '{}' w/backups/old", older.path.display()));
    all_restore(
        &world,
        &[
            "tar -cf out w",
            "tar -czf out -C w .",
            "tar -czf out -C w backups commits database server.toml world.toml",
            "cp -r w y; rm -r y/database; ln -s ../w/database y/database; tar -czhf out y",
        ],
    );
}

#[test]
fn a_file_that_is_sound_but_cannot_be_restored_is_named_and_not_given_up() {
    let world = backed_up(grown(63));
    fs::write(world.beside("export"), world.export()).unwrap();
    let scripts = [
        (r"printf 'PK\003\004' >out", "`unzip`"),
        (r"printf '\3757zXZ\000' >out", "`unxz`"),
        (r"printf '\050\265\057\375' >out", "`unzstd`"),
        ("cp export out", "hollow-server import"),
        ("gzip -c export >out", "hollow-server import"),
        ("tar -cf out b.tar.gz", "if a backup is inside"),
        ("gzip <b.tar.gz | gzip | gzip | gzip >out", "`gunzip`"),
        ("mkdir out", "no `checksum`"),
        ("cp -r x y; echo '# mine' >>y/server.toml; tar -czf out y", "was edited"),
        ("cp -r w y; tar -czf out w y", "several worlds"),
        ("cp -r w y; cp -r x/* y; tar -czf out y", "both a world's database and an unpacked backup"),
        ("cp -r w y; rm -r y/database; ln -s ../w/database y/database; tar -czf out y", "only a link for `database`"),
        ("cp -r w y; mkdir y/swap.ready; tar -czf out y", "was being replaced"),
        ("cp -r w y; truncate -s 9M y/database/db; tar -czSf out y", "sparse"),
        ("cp -r w y; truncate -s 900 y/database/db; tar -czf out y", "folder that does not open: "),
        ("cp -r w y; rm y/world.toml; cp -r w y/old; tar -czf out y", "cannot read world/world.toml"),
    ];
    for (script, cause) in scripts {
        let vacant = World::default();
        shell(&world, &format!("rm -rf out y; {script}"));

        let ran = vacant.run(&["restore", &world.named("out")]);

        ran.refused(2, cause);
        assert!(!ran.err.contains("use another backup") && !vacant.path.exists(), "{script}: {ran:?}");
    }
}

#[test]
fn a_tarred_world_folder_that_is_cut_short_is_refused_even_between_two_files() {
    let world = backed_up(grown(63));
    shell(&world, "tar -cf whole -b 1 -C w world.toml commits database server.toml");
    let whole = fs::read(world.beside("whole")).unwrap();

    // The last 2,048 bytes are `server.toml` and the end marker.
    for length in [whole.len() / 2, whole.len() - 2048] {
        World::default().run(&["restore", &world.file("cut", &whole[..length])]).refused(2, "cut short");
    }
}
