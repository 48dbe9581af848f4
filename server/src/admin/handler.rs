//! Carries out an admin's orders.

use std::{
    net::{IpAddr, SocketAddr},
    sync::{Arc, atomic::Ordering},
};

use hollow_common::Error;
use hollow_net::{server::address::address_group, wire::code};
use hollow_shared::{Name, protocol::Reason, world::Cell};
use hollow_store::Database;
use serde_json::json;

use super::{Order, Reply, Target, reports};
use crate::{
    engine::{Engine, EngineHandle},
    login::accounts::Accounts,
};

/// The parts of the server that orders act on.
pub(crate) struct AdminHandler {
    pub handle: EngineHandle,
    pub accounts: Arc<Accounts>,
    pub database: Arc<Database>,
    pub address: SocketAddr,
    pub fingerprint: String,
}

impl AdminHandler {
    pub(super) fn execute(&self, order: Order) -> Result<Vec<Reply>, Error> {
        let address = self.address;
        let fingerprint = self.fingerprint.clone();
        if !matches!(order, Order::Status | Order::Players) {
            tracing::info!(?order, "admin");
        }
        let reply = match order {
            Order::Status => {
                let health = self.database.health().clone();
                self.on_engine(move |engine| reports::status(engine, &health, address, &fingerprint))?
            }
            Order::Players => return self.on_engine(|engine| reports::players(engine)),
            Order::Teleport(moves) => return self.teleport(moves),
            Order::Say(text) => {
                let reply = Reply::Line(json!({"event": "said", "text": text}), format!("Told everyone: {text}"));
                self.on_engine(|engine| engine.realm.say_to_all(text)).map(|()| reply)?
            }
            Order::Kick(typed) => match self.accounts.find(&typed) {
                Some(name) if self.disconnect(&name, Reason::Kicked)? => {
                    player_reply("kicked", &name, format!("Kicked {name}."))
                }
                _ => return Err(not_playing(&typed)),
            },
            Order::Ban(Target::Name(name), _) if self.may_be_address(&name) => {
                let advice = "write one whole address, such as 192.0.2.7, or add --name if it is a name";
                return Err(Error::failed(format!("{name} could be an address or a name; {advice}")));
            }
            Order::Ban(Target::Address(address), _) if self.is_also_name(address) => {
                let advice = "add --name or --address to say which you mean";
                return Err(Error::failed(format!("{address} is both an address and a player's name; {advice}")));
            }
            Order::Ban(Target::Name(name) | Target::ExactName(name), banned) => self.ban(&name, banned)?,
            Order::Ban(Target::Address(address) | Target::ExactAddress(address), banned) => {
                self.ban_address(address, banned)?
            }
            Order::Allow(name, true) if looks_like_address(&name) && self.accounts.find(&name).is_none() => {
                let advice = "the allow list holds only names, so add --name if it is one";
                return Err(Error::failed(format!("{name} looks like an address; {advice}")));
            }
            Order::Allow(name, allowed) => self.allow(&name, allowed)?,
            Order::AllowExactName(name) => self.allow(&name, true)?,
            Order::ResetKey(name) => self.reset_key(&name)?,
            Order::Records => return Err(Error::failed("records are sent as bytes, not as lines")),
            Order::Stop => Reply::Line(json!({"event": "stopping"}), "The server is saving and stopping.".into()),
        };
        Ok(vec![reply])
    }

    /// Completes [`Order::Stop`]. Call it after the reply is sent, since the program may exit before it could reply.
    pub(super) fn stop(&self) {
        self.handle.call(|engine| engine.stop.store(true, Ordering::Relaxed));
    }

    /// Whether a name is a valid address, or belongs to nobody and looks like a mistyped one.
    fn may_be_address(&self, name: &Name) -> bool {
        name.as_str().parse::<IpAddr>().is_ok() || (looks_like_address(name) && self.accounts.find(name).is_none())
    }

    fn is_also_name(&self, address: IpAddr) -> bool {
        address.to_string().parse().is_ok_and(|name| self.accounts.find(&name).is_some())
    }

