//! Both ends of a connection: a login over TLS, then play on UDP with the same port number.

pub(crate) mod channels;
pub(crate) mod code;
mod dial;
mod failure;
mod filter;
pub(crate) mod frames;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod link;
pub(crate) mod listener;
pub(crate) mod login;
mod peer;
mod profile;
pub(crate) mod rate;
mod session;
pub(crate) mod sockets;
mod tickets;
pub(crate) mod tls;
pub(crate) mod transport;

pub use channels::connection_config;
pub use dial::Dial;
pub use failure::Failure;
pub use session::{Session, SessionState};

/// The port, both TCP and UDP, of a server that names none.
pub(crate) const DEFAULT_PORT: u16 = 27460;
