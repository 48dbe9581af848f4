//! What a client and a server say to each other.
//!
//! A released client must keep working with later servers, so everything here only grows: variants and fields are
//! appended, a message that cannot be read is skipped, trailing bytes are ignored, and a struct that is followed by
//! anything else is length-prefixed, so that it can grow too.

mod chat;
mod details;
mod frame;
mod growable;
mod inputs;
#[doc(hidden)]
mod loadout;
pub mod login;
mod message;
#[doc(hidden)]
pub mod moderation;
mod reason;
#[doc(hidden)]
pub mod roads;
mod snapshot;
mod social;
mod status;
#[cfg(test)]
mod tests;
mod trailing;

pub use chat::{MAX_CHAT_CHARS, Scope, chat_line};
pub use details::{ExitPreview, RunSummary, Upgrades};
pub use frame::Frame;
pub use inputs::Inputs;
#[doc(hidden)]
pub use loadout::{DraftOffer, Loadout};
pub use message::{Denial, Entered, Notice, Request, Visit, Welcome};
pub use reason::Reason;
pub use snapshot::Own;
pub(crate) use snapshot::{Snapshot, read_view, write_view};
pub use social::{Charted, Companion, DeepRun, PartyRequest, PartyWait};
pub use status::Status;

pub use crate::codec::{decode, encode};

/// The version that this build speaks.
pub const VERSION: u32 = 1;
/// How much of that version this build knows. It rises when a server must treat clients that know more differently.
pub const REVISION: u32 = 2;
/// The fastest that a lone spectator can run a saga, as a multiple of its usual speed.
pub const MAX_SAGA_SPEED: u8 = 8;
/// The largest message either way. It fits one packet, so nothing is ever sliced.
pub const MAX_MESSAGE_BYTES: usize = 1100;
/// Ticks from one snapshot to the next.
pub const SNAPSHOT_EVERY: u64 = 3;
