//! The client's side of a login, as a state machine: bytes in, bytes out. It has no socket, file, clock or thread.

#[cfg(all(test, feature = "server"))]
mod tests;

use std::io::{ErrorKind, Read};

use hollow_shared::protocol::{
    Reason, chat_line,
    login::{Answer, WorldId},
    moderation::{DetailedAnswer, RefusalDetail},
};
use rustls::ClientConnection;
use serde::Serialize;

use crate::{
    client::{
        dial::{Dial, parse_address},
        failure::Failure,
        profile::{Profile, check_pin},
    },
    wire::{
        code::{AccountKey, Code},
        frames,
        tls::{self, ChannelBinding},
    },
};

/// One login, over any reliable and ordered byte stream.
///
/// The driver sends all of [`take_output`](Login::take_output), and gives what arrives to [`receive`](Login::receive),
/// until that returns a result. The driver also keeps the time limit: if it passes, or the stream ends first, the
/// failure is [`Failure::Unreachable`].
///
/// Nothing but the TLS handshake is sent until the server's certificate has matched the pin.
pub struct Login {
    dial: Dial,
    host: String,
    port: u16,
    /// The parsed [`Dial::recovery_code`].
    code: Option<Code>,
    tls: ClientConnection,
    /// Decrypted bytes that are not yet a whole message.
    plaintext: Vec<u8>,
    state: State,
}

/// What a successful login gives the client. It has no `Debug`, which keeps its secrets out of logs.
pub struct LoginSuccess {
    /// A netcode connect token, valid for one connection.
    pub(super) token: Vec<u8>,
    /// The account's key, in the form that the player can copy.
    pub(super) recovery_code: String,
}

enum State {
    Handshaking,
    SentHello(ChannelBinding),
    SentClaim(WorldId, AccountKey),
    Finished,
}

impl Login {
    /// Prepares a login. Fails at once if the dial's address or recovery code is malformed.
    pub fn new(dial: &Dial) -> Result<Login, Failure> {
        let (host, port) = parse_address(&dial.address).ok_or(Failure::BadAddress)?;
        let parse_code = |typed| Code::parse(typed).ok_or(Failure::Refused(Reason::WrongCode));
        Ok(Login {
            dial: dial.clone(),
            host: host.into(),
            port,
            code: dial.recovery_code.as_deref().map(parse_code).transpose()?,
            tls: tls::client::new_connection().map_err(|_| Failure::Unreachable)?,
            plaintext: Vec::new(),
            state: State::Handshaking,
        })
    }

    /// The host and the port that the driver must connect to.
    pub fn address(&self) -> (&str, u16) {
        (&self.host, self.port)
    }

    /// Takes the bytes to send to the server. After a failure, they may be a TLS alert that says why.
    pub fn take_output(&mut self) -> Vec<u8> {
        let mut output = Vec::new();
        while self.tls.wants_write() && self.tls.write_tls(&mut output).is_ok() {}
        output
    }

    /// Handles bytes from the server, in pieces of any size. Returns the login's result once, as soon as it is known.
    /// Later bytes are ignored.
    pub fn receive(&mut self, bytes: &[u8], profile: &mut dyn Profile) -> Option<Result<LoginSuccess, Failure>> {
        if matches!(self.state, State::Finished) {
            return None;
        }
        let result = self.process(bytes, profile).transpose()?;
        self.state = State::Finished;
        Some(result)
    }

    fn process(&mut self, mut bytes: &[u8], profile: &mut dyn Profile) -> Result<Option<LoginSuccess>, Failure> {
        // rustls takes a few kilobytes at a time, and each piece is used up before the next. So no buffer can grow.
        while !bytes.is_empty() {
            self.tls.read_tls(&mut bytes).map_err(|_| Failure::Unreachable)?;
            let tls_state = self.tls.process_new_packets().map_err(|_| Failure::Unreachable)?;
            if matches!(self.state, State::Handshaking) && !self.tls.is_handshaking() {
                self.check_certificate(profile)?;
                self.send_hello()?;
            }
            // This ends with `WouldBlock` while the connection is open, and keeps what it has read.
            self.tls.reader().read_to_end(&mut self.plaintext).ok();
            while let Some(answer) = self.next_answer()? {
                if let Some(success) = self.handle_answer(answer, profile)? {
                    return Ok(Some(success));
                }
            }
            if tls_state.peer_has_closed() {
                return Err(Failure::Unreachable);
            }
        }
        Ok(None)
    }

