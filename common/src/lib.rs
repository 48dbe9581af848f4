//! Internal to Hollow Spiral: the error type, small files, console output, signals, locks, addresses and timestamps.
//!
//! `files`, `network` and `signals` need an operating system, so a build for the browser leaves them out.

pub mod console;
pub mod error;
#[cfg(not(target_family = "wasm"))]
pub mod files;
pub mod lines;
pub mod mutex;
#[cfg(not(target_family = "wasm"))]
pub mod network;
#[cfg(not(target_family = "wasm"))]
pub mod signals;
pub mod timestamp;

pub use error::Error;
#[cfg(not(target_family = "wasm"))]
pub use signals::stop_on_signal;

/// The default port of a server, for both TCP and UDP.
pub const DEFAULT_PORT: u16 = 27460;
/// The longest password.
pub const MAX_PASSWORD_BYTES: usize = 256;
