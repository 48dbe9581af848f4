//! The layouts of Hollow Spiral's saves.
//!
//! A format's module is frozen once a golden save of it exists. Any change to what is stored is a new format.

pub mod format1;
pub mod format2;
mod record;

pub use record::{Record, RecordError};

/// The format that this build writes.
pub const CURRENT: u32 = 2;
