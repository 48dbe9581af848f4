//! How a client joins a server: a login over TLS, then play on UDP with the same port number.

#[cfg(fuzzing)]
pub use hollow_net::fuzz;
pub use hollow_net::{
    client::{Dial, Failure, Session, SessionState},
    wire::channels::connection_config,
};
