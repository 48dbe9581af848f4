//! Passes the realm's events on to the webhooks, the web pages and the thread for chat commands. It never blocks.

use std::sync::Arc;

use crossbeam_channel::Sender;
use hollow_common::mutex::lock;
use hollow_realm::{Realm, RealmEvent};
use hollow_shared::{
    Name,
    protocol::{
        Scope,
        moderation::{CommandError, ModerationNews},
    },
};
use hollow_store::Health;

use crate::{
    presence::Presence,
    webhooks::{Topic, Webhooks, text},
};

pub(crate) struct EventRouter {
    pub webhooks: Webhooks,
    presence: Arc<Presence>,
    commands: Sender<(Name, String)>,
    health: Arc<Health>,
    /// As of the last check.
    problems: Vec<String>,
}

impl EventRouter {
    pub fn new(
        webhooks: Webhooks,
        presence: Arc<Presence>,
        commands: Sender<(Name, String)>,
        health: Arc<Health>,
    ) -> EventRouter {
        EventRouter { webhooks, presence, commands, health, problems: Vec::new() }
    }

    pub(super) fn route_all(&mut self, realm: &mut Realm) {
        for event in realm.take_events() {
            match event {
                RealmEvent::Joined(name) => {
                    self.webhooks.post(Topic::Joins, || format!("{} has joined.", text::bold(&name)));
                    lock(&self.presence.online).insert(name);
                }
                RealmEvent::Left(name) => {
                    self.webhooks.post(Topic::Joins, || format!("{} has left.", text::bold(&name)));
                    lock(&self.presence.online).remove(&name);
                }
                RealmEvent::Said(name, Scope::World, line) => {
                    self.webhooks.post(Topic::Chat, || format!("{}: {}", text::bold(&name), text::escape(&line)));
                }
                // What is said to a room or a party stays there.
                RealmEvent::Said(..) => {}
                RealmEvent::Command(name, line) => {
                    if self.commands.try_send((name.clone(), line)).is_err() {
                        realm.tell(&name, ModerationNews::Failed(CommandError::TooSoon));
                    }
                }
                RealmEvent::Road(event) => {
                    text::of_event(&event).into_iter().for_each(|line| self.webhooks.post(Topic::Seals, || line));
                }
                RealmEvent::Deepest(rows) => *lock(&self.presence.deepest) = rows,
            }
        }
    }

    /// Posts each new problem, and the end of the last. A problem whose words only change is not posted again.
    pub(super) fn check_health(&mut self) {
        let problems = self.health.problems();
        if problems.len() > self.problems.len() {
            for problem in problems.iter().filter(|problem| !self.problems.contains(problem)) {
                self.webhooks.post(Topic::Alerts, || format!("The server is not healthy: {}", text::escape(problem)));
            }
        } else if problems.is_empty() && !self.problems.is_empty() {
            self.webhooks.post(Topic::Alerts, || "The server is healthy again.".into());
        }
        self.problems = problems;
    }
}
