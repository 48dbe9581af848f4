//! The server's side of a login.

pub(crate) mod accounts;

use std::{
    io::{self, Read, Write},
    net::IpAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use hollow_common::mutex::lock;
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
    moderation::DetailedAnswer,
};

use crate::{
    engine::EngineHandle,
    login::accounts::{Accounts, Refusal},
    settings::Settings,
};

/// The earliest protocol that this build still serves.
const OLDEST_VERSION: u32 = 1;

/// Checks each login, and answers it with a connect token or a refusal.
pub(crate) struct LoginServer {
    identity: Identity,
    world: WorldId,
    accounts: Arc<Accounts>,
    handle: EngineHandle,
    settings: Arc<Settings>,
    /// With the `logins_per_minute` that it was made for.
    rate_limit: Mutex<Option<(u32, RateLimit)>>,
}

impl LoginServer {
    pub fn new(
        identity: Identity,
        world: WorldId,
        accounts: Arc<Accounts>,
        handle: EngineHandle,
        settings: Arc<Settings>,
    ) -> LoginServer {
        LoginServer { identity, world, accounts, handle, settings, rate_limit: Mutex::default() }
    }

    /// Serves one login. The stream must enforce the time limit.
    pub fn serve(&self, stream: impl Read + Write, peer: IpAddr) {
        if let Err(cause) = self.run_login(stream, peer) {
            tracing::debug!(address = %peer, cause = %cause.kind(), "a login broke off");
        }
    }

    /// Exchanges the login's messages.
    fn run_login(&self, stream: impl Read + Write, peer: IpAddr) -> io::Result<()> {
        let within_limit = self.is_within_limit(peer);
        let mut tls_stream = self.identity.accept(stream)?;
        let mut name = None;
        let outcome = match receive::<Hello>(&mut tls_stream.stream)?.version {
            _ if !within_limit => Err(Reason::TooManyLogins.into()),
            ..OLDEST_VERSION => Err(Reason::ClientTooOld.into()),
            version if version > VERSION => Err(Reason::ClientTooNew.into()),
            _ => {
                send(&mut tls_stream.stream, &Answer::Proceed(self.world))?;
                let credentials: Credentials = receive(&mut tls_stream.stream)?;
                name = Some(credentials.name.clone());
                if is_signed(&credentials, &tls_stream.binding) {
                    self.admit(&credentials, peer)
                } else {
                    Err(Reason::NameTaken.into())
                }
            }
        };
        let Refusal { reason, detail } = match outcome {
            Ok(ticket) => return send(&mut tls_stream.stream, &Answer::Ticket(ticket)),
            Err(refusal) => refusal,
        };
        // Logins over the rate limit are not logged, since they could fill the log.
        if reason != Reason::TooManyLogins {
            tracing::info!(player = name.map(display), address = %peer, ?reason, "refused");
        }
        let sent = send(&mut tls_stream.stream, &DetailedAnswer { answer: Answer::Refused(reason), detail });
        self.handle.call(|engine| engine.totals.refusals += 1);
        sent
    }

    fn is_within_limit(&self, peer: IpAddr) -> bool {
        let config = self.settings.get();
        let per_minute = config.logins_per_minute;
        let mut limit = lock(&self.rate_limit);
        limit.take_if(|(made_for, _)| *made_for != per_minute);
        let rate = Rate::new(Duration::from_secs(60) / per_minute, per_minute);
        limit.get_or_insert_with(|| (per_minute, RateLimit::new(rate, config.limit_loopback))).1.allows(peer)
    }

    fn admit(&self, credentials: &Credentials, peer: IpAddr) -> Result<Vec<u8>, Refusal> {
        self.accounts.admit(credentials, peer, &self.settings.get(), |name, permissions| {
            let name = name.clone();
            self.handle.call(|engine| engine.admit(name, permissions)).unwrap_or(Err(Reason::ShuttingDown))
        })
    }
}
