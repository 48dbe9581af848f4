//! The options of a login: where to connect, and as whom.

use std::{net::IpAddr, path::PathBuf};

use hollow_common::DEFAULT_PORT;
use hollow_shared::{Name, protocol::login::Hello};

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
    /// The server's password.
    pub password: Option<String>,
    /// The account's recovery code, or an admin's one-use code, to bring the account into this profile.
    pub recovery_code: Option<String>,
    /// The fingerprint of a changed certificate that the player has chosen to trust.
    pub trust: Option<String>,
    /// Whether this program started the server. Its certificate is not pinned, since another server may get its port.
    pub local: bool,
    /// The first message. QA changes its version to see how a server answers another.
    pub hello: Hello,
    /// Set by `host_dial`.
    pub(super) host_pass: Option<[u8; 32]>,
}

impl Dial {
    /// A login with no password or code.
    pub fn new(address: &str, name: Name, profile: PathBuf) -> Dial {
        Dial {
            address: address.into(),
            name,
            profile,
            password: None,
            recovery_code: None,
            trust: None,
            local: false,
            hello: Hello::default(),
            host_pass: None,
        }
    }
}

/// The login of a program to the server that it runs itself, with the `pass` that this server gave it.
pub fn host_dial(address: &str, name: Name, profile: PathBuf, pass: [u8; 32]) -> Dial {
    Dial { local: true, host_pass: Some(pass), ..Dial::new(address, name, profile) }
}

/// Splits an address that a player typed into host and port.
pub(super) fn parse_address(address: &str) -> Option<(&str, u16)> {
    let address = address.trim();
    let (host, port) = match address.rsplit_once(':') {
        Some((host, port)) if address.parse::<IpAddr>().is_err() && !address.ends_with(']') => {
            (host, port.parse().ok()?)
        }
        _ => (address, DEFAULT_PORT),
    };
    let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    let is_allowed = |c: char| c.is_alphanumeric() || ".-_:%".contains(c);
    (port > 0 && !host.is_empty() && host.chars().all(is_allowed)).then_some((host, port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        assert_eq!(parse_address(" example.org "), Some(("example.org", 27460)));
        assert_eq!(parse_address("192.0.2.7:99"), Some(("192.0.2.7", 99)));
        assert_eq!(parse_address("2001:db8::7"), Some(("2001:db8::7", 27460)));
        assert_eq!(parse_address("[2001:db8::7]"), Some(("2001:db8::7", 27460)));
        assert_eq!(parse_address("[2001:db8::7]:99"), Some(("2001:db8::7", 99)));
        for bad in ["", ":99", "host:", "host:0", "host:99999", "two words", "http://host"] {
            assert_eq!(parse_address(bad), None, "{bad}");
        }
    }
}
