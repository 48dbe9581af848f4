//! Why a server refuses or ends a connection.

use serde::{Deserialize, Serialize};

/// A server's reason. Variants are sent by index, so reasons are only added before `Unknown`.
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
    /// The server has a password, and the client gave another or none.
    #[error("wrong password; this server needs one, so ask its admin")]
    WrongPassword,
    /// The name, or one that looks like it, belongs to another profile.
    #[error("that name is taken in this world; choose another, or enter its recovery code if it is yours")]
    NameTaken,
    /// The name or the address is banned.
    #[error("you are banned from this server")]
    Banned,
    /// The server has an allow list, without this name.
    #[error("this name is not on the server's allow list; ask its admin to add it")]
    NotAllowed,
    /// An admin ended the connection.
    #[error("you were kicked by an admin")]
    Kicked,
    /// The address is over the limit on logins.
    #[error("too many logins from your address; wait a minute and try again")]
    TooManyLogins,
    /// The recovery code or one-use code is not this name's.
    #[error("that code does not belong to this name, or has been used")]
    WrongCode,
    /// The server has all the work that it can do.
    #[error("the server is too busy to take more players; try again in a minute")]
    Busy,
    /// A reason that only a later version knows.
    #[error("the server gave a reason that this client does not know")]
    #[serde(other)]
    Unknown,
}
