//! The server's side of a login.

use std::{
    collections::HashMap,
    io,
    net::{IpAddr, TcpStream},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use hollow_shared::protocol::{
    Reason, VERSION,
    login::{Answer, Claim, Hello, WorldId},
};

use super::{
    code::is_signed,
    frames::{Timed, receive, send},
    listener::origin,
    rate::Rate,
    tls::Identity,
};
use crate::{accounts::Accounts, config::Config, host::Desk};

/// The earliest protocol that this build still serves.
const OLDEST_VERSION: u32 = 1;
/// How long a login may stay half open.
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// Addresses whose logins are being counted. While there are this many, new ones wait.
const MOST_COUNTED: usize = 16_384;

/// All that logins are judged by.
#[derive(Debug)]
pub(crate) struct Door {
    identity: Identity,
    world: WorldId,
    accounts: Arc<Accounts>,
    desk: Desk,
    counts: Mutex<HashMap<IpAddr, Rate>>,
    limit: Rate,
    limits_loopback: bool,
    opened: Instant,
}

impl Door {
    pub fn new(identity: Identity, world: WorldId, accounts: Arc<Accounts>, desk: Desk, config: &Config) -> Door {
        let limit = Rate::new(Duration::from_secs(60) / config.logins_per_minute, config.logins_per_minute);
        let (counts, limits_loopback, opened) = (Mutex::default(), config.limit_loopback, Instant::now());
        Door { identity, world, accounts, desk, counts, limit, limits_loopback, opened }
    }

    /// Serves one login.
    pub fn serve(&self, stream: TcpStream, peer: IpAddr) {
        match self.converse(stream, peer) {
            Ok(None) => {}
            Ok(Some(reason)) => {
                // Those over the limit are the ones that could fill a log.
                if reason != Reason::TooManyLogins {
                    tracing::info!(address = %peer, ?reason, "refused");
                }
                self.desk.call(|engine| engine.totals.refusals += 1);
            }
            Err(cause) => tracing::debug!(address = %peer, cause = %cause.kind(), "a login broke off"),
        }
    }

    /// Gives the reason, if the login was refused.
    fn converse(&self, stream: TcpStream, peer: IpAddr) -> io::Result<Option<Reason>> {
        let within_limit = self.count(peer);
        let mut secured = self.identity.accept(Timed::new(stream, TIME_LIMIT))?;
        let verdict = match receive::<Hello>(&mut secured.stream)?.version {
            _ if !within_limit => Err(Reason::TooManyLogins),
            ..OLDEST_VERSION => Err(Reason::ClientTooOld),
            version if version > VERSION => Err(Reason::ClientTooNew),
            _ => {
                send(&mut secured.stream, &Answer::Proceed(self.world))?;
                let claim: Claim = receive(&mut secured.stream)?;
                if is_signed(&claim, &secured.binding) { self.admit(&claim, peer) } else { Err(Reason::NameTaken) }
            }
        };
        let refusal = verdict.as_ref().err().copied();
        send(&mut secured.stream, &verdict.map_or_else(Answer::Refused, Answer::Ticket))?;
        Ok(refusal)
    }

    fn admit(&self, claim: &Claim, peer: IpAddr) -> Result<Vec<u8>, Reason> {
        self.accounts.admit(claim, peer, |name| {
            let name = name.clone();
            self.desk.call(|engine| engine.admit(name)).unwrap_or(Err(Reason::ShuttingDown))
        })
    }

    /// Counts a login from `peer`, and says whether it is within the limit.
    fn count(&self, peer: IpAddr) -> bool {
        if peer.is_loopback() && !self.limits_loopback {
            return true;
        }
        let (mut counts, now) = (self.counts.lock().unwrap_or_else(PoisonError::into_inner), self.opened.elapsed());
        if counts.len() >= MOST_COUNTED {
            counts.retain(|_, rate| !rate.is_rested(now));
        }
        let has_room = counts.len() < MOST_COUNTED || counts.contains_key(&origin(peer));
        has_room && counts.entry(origin(peer)).or_insert(self.limit).allows(now)
    }
}
