//! A world on disk. This is the only code that knows sled.

mod counter;
mod database;
mod folder;
mod keeper;
mod manifest;
mod records;
#[cfg(test)]
mod tests;

pub(crate) use database::{Change, Database};
pub(crate) use folder::{Claim, Folder};
pub(crate) use keeper::Keeper;
pub(crate) use manifest::Manifest;
pub(crate) use records::{Account, Entry};
