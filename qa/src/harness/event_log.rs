//! What all the bots of one scenario were told and did, in order, for the archive of a failure.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
    time::Instant,
};

use serde_json::Value;

/// Past this, the oldest are dropped.
const MAX_EVENTS: usize = 100_000;

#[derive(Clone)]
pub struct EventLog {
    started: Instant,
    events: Arc<Mutex<VecDeque<LoggedEvent>>>,
}

#[derive(Clone, serde::Serialize)]
pub struct LoggedEvent {
    /// Real time since the scenario began.
    pub seconds: f64,
    pub event: &'static str,
    /// None for what was done to the server.
    pub player: Option<String>,
    pub description: String,
    #[serde(flatten)]
    pub fields: Value,
}

impl Default for EventLog {
    fn default() -> EventLog {
        EventLog { started: Instant::now(), events: Arc::default() }
    }
}

impl EventLog {
    /// `fields` is an object, or null.
    pub fn add(&self, event: &'static str, player: Option<&str>, description: String, mut fields: Value) {
        // They would be most of the log, and the kept world has them.
        fields.as_object_mut().map(|fields| fields.remove("tiles"));
        let mut events = self.events.lock().unwrap_or_else(PoisonError::into_inner);
        let seconds = self.started.elapsed().as_millis() as f64 / 1000.0;
        events.push_back(LoggedEvent { seconds, event, player: player.map(String::from), description, fields });
        if events.len() > MAX_EVENTS {
            events.pop_front();
        }
    }

    pub fn all(&self) -> Vec<LoggedEvent> {
        self.events.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}
