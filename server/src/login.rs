//! The server's side of a login.

pub(crate) mod accounts;

use std::{
    collections::HashMap,
    io,
    net::{IpAddr, TcpStream},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use hollow_net::{
    server::address::address_group,
    wire::{
        code::is_signed,
        deadline::DeadlineStream,
        frames::{receive, send},
        tls::Identity,
    },
};
use hollow_realm::Rate;
use hollow_shared::protocol::{
    Reason, VERSION,
    login::{Answer, Credentials, Hello, WorldId},
};
use hollow_store::config::Config;

use crate::{engine::EngineHandle, login::accounts::Accounts};

/// The earliest protocol that this build still serves.
const OLDEST_VERSION: u32 = 1;
/// How long a client may take over a whole login.
const LOGIN_TIMEOUT: Duration = Duration::from_secs(10);
/// The most addresses whose login rate is tracked. While there are this many, other addresses are refused.
const MAX_TRACKED_ADDRESSES: usize = 16_384;

/// Checks each login, and answers it with a connect token or a refusal.
#[derive(Debug)]
pub(crate) struct LoginServer {
    identity: Identity,
    world: WorldId,
    accounts: Arc<Accounts>,
    handle: EngineHandle,
    rates: Mutex<HashMap<IpAddr, Rate>>,
    /// The rate limit that each new address starts with.
    limit: Rate,
    limits_loopback: bool,
    started: Instant,
}

impl LoginServer {
    pub fn new(
        identity: Identity,
        world: WorldId,
        accounts: Arc<Accounts>,
        handle: EngineHandle,
        config: &Config,
    ) -> LoginServer {
        let limit = Rate::new(Duration::from_secs(60) / config.logins_per_minute, config.logins_per_minute);
        LoginServer {
            identity,
            world,
            accounts,
            handle,
            rates: Mutex::default(),
            limit,
            limits_loopback: config.limit_loopback,
            started: Instant::now(),
        }
    }

    /// Serves one login.
    pub fn serve(&self, stream: TcpStream, peer: IpAddr) {
        match self.run_login(stream, peer) {
            Ok(None) => {}
            Ok(Some(reason)) => {
                // Logins over the rate limit are not logged, since they could fill the log.
                if reason != Reason::TooManyLogins {
                    tracing::info!(address = %peer, ?reason, "refused");
                }
                self.handle.call(|engine| engine.totals.refusals += 1);
            }
            Err(cause) => tracing::debug!(address = %peer, cause = %cause.kind(), "a login broke off"),
        }
    }

    /// Exchanges the login's messages. Returns the reason if the login was refused.
    fn run_login(&self, stream: TcpStream, peer: IpAddr) -> io::Result<Option<Reason>> {
        let within_limit = self.check_rate_limit(peer);
        let mut tls_stream = self.identity.accept(DeadlineStream::new(stream, LOGIN_TIMEOUT))?;
        let outcome = match receive::<Hello>(&mut tls_stream.stream)?.version {
            _ if !within_limit => Err(Reason::TooManyLogins),
            ..OLDEST_VERSION => Err(Reason::ClientTooOld),
            version if version > VERSION => Err(Reason::ClientTooNew),
            _ => {
                send(&mut tls_stream.stream, &Answer::Proceed(self.world))?;
                let credentials: Credentials = receive(&mut tls_stream.stream)?;
                if is_signed(&credentials, &tls_stream.binding) {
                    self.admit(&credentials, peer)
                } else {
                    Err(Reason::NameTaken)
                }
            }
        };
        let refusal = outcome.as_ref().err().copied();
        send(&mut tls_stream.stream, &outcome.map_or_else(Answer::Refused, Answer::Ticket))?;
        Ok(refusal)
    }

    fn admit(&self, credentials: &Credentials, peer: IpAddr) -> Result<Vec<u8>, Reason> {
        self.accounts.admit(credentials, peer, |name| {
            let name = name.clone();
            self.handle.call(|engine| engine.admit(name)).unwrap_or(Err(Reason::ShuttingDown))
        })
    }

    /// Counts a login from `peer`, and returns whether it is within the limit.
    fn check_rate_limit(&self, peer: IpAddr) -> bool {
        if peer.is_loopback() && !self.limits_loopback {
            return true;
        }
        let mut rates = self.rates.lock().unwrap_or_else(PoisonError::into_inner);
        let now = self.started.elapsed();
        if rates.len() >= MAX_TRACKED_ADDRESSES {
            rates.retain(|_, rate| !rate.is_full(now));
        }
        let has_room = rates.len() < MAX_TRACKED_ADDRESSES || rates.contains_key(&address_group(peer));
        has_room && rates.entry(address_group(peer)).or_insert(self.limit).allows(now)
    }
}
