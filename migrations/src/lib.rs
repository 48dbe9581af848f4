//! The layouts of Hollow Spiral's saves, and the steps between them.
//!
//! A format's module is frozen once it has been released. Any change to what is stored is a new format.

pub mod format1;
pub mod format2;
pub mod format3;
pub mod format4;
mod record;
mod steps;

pub use record::{Record, RecordError};
pub use steps::{Pair, Upgraded, changes_since, upgrade};

/// The format that this build writes.
pub const CURRENT: u32 = 4;
