//! Carries out orders one at a time, on a running server or a stopped world, and records each in the audit trail.

mod auditing;
mod control;
mod heroes;
mod lists;
mod renaming;

use std::{
    net::SocketAddr,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use hollow_common::{Error, mutex::lock};
use hollow_shared::{
    Name,
    content::Content,
    protocol::moderation::{CommandError, Role},
};
use hollow_store::{Database, Folder};
use serde_json::json;

use super::{Order, Reply, Terms, audit::AuditTrail, error::OrderError, reports};
use crate::{
    engine::{Engine, EngineHandle},
    login::accounts::Accounts,
    settings::Settings,
};

type Outcome = Result<Vec<Reply>, OrderError>;

/// Who gives an order.
#[derive(Clone, Debug)]
pub(super) enum Actor {
    Admin,
    Player(Name),
}

pub(crate) struct RunningServer {
    pub handle: EngineHandle,
    pub address: SocketAddr,
    pub fingerprint: String,
}

/// The parts of a world that orders act on.
pub(crate) struct AdminHandler {
    pub(super) database: Arc<Database>,
    pub(super) accounts: Arc<Accounts>,
    pub(super) audit: AuditTrail,
    world: PathBuf,
    settings: Arc<Settings>,
    content: Content,
    /// None for a stopped world.
    server: Option<RunningServer>,
    /// Held from the check of an actor's role to the end of their order, so a role that is taken away stops at once.
    one_at_a_time: Mutex<()>,
}

impl AdminHandler {
    pub fn new(
        folder: &Folder,
        database: Arc<Database>,
        accounts: Arc<Accounts>,
        settings: Arc<Settings>,
        content: Content,
        server: Option<RunningServer>,
    ) -> AdminHandler {
        let audit = AuditTrail::of(folder.path(), folder.manifest().id);
        let world = folder.path().into();
        AdminHandler { database, accounts, audit, world, settings, content, server, one_at_a_time: Mutex::default() }
    }

    pub(super) fn execute(&self, actor: &Actor, order: Order) -> Outcome {
        let (order, terms) = order.split_terms();
        match (actor, &order) {
            (Actor::Admin, Order::Status) => return self.status(),
            (Actor::Admin, Order::Players) => return Ok(self.on_engine(|engine| reports::players(engine))?),
            (Actor::Admin, Order::List(list)) => return self.list(*list),
            (Actor::Admin, Order::Player(name)) => return self.look_up(name),
            _ => {}
        }
        let entries = self.audit_entries(actor, &order, &terms);
        // Reading the journal can take long, so it is done before other orders have to wait.
        let order = self.with_past_hero(order);
        let _turn = lock(&self.one_at_a_time);
        let outcome = order.and_then(|order| {
            self.check_role(actor, &order)?;
            self.carry_out(actor, order, &terms)
        });
        self.record(entries, outcome.as_ref().err());
        outcome
    }

    fn carry_out(&self, actor: &Actor, order: Order, terms: &Terms) -> Outcome {
        match order {
            Order::Say(text) => self.say(text),
            Order::Stop => self.begin_stop(terms),
            Order::CancelStop => self.cancel_stop(),
            Order::Reload => self.reload(),
            Order::Kick(name) => self.kick(actor, &name, terms),
            Order::Ban(target, is_on) => self.ban(actor, target, is_on, terms),
            Order::Mute(name, is_on) => self.mute(actor, &name, is_on, terms),
            Order::Op(name, is_on) => self.op(actor, &name, is_on, terms),
            Order::Allow(name, is_on) => {
                self.check_is_no_address(&name, is_on).and_then(|()| self.allow(&name, is_on, terms))
            }
            Order::AllowExactName(name) => self.allow(&name, true, terms),
            Order::ResetKey(name) => self.reset_key(&name),
            Order::Teleport(moves) => self.teleport(actor, moves),
            Order::Give { name, shards, item } => self.give(&name, shards, item),
            Order::Rename(old, new) => self.rename(&old, &new),
            Order::Delete(name) => self.delete(&name),
            Order::RestorePlayer(name, moment) => self.restore(&name, moment),
            Order::Status | Order::Players | Order::List(_) | Order::Player(_) | Order::Records | Order::With(..) => {
                Err(Error::failed("that order cannot be given in this form").into())
            }
        }
    }

    /// Anything that is not listed here is for the admin alone.
    fn check_role(&self, actor: &Actor, order: &Order) -> Result<(), OrderError> {
        let Actor::Player(name) = actor else { return Ok(()) };
        let needed = match order {
            Order::Kick(_) | Order::Mute(..) | Order::Teleport(_) | Order::Ban(super::Target::ExactName(_), _) => {
                Some(Role::Moderator)
            }
            Order::Op(..) => Some(Role::Host),
            _ => None,
        };
        self.require_role(name, needed)
    }

    /// None needs the admin.
    pub(super) fn require_role(&self, name: &Name, needed: Option<Role>) -> Result<(), OrderError> {
        match needed {
            Some(needed) if self.role_of(name)? >= needed => Ok(()),
            Some(Role::Moderator) => Err(OrderError::new(CommandError::ModeratorsOnly, "only moderators can do that")),
            _ => Err(OrderError::new(CommandError::AdminOnly, "only the admin can do that")),
        }
    }

    /// A player can act only on those of a lower role.
    fn check_rank(&self, actor: &Actor, target: &Name) -> Result<(), OrderError> {
        match actor {
            Actor::Player(name) if self.role_of(target)? >= self.role_of(name)? => {
                let message = format!("{target} is a moderator or the host");
                Err(OrderError::new(CommandError::Protected(target.clone()), message))
            }
            _ => Ok(()),
        }
    }

    fn role_of(&self, name: &Name) -> Result<Role, Error> {
        Ok(self.accounts.permissions(name, &self.accounts.get(name)?).role)
    }

    /// The name of the player that `typed` means.
    fn player_named(&self, typed: &Name) -> Result<Name, OrderError> {
        self.accounts.find_player(typed).ok_or_else(|| self.no_such_name(typed.as_str()))
    }

    /// The hero who had that name before a rename, or else the one whose name is most like it.
    fn nearest_player(&self, typed: &str) -> Option<Name> {
        let renamed = self.audit.renamed_from(typed).and_then(|name| self.accounts.find_player(&name));
        renamed.or_else(|| self.accounts.nearest_player(typed))
    }

    pub(super) fn no_such_name(&self, typed: &str) -> OrderError {
        let nearest = self.nearest_player(typed);
        let message = format!("nobody in this world is called {typed}{}", suggestion(nearest.as_ref()));
        OrderError::new(CommandError::NoSuchName(nearest), message)
    }

    pub(super) fn on_engine<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Engine) -> T + Send + 'static,
    ) -> Result<T, Error> {
        self.if_running(task)?.ok_or_else(|| Error::failed("no server is running on this world"))
    }

    /// Does nothing on a stopped world.
    fn if_running<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Engine) -> T + Send + 'static,
    ) -> Result<Option<T>, Error> {
        let call = |server: &RunningServer| {
            server.handle.call(task).ok_or_else(|| Error::failed("the server is shutting down"))
        };
        self.server.as_ref().map(call).transpose()
    }

    /// Returns once all that the running game has changed so far is on disk.
    fn flush(&self) -> Result<(), Error> {
        let Some(commit) = self.if_running(|engine| engine.realm.request_commit())? else { return Ok(()) };
        // Each call waits for the next tick.
        while !self.on_engine(move |engine| engine.realm.is_durable(commit))? {}
        Ok(())
    }
}

fn suggestion(nearest: Option<&Name>) -> String {
    nearest.map(|name| format!("; did you mean {name}?")).unwrap_or_default()
}

fn player_reply(event: &str, name: &Name, text: String) -> Outcome {
    Ok(vec![Reply::Line(json!({"event": event, "player": name}), text)])
}

pub(super) fn not_playing(name: &Name) -> OrderError {
    OrderError::new(
        CommandError::NotPlaying(name.clone()),
        format!("{name} is not playing; `admin players` lists who is"),
    )
}
