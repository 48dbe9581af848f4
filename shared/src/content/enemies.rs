//! The kinds of enemy, from `data/enemies.toml` and `data/citadel-enemies.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Ground;

static SPIRAL: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/enemies.toml")).expect("the built-in enemies are valid"));

static CITADEL: LazyLock<Table> = LazyLock::new(|| {
    toml::from_str(include_str!("../../data/citadel-enemies.toml")).expect("the built-in enemies are valid")
});
/// The Citadel's kinds are numbered from here, so that either table can grow without renumbering the other.
const FIRST_CITADEL_KIND: usize = 128;

#[derive(Deserialize)]
struct Table {
    #[serde(default)]
    enemy: Vec<EnemyRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Behaviour {
    /// Walks up to a hero and strikes.
    Chase,
    /// Chases too, and casts circles and summons by phase.
    #[serde(rename = "keeper")]
    Boss,
    /// Fires a missile from a distance.
    Shoot,
    /// Runs at a hero in a straight line.
    Charge,
    /// Heals the enemies round it.
    #[serde(rename = "mend")]
    Heal,
    /// Stands still, and spawns the biome's brood.
    Hatch,
}

/// The missile that a shooter fires.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MissileRow {
    pub look: u8,
    pub speed: f32,
    pub burst: Option<f32>,
    #[serde(default)]
    pub snare: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EnemyRow {
    pub key: String,
    pub behaviour: Behaviour,
    pub hp: f32,
    pub radius: f32,
    pub speed: f32,
    pub damage: f32,
    pub reach: f32,
    pub wind_up: f32,
    pub recovery: f32,
    pub struck_within: f32,
    pub knockback: f32,
    pub staggers: bool,
    pub hit_shards: u64,
    pub kill_shards: u64,
    pub colour: [u8; 3],
    pub aura: [u8; 3],
    pub missile: Option<MissileRow>,
    #[serde(default)]
    pub guards: bool,
    pub splits_into: Option<String>,
    pub swims: Option<Ground>,
}

/// A kind of enemy: a row of the enemy tables. A kind that only a later server knows is treated as a grunt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EnemyKind(pub(crate) u8);

impl EnemyKind {
    /// The small red chaser.
    pub const GRUNT: EnemyKind = EnemyKind(0);
    /// The purple chaser of boss rooms.
    pub(crate) const ELITE: EnemyKind = EnemyKind(1);
    /// The boss.
    pub const ASH_KEEPER: EnemyKind = EnemyKind(2);
    /// What must be broken in a room of nests.
    pub(crate) const NEST: EnemyKind = EnemyKind(14);

    /// Every kind that this build knows.
    pub fn all() -> impl Iterator<Item = EnemyKind> {
        (0..SPIRAL.enemy.len())
            .chain(FIRST_CITADEL_KIND..FIRST_CITADEL_KIND + CITADEL.enemy.len())
            .map(|index| EnemyKind(index as u8))
    }

    /// Its name in tables and text files, such as `ash-keeper`.
    pub fn key(self) -> &'static str {
        &self.row().key
    }

    /// Whether it has phases and a boss bar.
    pub fn is_boss(self) -> bool {
        self.row().behaviour == Behaviour::Boss
    }

    /// Its body's sRGB colour.
    pub fn colour(self) -> [u8; 3] {
        self.row().colour
    }

    /// Its aura's sRGB colour.
    pub fn aura(self) -> [u8; 3] {
        self.row().aura
    }

    pub(crate) fn named(key: &str) -> Option<EnemyKind> {
        EnemyKind::all().find(|kind| kind.key() == key)
    }

    pub(crate) fn row(self) -> &'static EnemyRow {
        let row = match usize::from(self.0).checked_sub(FIRST_CITADEL_KIND) {
            Some(index) => CITADEL.enemy.get(index),
            None => SPIRAL.enemy.get(usize::from(self.0)),
        };
        row.unwrap_or(&SPIRAL.enemy[0])
    }
}
