//! Drives a login over a blocking TCP stream.

use std::{
    io::{ErrorKind, Read, Write},
    net::{SocketAddr, TcpStream, ToSocketAddrs},
    time::Duration,
};

use super::profile_dir::ProfileDir;
use crate::{
    client::{
        dial::Dial,
        failure::Failure,
        login::{Login, LoginSuccess},
    },
    wire::{LOGIN_TIMEOUT, deadline::DeadlineStream},
};

pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
/// How many of a host name's addresses are tried.
const MAX_ADDRESSES: usize = 4;
const READ_BYTES: usize = 4096;

/// Logs in, and also returns the address that answered. This blocks.
pub(super) fn log_in(dial: &Dial) -> Result<(SocketAddr, LoginSuccess), Failure> {
    log_in_through(dial, |_, stream| Some(stream))
}

/// The same, through another protocol that `wrap` starts on the TCP stream.
pub(super) fn log_in_through<S: Read + Write>(
    dial: &Dial,
    wrap: impl FnOnce(SocketAddr, DeadlineStream) -> Option<S>,
) -> Result<(SocketAddr, LoginSuccess), Failure> {
    let mut login = Login::new(dial)?;
    let (server, stream) = connect(login.address())?;
    let mut stream = wrap(server, DeadlineStream::new(stream, LOGIN_TIMEOUT)).ok_or(Failure::Unreachable)?;
    let mut profile = ProfileDir::new(&dial.profile);
    let mut buffer = [0; READ_BYTES];
    loop {
        stream.write_all(&login.take_output()).map_err(|_| Failure::Unreachable)?;
        let length = match stream.read(&mut buffer) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return Err(Failure::Unreachable),
            Ok(length) => length,
        };
        if let Some(result) = login.receive(&buffer[..length], &mut profile) {
            stream.write_all(&login.take_output()).ok();
            return result.map(|success| (server, success));
        }
    }
}

fn connect(address: (&str, u16)) -> Result<(SocketAddr, TcpStream), Failure> {
    let candidates = address.to_socket_addrs().map_err(|_| Failure::BadAddress)?;
    let try_one = |server| Some((server, TcpStream::connect_timeout(&server, CONNECT_TIMEOUT).ok()?));
    candidates.take(MAX_ADDRESSES).find_map(try_one).ok_or(Failure::Unreachable)
}
