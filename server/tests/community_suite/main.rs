//! Running a community, against the real program: roles, lists, the care of heroes, settings, webhooks and pages.

mod care;
#[path = "../harness/mod.rs"]
pub mod harness;
mod lists;
mod pages;
mod roles;
mod settings;
mod webhooks;

use std::fs;

use harness::{Player, Server, World};
use hollow_server::net::{Failure, SessionState};
use hollow_shared::{
    brain::Pilot,
    protocol::{
        Notice, Reason, Request, Scope,
        moderation::{CommandError, ModerationNews},
    },
    world::Direction,
};
use serde_json::{Value, json};

impl World {
    /// The lines of an admin's order that must work.
    fn admin(&self, order: &[&str]) -> Vec<Value> {
        self.json(&[&["admin"], order].concat())
    }

    fn refusal(&self, server: &Server, name: &str) -> Option<Reason> {
        match Player::join(self.dial(server, name, "profile")) {
            Ok(_) => None,
            Err(Failure::Refused(reason)) => Some(reason),
            Err(other) => panic!("{other:?}"),
        }
    }

    fn exported(&self) -> String {
        self.run(&["export"]).ok().out
    }
}

impl Player {
    /// Waits for a piece of news, and takes it out of the notices.
    #[track_caller]
    fn news(&mut self, is_it: impl Fn(&ModerationNews) -> bool) -> ModerationNews {
        let find = |player: &Player| {
            player.notices.iter().position(|notice| matches!(notice, Notice::Moderation(news) if is_it(news)))
        };
        self.until("the news", |player| find(player).is_some());
        let Notice::Moderation(news) = self.notices.remove(find(self).unwrap()) else { unreachable!() };
        *news
    }

    /// Types a command, and again if chat's rate limit refuses it.
    #[track_caller]
    fn command(&mut self, line: &str) -> Result<(), CommandError> {
        let is_answer = |news: &_| matches!(news, ModerationNews::Done(..) | ModerationNews::Failed(_));
        loop {
            self.request(Request::Command(line.into()));
            let is_denial = |notice: &Notice| matches!(notice, Notice::Denied(_));
            let answers =
                |notice: &Notice| is_denial(notice) || matches!(notice, Notice::Moderation(news) if is_answer(news));
            self.until("an answer", |player| player.notices.iter().any(answers));
            if self.notices.extract_if(.., |notice| is_denial(notice)).count() == 0 {
                return if let ModerationNews::Failed(error) = self.news(is_answer) { Err(error) } else { Ok(()) };
            }
        }
    }

    fn say(&mut self, text: &str) {
        self.request(Request::Say { scope: Scope::World, text: text.into() });
        self.until("their own line", |player| player.has_heard(text));
    }

    fn has_heard(&self, line: &str) -> bool {
        self.notices.iter().any(|notice| matches!(notice, Notice::Said { text, .. } if text == line))
    }

    fn joins(&self) -> usize {
        let welcomes = self.notices.iter().filter(|notice| matches!(notice, Notice::Welcome(_))).count();
        // A welcome comes before the first room.
        welcomes - usize::from(*self.session.state() != SessionState::Playing)
    }
}
