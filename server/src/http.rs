//! Serves `/metrics` for Prometheus, and `/health`, over HTTP.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    sync::Arc,
    time::Duration,
};

use hollow_common::console::printable;
use hollow_net::wire::deadline::DeadlineStream;
use hollow_store::Health;
use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::ConstCounter, gauge::ConstGauge},
    registry::Registry,
};

use crate::engine::{Engine, EngineHandle};

const MAX_REQUEST_BYTES: u64 = 8 << 10;
const TIMEOUT: Duration = Duration::from_secs(5);
const PLAIN: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Answers one request, and closes the connection.
pub(crate) fn serve(stream: TcpStream, handle: &EngineHandle, health: &Arc<Health>) -> io::Result<()> {
    let mut lines = BufReader::new(DeadlineStream::new(stream.try_clone()?, TIMEOUT).take(MAX_REQUEST_BYTES)).lines();
    let request = lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
    // Reads the headers. Closing with unread data would reset the connection, and could lose the response.
    lines.map_while(Result::ok).find(String::is_empty);
    let mut words = request.split([' ', '?']);
    let method = words.next().unwrap_or_default();
    let path = words.next().unwrap_or_default();
    let respond = |content_type, body: Option<String>| match body {
        Some(body) => ("200 OK", content_type, body),
        None => ("503 Service Unavailable", PLAIN, "the game is not ticking\n".into()),
    };
    let problems = health.problems();
    let health = health.clone();
    let (status, content_type, body) = match (method, path) {
        ("GET" | "HEAD", "/health") if !problems.is_empty() => {
            ("503 Service Unavailable", PLAIN, problems.iter().map(|problem| printable(problem) + "\n").collect())
        }
        ("GET" | "HEAD", "/health") => respond(PLAIN, handle.call(|_| "ok\n".into())),
        ("GET" | "HEAD", "/metrics") => {
            respond(OPEN_METRICS, handle.call(move |engine| render_metrics(engine, &health)))
        }
        ("GET" | "HEAD", _) => ("404 Not Found", PLAIN, "try /metrics or /health\n".into()),
        _ => ("405 Method Not Allowed", PLAIN, "only GET is served\n".into()),
    };
    let length = body.len();
    let body = if method == "HEAD" { "" } else { &body };
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\nConnection: close");
    DeadlineStream::new(stream, TIMEOUT).write_all(format!("{head}\r\n\r\n{body}").as_bytes())
}

fn render_metrics(engine: &Engine, health: &Health) -> String {
    let realm = &engine.realm;
    let stats = realm.stats();
    let totals = engine.totals;
    let traffic = engine.transport.traffic();
    let last_backup = health.last_backup().map_or(0, |time| (time.0 / 1000) as usize);
    let mut registry = Registry::with_prefix("hollow");
    for (name, help, value) in [
        ("players", "Players connected", realm.online()),
        ("max_players", "The limit on players", engine.max_players),
        ("fights", "Fights going on", realm.fights()),
        ("rooms_loaded", "Rooms in memory", realm.rooms_loaded()),
        ("uptime_seconds", "Time since the server started", engine.started.elapsed().as_secs() as usize),
        ("healthy", "1 unless damage was seen, or the journal or a backup failed", health.problems().is_empty().into()),
        ("last_backup_timestamp_seconds", "When the server last made a backup, or 0", last_backup),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    for (name, help, value) in [
        ("ticks", "Ticks run", realm.now().0),
        ("late_ticks", "Ticks that began more than a tick late", totals.late_ticks),
        ("slow_ticks", "Ticks whose work took longer than a tick lasts", totals.slow_ticks),
        ("strained_ticks", "Ticks on which snapshots were thinned and logins refused", totals.overloaded_ticks),
        ("exits", "Doors and stairs taken", stats.exits),
        ("exits_waited", "Doors and stairs that led to a room that was not ready", stats.exits_waited),
        ("rooms_created", "Rooms allocated", stats.rooms_created),
        ("commits", "Batches stored", stats.commits),
        ("logins", "Logins let in", totals.logins),
        ("refusals", "Logins refused", totals.refusals),
        ("datagrams_received", "Datagrams received", traffic.received),
        ("datagrams_dropped", "Datagrams that were malformed, forged, repeated or over a limit", traffic.dropped),
        ("datagrams_sent", "Datagrams sent", traffic.sent),
        ("sent_bytes", "Bytes sent, without UDP's and IP's headers", traffic.bytes_sent),
        ("journal_bytes", "Bytes written to the journal", health.journal_bytes()),
    ] {
        registry.register(name, help, ConstCounter::new(value));
    }
    registry.register(
        "tick_seconds",
        "The work of one tick, receiving and sending included",
        engine.tick_seconds.clone(),
    );
    let mut text = String::new();
    encode(&mut text, &registry).ok();
    text
}
