//! The kinds of enemy, from `data/enemies.toml` and `data/citadel-enemies.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::world::Ground;

static BESTIARY: LazyLock<Bestiary> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/enemies.toml")).expect("the built-in enemies are valid"));

static CITADEL: LazyLock<Bestiary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../data/citadel-enemies.toml")).expect("the built-in enemies are valid")
});
/// The number of the Citadel's first kind, which lets each table grow by itself.
const FIRST_OF_CITADEL: usize = 128;

#[derive(Deserialize)]
struct Bestiary {
    #[serde(default)]
    enemy: Vec<EnemyRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Behaviour {
    /// Walks up to a hero and strikes.
    Chase,
    /// Chases too, and casts circles and summons by phase.
    Keeper,
    /// Looses a missile from afar.
    Shoot,
    /// Runs at a hero in a straight line.
    Charge,
    /// Heals the enemies round it.
    Mend,
    /// Stands still, and lets out the biome's brood.
    Hatch,
}

/// What a shooter looses.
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

/// A row of the bestiary. One that only a later server knows reads as a grunt.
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
        (0..BESTIARY.enemy.len())
            .chain(FIRST_OF_CITADEL..FIRST_OF_CITADEL + CITADEL.enemy.len())
            .map(|index| EnemyKind(index as u8))
    }

    /// Its name in tables and text files, such as `ash-keeper`.
    pub fn key(self) -> &'static str {
        &self.row().key
    }

    /// Whether it has phases and a boss bar.
    pub fn is_boss(self) -> bool {
        self.row().behaviour == Behaviour::Keeper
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
        let row = match usize::from(self.0).checked_sub(FIRST_OF_CITADEL) {
            Some(index) => CITADEL.enemy.get(index),
            None => BESTIARY.enemy.get(usize::from(self.0)),
        };
        row.unwrap_or(&BESTIARY.enemy[0])
    }
}
