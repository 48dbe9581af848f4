//! What a database must provide to hold a world. sled and [`MemoryDatabase`](super::MemoryDatabase) both do.

use hollow_migrations::Pair;

use super::{
    change::{Change, Committed},
    damage::Damage,
};

/// An ordered map from keys to values that changes in atomic commits.
pub trait KeyValueStore {
    /// A failure of the database itself. A record that cannot be decoded is [`Damage`] instead.
    type Error;

    /// The bytes under a key.
    fn value(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Self::Error>;

    /// The records whose keys begin with `prefix`, in key order.
    fn with_prefix(&self, prefix: &[u8]) -> impl DoubleEndedIterator<Item = Result<Pair, Self::Error>>;

    /// Applies the whole change, or none of it.
    fn commit(&self, change: &Change) -> Result<Committed, Self::Error>;

    /// Called for each record that a query cannot decode.
    fn report_damage(&self, damage: &Damage);
}

/// A database during one commit. Reads see the earlier writes of the same transaction.
pub(crate) trait Transaction {
    type Value: std::ops::Deref<Target = [u8]>;
    type Error;

    fn get(&self, key: &[u8]) -> Result<Option<Self::Value>, Self::Error>;

    /// Stores a value, or removes the key if there is none. Returns the old value.
    fn set(&mut self, key: &[u8], value: Option<&[u8]>) -> Result<Option<Self::Value>, Self::Error>;
}
