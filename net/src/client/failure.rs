//! Why a client is not connected.

use hollow_shared::protocol::{Reason, moderation::Explanation};

/// Why a [`Session`](super::Session) could not connect, or lost its connection. It displays as an English sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The server refused the login, or closed the connection.
    #[error(transparent)]
    Refused(Reason),
    /// The address is malformed, or its name is unknown.
    #[error("that address was not found; it should look like example.org, 192.0.2.7:27460 or [2001:db8::7]:27460")]
    BadAddress,
    /// Nothing there answered as a Hollow Spiral server.
    #[error("no server answers at that address; check that it is running, and that its TCP port is forwarded")]
    Unreachable,
    /// The login worked, but the UDP handshake did not.
    #[error("the server answers on TCP but not on UDP; its port must be open and forwarded for both")]
    NoUdp,
    /// The server stopped sending packets.
    #[error("the connection to the server was lost")]
    Lost,
    /// The server's certificate is not the one pinned for its address. Nothing secret was sent to it.
    #[error(
        "the server's certificate changed from {pinned} to {offered}; \
        trust the new one only if its admin confirms that fingerprint"
    )]
    CertificateChanged {
        /// The fingerprint seen before.
        pinned: String,
        /// The one seen now. [`Dial::trust`](super::Dial::trust) accepts it.
        offered: String,
    },
    /// The profile's folder cannot be read or written.
    #[error("{0}")]
    Profile(String),
    /// Only a login gives this. A session turns it into [`Failure::Refused`], and keeps the explanation.
    #[doc(hidden)]
    #[error("{}", Reason::Banned)]
    BannedWith(Explanation),
    /// Only a login gives this. The profile has the hero's key under another name, so a session tries again with it.
    #[doc(hidden)]
    #[error("{}", Reason::NameTaken)]
    RenamedKey(String),
}

impl Failure {
    /// Whether the same login could succeed later.
    pub(super) fn is_temporary(&self) -> bool {
        match self {
            Failure::Refused(reason) => {
                matches!(
                    reason,
                    Reason::ShuttingDown | Reason::StorageFailed | Reason::Full | Reason::Busy | Reason::TooManyLogins
                )
            }
            Failure::CertificateChanged { .. }
            | Failure::Profile(_)
            | Failure::BannedWith(_)
            | Failure::RenamedKey(_) => false,
            Failure::BadAddress | Failure::Unreachable | Failure::NoUdp | Failure::Lost => true,
        }
    }
}
