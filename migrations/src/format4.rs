//! Format 4: a world has a journal and a stronger digest, and its export counts its records. A hero gains a build, the
//! counts of their run, and the chests that wait for them, and their items are named by key. A room may have a template.
//! The shared game adds seals, waygates and careers. Accounts and bans may say who gave a ban, why and until when.

use serde::{Deserialize, Serialize};

pub use crate::format3::{
    ACCOUNT, Account, BAN, Ban, CHART, COMMITS, Charted, Commits, HERO, Pile, Progress, ROOM, Room, SAGA, Saga,
    account_key, ban_key, chart_key, chart_prefix, hero_key, room_cell, room_key, saga_key,
};
use crate::{Record, format1};

/// The first byte of a seal's key. The rest is the key of its room.
pub const SEAL: u8 = b'l';
/// The first byte of a waygate's key. The rest is the key of its room.
pub const GATE: u8 = b'g';
/// The first byte of a career's key. The rest is its hero's name in UTF-8.
pub const CAREER: u8 = b'k';

/// The key of the seal in a cell.
pub fn seal_key(cell: [i32; 3]) -> Vec<u8> {
    [vec![SEAL], room_key(cell)].concat()
}

/// The key of the waygate in a cell.
pub fn gate_key(cell: [i32; 3]) -> Vec<u8> {
    [vec![GATE], room_key(cell)].concat()
}

/// The key of a hero's career.
pub fn career_key(name: &str) -> Vec<u8> {
    [&[CAREER], name.as_bytes()].concat()
}

/// A room that has a template, or a kind that format 3 lacks. Every other room is still a [`Room`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TemplateRoom {
    /// With more kinds: 7 gauntlet, 8 merchant, 9 spring, 10 gamble, 11 puzzle and 12 secret.
    pub base: Room,
    /// The template's key, whether west and east are swapped, and whether north and south are.
    pub template: Option<(String, [bool; 2])>,
}

/// A run's boons and skill, each by key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// The boons held, oldest first.
    pub boons: Vec<String>,
    /// The skill.
    pub skill: Option<String>,
    /// The choices that are owed, the next first.
    pub drafts: Vec<Draft>,
    /// What the next of them offers.
    pub options: Vec<String>,
    /// What the options were drawn from.
    pub seed: u32,
    /// Rerolls in hand.
    pub rerolls: u8,
    /// How many boons the next run drafts.
    pub kept_boons: u8,
    /// Whether it drafts a skill.
    pub keeps_skill: bool,
    /// The last run's boons and skill.
    pub last_run: Vec<String>,
    /// Whether a boss has offered the hero a weapon.
    pub has_had_weapon: bool,
    /// The rooms whose shrines this run has used, oldest first.
    pub used_shrines: Vec<[i32; 3]>,
    /// How many of the world's seals the hero knows to be broken.
    pub world_seals: u32,
}

/// A choice that is owed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// 0 a boon, 1 a skill, 2 a weapon.
    pub kind: u8,
    /// The code of the biome whose boons it offers, or none for any.
    pub school: Option<u8>,
    /// How likely rare boons are, in levels below the Hearth.
    pub luck: u8,
    /// Whether it was won together with others.
    pub with_friends: bool,
    /// The depth that it was won at.
    pub depth: u32,
}

/// A hero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    /// All the fields of format 1.
    pub base: format1::Hero,
    /// From 0, fed, to 100, starving.
    pub hunger: u8,
    /// Keys to treasuries.
    pub keys: u8,
    /// The shards in the bank.
    pub bank: u64,
    /// The key of each item, and whether it is worn.
    pub items: Vec<(String, bool)>,
    /// The boss rooms whose braziers are lit, oldest first.
    pub lit: Vec<[i32; 3]>,
    /// The number that the members of their party share. Zero is no party.
    pub party: u64,
    /// The deepest room that they have ever cleared.
    pub deepest: u32,
    /// The run in which they first did.
    pub deepest_run: u32,
    /// Their boons and their skill.
    pub build: Build,
    /// Enemies killed in this run.
    pub kills: u32,
    /// This run's time, in sixtieths of a second.
    pub ticks: u64,
    /// What felled them, while they are down.
    pub killer: Option<String>,
    /// The room whose fight the player quit, until they have been told.
    pub abandoned: Option<[i32; 3]>,
    /// The room and the kind of each chest that waits, oldest first: 0 on a hazard, 1 locked.
    pub waiting_chests: Vec<([i32; 3], u8)>,
}

