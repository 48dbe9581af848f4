//! The promise to released clients: every message still has the bytes in `promises/protocol.txt`.

use std::{collections::BTreeSet, time::Duration};

use serde::{
    Deserializer, Serialize,
    de::{DeserializeOwned, Error, Visitor, value},
    forward_to_deserialize_any,
};

use super::samples;
use crate::{
    combat::{CueKind, EnemyKind, Goal, Pose},
    content::{Count, Ground, StatusEffect},
    progress::{Card, Choice, Deal, DraftKind, Find, Item, Refusal, Slot},
    protocol::{
        Denial, Notice, PartyRequest, Reason, Request, Scope, decode, encode,
        login::Answer,
        moderation::{CommandError, RefusalDetail, Role, Verb},
        roads::Foe,
    },
    saga::{Class, HallKind, Mark, News, Overlord, PropKind, SagaReplica, Side, Sign, Speaker, Theme},
    world::{Biome, Direction, RoomKind},
};

const RECORDED: &str = include_str!("../../../../promises/protocol.txt");

/// A byte, or a length-prefixed part, which may grow at its end.
enum Piece {
    Byte(u8),
    Part(Vec<Piece>),
}

/// The words recorded under a name. With none, the test fails and shows the line to add.
fn recorded(name: &str, now: &str) -> std::str::SplitWhitespace<'static> {
    let line = RECORDED.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    line.unwrap_or_else(|| panic!("not recorded; append this to promises/protocol.txt:\n{name}: {now}"))
        .split_whitespace()
}

fn pieces(words: &mut dyn Iterator<Item = &str>) -> Vec<Piece> {
    let mut found = Vec::new();
    while let Some(word) = words.next().filter(|&word| word != "]") {
        found.push(if word == "[" {
            Piece::Part(pieces(words))
        } else {
            Piece::Byte(u8::from_str_radix(word, 16).unwrap())
        });
    }
    found
}

fn flat(pieces: &[Piece]) -> Vec<u8> {
    let bytes = |piece: &Piece| match piece {
        Piece::Byte(byte) => vec![*byte],
        Piece::Part(inner) => encode(&flat(inner)),
    };
    pieces.iter().flat_map(bytes).collect()
}

/// Whether a released client, which skips what follows the fields that it knows, reads `bytes` as the recording.
fn reads_as(mut bytes: &[u8], pieces: &[Piece]) -> bool {
    pieces.iter().all(|piece| match piece {
        Piece::Byte(byte) => bytes.split_off_first() == Some(byte),
        Piece::Part(inner) => crate::codec::take::<&[u8]>(&mut bytes).is_some_and(|part| reads_as(part, inner)),
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

fn assert_still_written(name: &str, bytes: &[u8]) {
    let now = hex(bytes);
    assert!(reads_as(bytes, &pieces(&mut recorded(name, &now))), "a released client would misread {name}, now {now}");
}

fn assert_still_read<T: Serialize + DeserializeOwned + PartialEq>(name: &str, sample: &T) {
    let bytes = flat(&pieces(&mut recorded(name, &hex(&encode(sample)))));
    assert!(decode(&bytes).as_ref() == Some(sample), "a released client's {name} would be misread");
}

/// The names of an enum's variants, in the order of their numbers.
fn variants<T: DeserializeOwned>() -> Vec<String> {
    struct Probe<'a>(&'a mut &'static [&'static str]);
    impl<'de> Deserializer<'de> for Probe<'_> {
        type Error = value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, value::Error> {
            Err(Error::custom("only the names are wanted"))
        }

        fn deserialize_enum<V: Visitor<'de>>(
            self,
            _: &str,
            names: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, value::Error> {
            *self.0 = names;
            self.deserialize_any(visitor)
        }

        forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map struct identifier ignored_any
        }
    }
    let mut names: &[&str] = &[];
    T::deserialize(Probe(&mut names)).ok();
    // That one stands for the numbers of later versions, and is never sent.
    names.iter().filter(|name| !name.eq_ignore_ascii_case("unknown")).map(|name| name.to_string()).collect()
}

/// Names each sample for its variant, and checks that no variant lacks one.
fn named<T: Serialize + DeserializeOwned>(kind: &str, samples: Vec<T>) -> Vec<(String, T)> {
    let names = variants::<T>();
    let number = |sample: &T| usize::from(encode(sample)[0]);
    let sampled: BTreeSet<usize> = samples.iter().map(number).collect();
    let missing: Vec<_> = names.iter().enumerate().filter(|(number, _)| !sampled.contains(number)).collect();
    assert!(missing.is_empty() && sampled.len() == samples.len(), "samples.rs needs one of each {kind}: {missing:?}");
    samples.into_iter().map(|sample| (format!("{kind}::{}", names[number(&sample)]), sample)).collect()
}

