//! The server's end: the TCP listeners, the web server for browsers, and the transport for play.

pub mod address;
mod file_limit;
pub mod limits;
pub mod listener;
pub mod sockets;
pub mod transport;
pub mod web;
