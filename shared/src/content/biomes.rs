//! The biomes, and each one's enemies, hazards and loot from `data/biomes.toml`.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{EnemyKind, Hazard, Item};

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/biomes.toml")).expect("the built-in biomes are valid"));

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
        &self.row().key
    }

    pub(crate) fn row(self) -> &'static BiomeRow {
        TABLE.biome.get(self as usize).unwrap_or(&TABLE.biome[0])
    }
}

/// The special attack of a biome's boss, which it casts along with its circles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Twist {
    /// Bones, thrown all round.
    Ring,
    /// A line of circles that rolls towards a hero.
    Wave,
    /// Fireballs, lobbed round a hero.
    Meteors,
    /// A fan of webs.
    Webs,
}

#[derive(Deserialize)]
struct Table {
    biome: Vec<BiomeRow>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BiomeRow {
    key: String,
    /// Each kind, its weight and its minimum depth.
    pub pool: Vec<(Named<EnemyKind>, u32, u32)>,
    pub boss: Named<EnemyKind>,
    pub brood: Named<EnemyKind>,
    pub twist: Option<Twist>,
    #[serde(default)]
    pub hazards: Vec<Hazard>,
    #[serde(default)]
    pub finds: Vec<Named<Item>>,
    #[serde(default)]
    pub wares: Vec<Named<Item>>,
    pub shards: f32,
}

/// A row of another table, written as its key.
#[derive(Clone, Copy)]
pub(crate) struct Named<T>(pub T);

impl<'de> Deserialize<'de> for Named<EnemyKind> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = String::deserialize(deserializer)?;
        EnemyKind::named(&key).map(Named).ok_or_else(|| D::Error::custom(format!("no enemy is called {key}")))
    }
}

impl<'de> Deserialize<'de> for Named<Item> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = String::deserialize(deserializer)?;
        Item::named(&key).map(Named).ok_or_else(|| D::Error::custom(format!("no item is called {key}")))
    }
}
