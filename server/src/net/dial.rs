//! The client's side of a login.

use std::{
    net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs},
    path::PathBuf,
    time::Duration,
};

use hollow_shared::{
    Name,
    protocol::login::{Answer, Claim, Hello},
};

use super::{
    DEFAULT_PORT, Failure,
    frames::{Timed, receive, send},
};

const CONNECT_LIMIT: Duration = Duration::from_secs(4);
const LOGIN_LIMIT: Duration = Duration::from_secs(10);
/// How many of a host name's addresses are tried.
const MOST_ADDRESSES: usize = 4;

/// Where to connect, and as whom.
#[derive(Clone)]
#[non_exhaustive]
pub struct Dial {
    /// `HOST` or `HOST:PORT`.
    pub address: String,
    /// The hero to play.
    pub name: Name,
    /// The folder that holds the player's keys and pinned certificates.
    pub profile: PathBuf,
}

/// A login that worked.
pub(super) struct Admission {
    /// The address that answered.
    pub server: SocketAddr,
    pub token: Vec<u8>,
}

impl Dial {
    /// A plain login.
    pub fn new(address: &str, name: Name, profile: PathBuf) -> Dial {
        Dial { address: address.into(), name, profile }
    }

    /// Logs in. This blocks.
    pub(super) fn log_in(&self) -> Result<Admission, Failure> {
        let (host, port) = split(&self.address).ok_or(Failure::BadAddress)?;
        let found = (host, port).to_socket_addrs().map_err(|_| Failure::BadAddress)?;
        let connect = |server| Some((server, TcpStream::connect_timeout(&server, CONNECT_LIMIT).ok()?));
        let (server, stream) = found.take(MOST_ADDRESSES).find_map(connect).ok_or(Failure::Unreachable)?;
        let stream = &mut Timed::new(stream, LOGIN_LIMIT);
        send(stream, &Hello::default()).map_err(|_| Failure::Unreachable)?;
        loop {
            match receive(stream).map_err(|_| Failure::Unreachable)? {
                Answer::Proceed => send(stream, &Claim::new(self.name.clone())).map_err(|_| Failure::Unreachable)?,
                Answer::Ticket(token) => return Ok(Admission { server, token }),
                Answer::Refused(reason) => return Err(Failure::Refused(reason)),
                _ => return Err(Failure::Unreachable),
            }
        }
    }
}

/// The host and the port of a typed address.
fn split(address: &str) -> Option<(&str, u16)> {
    let address = address.trim();
    let (host, port) = match address.rsplit_once(':') {
        Some((host, port)) if address.parse::<IpAddr>().is_err() && !address.ends_with(']') => {
            (host, port.parse().ok()?)
        }
        _ => (address, DEFAULT_PORT),
    };
    let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    let plausible = |c: char| c.is_alphanumeric() || ".-_:%".contains(c);
    (port > 0 && !host.is_empty() && host.chars().all(plausible)).then_some((host, port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        assert_eq!(split(" example.org "), Some(("example.org", 27460)));
        assert_eq!(split("192.0.2.7:99"), Some(("192.0.2.7", 99)));
        assert_eq!(split("2001:db8::7"), Some(("2001:db8::7", 27460)));
        assert_eq!(split("[2001:db8::7]"), Some(("2001:db8::7", 27460)));
        assert_eq!(split("[2001:db8::7]:99"), Some(("2001:db8::7", 99)));
        for bad in ["", ":99", "host:", "host:0", "host:99999", "two words", "http://host"] {
            assert_eq!(split(bad), None, "{bad}");
        }
    }
}
