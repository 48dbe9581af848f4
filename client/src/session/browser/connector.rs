//! Connects a session to the page's server through WebSockets, with the profile in `localStorage`.

use std::{
    io::{self, ErrorKind, Write},
    panic::AssertUnwindSafe,
    path::Path,
    sync::{Mutex, PoisonError},
};

use hollow_net::{
    client::{Connector, DatagramSocket, Dial, Failure, Login, LoginSuccess, Profile, Session, open_session},
    wire::{
        LOGIN_PATH, PLAY_PATH,
        code::{AccountKey, Code},
    },
};
use hollow_shared::{Name, protocol::login::WorldId};

use crate::platform::{self, page_script};

pub fn open(dial: Dial) -> Session {
    open_session(dial, Box::new(BrowserConnector::default()))
}

/// Dropping it closes the socket.
struct WebSocket(AssertUnwindSafe<page_script::Socket>);

impl WebSocket {
    fn open(path: &str) -> WebSocket {
        WebSocket(AssertUnwindSafe(page_script::Socket::new(path)))
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl DatagramSocket for WebSocket {
    fn send(&mut self, datagram: &[u8]) -> io::Result<()> {
        self.0.send(datagram);
        if self.0.is_closed() { Err(ErrorKind::ConnectionReset.into()) } else { Ok(()) }
    }

    fn receive(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        buffer.write(&self.0.receive().ok_or(ErrorKind::WouldBlock)?)
    }
}

/// The login in progress. The mutex is only there for the auto traits that a [`Connector`] needs.
#[derive(Default)]
struct BrowserConnector(Mutex<Option<Result<(Login, WebSocket), Failure>>>);

impl Connector for BrowserConnector {
    fn start_login(&mut self, dial: &Dial) {
        // An upgrade restarts the server, so each player's next login finds out about it.
        page_script::reload_if_outdated();
        self.0 = Mutex::new(Some(Login::new(dial).map(|login| (login, WebSocket::open(LOGIN_PATH)))));
    }

    fn poll_login(&mut self) -> Option<Result<LoginSuccess, Failure>> {
        let attempt = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let result = match attempt.as_mut()? {
            Ok((login, socket)) => advance(login, &socket.0)?,
            Err(failure) => Err(failure.clone()),
        };
        *attempt = None;
        Some(result)
    }

    fn open_socket(&mut self) -> io::Result<Box<dyn DatagramSocket>> {
        Ok(Box::new(WebSocket::open(PLAY_PATH)))
    }
}

/// Exchanges what is waiting. The server keeps the time limit, and closes the socket when it has passed.
fn advance(login: &mut Login, socket: &page_script::Socket) -> Option<Result<LoginSuccess, Failure>> {
    let result = std::iter::from_fn(|| socket.receive()).find_map(|bytes| login.receive(&bytes, &mut StoredProfile));
    let output = login.take_output();
    if !output.is_empty() {
        socket.send(&output);
    }
    result.or(socket.is_closed().then_some(Err(Failure::Unreachable)))
}

struct StoredProfile;

impl Profile for StoredProfile {
    fn pin_or_insert(&mut self, server: &str, fingerprint: &str) -> Result<String, Failure> {
        read_or_create(&format!("servers/{server}"), fingerprint)
    }

    fn replace_pin(&mut self, server: &str, fingerprint: &str) -> Result<(), Failure> {
        write(&format!("servers/{server}"), fingerprint)
    }

    fn key_or_create(&mut self, world: WorldId, name: &Name) -> Result<AccountKey, Failure> {
        match Code::parse(&read_or_create(&key_item(world, name), &AccountKey::random().recovery_code())?) {
            Some(Code::Recovery(key)) => Ok(key),
            _ => Err(Failure::Profile("this hero's key is damaged; enter the recovery code".into())),
        }
    }

    fn recovery_codes(&mut self, world: WorldId) -> Vec<String> {
        page_script::items_under(&keys_folder(world)).unwrap_or_default()
    }

    fn replace_key(&mut self, world: WorldId, name: &Name, key: &AccountKey) -> Result<(), Failure> {
        let item = key_item(world, name);
        let code = key.recovery_code();
        let old = read_or_create(&item, &code)?;
        if old != code {
            write(&format!("{item}/replaced/{}", hollow_common::timestamp::Timestamp::now()), &old)?;
        }
        write(&item, &code)
    }
}

fn key_item(world: WorldId, name: &Name) -> String {
    keys_folder(world) + &name.as_str().to_lowercase()
}

fn keys_folder(world: WorldId) -> String {
    format!("keys/{:032x}/", u128::from_be_bytes(world.0))
}

fn read_or_create(item: &str, value: &str) -> Result<String, Failure> {
    match platform::read_profile_file(Path::new(item)).map_err(failure)? {
        Some(stored) => Ok(stored),
        None => write(item, value).map(|()| value.into()),
    }
}

fn write(item: &str, value: &str) -> Result<(), Failure> {
    platform::write_profile_file(Path::new(item), value).map_err(failure)
}

fn failure(cause: io::Error) -> Failure {
    Failure::Profile(format!("the browser's storage failed: {cause}"))
}
