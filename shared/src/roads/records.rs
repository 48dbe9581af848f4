//! What is stored of the shared game. The fields here are also those of an export's lines.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Name, NameChange,
    content::{Count, Key},
    progress::{Build, Shards},
    world::{Cell, Depth},
};

/// Milliseconds since 1970 began, in UTC.
pub type UnixMillis = u64;

/// The limit on every time and sum. A JSON tool holds such a number exactly, and no sum of them overflows.
const MAX_NUMBER: u64 = 1 << 52;
/// The limit on each of a career's lists, which keeps its record small enough for a backup.
const MAX_LIST: usize = 2048;

#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "most records are careers")]
pub enum RoadRecord {
    Seal(Seal),
    Gate(Gate),
    Career(Career),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seal {
    pub cell: Cell,
    /// Out of [`Seal::HEALTH`].
    pub wounds: u64,
    pub broken_at: Option<UnixMillis>,
}

impl Seal {
    /// Every seal has this health. More players make each wound a smaller part of it.
    pub const HEALTH: u64 = 1_000_000_000;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    pub cell: Cell,
    pub paid: Shards,
    pub built_at: Option<UnixMillis>,
}

/// What a hero has done. It is apart from their sheet, so it can change while they are away, and no retreat undoes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Career {
    pub name: Name,
    pub last_seen: UnixMillis,
    #[serde(default)]
    pub counts: BTreeMap<Count, u64>,
    #[serde(default)]
    pub feats: Vec<Key>,
    /// The feat whose crest they wear.
    pub look: Option<Key>,
    /// What they have taken from each seal.
    #[serde(default)]
    pub wounds: Vec<(Cell, u64)>,
    /// The seals whose pay they have earned.
    #[serde(default)]
    pub seals: Vec<Cell>,
    /// The depth of each ring whose last fight they have won, and when.
    #[serde(default)]
    pub endings: Vec<(Depth, UnixMillis)>,
    /// The shards that they have paid into each gate.
    #[serde(default)]
    pub payments: Vec<(Cell, u64)>,
    /// All the pay and gifts that they have earned, and how much of that has reached their bank.
    #[serde(default)]
    pub earned: Shards,
    #[serde(default)]
    pub collected: Shards,
    /// How many of each overlord's taunts they have heard.
    #[serde(default)]
    pub taunts: BTreeMap<Key, u32>,
    /// When they last went deeper than any other hero.
    pub record_at: Option<UnixMillis>,
    /// Their latest.
    pub grave: Option<Grave>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grave {
    /// A room of a road.
    pub cell: Cell,
    /// The depth that the hero fell at.
    pub depth: Depth,
    pub dug_at: UnixMillis,
    pub boons: Vec<Key>,
    /// Who has beaten its shade, and when.
    #[serde(default)]
    pub beaten_by: Vec<(Name, UnixMillis)>,
    /// When it was beaten for the last time, or gave way to a newer grave.
    pub rested_at: Option<UnixMillis>,
}

impl Career {
    pub fn new(name: Name) -> Career {
        Career {
            name,
            last_seen: 0,
            counts: BTreeMap::new(),
            feats: Vec::new(),
            look: None,
            wounds: Vec::new(),
            seals: Vec::new(),
            endings: Vec::new(),
            payments: Vec::new(),
            earned: Shards(0),
            collected: Shards(0),
            taunts: BTreeMap::new(),
            record_at: None,
            grave: None,
        }
    }

    pub fn count(&self, count: Count) -> u64 {
        self.counts.get(&count).copied().unwrap_or_default()
    }

    /// What they have earned, and not yet collected.
    pub fn owed(&self) -> Shards {
        Shards(self.earned.0.saturating_sub(self.collected.0))
    }

    /// Changes the name among those who have beaten its shade. Returns whether it was there.
    pub fn change_winner_name(&mut self, change: &NameChange) -> bool {
        change.apply_to_all(self.grave.iter_mut().flat_map(|grave| &mut grave.beaten_by).map(|win| &mut win.0))
    }

