//! The authoritative server of Hollow Spiral, and the connection that every client makes to one.
//!
//! [`Host`] runs a world on a thread of the calling program, which is how solo play works. [`net::Session`] joins one.

mod accounts;
mod admin;
pub mod cli;
mod config;
pub mod console;
mod error;
mod export;
mod files;
mod host;
mod metrics;
pub mod net;
mod realm;
mod store;

pub use error::Error;
pub use host::{Host, HostOptions, stop_on_signal};
