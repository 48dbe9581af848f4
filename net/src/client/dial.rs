//! The options of a login: where to connect, and as whom.

use std::{net::IpAddr, path::PathBuf};

use hollow_common::DEFAULT_PORT;
use hollow_shared::{Name, protocol::login::Hello};

const HTTP_PORT: u16 = 80;

/// Where to connect, and as whom.
#[derive(Clone)]
#[non_exhaustive]
pub struct Dial {
    /// `HOST`, `HOST:PORT`, or the world's link.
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

/// Splits an address that a player typed or pasted into host and port.
pub(super) fn parse_address(address: &str) -> Option<(&str, u16)> {
    let address = address.trim();
    let Some((scheme, rest)) = address.split_once("://") else { return parse_host_and_port(address, DEFAULT_PORT) };
    let authority = rest.split(['/', '?', '#']).next()?;
    match scheme.to_lowercase().as_str() {
        "http" => parse_host_and_port(authority, HTTP_PORT),
        // The port of such a link is a proxy's, which carries only browsers.
        "https" => parse_host_and_port(authority, DEFAULT_PORT).map(|(host, _)| (host, DEFAULT_PORT)),
        _ => None,
    }
}

fn parse_host_and_port(address: &str, default_port: u16) -> Option<(&str, u16)> {
    let (host, port) = match address.rsplit_once(':') {
        Some((host, port)) if address.parse::<IpAddr>().is_err() && !address.ends_with(']') => {
            (host, port.parse().ok()?)
        }
        _ => (address, default_port),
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
        assert_eq!(parse_address("HTTP://[2001:db8::7]:99/?name=Ada"), Some(("2001:db8::7", 99)));
        assert_eq!(parse_address("http://example.org"), Some(("example.org", 80)));
        assert_eq!(parse_address("https://example.org:8443/"), Some(("example.org", 27460)));
        for bad in ["", ":99", "host:", "host:0", "host:99999", "two words", "ftp://host", "http://"] {
            assert_eq!(parse_address(bad), None, "{bad}");
        }
    }
}
