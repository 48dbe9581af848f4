//! What each of an admin's orders does.

use std::{
    net::{IpAddr, SocketAddr},
    sync::{Arc, atomic::Ordering},
};

use hollow_shared::{Name, protocol::Reason, world::Cell};
use serde_json::json;

use super::{Order, Reply, Target, reports};
use crate::{
    Error,
    accounts::Accounts,
    host::{Desk, Engine},
    net::{code, listener::origin},
    store::Database,
};

/// All that orders act on.
pub(crate) struct Office {
    pub desk: Desk,
    pub accounts: Arc<Accounts>,
    pub database: Arc<Database>,
    pub address: SocketAddr,
    pub fingerprint: String,
}

impl Office {
    pub(super) fn carry_out(&self, order: Order) -> Result<Vec<Reply>, Error> {
        let (address, fingerprint) = (self.address, self.fingerprint.clone());
        if !matches!(order, Order::Status | Order::Players) {
            tracing::info!(?order, "admin");
        }
        let reply = match order {
            Order::Status => self.on_engine(move |engine| reports::status(engine, address, &fingerprint))?,
            Order::Players => return self.on_engine(|engine| reports::players(engine)),
            Order::Teleport(moves) => return self.teleport(moves),
            Order::Say(text) => {
                let reply = Reply::Line(json!({"event": "said", "text": text}), format!("Told everyone: {text}"));
                self.on_engine(|engine| engine.realm.proclaim(text)).map(|()| reply)?
            }
            Order::Kick(typed) => match self.accounts.find(&typed) {
                Some(name) if self.expel(&name, Reason::Kicked)? => done("kicked", &name, format!("Kicked {name}.")),
                _ => return Err(absent(&typed)),
            },
            Order::Ban(Target::Name(name), banned) => self.ban(&name, banned)?,
            Order::Ban(Target::Address(address), banned) => self.ban_address(address, banned)?,
            Order::Allow(name, allowed) => self.allow(&name, allowed)?,
            Order::ResetKey(name) => self.reset_key(&name)?,
            Order::Records => return Err(Error::failed("records are sent as bytes, not as lines")),
            Order::Stop => Reply::Line(json!({"event": "stopping"}), "The server is saving and stopping.".into()),
        };
        Ok(vec![reply])
    }

    /// The rest of [`Order::Stop`]. It comes after the answer, which a program that had ended could not give.
    pub(super) fn stop(&self) {
        self.desk.call(|engine| engine.stop.store(true, Ordering::Relaxed));
    }

    fn ban(&self, typed: &Name, banned: bool) -> Result<Reply, Error> {
        let typed = if banned { typed.clone() } else { self.known(typed)? };
        let name = self.accounts.amend(&typed, |account| account.banned = banned)?;
        if !banned {
            return Ok(done("unbanned", &name, format!("{name} may play again.")));
        }
        self.expel(&name, Reason::Banned)?;
        Ok(done("banned", &name, format!("Banned {name}. Their hero is kept.")))
    }

    fn ban_address(&self, address: IpAddr, banned: bool) -> Result<Reply, Error> {
        let was_banned = self.accounts.set_banned(address, banned)?;
        if !banned && !was_banned {
            return Err(Error::failed(format!("{address} is not banned")));
        }
        if banned {
            self.on_engine(move |engine| {
                let there = engine.transport.addresses().filter(|peer| origin(peer.1) == origin(address));
                there.for_each(|(connection, _)| engine.realm.expel(connection, Reason::Banned));
            })?;
        }
        let event = if banned { "banned" } else { "unbanned" };
        Ok(Reply::Line(json!({"event": event, "address": address}), format!("{address} is {event}.")))
    }

    fn allow(&self, typed: &Name, allowed: bool) -> Result<Reply, Error> {
        let typed = if allowed { typed.clone() } else { self.known(typed)? };
        let name = self.accounts.amend(&typed, |account| account.allowed = allowed)?;
        if !allowed && self.accounts.allow_list {
            self.expel(&name, Reason::NotAllowed)?;
        }
        let (event, place) = if allowed { ("allowed", "on") } else { ("disallowed", "off") };
        let caveat =
            if self.accounts.allow_list { "" } else { " It has no effect until server.toml has allow_list = true." };
        Ok(done(event, &name, format!("{name} is {place} the allow list.{caveat}")))
    }

    fn reset_key(&self, typed: &Name) -> Result<Reply, Error> {
        let secret: [u8; 10] = renetcode::generate_random_bytes();
        let name = self.accounts.amend(&self.known(typed)?, |account| {
            (account.key_hash, account.reset_hash) = (None, Some(blake3::hash(&secret).into()));
        })?;
        self.expel(&name, Reason::Kicked)?;
        let code = code::written(&secret);
        let text =
            format!("{name}'s old key no longer works. Give them this one-use code to enter when they join: {code}");
        Ok(Reply::Line(json!({"event": "key-reset", "player": name, "code": code}), text))
    }

    fn teleport(&self, moves: Vec<(Name, Cell)>) -> Result<Vec<Reply>, Error> {
        let moves: Vec<_> =
            moves.into_iter().map(|(name, cell)| (self.accounts.find(&name).unwrap_or(name), cell)).collect();
        self.on_engine(|engine| {
            if let Some((name, _)) = moves.iter().find(|(name, _)| !engine.realm.is_online(name)) {
                return Err(absent(name));
            }
            let moved = moves.into_iter().filter(|(name, cell)| engine.realm.teleport(name, *cell));
            let line = |(name, cell)| {
                Reply::Line(
                    json!({"event": "teleported", "player": name, "cell": cell}),
                    format!("Sent {name} to {cell}."),
                )
            };
            Ok(moved.map(line).collect())
        })?
    }

    /// Ends a name's connection and any login under way, and says whether they were online.
    fn expel(&self, name: &Name, reason: Reason) -> Result<bool, Error> {
        let name = name.clone();
        self.on_engine(move |engine| {
            engine.transport.void_tickets(&name);
            engine.realm.connection(&name).map(|connection| engine.realm.expel(connection, reason)).is_some()
        })
    }

    fn known(&self, typed: &Name) -> Result<Name, Error> {
        self.accounts.find(typed).ok_or_else(|| Error::failed(format!("nobody in this world is called {typed}")))
    }

    fn on_engine<T: Send + 'static>(&self, task: impl FnOnce(&mut Engine) -> T + Send + 'static) -> Result<T, Error> {
        self.desk.call(task).ok_or_else(|| Error::failed("the server is shutting down"))
    }
}

fn done(event: &str, name: &Name, text: String) -> Reply {
    Reply::Line(json!({"event": event, "player": name}), text)
}

fn absent(name: &Name) -> Error {
    Error::failed(format!("{name} is not playing; `admin players` lists who is"))
}
