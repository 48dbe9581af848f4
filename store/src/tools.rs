//! The work behind the commands that act on a whole world.

pub mod archive;
pub mod backups;
pub mod check;
pub mod import;
pub mod migrate;
pub mod pregen;
pub mod progress;
pub mod record_file;
pub mod repair;
mod salvage;

pub use salvage::Loss;
