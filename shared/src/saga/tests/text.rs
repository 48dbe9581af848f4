//! The chronicle's text.

use std::collections::BTreeSet;

use crate::{
    Seed,
    combat::EnemyKind,
    saga::{
        Class, HallKind, Language, LinePicker, Overlord, Speaker, Theme, Word, party::NAMES, schemes::PROVOCATIONS,
    },
};

const ENGLISH: &str = include_str!("../../../data/citadel/en.ftl");
const RUSSIAN: &str = include_str!("../../../data/citadel/ru.ftl");

/// Each message's id, with the gaps on its first line.
fn messages(text: &str) -> Vec<(&str, BTreeSet<&str>)> {
    let gaps = |line| str::split(line, '$').skip(1).filter_map(|rest| rest.split(' ').next()).collect();
    text.lines().filter_map(|line| line.split_once(" = ")).map(|(id, line)| (id, gaps(line))).collect()
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_gaps() {
    let english = messages(ENGLISH);
    let russian = messages(RUSSIAN);

    assert!(english.len() > 400 && english.len() == russian.len());
    english.iter().zip(&russian).for_each(|(english, russian)| assert_eq!(english, russian));
}

#[test]
fn all_that_can_be_seen_has_a_name() {
    let mut wanted: Vec<(&str, String)> = Vec::new();
    wanted.extend(Overlord::ALL.iter().flat_map(|one| ["overlord", "tag"].map(|group| (group, one.key().into()))));
    wanted.extend(HallKind::ALL.iter().flat_map(|one| ["hall", "in"].map(|group| (group, one.key().into()))));
    wanted.extend(Theme::ALL.iter().map(|one| ("theme", one.key().into())));
    wanted.extend(Class::ALL.iter().map(|one| ("class", one.key().into())));
    wanted.extend(Class::ALL.iter().flat_map(|one| (1..=NAMES).map(|name| ("hero", format!("{}-{name}", one.key())))));
    wanted.extend(EnemyKind::all().filter(|kind| kind.0 >= 128).map(|kind| ("monster", kind.key().into())));

    for (group, key) in wanted {
        assert!(Language::English.name(group, &key).is_some_and(|name| name.is_ascii()), "{group}-{key}");
        assert!(Language::Russian.name(group, &key).is_some_and(|name| !name.is_ascii()), "{group}-{key}");
    }
}

#[test]
fn every_overlord_has_words_for_everything() {
    for overlord in Overlord::ALL {
        for topic in PROVOCATIONS.into_iter().chain(["idle", "win", "lose", "meddle"]) {
            assert!(LinePicker::lines(&format!("{}-{topic}", overlord.key())) > 0, "{overlord:?} on {topic}");
        }
    }
}

#[test]
fn an_entry_from_a_later_version_has_no_text() {
    let write = |topic, word| LinePicker::new(Seed(1)).write(0, Speaker::Heroes, topic, &[("hero", word)]);

    assert!(write("fall", Word::term("hero", "rogue-1")).text(Language::English).unwrap().contains("Pip"));
    assert_eq!(write("somersault", Word::term("hero", "rogue-1")).text(Language::English), None);
    assert_eq!(write("fall", Word::term("hero", "monk-1")).text(Language::English), None);
}

#[test]
fn a_language_is_read_from_a_locale() {
    let read = ["ru_RU.UTF-8", "RU", "en-GB", "de", ""].map(Language::of);

    assert_eq!(read, [Some(Language::Russian), Some(Language::Russian), Some(Language::English), None, None]);
}
