//! The server's end: the TCP listeners for logins, and the UDP transport for play.

pub mod address;
mod file_limit;
pub mod listener;
pub mod sockets;
pub mod transport;
