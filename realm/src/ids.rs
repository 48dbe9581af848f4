//! The ids of connections and players, and the map that the realm keeps things in.

/// One connection. A player who logs in again has a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// A player, from when they join until their hero leaves the realm. This can outlast a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub(crate) u64);

/// A map that is fast to iterate, in an order that depends only on the inserts and removals so far.
///
/// Its hash does not resist chosen collisions, so a player must never choose a key.
pub(crate) type Table<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
