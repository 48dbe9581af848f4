//! A world's folder: its files, its lock and its settings, and how a new world is built and swapped in.

mod backup_dir;
pub mod config;
pub mod content;
pub(crate) mod layout;
mod lock;
mod manifest;
mod owner;
mod set_aside;
mod staging;
mod swap;
mod target_dir;
mod world_dir;

pub(crate) use crate::manifest::Manifest;
pub use backup_dir::BackupDir;
pub use layout::IDENTITY_FILE;
pub(crate) use staging::Staging;
pub(crate) use target_dir::TargetDir;
pub use world_dir::{Folder, WorldDir};
