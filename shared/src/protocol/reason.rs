//! Why a server refuses or ends a connection.

use serde::{Deserialize, Serialize};

/// A server's reason. The order is the wire's, so reasons are only added before `Unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// The client speaks a later protocol.
    #[error("this client is newer than the server; ask its admin to upgrade")]
    ClientTooNew,
    /// The client speaks a protocol that the server no longer does.
    #[error("this client is too old for the server; upgrade it")]
    ClientTooOld,
    /// Every place is taken.
    #[error("the server is full")]
    Full,
    /// The server is stopping.
    #[error("the server is shutting down")]
    ShuttingDown,
    /// The same hero logged in again.
    #[error("this hero has logged in from somewhere else")]
    Replaced,
    /// The server cannot write its world, and is stopping.
    #[error("the server cannot save its world, and has stopped")]
    StorageFailed,
    /// The hero's record cannot be read.
    #[error("this hero's save is damaged; ask the admin to repair the world")]
    DamagedHero,
    /// A reason that only a later version knows.
    #[error("the server gave a reason that this client does not know")]
    #[serde(other)]
    Unknown,
}
