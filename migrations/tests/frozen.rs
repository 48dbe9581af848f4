//! A format never changes: a change to what is stored is a new format, with a golden save of its own.

use std::{fs, path::Path};

use hollow_migrations::{CURRENT, Record, RecordError, format1, format2, format4, upgrade};

/// The CRC-32 of each format's module, without its comments and spacing. Only that of an unreleased format may change.
const FINGERPRINTS: [u32; CURRENT as usize] = [1587147492, 3050525865, 2080423250, 4277902324];

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn no_layout_has_changed_and_every_format_has_its_golden_save() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let fingerprint = |format: u32| {
        let source = fs::read_to_string(here.join(format!("src/format{format}.rs"))).unwrap();
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(str::split_whitespace);
        crc32fast::hash(code.collect::<String>().as_bytes())
    };

    assert_eq!((1..=CURRENT).map(fingerprint).collect::<Vec<_>>(), FINGERPRINTS, "see CONTRIBUTING.md");
    for (format, ending) in (1..=CURRENT).flat_map(|format| [(format, "tar.gz"), (format, "jsonl")]) {
        let golden = here.join(format!("../saves/golden/format-{format}.{ending}"));
        assert!(golden.is_file(), "{} is missing; run scripts/golden", golden.display());
    }
}

#[test]
fn the_examples_in_the_format_page_are_exact() {
    let page = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/save-format.md")).unwrap();
    let key = format2::account_key("Ada");
    let account = format2::Account { allowed: true, ..Default::default() }.seal(&key);

    for bytes in [format1::room_key([1, 0, -2]), key, account, format1::Commits(300).seal(format1::COMMITS)] {
        assert!(page.contains(&format!("`{}`", hex(&bytes))), "{}", hex(&bytes));
    }
}

#[test]
fn a_step_refuses_a_record_that_it_cannot_read() {
    assert_eq!(upgrade(1, (format1::hero_key("Ada"), vec![1; 40])), Err(RecordError::Checksum));
    assert_eq!(upgrade(1, (b"?".into(), Vec::new())), Err(RecordError::Key));
}

/// The golden saves' heroes leave some fields at zero, where a step that dropped them would not show.
#[test]
fn every_field_of_a_hero_of_the_first_format_comes_through_all_steps() {
    let progress = |from: u32| {
        let [blades, vitality, strides, owed, best_depth, best_clear] = [1, 2, 3, 4, 5, 6].map(|field| from + field);
        format1::Progress { blades, vitality, strides, owed: vec![owed], best_depth, best_clear }
    };
    let hero = format1::Hero {
        cell: [1, 2, 3],
        position: [0.5, -1.5],
        run: 4,
        hp: 2.5,
        shards: 130,
        rations: 5,
        progress: progress(10),
        checkpoint: [6, 7, 8],
        checkpoint_progress: progress(20),
        pile: Some(format1::Pile { cell: [9, 8, 7], position: [2.0, 3.0], shards: 205 }),
    };
    let key = format1::hero_key("Ада");

    let (key, value) = upgrade(1, (key.clone(), hero.seal(&key))).unwrap().record;

    assert_eq!(format4::Hero::open(&key, &value).unwrap().base, hero);
}
