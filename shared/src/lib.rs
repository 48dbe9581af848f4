//! The game of Hollow Spiral with no I/O: no socket, file, clock or thread.
//!
//! The server, a client's prediction and the bots all call the rules in this crate. Time is a [`Tick`] count and every
//! random draw comes from a [`Seed`], so the same inputs always give the same game.

mod atlas;
pub mod brain;
mod citadel;
mod codec;
pub mod combat;
#[doc(hidden)]
pub mod content;
mod name;
mod prefetch;
pub mod progress;
pub mod protocol;
pub mod recording;
pub mod replica;
#[doc(hidden)]
pub mod roads;
pub mod saga;
mod seed;
#[cfg(test)]
mod test_session;
mod time;
pub mod world;

pub use atlas::Atlas;
pub use glam::Vec2;
#[doc(hidden)]
pub use name::NameChange;
pub use name::{Name, NameError};
#[doc(hidden)]
pub use prefetch::prefetch;
pub use seed::Seed;
pub use time::{TICKS_PER_SECOND, Tick, Ticks};