    pub(super) fn add(&mut self, count: Count, amount: u64) {
        self.counts.insert(count, capped_sum(self.count(count), amount));
    }

    pub(super) fn raise(&mut self, count: Count, to: u64) {
        if to > self.count(count) {
            self.counts.insert(count, to);
        }
    }

    pub(super) fn earn(&mut self, shards: Shards) {
        self.earned.0 = capped_sum(self.earned.0, shards.0);
    }

    fn times(&self) -> impl Iterator<Item = UnixMillis> {
        let grave = self
            .grave
            .iter()
            .flat_map(|grave| grave.beaten_by.iter().map(|win| win.1).chain(grave.rested_at).chain([grave.dug_at]));
        self.endings.iter().map(|ending| ending.1).chain(self.record_at).chain(grave)
    }

    fn fault(&self) -> Option<&'static str> {
        let shares = || self.wounds.iter().chain(&self.payments);
        let sums = self.counts.values().copied().chain(shares().map(|share| share.1));
        let lists = [self.feats.len(), self.wounds.len(), self.seals.len(), self.endings.len(), self.payments.len()];
        let is_too_large = |grave: &Grave| grave.boons.len().max(grave.beaten_by.len()) > Build::MAX_KEYS;
        if sums.chain(self.times()).chain([self.last_seen, self.earned.0]).any(|number| number > MAX_NUMBER) {
            Some(TOO_LARGE)
        } else if self.collected > self.earned {
            Some("`collected` is more than `earned`")
        } else if lists.into_iter().chain([self.taunts.len()]).any(|length| length > MAX_LIST) {
            Some("a list has over 2048 entries")
        } else if self.grave.as_ref().is_some_and(is_too_large) {
            Some("a `grave` has over 32 `boons` or `beaten_by`")
        } else {
            self.grave.as_ref().filter(|grave| grave.cell.road().is_none()).map(|_| OFF_ROAD)
        }
    }
}

const TOO_LARGE: &str = "a time or a sum is over 2^52";
const OFF_ROAD: &str = "its `cell` is on none of the six roads";

impl RoadRecord {
    /// Why no game could have made it, if that is so.
    pub fn fault(&self) -> Option<&'static str> {
        match self {
            RoadRecord::Career(career) => career.fault(),
            RoadRecord::Seal(Seal { cell, .. }) | RoadRecord::Gate(Gate { cell, .. }) if cell.road().is_none() => {
                Some(OFF_ROAD)
            }
            _ if self.latest_event() > MAX_NUMBER => Some(TOO_LARGE),
            RoadRecord::Gate(gate) => (gate.paid.0 > MAX_NUMBER).then_some(TOO_LARGE),
            RoadRecord::Seal(seal) => {
                let is_right = seal.wounds <= Seal::HEALTH && seal.broken_at.is_some() == (seal.wounds == Seal::HEALTH);
                (!is_right)
                    .then_some("a seal has at most 1000000000 `wounds`, and a `broken_at` just when it has that many")
            }
        }
    }

    pub(super) fn latest_event(&self) -> UnixMillis {
        let latest = match self {
            RoadRecord::Seal(seal) => seal.broken_at,
            RoadRecord::Gate(gate) => gate.built_at,
            RoadRecord::Career(career) => career.times().max(),
        };
        latest.unwrap_or_default()
    }
}

pub(super) fn capped_sum(first: u64, second: u64) -> u64 {
    first.saturating_add(second).min(MAX_NUMBER)
}

/// Adds to a cell's entry in one of a career's lists. Returns whether the entry is new.
pub(super) fn add_share(shares: &mut Vec<(Cell, u64)>, cell: Cell, amount: u64) -> bool {
    let known = shares.iter_mut().find(|share| share.0 == cell).map(|share| share.1 = capped_sum(share.1, amount));
    if known.is_none() {
        shares.push((cell, amount));
        shares.drain(..shares.len().saturating_sub(MAX_LIST));
    }
    known.is_none()
}
