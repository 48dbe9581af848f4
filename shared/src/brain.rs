//! The hero AI. It sees only what a player sees, and acts only through inputs and requests.

mod drafting;
mod fight;
mod inventory;
mod navigation;
mod perception;
mod pilot;
mod rest_room;
mod skill;
#[cfg(test)]
mod tests;
mod threat;
mod trial;
#[doc(hidden)]
mod wayfarer;

pub use navigation::Blocked;
pub use perception::walk_to;
pub use pilot::Pilot;
pub use trial::{Policy, Report, Trial};
#[doc(hidden)]
pub use wayfarer::Wayfarer;
