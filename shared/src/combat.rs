//! One tick of an arena: heroes, enemies, the boss, circles, missiles, hazards and chests.

mod arena;
mod bestiary;
mod body;
mod boss;
mod chest;
mod circle;
pub(crate) mod citadel;
mod collide;
mod encounter;
mod enemy;
mod hero;
mod input;
pub(crate) mod missile;
mod objective;
mod onslaught;
mod peril;
mod revive;
pub(crate) mod rules;
mod scene;
mod strike;
pub(crate) mod tableau;
#[cfg(test)]
mod tests;

pub use arena::{Arena, Outcome};
pub(crate) use bestiary::Behaviour;
pub use bestiary::EnemyKind;
pub(crate) use body::Act;
pub use body::Body;
pub use encounter::Encounter;
pub(crate) use enemy::{guard_covers, knocked_share, knocked_to};
pub use hero::Hero;
pub use input::Input;
pub use objective::{Goal, Objective};
pub use rules::Motion;
pub use scene::{Actor, ActorId, ActorKind, Cue, CueKind, Pose, Scene};
pub(crate) use strike::{BOLT_RANGE, combo_damage, in_sweep};
