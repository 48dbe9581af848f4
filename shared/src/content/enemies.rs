//! The kinds of enemy.

use super::{
    Content, Ground, Key, Text,
    reader::{Field, Row, Rows},
    text::MAX_NAME_CHARS,
};

const MAX_MOVES: usize = 16;
/// The looks of missiles, in the order of their numbers.
const MISSILE_LOOKS: [&str; 5] = ["arrow", "bomb", "web", "bone", "fireball"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Walks up to a hero and strikes.
    Chase,
    /// Chases too, has phases, and casts its moves or else circles.
    Boss,
    /// Fires a missile from a distance.
    Shoot,
    /// Runs at a hero in a straight line.
    Charge,
    /// Heals the enemies round it.
    Heal,
    /// Stands still, and spawns the biome's brood.
    Hatch,
    /// Stands still, and does nothing.
    Stand,
}

const BEHAVIOURS: [(&str, Behaviour); 7] = [
    ("chase", Behaviour::Chase),
    ("keeper", Behaviour::Boss),
    ("shoot", Behaviour::Shoot),
    ("charge", Behaviour::Charge),
    ("mend", Behaviour::Heal),
    ("hatch", Behaviour::Hatch),
    ("stand", Behaviour::Stand),
];

/// The missile that a shooter fires.
#[derive(Clone, Copy, Debug)]
pub struct MissileRow {
    pub look: u8,
    pub speed: f32,
    pub burst: Option<f32>,
    pub snare: f32,
}

pub(super) fn read_missile_look(field: &Field) -> u8 {
    if field.is_number() { field.number(0..=4) } else { field.find(MISSILE_LOOKS.into_iter()).unwrap_or(0) as u8 }
}

#[derive(Debug)]
pub struct EnemyRow {
    pub key: Key,
    /// None where the client has its own message.
    pub name: Option<Text>,
    /// The key of the built-in enemy whose body it has.
    pub look: Key,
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
    pub guards: bool,
    pub splits_into: Option<EnemyKind>,
    pub swims: Option<Ground>,
    /// The numbers of a boss's moves. The first opens each phase.
    pub moves: Vec<u8>,
    /// Seconds that it takes to appear, in place of the usual.
    pub entrance: Option<f32>,
}

impl EnemyRow {
    pub(super) fn read(key: Key, row: &Row, looks: &[Key], enemies: &Rows, moves: &Rows) -> EnemyRow {
        let behaviour = row.need("behaviour").choice(&BEHAVIOURS);
        let missile = if behaviour == Behaviour::Shoot { Some(row.need("missile")) } else { row.get("missile") };
        let read_missile = |missile: &Row| MissileRow {
            look: read_missile_look(&missile.need("look")),
            speed: missile.need("speed").number(1.0..=15.0),
            burst: missile.get("burst").map(|burst| burst.number(0.3..=4.0)),
            snare: missile.number_or("snare", 0.0..=10.0, 0.0),
        };
        EnemyRow {
            key,
            name: Text::unless_built_in(row, "name", MAX_NAME_CHARS, &[]),
            look: row.look(looks),
            behaviour,
            hp: row.need("hp").number(0.1..=10_000.0),
            radius: row.need("radius").number(0.16..=1.0),
            speed: row.need("speed").number(0.0..=8.0),
            damage: row.need("damage").number(0.0..=100.0),
            reach: row.need("reach").number(0.0..=12.0),
            wind_up: row.need("wind_up").number(0.2..=10.0),
            recovery: row.need("recovery").number(0.1..=30.0),
            struck_within: row.need("struck_within").number(1.0..=4.0),
            knockback: row.need("knockback").number(0.0..=3.0),
            staggers: row.need("staggers").flag(),
            hit_shards: row.need("hit_shards").number(0..=100_000),
            kill_shards: row.need("kill_shards").number(0..=100_000),
            colour: row.need("colour").colour(),
            aura: row.need("aura").colour(),
            missile: missile.map(|missile| missile.table(read_missile)),
            guards: row.flag("guards"),
            splits_into: row.get("splits_into").map(|kind| EnemyKind(enemies.number_of(&kind))),
            swims: row.get("swims").map(|ground| ground.choice(&Ground::KEYS[..2])),
            moves: row.list("moves", MAX_MOVES).iter().map(|name| moves.number_of(name)).collect(),
            entrance: row.get("entrance").map(|seconds| seconds.number(0.1..=5.0)),
        }
    }

    /// Whether it has phases and a boss bar.
    pub fn is_boss(&self) -> bool {
        self.behaviour == Behaviour::Boss
    }

    /// Whether it never moves, even when pushed.
    pub fn is_rooted(&self) -> bool {
        matches!(self.behaviour, Behaviour::Hatch | Behaviour::Stand)
    }
}

/// A kind of enemy: the number of a row of the enemy tables.
///
/// Its methods read the built-in tables, and treat any other kind, such as one of a world's pack, as a grunt.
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
        Content::default().enemy_kinds()
    }

    /// Its name in tables and text files, such as `ash-keeper`.
    pub fn key(self) -> &'static str {
        self.built_in().key.as_str()
    }

    /// Whether it has phases and a boss bar.
    pub fn is_boss(self) -> bool {
        self.built_in().is_boss()
    }

    /// Its body's sRGB colour.
    pub fn colour(self) -> [u8; 3] {
        self.built_in().colour
    }

    /// Its aura's sRGB colour.
    pub fn aura(self) -> [u8; 3] {
        self.built_in().aura
    }

    #[cfg(test)]
    pub(crate) fn named(key: &str) -> Option<EnemyKind> {
        Content::default().enemy_named(key)
    }

    pub(crate) fn built_in(self) -> &'static EnemyRow {
        Content::default().tables().enemy(self)
    }
}
