//! `backup`, `restore`, and the backups that a server schedules.

use std::io::{Read, Write};

use flate2::{Compression, write::GzEncoder};
use hollow_shared::{Seed, brain::Pilot};

use super::*;

type Entries = Vec<(String, Vec<u8>)>;

fn backup_of(world: &World) -> Vec<u8> {
    world.run(&["backup", &world.named("backup")]).ok();
    fs::read(world.beside("backup")).unwrap()
}

fn unpack(archive: &[u8]) -> Entries {
    let mut tar = tar::Archive::new(GzDecoder::new(archive));
    let read = |mut entry: tar::Entry<_>| {
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).unwrap();
        (entry.path().unwrap().display().to_string(), bytes)
    };
    tar.entries().unwrap().map(Result::unwrap).map(read).collect()
}

fn header(name: &str, size: u64, kind: tar::EntryType) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_size(size);
    header.set_entry_type(kind);
    header.set_cksum();
    header
}

/// Packs entries under any names, and then `tail`.
fn pack(entries: &[(String, Vec<u8>)], tail: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    for (name, bytes) in entries {
        gzip.write_all(header(name, bytes.len() as u64, tar::EntryType::Regular).as_bytes()).unwrap();
        gzip.write_all(&[bytes.as_slice(), &[0; 512]].concat()[..bytes.len().next_multiple_of(512)]).unwrap();
    }
    gzip.write_all(tail).unwrap();
    gzip.finish().unwrap()
}

#[test]
fn a_backup_of_a_served_world_brings_back_its_records_settings_and_identity() {
    let world = World::with_config("motd = 'welcome'");
    let copy = World::default();
    let mut server = world.serve(&[]);
    let certificate = server.line();
    let _ada = world.join(&server, "Ada");

    backup_of(&world);
    copy.run(&["restore", &world.named("backup")]).ok();

    assert_eq!((copy.export(), &copy.json(&["config"])[0]["motd"]), (world.export(), &json!("welcome")));
    assert_eq!(copy.serve(&[]).line(), certificate);
    #[cfg(unix)]
    for secret in [world.beside("backup"), copy.path.join("identity.pem"), copy.path.join("server.toml")] {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(secret).unwrap()) & 0o077, 0);
    }
    world.run(&["restore", &world.named("backup"), "--replace"]).refused(3, "in use");
}

#[test]
fn a_damaged_archive_is_refused_before_anything_is_written() {
    let whole = backup_of(&grown(63));
    let world = grown(1);
    let entries = unpack(&whole);
    let before = world.files();
    let last = entries.len() - 1;
    let edited = |edit: &dyn Fn(&mut Entries)| {
        let mut entries = entries.clone();
        edit(&mut entries);
        pack(&entries, &[0; 1024])
    };
    let named = |name: &str| edited(&|entries| entries[1].0 = name.into());
    let begun = |name, size, kind| pack(&entries[..1], header(name, size, kind).as_bytes());
    let mut bad = vec![
        (Vec::new(), "cut short"),
        (b"{\"type\":\"world\"}\n".to_vec(), "not a backup"),
        (pack(&[("thesis.txt".into(), b"mine".into())], &[0; 1024]), "not a backup"),
        ([whole.as_slice(), &whole].concat(), "past its checksum"),
        ([whole.as_slice(), b"more"].concat(), "past its checksum"),
        (edited(&|entries| entries[1].1[5] ^= 1), "checksum does not match"),
        (edited(&|entries| drop(entries.remove(last - 1))), "checksum does not match"),
        (edited(&|entries| drop(entries.pop())), "cut short"),
        (edited(&|entries| entries[0].1 = b"format = 99".into()), "newer build"),
        (edited(&|entries| entries[last - 1].1 = vec![0; 1 << 20]), "out of order"),
        (edited(&|entries| entries[last - 1].1 = vec![0xff; 64]), "over the limit"),
        (named("../escaped"), "no place"),
        (named(&world.named("escaped")), "no place"),
        (named("records/../../escaped"), "no place"),
        (begun("server.toml", 0, tar::EntryType::Symlink), "no place"),
        (begun("././@LongLink", 1 << 40, tar::EntryType::GNULongName), "no place"),
        (begun("records/00000001", 1 << 40, tar::EntryType::Regular), "unpacks to far more"),
        (pack(&entries, &vec![0; 4 << 20]), "past its checksum"),
    ];
    for at in [20, whole.len() / 3, whole.len() / 2, whole.len() - 6, whole.len() - 1] {
        let mut flipped = whole.clone();
        flipped[at] ^= 0x10;
        bad.extend([(flipped, "is damaged"), (whole[..at].to_vec(), "is damaged")]);
    }

    for (archive, cause) in bad {
        let file = world.file("bad", archive);
        let vacant = World::default();
        world.run(&["restore", &file, "--replace"]).refused(2, cause);
        vacant.run(&["restore", &file]).refused(2, cause);
        assert!(world.files() == before && !vacant.path.exists() && !world.beside("escaped").exists());
    }
    World::default().run(&["restore", &world.file("repacked", edited(&|_| {}))]).ok();
}

