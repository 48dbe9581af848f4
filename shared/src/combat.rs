//! The rules of a fight, one tick at a time.
//!
//! An [`Arena`] is made of parts that each own their state: the heroes, the enemies, the objects and the fight. The
//! arena calls them in a fixed order. That order, and the order of random draws and new ids, is part of the rules:
//! recordings depend on it.

mod arena;
#[doc(hidden)]
mod challenge;
mod collide;
mod context;
mod encounter;
mod enemies;
mod fight;
mod heroes;
mod hit;
mod objects;
mod scene;
mod status_timers;
#[cfg(test)]
mod tests;

pub use arena::Arena;
pub(crate) use arena::ArenaState;
#[doc(hidden)]
pub use challenge::Challenge;
pub use context::Outcome;
pub(crate) use context::RulesVersion;
pub use encounter::Encounter;
pub(crate) use enemies::{EnemyInfo, Sleeper, guard_covers, knockback_end, knockback_share};
pub use fight::{Goal, Objective};
pub(crate) use heroes::{Actions, BodyExtras, FINISHER, HeroExtras, HeroState, combo_damage, in_sweep};
pub use heroes::{Body, Hero, Input};
pub use objects::Glow;
#[doc(hidden)]
pub use objects::has_sight;
pub(crate) use objects::{ahead, look};
pub use scene::{Actor, ActorId, ActorKind, Cue, CueKind, Pose, Scene};

pub use crate::content::{EnemyKind, Motion};