    fn check_certificate(&self, profile: &mut dyn Profile) -> Result<(), Failure> {
        let offered = tls::client::server_fingerprint(&self.tls).ok_or(Failure::Unreachable)?;
        if self.dial.local {
            return Ok(());
        }
        check_pin(profile, &self.host, self.port, &offered, self.dial.trust.as_deref())
    }

    /// Takes the next answer, if all of it has arrived.
    fn next_answer(&mut self) -> Result<Option<DetailedAnswer>, Failure> {
        let mut unread = self.plaintext.as_slice();
        match frames::receive(&mut unread) {
            Ok(answer) => {
                self.plaintext = unread.to_vec();
                Ok(Some(answer))
            }
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => Ok(None),
            Err(_) => Err(Failure::Unreachable),
        }
    }

    fn handle_answer(
        &mut self,
        DetailedAnswer { answer, detail }: DetailedAnswer,
        profile: &mut dyn Profile,
    ) -> Result<Option<LoginSuccess>, Failure> {
        match (&self.state, detail) {
            (_, Some(RefusalDetail::Ban(mut ban))) => {
                ban.reason = chat_line(&ban.reason).unwrap_or_default();
                return Err(Failure::BannedWith(ban));
            }
            (State::SentClaim(world, _), Some(RefusalDetail::RenamedKey(hash))) if self.code.is_none() => {
                let is_its_key =
                    |code: &String| matches!(Code::parse(code), Some(Code::Recovery(key)) if key.public_hash() == hash);
                if let Some(code) = profile.recovery_codes(*world).into_iter().find(is_its_key) {
                    return Err(Failure::RenamedKey(code));
                }
            }
            _ => {}
        }
        match (&self.state, answer) {
            (&State::SentHello(binding), Answer::Proceed(world)) => {
                self.send_claim(world, &binding, profile)?;
                Ok(None)
            }
            (State::SentClaim(world, key), Answer::Ticket(token)) => {
                // A key from a code replaces the stored one only now that the server has accepted it.
                if self.code.is_some() {
                    profile.replace_key(*world, &self.dial.name, key)?;
                }
                Ok(Some(LoginSuccess { token, recovery_code: key.recovery_code() }))
            }
            // The server sees only a wrong key. It does not know that the key came from a typed code.
            (State::SentClaim(..), Answer::Refused(Reason::NameTaken)) if self.code.is_some() => {
                Err(Failure::Refused(Reason::WrongCode))
            }
            (_, Answer::Refused(reason)) => Err(Failure::Refused(reason)),
            _ => Err(Failure::Unreachable),
        }
    }

    fn send_hello(&mut self) -> Result<(), Failure> {
        self.state = State::SentHello(tls::channel_binding(&self.tls).map_err(|_| Failure::Unreachable)?);
        send(&mut self.tls, &self.dial.hello)
    }

    fn send_claim(
        &mut self,
        world: WorldId,
        binding: &ChannelBinding,
        profile: &mut dyn Profile,
    ) -> Result<(), Failure> {
        let (key, reset_code) = match &self.code {
            Some(Code::Recovery(key)) => (key.clone(), None),
            Some(Code::Reset(bytes)) => (AccountKey::random(), Some(bytes.to_vec())),
            None => (profile.key_or_create(world, &self.dial.name)?, None),
        };
        let mut credentials = key.sign_credentials(self.dial.name.clone(), binding);
        credentials.password = self.dial.password.clone();
        credentials.reset_code = reset_code;
        credentials.host_pass = self.dial.host_pass;
        self.state = State::SentClaim(world, key);
        send(&mut self.tls, &credentials)
    }
}

fn send(tls: &mut ClientConnection, message: &impl Serialize) -> Result<(), Failure> {
    frames::send(&mut tls.writer(), message).map_err(|_| Failure::Unreachable)
}
