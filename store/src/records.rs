//! A world's records, and what a commit does to them, over any [`KeyValueStore`]. Nothing here uses files or threads.

mod allocation;
mod batch;
mod change;
pub(crate) mod codec;
mod damage;
mod key_value;
pub(crate) mod keys;
mod memory;
pub mod queries;

#[cfg(feature = "sled")]
pub(crate) use self::{
    allocation::{Applied, AppliedWrite, apply_change},
    damage::SET_ASIDE_FILE,
    key_value::Transaction,
};
pub use self::{
    batch::store_batch,
    change::{Change, Committed},
    codec::{Account, Entry},
    damage::Damage,
    key_value::KeyValueStore,
    keys::RecordKey,
    memory::{MemoryDatabase, Unsaved},
};