    fn ban(&self, typed: &Name, banned: bool) -> Result<Reply, Error> {
        let typed = if banned { typed.clone() } else { self.existing_name(typed)? };
        let name = self.accounts.update(&typed, |account| account.banned = banned)?;
        if !banned {
            return Ok(player_reply("unbanned", &name, format!("{name} may play again.")));
        }
        self.disconnect(&name, Reason::Banned)?;
        Ok(player_reply("banned", &name, format!("Banned {name}. Their hero is kept.")))
    }

    fn ban_address(&self, address: IpAddr, banned: bool) -> Result<Reply, Error> {
        let was_banned = self.accounts.set_banned(address, banned)?;
        if !banned && !was_banned {
            return Err(Error::failed(format!("{address} is not banned")));
        }
        if banned {
            self.on_engine(move |engine| {
                let matching =
                    engine.transport.addresses().filter(|peer| address_group(peer.1) == address_group(address));
                matching.for_each(|(connection, _)| engine.realm.kick(connection, Reason::Banned));
            })?;
        }
        let event = if banned { "banned" } else { "unbanned" };
        Ok(Reply::Line(json!({"event": event, "address": address}), format!("{address} is {event}.")))
    }

    fn allow(&self, typed: &Name, allowed: bool) -> Result<Reply, Error> {
        let typed = if allowed { typed.clone() } else { self.existing_name(typed)? };
        let name = self.accounts.update(&typed, |account| account.allowed = allowed)?;
        if !allowed && self.accounts.allow_list {
            self.disconnect(&name, Reason::NotAllowed)?;
        }
        let (event, place) = if allowed { ("allowed", "on") } else { ("disallowed", "off") };
        let caveat =
            if self.accounts.allow_list { "" } else { " It has no effect until server.toml has allow_list = true." };
        Ok(player_reply(event, &name, format!("{name} is {place} the allow list.{caveat}")))
    }

    fn reset_key(&self, typed: &Name) -> Result<Reply, Error> {
        let secret: [u8; 10] = renetcode::generate_random_bytes();
        let name = self.accounts.update(&self.existing_name(typed)?, |account| {
            account.key_hash = None;
            account.reset_hash = Some(blake3::hash(&secret).into());
        })?;
        self.disconnect(&name, Reason::Kicked)?;
        let code = code::format_code(&secret);
        let text =
            format!("{name}'s old key no longer works. Give them this one-use code to enter when they join: {code}");
        Ok(Reply::Line(json!({"event": "key-reset", "player": name, "code": code}), text))
    }

    fn teleport(&self, moves: Vec<(Name, Cell)>) -> Result<Vec<Reply>, Error> {
        let moves: Vec<_> =
            moves.into_iter().map(|(name, cell)| (self.accounts.find(&name).unwrap_or(name), cell)).collect();
        self.on_engine(|engine| {
            if let Some((name, _)) = moves.iter().find(|(name, _)| !engine.realm.is_online(name)) {
                return Err(not_playing(name));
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

    /// Ends a player's connection, and any login of theirs in progress. Returns whether they were online.
    fn disconnect(&self, name: &Name, reason: Reason) -> Result<bool, Error> {
        let name = name.clone();
        self.on_engine(move |engine| {
            engine.transport.revoke_tickets(&name);
            engine.realm.connection(&name).map(|connection| engine.realm.kick(connection, reason)).is_some()
        })
    }

    fn existing_name(&self, typed: &Name) -> Result<Name, Error> {
        self.accounts.find(typed).ok_or_else(|| Error::failed(format!("nobody in this world is called {typed}")))
    }

    fn on_engine<T: Send + 'static>(&self, task: impl FnOnce(&mut Engine) -> T + Send + 'static) -> Result<T, Error> {
        self.handle.call(task).ok_or_else(|| Error::failed("the server is shutting down"))
    }
}

/// Whether a name is numbers and dots, such as `192.0.2`, `192.0.2.x` or `192.0.2.1-9`.
fn looks_like_address(name: &Name) -> bool {
    let text = name.as_str();
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.matches('.').count() >= 2
        && text.chars().all(|c| c.is_ascii_digit() || ".- xX".contains(c))
}

fn player_reply(event: &str, name: &Name, text: String) -> Reply {
    Reply::Line(json!({"event": event, "player": name}), text)
}

fn not_playing(name: &Name) -> Error {
    Error::failed(format!("{name} is not playing; `admin players` lists who is"))
}
