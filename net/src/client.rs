//! The client's end: the login, the connection, and the session that reconnects.
//!
//! Only `native` uses sockets, files, threads or a clock. Another platform implements [`Connector`],
//! [`DatagramSocket`] and [`Profile`], drives a [`Login`], and calls [`open_session`]. A world in the same program
//! implements [`Link`], and calls [`open_local_session`].

mod connection;
mod dial;
mod failure;
mod link;
mod login;
#[cfg(not(target_family = "wasm"))]
mod native;
mod platform;
mod profile;
mod session;

pub use dial::{Dial, host_dial};
pub use failure::Failure;
pub use link::Link;
pub use login::{Login, LoginSuccess};
#[cfg(all(feature = "websocket", not(target_family = "wasm")))]
pub use native::open_websocket_session;
pub use platform::{Connector, DatagramSocket};
pub use profile::Profile;
pub use session::{Session, SessionState, open_local_session, open_session};
