//! A world's records, and what a commit does to them, over any [`KeyValueStore`]. Nothing here uses files or threads.

mod account;
mod allocation;
mod batch;
mod change;
pub(crate) mod codec;
mod damage;
mod key_value;
pub(crate) mod keys;
mod memory;
mod name_change;
pub mod queries;

pub use self::{
    account::{Account, Addresses, Listing},
    batch::store_batch,
    change::{Change, Committed},
    codec::Entry,
    damage::Damage,
    key_value::KeyValueStore,
    keys::RecordKey,
    memory::{MemoryDatabase, Unsaved},
    name_change::keys_with_name,
};
#[cfg(feature = "sled")]
pub(crate) use self::{
    allocation::{Applied, AppliedWrite, apply_change},
    damage::SET_ASIDE_FILE,
    key_value::Transaction,
};
