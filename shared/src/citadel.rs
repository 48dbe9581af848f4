//! The Citadel's data types, which the saga produces and the protocol carries. Their public path is [`crate::saga`].

mod board;
mod chronicle;
mod kinds;
mod plan;

pub use board::{Board, BossBar, News, Portrait, Record};
pub use chronicle::{Entry, Language, Speaker};
pub(crate) use chronicle::{LinePicker, Word};
pub use kinds::{Class, Figure, HallKind, Mark, Overlord, PropKind, Side, Sign, Theme};
pub use plan::{Hall, Plan};

/// Floors in a dungeon.
pub const FLOORS: usize = 5;
