//! A world on disk. This is the only code that knows sled.

mod allocation;
mod counter;
mod damage;
mod database;
mod digest;
mod disk;
mod folder;
mod keeper;
mod manifest;
mod memory;
mod opening;
mod plot;
mod records;
mod salvage;
mod scan;
mod staging;
pub(crate) mod stream;
#[cfg(test)]
mod tests;

pub(crate) use damage::{Damage, SET_ASIDE_FILE, Subject};
pub(crate) use database::{Audit, Change, Database};
pub(crate) use folder::{Claim, Folder, Loss};
pub(crate) use keeper::{Keeper, store};
pub(crate) use manifest::Manifest;
pub(crate) use plot::Plot;
pub(crate) use records::{Account, Entry};
pub(crate) use staging::{BACKUPS, Staging};
