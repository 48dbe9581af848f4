//! What a client and a server say to each other.
//!
//! A released client must keep working with later servers, so everything here only grows: variants and fields are
//! appended, a message that cannot be read is skipped, trailing bytes are ignored, and a struct that is followed by
//! anything else is length-prefixed, so that it can grow too.

mod chat;
mod company;
mod frame;
mod growable;
mod inputs;
pub mod login;
mod message;
mod reason;
mod snapshot;
mod status;
#[cfg(test)]
mod tests;
mod wire;

pub use chat::{MAX_CHAT_CHARS, Scope, chat_line};
pub use company::{Charted, Companion, DeepRun, PartyRequest};
pub use frame::Frame;
pub use inputs::Inputs;
pub use message::{Denial, Entered, Notice, Request, Visit, Welcome};
pub use reason::Reason;
pub use snapshot::Own;
pub(crate) use snapshot::{Snapshot, read_view, write_view};
pub use status::Status;
pub(crate) use wire::take;
pub use wire::{decode, encode};

/// The version that this build speaks.
pub const VERSION: u32 = 1;
/// The largest message either way. It fits one packet, so nothing is ever sliced.
pub const MAX_MESSAGE_BYTES: usize = 1100;
/// Ticks from one snapshot to the next.
pub const SNAPSHOT_EVERY: u64 = 3;
