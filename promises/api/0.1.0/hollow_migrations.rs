//! The public API of `hollow_migrations` in one release. Written by `generate.py`: do not edit.

use hollow_migrations::{CURRENT, Pair, Record, RecordError, Upgraded};
use hollow_migrations::format3::{CHART, Charted, SAGA, Saga};
use serde::{Deserialize, Serialize};
use serde::de::DeserializeOwned;
use std::error::Error;
use std::fmt::{Debug, Display};

fn api() {
    // hollow_migrations::CURRENT
    let _: u32 = const { CURRENT };

    // hollow_migrations::Pair
    { fn check(same: Pair) -> (Vec<u8>, Vec<u8>) { same } }

    // hollow_migrations::Record
    { fn check<This: Record>() { implements!(This: Serialize + DeserializeOwned); } }
    { fn check<This: Record>() { let _: u8 = const { <This as Record>::VERSION }; } }
    { fn check<This: Record>(a: &This, b: &[u8]) -> Vec<u8> { <This as Record>::seal(a, b) } }
    { fn check<This: Record>(a: &[u8], b: &[u8]) -> Result<This, RecordError> { <This as Record>::open(a, b) } }

    // hollow_migrations::RecordError
    unit_variants!(RecordError: Checksum, Layout, Key);
    let _: fn(u8) -> RecordError = RecordError::Version;
    implements!(RecordError: Send + Sync + Clone + Debug + PartialEq + Eq + Error + Display);

    // hollow_migrations::Upgraded
    fields!(Upgraded, Upgraded { record: Pair, added: Vec<Pair> });
    implements!(Upgraded: Send + Sync + Clone + Debug + PartialEq + Eq);

    // hollow_migrations::changes_since
    { fn check(a: u32) -> impl Iterator<Item = (u32, &'static str)> { hollow_migrations::changes_since(a) } }

    // hollow_migrations::format1
    { use hollow_migrations::format1; }

    // hollow_migrations::format1::COMMITS
    let _: &[u8] = const { hollow_migrations::format1::COMMITS };

    // hollow_migrations::format1::Commits
    let _: fn(u64) -> hollow_migrations::format1::Commits = hollow_migrations::format1::Commits;
    implements!(hollow_migrations::format1::Commits: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de> + Record);

    // hollow_migrations::format1::HERO
    let _: u8 = const { hollow_migrations::format1::HERO };

    // hollow_migrations::format1::Hero
    all_fields!(hollow_migrations::format1::Hero { cell: [i32; 3], position: [f32; 2], run: u32, hp: f32, shards: u64, rations: u32, progress: hollow_migrations::format1::Progress, checkpoint: [i32; 3], checkpoint_progress: hollow_migrations::format1::Progress, pile: Option<hollow_migrations::format1::Pile> });
    implements!(hollow_migrations::format1::Hero: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de> + Record);

    // hollow_migrations::format1::Pile
    all_fields!(hollow_migrations::format1::Pile { cell: [i32; 3], position: [f32; 2], shards: u64 });
    implements!(hollow_migrations::format1::Pile: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de>);

    // hollow_migrations::format1::Progress
    all_fields!(hollow_migrations::format1::Progress { blades: u32, vitality: u32, strides: u32, owed: Vec<u32>, best_depth: u32, best_clear: u32 });
    implements!(hollow_migrations::format1::Progress: Send + Sync + Clone + Debug + Default + PartialEq + Eq + Serialize + for<'de> Deserialize<'de>);

    // hollow_migrations::format1::ROOM
    let _: u8 = const { hollow_migrations::format1::ROOM };

    // hollow_migrations::format1::Room
    all_fields!(hollow_migrations::format1::Room { kind: u8, biome: u8, revision: u32, sockets: u8, tiles: Vec<u8>, torches: Vec<(i16, i16)>, cleared_by: Vec<String> });
    implements!(hollow_migrations::format1::Room: Send + Sync + Clone + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de> + Record);

    // hollow_migrations::format1::hero_key
    let _: fn(&str) -> Vec<u8> = hollow_migrations::format1::hero_key;

    // hollow_migrations::format1::room_cell
    let _: fn(&[u8]) -> Option<[i32; 3]> = hollow_migrations::format1::room_cell;

    // hollow_migrations::format1::room_key
    let _: fn([i32; 3]) -> Vec<u8> = hollow_migrations::format1::room_key;

    // hollow_migrations::format2
    { use hollow_migrations::format2; }

    // hollow_migrations::format2::ACCOUNT
    let _: u8 = const { hollow_migrations::format2::ACCOUNT };

    // hollow_migrations::format2::Account
    all_fields!(hollow_migrations::format2::Account { key_hash: Option<[u8; 32]>, reset_hash: Option<[u8; 32]>, banned: bool, allowed: bool });
    implements!(hollow_migrations::format2::Account: Send + Sync + Clone + Debug + Default + PartialEq + Eq + Serialize + for<'de> Deserialize<'de> + Record);

    // hollow_migrations::format2::BAN
    let _: u8 = const { hollow_migrations::format2::BAN };

    // hollow_migrations::format2::Ban
    let _: hollow_migrations::format2::Ban = hollow_migrations::format2::Ban;
    implements!(hollow_migrations::format2::Ban: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de> + Record);

    // hollow_migrations::format2::COMMITS
    let _: &[u8] = const { hollow_migrations::format2::COMMITS };

    // hollow_migrations::format2::Commits
    let _: fn(hollow_migrations::format2::Commits) -> hollow_migrations::format1::Commits = |same| same;

    // hollow_migrations::format2::HERO
    let _: u8 = const { hollow_migrations::format2::HERO };

    // hollow_migrations::format2::Hero
    let _: fn(hollow_migrations::format2::Hero) -> hollow_migrations::format1::Hero = |same| same;

    // hollow_migrations::format2::Pile
    let _: fn(hollow_migrations::format2::Pile) -> hollow_migrations::format1::Pile = |same| same;

    // hollow_migrations::format2::Progress
    let _: fn(hollow_migrations::format2::Progress) -> hollow_migrations::format1::Progress = |same| same;

    // hollow_migrations::format2::ROOM
    let _: u8 = const { hollow_migrations::format2::ROOM };

    // hollow_migrations::format2::Room
    let _: fn(hollow_migrations::format2::Room) -> hollow_migrations::format1::Room = |same| same;

    // hollow_migrations::format2::account_key
    let _: fn(&str) -> Vec<u8> = hollow_migrations::format2::account_key;

    // hollow_migrations::format2::ban_key
    let _: fn(&str) -> Vec<u8> = hollow_migrations::format2::ban_key;

    // hollow_migrations::format2::hero_key
    let _: fn(&str) -> Vec<u8> = hollow_migrations::format2::hero_key;

    // hollow_migrations::format2::room_cell
    let _: fn(&[u8]) -> Option<[i32; 3]> = hollow_migrations::format2::room_cell;

    // hollow_migrations::format2::room_key
    let _: fn([i32; 3]) -> Vec<u8> = hollow_migrations::format2::room_key;

    // hollow_migrations::format3
    { use hollow_migrations::format3; }

    // hollow_migrations::format3::ACCOUNT
    let _: u8 = const { hollow_migrations::format3::ACCOUNT };

    // hollow_migrations::format3::Account
    let _: fn(hollow_migrations::format3::Account) -> hollow_migrations::format2::Account = |same| same;

    // hollow_migrations::format3::BAN
    let _: u8 = const { hollow_migrations::format3::BAN };

    // hollow_migrations::format3::Ban
    let _: fn(hollow_migrations::format3::Ban) -> hollow_migrations::format2::Ban = |same| same;

    // hollow_migrations::format3::CHART
    let _: u8 = const { CHART };

    // hollow_migrations::format3::COMMITS
    let _: &[u8] = const { hollow_migrations::format3::COMMITS };

    // hollow_migrations::format3::Charted
    let _: Charted = Charted;
    implements!(Charted: Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + for<'de> Deserialize<'de> + Record);

    // hollow_migrations::format3::Commits
    let _: fn(hollow_migrations::format3::Commits) -> hollow_migrations::format1::Commits = |same| same;

    // hollow_migrations::format3::HERO
    let _: u8 = const { hollow_migrations::format3::HERO };

    // hollow_migrations::format3::Hero
    all_fields!(hollow_migrations::format3::Hero { base: hollow_migrations::format1::Hero, hunger: u8, keys: u8, bank: u64, worn: [Option<u8>; 3], pack: Vec<u8>, lit: Vec<[i32; 3]>, party: u64, deepest: u32, deepest_run: u32 });
    implements!(hollow_migrations::format3::Hero: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de> + Record);

    // hollow_migrations::format3::Pile
    let _: fn(hollow_migrations::format3::Pile) -> hollow_migrations::format1::Pile = |same| same;

    // hollow_migrations::format3::Progress
    let _: fn(hollow_migrations::format3::Progress) -> hollow_migrations::format1::Progress = |same| same;

    // hollow_migrations::format3::ROOM
    let _: u8 = const { hollow_migrations::format3::ROOM };

    // hollow_migrations::format3::Room
    let _: fn(hollow_migrations::format3::Room) -> hollow_migrations::format1::Room = |same| same;

    // hollow_migrations::format3::SAGA
    let _: u8 = const { SAGA };

    // hollow_migrations::format3::Saga
    all_fields!(Saga { overlord: u8, winner: u8, waves: u8, seconds: u32, floor: u8, heroes_lost: u32, monsters_slain: u32, longest_stall: f32, guests: Vec<String> });
    implements!(Saga: Send + Sync + Clone + Debug + PartialEq + Serialize + for<'de> Deserialize<'de> + Record);

    // hollow_migrations::format3::account_key
    let _: fn(&str) -> Vec<u8> = hollow_migrations::format3::account_key;

    // hollow_migrations::format3::ban_key
    let _: fn(&str) -> Vec<u8> = hollow_migrations::format3::ban_key;

    // hollow_migrations::format3::chart_key
    let _: fn(&str, [i32; 3]) -> Vec<u8> = hollow_migrations::format3::chart_key;

    // hollow_migrations::format3::chart_prefix
    let _: fn(&str) -> Vec<u8> = hollow_migrations::format3::chart_prefix;

    // hollow_migrations::format3::hero_key
    let _: fn(&str) -> Vec<u8> = hollow_migrations::format3::hero_key;

    // hollow_migrations::format3::room_cell
    let _: fn(&[u8]) -> Option<[i32; 3]> = hollow_migrations::format3::room_cell;

    // hollow_migrations::format3::room_key
    let _: fn([i32; 3]) -> Vec<u8> = hollow_migrations::format3::room_key;

    // hollow_migrations::format3::saga_key
    let _: fn(u64) -> Vec<u8> = hollow_migrations::format3::saga_key;

    // hollow_migrations::upgrade
    let _: fn(u32, Pair) -> Result<Upgraded, RecordError> = hollow_migrations::upgrade;
}
