//! Logs on standard error. `RUST_LOG` sets the level.

mod backlog;

use std::io::{IsTerminal, stderr};

use tracing_subscriber::{EnvFilter, fmt::writer::BoxMakeWriter};

use self::backlog::Backlog;

/// netcode logs each bad packet as an error, which would let anyone fill the disk. Sled's errors reach us as results.
const SILENCED: &str = "renetcode=off,renet=off,rustls=off,sled=off";

/// With `never_waits`, lines go through a backlog, which the caller drops when it has logged its last.
pub(super) fn start(json: bool, never_waits: bool) -> Option<Backlog> {
    let backlog = never_waits.then(|| Backlog::start(stderr())).flatten();
    let writer = match backlog.as_ref().map(Backlog::inlet) {
        Some(inlet) => BoxMakeWriter::new(inlet),
        None => BoxMakeWriter::new(stderr),
    };
    let level = std::env::var("RUST_LOG").unwrap_or_else(|_| "info".into());
    let filter = EnvFilter::builder().parse_lossy(format!("{SILENCED},{level}"));
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).with_target(false);
    let logs = logs.log_internal_errors(false);
    match json {
        true => logs.json().flatten_event(true).try_init().ok(),
        false => logs.with_ansi(stderr().is_terminal()).try_init().ok(),
    };
    backlog
}
