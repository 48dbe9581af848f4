//! What the realm reports to the program that hosts it.

use hollow_shared::{
    Name,
    protocol::{DeepRun, Scope, roads::Event},
};

/// Something that has happened. Events are kept only after [`Realm::start_events`](crate::Realm::start_events).
#[derive(Clone, Debug, PartialEq)]
pub enum RealmEvent {
    /// A player who was not online has joined.
    Joined(Name),
    /// A player is no longer online.
    Left(Name),
    /// A player said a line of chat.
    Said(Name, Scope, String),
    /// A player typed a command, which the host must check and carry out.
    Command(Name, String),
    /// A seal, a waygate or an ending, now on disk.
    Road(Event),
    /// The leaderboard has changed, and is on disk.
    Deepest(Vec<DeepRun>),
}

#[derive(Debug, Default)]
pub(crate) struct EventQueue(Option<Vec<RealmEvent>>);

impl EventQueue {
    pub fn start(&mut self) {
        self.0.get_or_insert_default();
    }

    pub fn push(&mut self, event: RealmEvent) {
        if let Some(events) = &mut self.0 {
            events.push(event);
        }
    }

    pub fn take(&mut self) -> Vec<RealmEvent> {
        self.0.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
