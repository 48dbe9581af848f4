//! The recent log, kept for bug reports: warnings, and what happened to the hero. It never holds chat, keys or
//! passwords.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex, PoisonError},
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
use web_time::UNIX_EPOCH;

use crate::{
    session::{Connection, NoticeReceived, SessionEvent},
    state::Step,
};

const MAX_LINES: usize = 400;

/// The latest log lines, each starting with its time.
#[derive(Resource, Clone, Default)]
pub struct RecentLog(Arc<Mutex<VecDeque<String>>>);

impl RecentLog {
    pub fn note(&self, line: &str) {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if lines.len() == MAX_LINES {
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

fn now() -> UtcDateTime {
    let nanoseconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().cast_signed();
    UtcDateTime::from_unix_timestamp_nanos(nanoseconds).unwrap_or(UtcDateTime::UNIX_EPOCH)
}

/// The logger writes one whole event in each call, so each call becomes one line.
impl io::Write for RecentLog {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        self.note(String::from_utf8_lossy(event).trim());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A logging layer that copies the output of Bevy and the embedded server to the recent log.
pub fn log_layer(app: &mut App) -> Option<BoxedLayer> {
    let log = app.world_mut().get_resource_or_init::<RecentLog>().clone();
    Some(fmt::layer().with_ansi(false).without_time().with_writer(move || log.clone()).boxed())
}

pub fn plugin(app: &mut App) {
    app.init_resource::<RecentLog>().add_observer(note_failure);
    app.add_systems(Update, (note_notices, note_outages).in_set(Step::React));
}

fn note_failure(event: On<SessionEvent>, log: Res<RecentLog>) {
    if let SessionEvent::Failed { reason } = event.event() {
        log.note(reason);
    }
}

fn note_notices(log: Res<RecentLog>, mut notices: MessageReader<NoticeReceived>) {
    for NoticeReceived(notice) in notices.read() {
        log.note(&match notice {
            Notice::Welcome(welcome) => format!("joined a world of seed {}", welcome.seed.0),
            Notice::Entered(entered) => {
                let cell = entered.room.cell;
                let status = &entered.status;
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

fn note_outages(log: Res<RecentLog>, connection: If<Res<Connection>>, mut was_down: Local<bool>) {
    let is_new = !std::mem::replace(&mut *was_down, connection.outage().is_some());
    if is_new && let Some(failure) = connection.outage() {
        log.note(&format!("reconnecting: {failure}"));
    }
}
