//! What a session needs from the platform: a way to log in, and a socket for datagrams.
//!
//! No method may block. The supertraits are there because the released `Session` has those auto traits.

use std::{
    io,
    panic::{RefUnwindSafe, UnwindSafe},
};

use crate::client::{dial::Dial, failure::Failure, login::LoginSuccess};

/// Reaches the server for a session, once for each attempt to connect.
pub trait Connector: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Starts a [`Login`](super::Login) in the background, and abandons any earlier one.
    fn start_login(&mut self, dial: &Dial);

    /// The result of the login, or None while it is still running.
    fn poll_login(&mut self) -> Option<Result<LoginSuccess, Failure>>;

    /// Opens a new socket to the server that accepted the last login.
    fn open_socket(&mut self) -> io::Result<Box<dyn DatagramSocket>>;
}

/// Carries datagrams to and from one server. It may lose, repeat or reorder them.
///
/// Either method fails with `ConnectionRefused` or `ConnectionReset` to report that the server's port is closed.
pub trait DatagramSocket: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Sends one datagram.
    fn send(&mut self, datagram: &[u8]) -> io::Result<()>;

    /// Reads one datagram and returns its length. Fails with `WouldBlock` if none is waiting.
    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize>;
}
