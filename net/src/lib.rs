//! Internal to Hollow Spiral: both ends of a connection. A login over TLS, then play on UDP with the same port number.
//! A browser sends the same bytes through two WebSockets.
//!
//! `client` and `server` both build on `wire`, and neither uses the other. Without the default feature `server`, the
//! crate is the client's end alone, and builds for `wasm32-unknown-unknown`.

pub mod client;
#[cfg(all(feature = "server", any(test, fuzzing)))]
pub mod fuzz;
#[cfg(feature = "server")]
pub mod server;
pub mod wire;
