//! The exchange that comes before play, inside TLS: each message is a two-byte big-endian length, then its bytes.
//!
//! The client sends [`Hello`] and is answered with [`Answer::Proceed`], then sends [`Credentials`] and is answered with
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

/// Identifies a world, wherever it is served, so that a profile can keep a key for each world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldId(pub [u8; 16]);

/// Who the client says it is, and its proof. It has no `Debug`, which keeps its secrets out of logs.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Credentials {
    /// The hero to play.
    pub name: Name,
    /// The public half of the account's Ed25519 key.
    pub public_key: [u8; 32],
    /// That key's signature of a value that only this TLS connection has, so it is of no use to any other.
    pub signature: Vec<u8>,
    /// The server's password.
    pub password: Option<String>,
    /// An admin's one-use code, which makes this key the account's.
    pub reset_code: Option<Vec<u8>>,
    /// A secret that an embedded server gives to the program that hosts it.
    pub host_pass: Option<[u8; 32]>,
}

/// The name of [`Credentials`] in 0.1.0.
pub use Credentials as Claim;

impl Credentials {
    /// Credentials with a name and a key, and no password or code.
    pub fn new(name: Name, public_key: [u8; 32], signature: Vec<u8>) -> Credentials {
        Credentials { name, public_key, signature, password: None, reset_code: None, host_pass: None }
    }
}

/// A server's answer.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// The login is over, and failed.
    Refused(Reason),
    /// The versions agree, and this is the world.
    Proceed(WorldId),
    /// A netcode connect token, for one connection.
    Ticket(Vec<u8>),
}
