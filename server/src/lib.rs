//! The authoritative server of Hollow Spiral, and the connection that every client makes to one.
//!
//! [`Host`] runs a world on a thread of the calling program, which is how solo play works. [`net::Session`] joins one.

mod accounts;
mod admin;
mod archive;
mod backups;
pub mod cli;
mod config;
pub mod console;
mod error;
mod export;
mod files;
mod host;
mod import;
mod lines;
mod map;
mod metrics;
mod migrate;
pub mod net;
mod progress;
mod reading;
mod realm;
mod recordings;
mod repair;
mod soak;
mod store;
mod survey;

pub use error::Error;
pub use host::{Host, HostOptions, stop_on_signal};
pub use soak::Soak;
