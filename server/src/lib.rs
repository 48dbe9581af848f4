//! The authoritative server of Hollow Spiral, and the connection that every client makes to one.
//!
//! [`Host`] runs a world on a thread of the calling program, which is how solo play works. [`net::Session`] joins one.

mod admin;
pub mod cli;
mod diff;
mod engine;
mod game_port;
mod host;
mod http;
mod login;
mod map;
pub mod net;
mod presence;
mod read_only;
mod recovery;
mod settings;
mod soak;
mod user;
mod webhooks;
mod world_pages;

pub use hollow_common::{Error, stop_on_signal};
pub use host::{Host, HostOptions};
pub use recovery::{Recovered, recover};
pub use soak::Soak;

/// How the command-line programs print: results to standard output, as text or JSON Lines.
pub mod console {
    pub use hollow_common::console::{Output, complain, parse};
}
