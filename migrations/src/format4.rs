//! Format 4: a world has a journal and a stronger digest, and its export counts its records. A hero gains the counts of
//! their run, and the chests that wait for them.

use serde::{Deserialize, Serialize};

pub use crate::format3::{
    ACCOUNT, Account, BAN, Ban, CHART, COMMITS, Charted, Commits, HERO, Pile, Progress, ROOM, Room, SAGA, Saga,
    account_key, ban_key, chart_key, chart_prefix, hero_key, room_cell, room_key, saga_key,
};
use crate::{Record, format3};

/// A hero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    /// All the fields of format 3.
    pub base: format3::Hero,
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
