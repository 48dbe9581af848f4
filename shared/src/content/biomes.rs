//! The biomes, and each one's enemies, hazards, traps and loot.

use serde::{Deserialize, Serialize};

use super::{
    EnemyKind, Hazard, Item, StatusEffect,
    reader::{Field, Row, Rows},
};

const MAX_LIST: usize = 32;

/// The region of the world that a room belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Biome {
    /// The halls of the Vault.
    Ember,
    /// The bone crypt.
    Crypt,
    /// The drowned vaults.
    Drowned,
    /// The magma deeps.
    Magma,
    /// The spider hollows.
    Hollows,
    /// A region that only a later version knows.
    #[serde(other)]
    Unknown,
}

impl Biome {
    /// Every biome that this version knows. The list only grows at its end.
    pub const ALL: [Biome; 5] = [Self::Ember, Self::Crypt, Self::Drowned, Self::Magma, Self::Hollows];

    /// Its name in exports and text files, such as `crypt`. An unknown one reads as `ember`.
    pub fn key(self) -> &'static str {
        ["ember", "crypt", "drowned", "magma", "hollows", "ember"][self as usize]
    }

    /// The status of its school of boons.
    #[doc(hidden)]
    pub fn status(self) -> Option<StatusEffect> {
        match self {
            Biome::Crypt => Some(StatusEffect::Brittle),
            Biome::Drowned => Some(StatusEffect::Soak),
            Biome::Magma => Some(StatusEffect::Burn),
            Biome::Hollows => Some(StatusEffect::Web),
            Biome::Ember | Biome::Unknown => None,
        }
    }

    /// Reads the key of any biome but the ember halls.
    pub(super) fn read_outer(field: &Field) -> Biome {
        field.choice(&Biome::ALL.map(|biome| (biome.key(), biome))[1..])
    }
}

/// What a biome's boss casts along with its circles, if it has no moves. The bosses of 0.1.0 fight this way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    /// Bones, thrown all round.
    Ring,
    /// A line of circles that rolls towards a hero.
    Wave,
    /// Fireballs, lobbed round a hero.
    Meteors,
    /// A fan of webs.
    Webs,
}

#[derive(Debug)]
pub struct BiomeRow {
    /// Each kind, its weight and its minimum depth.
    pub pool: Vec<(EnemyKind, u32, u32)>,
    pub boss: EnemyKind,
    pub brood: EnemyKind,
    pub twist: Option<Twist>,
    pub hazards: Vec<Hazard>,
    /// The numbers of its traps.
    pub traps: Vec<u8>,
    pub finds: Vec<Item>,
    pub wares: Vec<Item>,
    pub shards: f32,
}

impl BiomeRow {
    pub(super) fn read(row: &Row, enemies: &Rows, items: &Rows, traps: &Rows) -> BiomeRow {
        if !row.is_built_in() {
            row.need("key").choice(&Biome::ALL.map(|biome| (biome.key(), ())));
        }
        let enemy = |field: &Field| EnemyKind(enemies.number_of(field));
        let read_items = |key| row.list(key, MAX_LIST).iter().map(|item| Item(items.number_of(item))).collect();
        let entry = |entry: &Field| match &entry.list(3..=3)[..] {
            [kind, weight, depth] => Some((enemy(kind), weight.number(1..=100), depth.number(0..=1000))),
            _ => None,
        };
        let twists = [("ring", Twist::Ring), ("wave", Twist::Wave), ("meteors", Twist::Meteors), ("webs", Twist::Webs)];
        let hazards = Hazard::ALL.map(|hazard| (hazard.key(), hazard));
        let mut pool = row.need("pool").list(1..=MAX_LIST);
        pool.extend(row.list("also", MAX_LIST));
        BiomeRow {
            pool: pool.iter().filter_map(entry).collect(),
            boss: enemy(&row.need("boss")),
            brood: enemy(&row.need("brood")),
            twist: row.get("twist").map(|twist| twist.choice(&twists)),
            hazards: row.list("hazards", MAX_LIST).iter().map(|hazard| hazard.choice(&hazards)).collect(),
            traps: row.list("traps", MAX_LIST).iter().map(|trap| traps.number_of(trap)).collect(),
            finds: read_items("finds"),
            wares: read_items("wares"),
            shards: row.need("shards").number(0.0..=100.0),
        }
    }
}