#[test]
fn what_a_released_client_sends_is_still_read_the_same() {
    assert_still_read("Hello", &samples::hello());
    assert_still_read("Claim", &samples::claim());
    assert_still_read("Inputs", &samples::inputs());
    named("Request", samples::requests()).iter().for_each(|(name, sample)| assert_still_read(name, sample));
    named("RoadRequest", samples::road_requests()).iter().for_each(|(name, sample)| assert_still_read(name, sample));
    named("Deal", samples::deals()).iter().for_each(|(name, sample)| assert_still_read(name, sample));
    named("PartyRequest", samples::party_requests()).iter().for_each(|(name, sample)| assert_still_read(name, sample));
}

#[test]
fn what_the_server_sends_still_reads_the_same_to_a_released_client() {
    named("Answer", samples::answers()).iter().for_each(|(name, sample)| assert_still_written(name, &encode(sample)));
    named("Notice", samples::notices()).iter().for_each(|(name, sample)| assert_still_written(name, &encode(sample)));
    named("News", samples::news()).iter().for_each(|(name, sample)| assert_still_written(name, &encode(sample)));
    named("RoadNews", samples::road_news())
        .iter()
        .for_each(|(name, sample)| assert_still_written(name, &encode(sample)));
    named("Event", samples::road_events())
        .iter()
        .for_each(|(name, sample)| assert_still_written(name, &encode(sample)));
    named("ModerationNews", samples::moderation_news())
        .iter()
        .for_each(|(name, sample)| assert_still_written(name, &encode(sample)));
    let [whole, difference] = samples::snapshots();
    assert_still_written("Snapshot, whole", &whole);
    assert_still_written("Snapshot, difference", &difference);
    assert_still_written("Snapshot, with gear", &samples::geared_snapshot());
    assert_still_written("Snapshot, with powers", &samples::powered_snapshot());
}

/// A saga's own snapshots change with its tuning, so they are not recorded. Other tests show that a replica reads what
/// a broadcast writes, so pinning the replica to these bytes also pins the broadcast.
#[test]
fn a_spectators_recorded_snapshots_still_show_the_same() {
    let mut replica = SagaReplica::default();
    replica.receive(&News::Began(samples::SAGA));
    for (name, bytes) in ["front, whole", "front, difference", "other floor"].into_iter().zip(samples::spectacles()) {
        let name = format!("Spectacle, {name}");
        assert_still_written(&name, &bytes);
        replica.receive_snapshot(&flat(&pieces(&mut recorded(&name, ""))));
    }
    (0..60).for_each(|_| replica.advance(Duration::from_millis(16), 1.0));

    let [earlier, later] = samples::scenes();
    let outline =
        |actors: &[crate::combat::Actor]| actors.iter().map(|a| (a.id, a.kind, a.hp, a.pose)).collect::<Vec<_>>();
    assert_eq!(outline(replica.actors(2)), outline(&later.actors));
    assert_eq!(outline(replica.actors(4)), outline(&earlier.actors));
    assert!(replica.take_cues().iter().eq(samples::cues().iter().rev()));
}

#[test]
fn everything_that_is_sent_as_a_number_keeps_its_number_and_is_recorded() {
    macro_rules! enums {
        ($($name:ident)*) => { vec![$((stringify!($name), variants::<$name>())),*] };
    }
    let mut lists = enums! {
        Answer Request Notice PartyRequest Deal News Speaker CueKind Reason Denial Refusal Scope Card Slot Goal Direction
        RoomKind Biome Ground Overlord Class Theme HallKind PropKind Mark Sign Side Choice DraftKind Find StatusEffect
        Foe Count Role Verb CommandError RefusalDetail
    };
    let (dungeon, citadel): (Vec<_>, Vec<_>) = EnemyKind::all().partition(|kind| kind.0 < 128);
    lists.push(("enemies", dungeon.iter().map(|kind| kind.key().into()).collect()));
    lists.push(("enemies, from 128", citadel.iter().map(|kind| kind.key().into()).collect()));
    lists.push(("items", Item::all().map(|item| item.key().into()).collect()));
    lists.push(("Pose", Pose::ALL.iter().map(|pose| format!("{pose:?}")).collect()));

    for (name, now) in lists {
        let was: Vec<&str> = recorded(name, &now.join(" ")).collect();
        assert_eq!(was, now, "{name}: a new one goes last, there and in promises/protocol.txt");
    }
    assert!(Pose::ALL.iter().enumerate().all(|(number, &pose)| pose as usize == number));
}

#[test]
fn the_guard_allows_appended_fields_and_nothing_else() {
    let recording = pieces(&mut "07 [ 01 02 ] 09".split(' '));

    assert!(reads_as(&[7, 2, 1, 2, 9], &recording) && reads_as(&[7, 3, 1, 2, 5, 9, 5], &recording));
    for broken in [&[7, 2, 2, 1, 9][..], &[7, 1, 1, 9], &[7, 5, 2, 1, 2, 9], &[7, 2, 1, 2]] {
        assert!(!reads_as(broken, &recording), "{broken:?}");
    }
}
