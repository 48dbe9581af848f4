//! The client's side of a login.

use std::{
    io::{self, Read, Write},
    net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs},
    path::PathBuf,
    time::Duration,
};

use hollow_shared::{
    Name,
    protocol::{
        Reason,
        login::{Answer, Hello},
    },
};

use super::{
    DEFAULT_PORT, Failure,
    code::{Code, Key},
    frames::{Timed, receive, send},
    profile::Profile,
    tls,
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
    /// The server's password.
    pub password: Option<String>,
    /// The account's recovery code, or an admin's one-use code, to bring the account into this profile.
    pub recovery_code: Option<String>,
    /// The fingerprint of a changed certificate that the player has chosen to trust.
    pub trust: Option<String>,
    /// The server is one that this program started, on a port that others may have later, so nothing is pinned.
    pub local: bool,
    /// The first message. QA changes its version to see how a server answers another.
    pub hello: Hello,
    pub(crate) host_pass: Option<[u8; 32]>,
}

/// A login that worked.
pub(super) struct Admission {
    /// The address that answered.
    pub server: SocketAddr,
    pub token: Vec<u8>,
    pub recovery_code: String,
}

impl Dial {
    /// A plain login.
    pub fn new(address: &str, name: Name, profile: PathBuf) -> Dial {
        let address = address.into();
        Dial {
            address,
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

    /// Takes the password from the first line of a file that is not blank.
    pub fn read_password(&mut self, file: &std::path::Path) -> Result<(), crate::Error> {
        self.password = Some(crate::files::read_secret(file)?);
        Ok(())
    }

    /// Takes the recovery code from a file in the same way.
    pub fn read_recovery_code(&mut self, file: &std::path::Path) -> Result<(), crate::Error> {
        self.recovery_code = Some(crate::files::read_secret(file)?);
        Ok(())
    }

    /// Logs in. This blocks.
    pub(super) fn log_in(&self) -> Result<Admission, Failure> {
        let (host, port) = split(&self.address).ok_or(Failure::BadAddress)?;
        let code =
            self.recovery_code.as_deref().map(|typed| Code::read(typed).ok_or(Failure::Refused(Reason::WrongCode)));
        let (code, profile) = (code.transpose()?, Profile::new(&self.profile));
        let found = (host, port).to_socket_addrs().map_err(|_| Failure::BadAddress)?;
        let connect = |server| Some((server, TcpStream::connect_timeout(&server, CONNECT_LIMIT).ok()?));
        let (server, stream) = found.take(MOST_ADDRESSES).find_map(connect).ok_or(Failure::Unreachable)?;
        let mut secured = tls::connect(Timed::new(stream, LOGIN_LIMIT)).map_err(|_| Failure::Unreachable)?;
        if !self.local {
            profile.check_pin(host, port, &secured.fingerprint, self.trust.as_deref())?;
        }

        let Answer::Proceed(world) = ask(&mut secured.stream, &self.hello)? else {
            return Err(Failure::Unreachable);
        };
        let key = match &code {
            Some(Code::Recovery(key)) => key.clone(),
            Some(Code::Reset(_)) => Key::random(),
            None => profile.key(world, &self.name)?,
        };
        let mut claim = key.claim(self.name.clone(), &secured.binding);
        (claim.password, claim.host_pass) = (self.password.clone(), self.host_pass);
        if let Some(Code::Reset(bytes)) = &code {
            claim.reset_code = Some(bytes.to_vec());
        }
        let token = match ask(&mut secured.stream, &claim) {
            Ok(Answer::Ticket(token)) => token,
            Err(Failure::Refused(Reason::NameTaken)) if code.is_some() => {
                return Err(Failure::Refused(Reason::WrongCode));
            }
            answer => return Err(answer.err().unwrap_or(Failure::Unreachable)),
        };
        if code.is_some() {
            profile.replace_key(world, &self.name, &key)?;
        }
        Ok(Admission { server, token, recovery_code: key.code() })
    }
}

fn ask(stream: &mut (impl Read + Write), message: &impl serde::Serialize) -> Result<Answer, Failure> {
    match send(stream, message).and_then(|()| receive(stream)) {
        Ok(Answer::Refused(reason)) => Err(Failure::Refused(reason)),
        answer => answer.map_err(|_: io::Error| Failure::Unreachable),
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
