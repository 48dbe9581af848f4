//! The exchange that comes before play, on a stream: each message is a two-byte big-endian length, then its bytes.
//!
//! The client sends [`Hello`] and is answered with [`Answer::Proceed`], then sends [`Claim`] and is answered with
//! [`Answer::Ticket`]. Either answer may be a refusal instead.

use serde::{Deserialize, Serialize};

use super::{Reason, VERSION};
use crate::Name;

/// The first message. Its first field never changes, so any two versions can tell that they differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hello {
    /// The protocol that the client speaks.
    pub version: u32,
}

impl Default for Hello {
    fn default() -> Hello {
        Hello { version: VERSION }
    }
}

/// Who the client says it is.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claim {
    /// The hero to play.
    pub name: Name,
}

impl Claim {
    /// A claim to a name.
    pub fn new(name: Name) -> Claim {
        Claim { name }
    }
}

/// A server's answer.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// The login is over, and failed.
    Refused(Reason),
    /// The versions agree.
    Proceed,
    /// A netcode connect token, for one connection.
    Ticket(Vec<u8>),
}
