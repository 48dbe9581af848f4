//! Orders about the server as a whole: its status, its settings, what it says, and when it stops.

use std::sync::atomic::Ordering;

use hollow_common::Error;
use hollow_shared::protocol::moderation::{ModerationNews, Role};
use serde_json::json;

use super::{Actor, AdminHandler, Outcome};
use crate::{
    admin::{Order, Reply, Terms, reports},
    engine::Countdown,
    settings::Reloaded,
};

impl AdminHandler {
    /// Completes a stop with no countdown. Call it after the reply is sent, since the program may then exit.
    pub(in crate::admin) fn stop(&self) {
        self.if_running(|engine| engine.stop.store(true, Ordering::Relaxed)).ok();
    }

    /// SIGHUP has nobody to reply to, so its result is only logged.
    pub fn reload_on_signal(&self) {
        if let Err(failure) = self.execute(&Actor::Admin, Order::Reload) {
            tracing::error!("{}", failure.error);
        }
    }

    pub(super) fn status(&self) -> Outcome {
        let server = self.server.as_ref().ok_or_else(|| Error::failed("no server is running on this world"))?;
        let address = server.address;
        let fingerprint = server.fingerprint.clone();
        let health = self.database.health().clone();
        Ok(vec![self.on_engine(move |engine| reports::status(engine, &health, address, &fingerprint))?])
    }

    pub(super) fn say(&self, text: String) -> Outcome {
        let reply = Reply::Line(json!({"event": "said", "text": text}), format!("Told everyone: {text}"));
        self.on_engine(|engine| engine.realm.say_to_all(text))?;
        Ok(vec![reply])
    }

    pub(super) fn reload(&self) -> Outcome {
        let kept = |error| Error::usage(format!("{error}; the old settings stay in force"));
        let Reloaded { changed, needs_restart, overridden } = self.settings.reload().map_err(kept)?;
        let config = self.settings.get();
        self.on_engine(move |engine| engine.apply_settings(&config))?;
        let lists = [
            ("Changed", &changed),
            ("Needs a restart", &needs_restart),
            ("Changed in the file, but a flag or the environment wins", &overridden),
        ];
        let lists = lists.into_iter().filter(|(_, keys)| !keys.is_empty());
        let mut lines: Vec<String> = lists.map(|(what, keys)| format!("{what}: {}.", keys.join(", "))).collect();
        if lines.is_empty() {
            lines.push("Nothing has changed.".into());
        }
        if changed.iter().any(|key| ["password", "allow_list", "max_players"].contains(&key.as_str())) {
            lines.push("Those who are playing stay in.".into());
        }
        tracing::info!(changed = changed.join(" "), needs_restart = needs_restart.join(" "), "reloaded the settings");
        let record =
            json!({"event": "reloaded", "changed": changed, "needs_restart": needs_restart, "overridden": overridden});
        Ok(vec![Reply::Line(record, lines.join("\n"))])
    }

    pub(super) fn begin_stop(&self, terms: &Terms) -> Outcome {
        let reason = terms.reason.clone();
        let Some(seconds) = terms.seconds else {
            if !reason.is_empty() {
                self.on_engine(|engine| engine.realm.say_to_all(reason))?;
            }
            return Ok(vec![Reply::Line(json!({"event": "stopping"}), "The server is saving and stopping.".into())]);
        };
        self.on_engine(move |engine| engine.countdown = Some(Countdown::new(seconds, reason)))?;
        let text = format!(
            "The server stops in {seconds} s, and the players have been told. `admin stop --cancel` calls it off."
        );
        Ok(vec![Reply::Line(json!({"event": "countdown", "seconds": seconds}), text)])
    }

    pub(super) fn cancel_stop(&self) -> Outcome {
        let cancelled = self.on_engine(|engine| {
            engine.countdown.take().map(|_| engine.realm.tell_all(Role::Player, &ModerationNews::StopCancelled))
        })?;
        cancelled.ok_or_else(|| Error::failed("no countdown is running"))?;
        Ok(vec![Reply::Line(json!({"event": "stop-cancelled"}), "The stop is cancelled.".into())])
    }
}
