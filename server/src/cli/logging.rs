//! Sets up logging to standard error. `RUST_LOG` sets the level.

mod queue;

use std::io::{IsTerminal, stderr};

use tracing_subscriber::{EnvFilter, fmt::writer::BoxMakeWriter};

use self::queue::LogQueue;

/// netcode logs each bad packet as an error, which would let anyone fill the disk. Sled's errors reach us as results.
const SILENCED: &str = "renetcode=off,renet=off,rustls=off,sled=off";

/// With `non_blocking`, lines go through a queue. The caller must keep it until the last line is logged.
pub(super) fn start(json: bool, non_blocking: bool) -> Option<LogQueue> {
    let log_queue = non_blocking.then(|| LogQueue::start(stderr())).flatten();
    let writer = match log_queue.as_ref().map(LogQueue::writer) {
        Some(writer) => BoxMakeWriter::new(writer),
        None => BoxMakeWriter::new(stderr),
    };
    let level = std::env::var("RUST_LOG").unwrap_or_else(|_| "info".into());
    let filter = EnvFilter::builder().parse_lossy(format!("{SILENCED},{level}"));
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).with_target(false);
    let logs = logs.log_internal_errors(false);
    if json {
        logs.json().flatten_event(true).try_init().ok();
    } else {
        logs.with_ansi(stderr().is_terminal()).try_init().ok();
    }
    log_queue
}