/// A seal that has been wounded. Every time here and below is in milliseconds since 1970 began, in UTC.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seal {
    /// Out of 1,000,000,000.
    pub wounds: u64,
    /// When it broke.
    pub broken_at: Option<u64>,
}

/// A waygate that has been paid into.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// The shards paid so far.
    pub paid: u64,
    /// When it was built.
    pub built_at: Option<u64>,
}

/// What a hero has done in the shared game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Career {
    /// When they last played.
    pub last_seen: u64,
    /// Each count by its key.
    pub counts: Vec<(String, u64)>,
    /// The keys of their feats.
    pub feats: Vec<String>,
    /// The feat whose crest they wear.
    pub look: Option<String>,
    /// What they have taken from each seal.
    pub wounds: Vec<([i32; 3], u64)>,
    /// The seals whose pay they have earned.
    pub seals: Vec<[i32; 3]>,
    /// The depth of each ring whose last fight they have won, and when.
    pub endings: Vec<(u32, u64)>,
    /// The shards that they have paid into each waygate.
    pub payments: Vec<([i32; 3], u64)>,
    /// All the pay and gifts that they have earned.
    pub earned: u64,
    /// How much of that has reached their bank.
    pub collected: u64,
    /// How many taunts they have heard, by each overlord's key.
    pub taunts: Vec<(String, u32)>,
    /// When they last went deeper than any other hero.
    pub record_at: Option<u64>,
    /// Their latest grave.
    pub grave: Option<Grave>,
}

/// A hero's grave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grave {
    /// Its room.
    pub cell: [i32; 3],
    /// The depth that the hero fell at.
    pub depth: u32,
    /// When it was made.
    pub dug_at: u64,
    /// The keys of its shade's boons.
    pub boons: Vec<String>,
    /// Who has beaten the shade, and when.
    pub beaten_by: Vec<(String, u64)>,
    /// When it was beaten for the last time, or gave way to a newer grave.
    pub rested_at: Option<u64>,
}

/// Who put a name or an address on a list, when, why and until when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The moderator, or none for the admin.
    pub by: Option<String>,
    /// When, if that is known.
    pub at: Option<u64>,
    /// Empty if none was given.
    pub reason: String,
    /// When it lapses.
    pub until: Option<u64>,
}

/// An account that has more than format 2 can hold. Every other account is still an [`Account`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FullAccount {
    /// The BLAKE3 hash of the owner's Ed25519 public key.
    pub key_hash: Option<[u8; 32]>,
    /// The BLAKE3 hash of the bytes of a one-use code that sets a new key.
    pub reset_hash: Option<[u8; 32]>,
    /// Its ban.
    pub ban: Option<Listing>,
    /// Its place on the allow list.
    pub allow: Option<Listing>,
    /// Its mute.
    pub mute: Option<Listing>,
    /// Its role of moderator.
    pub moderator: Option<Listing>,
    /// The players whom it does not want to hear.
    pub ignored: Vec<String>,
    /// The IP address of its last login, as text.
    pub last_address: Option<String>,
    /// Whether it has been renamed, so that its owner's profile may know it by another name.
    pub is_renamed: bool,
}

impl Record for FullAccount {
    const VERSION: u8 = 4;
}

/// As a record, it stands in place of a [`Ban`]. Its key may then hold a range of addresses, such as `192.0.2.0/24`.
impl Record for Listing {
    const VERSION: u8 = 4;
}

impl Record for Seal {
    const VERSION: u8 = 4;
}

impl Record for Gate {
    const VERSION: u8 = 4;
}

impl Record for Career {
    const VERSION: u8 = 4;
}

impl Record for Hero {
    const VERSION: u8 = 4;
}

impl Record for TemplateRoom {
    const VERSION: u8 = 4;
}
