//! The recent log, kept for bug reports: warnings, and what happened to the hero. It holds no chat, key or password.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex, PoisonError},
    time::UNIX_EPOCH,
};

use bevy::{
    log::{
        BoxedLayer,
        tracing_subscriber::{Layer, fmt},
    },
    prelude::*,
};
use hollow_shared::protocol::Notice;
use time::UtcDateTime;

use crate::{
    app::Step,
    link::{Heard, Link},
};

const MOST_LINES: usize = 400;

/// The latest lines, each after the time at which it was written.
#[derive(Resource, Clone, Default)]
pub struct Journal(Arc<Mutex<VecDeque<String>>>);

impl Journal {
    pub fn note(&self, line: &str) {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if lines.len() == MOST_LINES {
            lines.pop_front();
        }
        let (hour, minute, second, milli) = now().as_hms_milli();
        lines.push_back(format!(
            "{hour:02}:{minute:02}:{second:02}.{milli:03} {}\n",
            line.replace(char::is_control, " ")
        ));
    }

    pub fn text(&self) -> String {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().map(String::as_str).collect()
    }
}

pub fn now() -> UtcDateTime {
    let nanoseconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().cast_signed();
    UtcDateTime::from_unix_timestamp_nanos(nanoseconds).unwrap_or(UtcDateTime::UNIX_EPOCH)
}

/// The logger writes each event whole.
impl io::Write for Journal {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        self.note(String::from_utf8_lossy(event).trim());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Copies what the engine and the embedded server print to the journal.
pub fn layer(app: &mut App) -> Option<BoxedLayer> {
    let journal = app.world_mut().get_resource_or_init::<Journal>().clone();
    Some(fmt::layer().with_ansi(false).without_time().with_writer(move || journal.clone()).boxed())
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Journal>().add_systems(Update, (note_notices, note_outages).in_set(Step::React));
}

fn note_notices(journal: Res<Journal>, mut heard: MessageReader<Heard>) {
    for Heard(notice) in heard.read() {
        journal.note(&match notice {
            Notice::Welcome(welcome) => format!("joined a world of seed {}", welcome.seed.0),
            Notice::Entered(entered) => {
                let (cell, status) = (entered.room.cell, &entered.status);
                let place = if entered.citadel { "the Citadel".into() } else { cell.to_string() };
                format!("entered {place} with {} HP and {} shards", status.hp, status.shards)
            }
            Notice::Cleared(cell, _) => format!("cleared {cell}"),
            Notice::Fell(cell) => format!("fell in {cell}"),
            Notice::Lit(cell) => format!("lit the brazier in {cell}"),
            Notice::Mended(room) => format!("{} was mended", room.cell),
            Notice::Looted(item) => format!("found {}", item.key()),
            Notice::Picked(_)
            | Notice::Recovered(_)
            | Notice::Paused(_)
            | Notice::Goodbye(_)
            | Notice::Denied(_)
            | Notice::Dealt(_)
            | Notice::DealRefused(_)
            | Notice::Prize(_) => format!("{notice:?}"),
            _ => continue,
        });
    }
}

fn note_outages(journal: Res<Journal>, link: If<Res<Link>>, mut was_down: Local<bool>) {
    if let (Some(failure), false) = (link.outage(), std::mem::replace(&mut *was_down, link.outage().is_some())) {
        journal.note(&format!("reconnecting: {failure}"));
    }
}
