//! The thread that carries out the commands that players type in the game's chat.

mod parse;

use std::{
    collections::HashMap,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, bounded, select};
use hollow_realm::Rate;
use hollow_shared::{
    Name,
    protocol::moderation::{CommandError, ModerationNews, Role, Verb},
    world::Cell,
};
use hollow_store::Account;

use self::parse::Command;
use super::{
    AdminHandler, Order, Target, Terms,
    audit::AuditEntry,
    error::OrderError,
    handler::{Actor, not_playing},
};
use crate::webhooks::{Topic, text};

/// Past this, a command is answered with "too soon".
pub(crate) const MAX_QUEUED_COMMANDS: usize = 256;
/// The admin's orders. A player who types one is told that it is not for them.
const ADMIN_ORDERS: [&str; 15] = [
    "reload",
    "stop",
    "give",
    "rename",
    "delete",
    "restore-player",
    "reset-key",
    "allow",
    "allowed",
    "bans",
    "mutes",
    "moderators",
    "audit",
    "player",
    "say",
];
/// What any player can add to the audit trail, by reports and by refused commands: so many, and one more each interval.
const AUDIT_BURST: u32 = 5;
const AUDIT_INTERVAL: Duration = Duration::from_secs(120);

/// Dropping this ends the thread, once its current command is done.
pub(crate) struct CommandThread {
    stop: Option<Sender<()>>,
    thread: Option<thread::JoinHandle<()>>,
}

struct Worker {
    handler: Arc<AdminHandler>,
    audit_rates: HashMap<Name, Rate>,
    started: Instant,
}

impl CommandThread {
    pub fn start(handler: Arc<AdminHandler>, commands: Receiver<(Name, String)>) -> CommandThread {
        let mut worker = Worker { handler, audit_rates: HashMap::new(), started: Instant::now() };
        let (stop, stopped) = bounded(0);
        let thread = thread::spawn(move || {
            while let Some((player, line)) = select! { recv(commands) -> next => next.ok(), recv(stopped) -> _ => None }
            {
                let answer = worker.run(&player, &line).unwrap_or_else(|failure| ModerationNews::Failed(failure.code));
                worker.handler.on_engine(move |engine| engine.realm.tell(&player, answer)).ok();
            }
        });
        CommandThread { stop: Some(stop), thread: Some(thread) }
    }
}

impl Drop for CommandThread {
    fn drop(&mut self) {
        self.stop = None;
        self.thread.take().map(thread::JoinHandle::join);
    }
}

impl Worker {
    fn run(&mut self, player: &Name, line: &str) -> Result<ModerationNews, OrderError> {
        let line = line.trim_start_matches('/');
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let verb = Verb::named(word);
        let word = word.to_lowercase();
        if verb.is_none() && !ADMIN_ORDERS.contains(&word.as_str()) {
            return Err(OrderError::new(CommandError::NoSuchCommand, "there is no such command"));
        }
        let find = |typed: &Name| self.handler.accounts.find_player(typed);
        let command = verb.map(|verb| parse::parse(verb, rest, find));
        let actor = Actor::Player(player.clone());
        if let Err(refusal) = self.handler.require_role(player, verb.map(Verb::role)) {
            let target = command.and_then(Result::ok).map(|command| command.target.to_string());
            if self.may_add_to_audit(player) {
                self.handler
                    .record(vec![AuditEntry { target, ..self.handler.audit_entry(&actor, &word) }], Some(&refusal));
            }
            return Err(refusal);
        }
        let Some((verb, command)) = verb.zip(command) else {
            return Err(OrderError::new(CommandError::NoSuchCommand, "there is no such command"));
        };
        let Command { target, terms, cell } = command.map_err(|problem| match problem {
            parse::Problem::Usage => OrderError::new(CommandError::Usage(verb), "the command is incomplete"),
            parse::Problem::NoSuchName(typed) => self.handler.no_such_name(&typed),
        })?;

        let done = ModerationNews::Done(verb, target.clone(), terms.seconds);
        let order = match verb {
            Verb::Ignore | Verb::Unignore => return self.ignore(player, target, verb == Verb::Ignore).map(|()| done),
            Verb::Report => return self.report(player, target, terms).map(|()| done),
            Verb::Kick => Order::Kick(target),
            Verb::Mute | Verb::Unmute => Order::Mute(target, verb == Verb::Mute),
            Verb::Ban | Verb::Unban => Order::Ban(Target::ExactName(target), verb == Verb::Ban),
            Verb::Op | Verb::Deop => Order::Op(target, verb == Verb::Op),
            Verb::Teleport => Order::Teleport(vec![(target, cell)]),
            Verb::Goto => Order::Teleport(vec![(player.clone(), self.cell_of(&target)?)]),
            Verb::Bring => Order::Teleport(vec![(target, self.cell_of(player)?)]),
        };
        self.handler.execute(&actor, order.with(terms)).map(|_| done)
    }

    /// This is a player's private choice, so it is not in the audit trail.
    fn ignore(&self, player: &Name, target: Name, is_on: bool) -> Result<(), OrderError> {
        self.handler.update_account(player, |account| {
            let refuse = |code| Err(OrderError::new(code, "the list of ignored players cannot change so"));
            if target == *player {
                refuse(CommandError::Protected(target))
            } else if !is_on {
                if account.ignored.remove(&target) { Ok(()) } else { refuse(CommandError::NotListed(target)) }
            } else if account.ignored.len() >= Account::MAX_IGNORED {
                refuse(CommandError::ListFull)
            } else {
                account.ignored.insert(target);
                Ok(())
            }
        })
    }

    /// Tells the moderators who are online and the admin's webhook, and keeps the report in the audit trail.
    fn report(&mut self, player: &Name, target: Name, terms: Terms) -> Result<(), OrderError> {
        if target == *player {
            return Err(OrderError::new(CommandError::Protected(target), "a player cannot report themself"));
        }
        if !self.may_add_to_audit(player) {
            return Err(OrderError::new(CommandError::TooSoon, "too many reports"));
        }
        let mut entry = self.handler.audit_entry(&Actor::Player(player.clone()), "report");
        entry.target = Some(target.to_string());
        entry.reason = Some(terms.reason.clone()).filter(|reason| !reason.is_empty());
        let by = player.clone();
        entry.chat = self.handler.on_engine(move |engine| {
            let chat = engine.realm.recent_chat(&target);
            let line =
                || format!("{} reports {}. {}", text::bold(&by), text::bold(&target), text::escape(&terms.reason));
            engine.events.webhooks.post(Topic::Alerts, line);
            engine
                .realm
                .tell_all(Role::Moderator, &ModerationNews::Reported { by, name: target, reason: terms.reason });
            chat
        })?;
        self.handler.record(vec![entry], None);
        Ok(())
    }

    fn cell_of(&self, name: &Name) -> Result<Cell, OrderError> {
        let hero = name.clone();
        let cell = self.handler.on_engine(move |engine| Some(engine.realm.probe(&hero)?.sheet.cell))?;
        cell.ok_or_else(|| not_playing(name))
    }

    fn may_add_to_audit(&mut self, player: &Name) -> bool {
        let now = self.started.elapsed();
        self.audit_rates.retain(|_, rate| !rate.is_full(now));
        self.audit_rates.entry(player.clone()).or_insert(Rate::new(AUDIT_INTERVAL, AUDIT_BURST)).allows(now)
    }
}
