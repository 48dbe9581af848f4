//! The game's built-in tables, from `data/`: rules, enemies, items and biomes.
//!
//! Every recording holds a checksum of those files, so any edit of one marks older recordings as made by other rules.

mod biomes;
mod enemies;
mod hazards;
mod items;
mod rules;
mod shards;

pub use biomes::Biome;
pub(crate) use biomes::Twist;
pub(crate) use enemies::Behaviour;
pub use enemies::EnemyKind;
pub(crate) use hazards::Ground;
pub use hazards::Hazard;
pub(crate) use items::ItemRow;
pub use items::{Item, Slot};
pub use rules::Motion;
pub(crate) use rules::{PhaseRules, RULES};
pub use shards::Shards;