#[test]
fn restore_replaces_a_world_only_when_told_to_and_never_a_folder_of_other_files() {
    let source = grown(7);
    let world = grown(25);
    let other = World::default();
    let archive = world.file("archive", backup_of(&source));
    let present = world.export();
    fs::create_dir(&other.path).unwrap();
    fs::write(other.path.join("thesis.txt"), "mine").unwrap();

    other.run(&["restore", &archive, "--replace"]).refused(3, "not a world");
    world.run(&["restore", &archive]).refused(3, "--replace");
    let mut aside = World::default();
    aside.path = world.json(&["restore", &archive, "--replace"])[0]["set_aside"].as_str().unwrap().into();

    assert_eq!((world.export(), aside.export(), other.files().len()), (source.export(), present, 1));
}

#[test]
fn a_backup_replaces_an_earlier_backup_and_no_other_file() {
    let world = grown(1);
    let before = world.files();
    backup_of(&world);
    backup_of(&world);

    world.run(&["backup", &world.file("thesis.txt", "mine")]).refused(2, "not a backup");
    for own in ["world.toml", "lock", "database/db", "database/blobs/7", "database", "no/such"] {
        world.run(&["backup", world.path.join(own).to_str().unwrap()]).refused(2, "cannot write");
    }
    assert!(world.files() == before && fs::read(world.beside("thesis.txt")).unwrap() == b"mine");
}

#[test]
fn scheduled_backups_are_thinned_out_and_a_migrations_backup_never_is() {
    let world = golden(1);
    fs::write(world.path.join("server.toml"), "backup_every_minutes = 1\nbackups_kept = 2").unwrap();
    let migration = PathBuf::from(world.json(&["migrate"])[0]["backup"].as_str().unwrap());
    let stale = ["scheduled-2020-01-01T000000Z.tar.gz", "scheduled-2020-01-02T000000Z.tar.gz", "mine.tar.gz"];
    let stale = stale.map(|name| migration.with_file_name(name));
    for path in &stale {
        fs::copy(&migration, path).unwrap();
    }

    let mut server = world.serve(&["--speed", "64", "--peaceful"]);
    let mut ada = world.join(&server, "Ada");
    ada.pilot = Some(Pilot::exploring(Seed(1)));
    ada.until("the old backups to go", |_| !stale[0].exists() && !stale[1].exists());
    world.run(&["admin", "stop"]).ok();
    server.child.wait().unwrap();

    let mut backups = contents(&world.path.join("backups"));
    backups.retain(|(path, _)| !path.parent().unwrap().ends_with("journal"));
    assert!(backups.len() == 4 && migration.exists() && stale[2].exists());
    let copy = World::default();
    copy.run(&["restore", backups[3].0.to_str().unwrap()]).ok();
    assert!(copy.json(&["check"]).is_empty() && copy.export().lines().count() > 79);
}
