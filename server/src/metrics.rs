//! `/metrics` for Prometheus and `/health`, over HTTP.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    time::Duration,
};

use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::ConstCounter, gauge::ConstGauge},
    registry::Registry,
};

use crate::{
    host::{Desk, Engine},
    net::frames::Timed,
};

const MOST_REQUEST_BYTES: u64 = 8 << 10;
const TIME_LIMIT: Duration = Duration::from_secs(5);
const PLAIN: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Answers one request, and closes the connection.
pub(crate) fn serve(stream: TcpStream, desk: &Desk) -> io::Result<()> {
    let mut lines = BufReader::new(Timed::new(stream.try_clone()?, TIME_LIMIT).take(MOST_REQUEST_BYTES)).lines();
    let request = lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
    // Closing with headers unread would reset the connection, and could lose the answer.
    lines.map_while(Result::ok).find(String::is_empty);
    let mut words = request.split([' ', '?']);
    let (method, path) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let found = |kind, body: Option<String>| match body {
        Some(body) => ("200 OK", kind, body),
        None => ("503 Service Unavailable", PLAIN, "the game is not ticking\n".into()),
    };
    let (status, kind, body) = match (method, path) {
        ("GET" | "HEAD", "/health") => found(PLAIN, desk.call(|_| "ok\n".into())),
        ("GET" | "HEAD", "/metrics") => found(OPEN_METRICS, desk.call(|engine| exposition(engine))),
        ("GET" | "HEAD", _) => ("404 Not Found", PLAIN, "try /metrics or /health\n".into()),
        _ => ("405 Method Not Allowed", PLAIN, "only GET is served\n".into()),
    };
    let (length, body) = (body.len(), if method == "HEAD" { "" } else { &body });
    let head = format!("HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close");
    Timed::new(stream, TIME_LIMIT).write_all(format!("{head}\r\n\r\n{body}").as_bytes())
}

fn exposition(engine: &Engine) -> String {
    let (realm, totals, traffic) = (&engine.realm, engine.totals, engine.transport.traffic());
    let mut registry = Registry::with_prefix("hollow");
    for (name, help, value) in [
        ("players", "Players connected", realm.online()),
        ("max_players", "The limit on players", engine.max_players),
        ("fights", "Fights going on", realm.fights()),
        ("rooms_loaded", "Rooms in memory", realm.rooms_loaded()),
        ("uptime_seconds", "Time since the server started", engine.started.elapsed().as_secs() as usize),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    for (name, help, value) in [
        ("ticks", "Ticks run", realm.now().0),
        ("late_ticks", "Ticks that began more than a tick late", totals.late_ticks),
        ("slow_ticks", "Ticks whose work took longer than a tick lasts", totals.slow_ticks),
        ("strained_ticks", "Ticks on which snapshots were thinned and logins refused", totals.strained_ticks),
        ("exits", "Doors and stairs taken", realm.exits),
        ("exits_waited", "Doors and stairs that led to a room that was not ready", realm.exits_waited),
        ("rooms_created", "Rooms allocated", totals.rooms_created),
        ("commits", "Batches stored", totals.commits),
        ("logins", "Logins let in", totals.logins),
        ("refusals", "Logins refused", totals.refusals),
        ("datagrams_received", "Datagrams received", traffic.received),
        ("datagrams_dropped", "Datagrams that were malformed, forged, repeated or over a limit", traffic.dropped),
        ("datagrams_sent", "Datagrams sent", traffic.sent),
        ("sent_bytes", "Bytes sent, without UDP's and IP's headers", traffic.bytes_sent),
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
