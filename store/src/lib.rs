//! Internal to Hollow Spiral: a world's records, its folder, and the tools that maintain it.
//!
//! The records and the allocation of rooms work over any [`KeyValueStore`], such as a [`MemoryDatabase`], and build for a
//! browser. So does the feature `export`. The default feature `sled` adds all that needs files: the database, the journal, the folder and the tools.

mod mutex;
mod records;

#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "export")]
mod file_type;
#[cfg(feature = "export")]
mod manifest;
#[cfg(feature = "export")]
pub mod stream;

#[cfg(feature = "sled")]
mod folder;
#[cfg(feature = "sled")]
mod health;
#[cfg(feature = "sled")]
mod journal;
#[cfg(feature = "sled")]
mod paths;
#[cfg(feature = "sled")]
mod sled;
#[cfg(feature = "sled")]
pub mod tools;

#[cfg(all(test, feature = "sled"))]
mod tests;

#[cfg(feature = "export")]
pub use self::manifest::Manifest;
pub use self::records::{
    Account, Addresses, Change, Committed, Damage, Entry, KeyValueStore, Listing, MemoryDatabase, RecordKey, Unsaved,
    keys_with_name, queries, store_batch,
};
#[cfg(feature = "sled")]
pub use self::{
    folder::{BackupDir, Folder, IDENTITY_FILE, WorldDir, config, content},
    health::Health,
    paths::{is_within, shell_quote},
    sled::{Audit, Database, store},
};
