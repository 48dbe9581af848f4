//! The server's side of a login.

pub(crate) mod accounts;

use std::{
    io::{self, Read, Write},
    net::IpAddr,
    sync::Arc,
    time::Duration,
};

use hollow_net::{
    server::limits::RateLimit,
    wire::{
        code::is_signed,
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

/// Checks each login, and answers it with a connect token or a refusal.
#[derive(Debug)]
pub(crate) struct LoginServer {
    identity: Identity,
    world: WorldId,
    accounts: Arc<Accounts>,
    handle: EngineHandle,
    rate_limit: RateLimit,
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
        LoginServer { identity, world, accounts, handle, rate_limit: RateLimit::new(limit, config.limit_loopback) }
    }

    /// Serves one login. The stream must enforce the time limit.
    pub fn serve(&self, stream: impl Read + Write, peer: IpAddr) {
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
    fn run_login(&self, stream: impl Read + Write, peer: IpAddr) -> io::Result<Option<Reason>> {
        let within_limit = self.rate_limit.allows(peer);
        let mut tls_stream = self.identity.accept(stream)?;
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
}
