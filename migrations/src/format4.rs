//! Format 4: a world has a journal and a stronger digest, and its export counts its records. A hero gains a build, the
//! counts of their run, and the chests that wait for them, and their items are named by key. A room may have a template.

use serde::{Deserialize, Serialize};

pub use crate::format3::{
    ACCOUNT, Account, BAN, Ban, CHART, COMMITS, Charted, Commits, HERO, Pile, Progress, ROOM, Room, SAGA, Saga,
    account_key, ban_key, chart_key, chart_prefix, hero_key, room_cell, room_key, saga_key,
};
use crate::{Record, format1};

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

impl Record for Hero {
    const VERSION: u8 = 4;
}

impl Record for TemplateRoom {
    const VERSION: u8 = 4;
}
