//! The replies to `admin status` and `admin players`.

use std::{collections::HashMap, net::SocketAddr};

use hollow_shared::progress::Sheet;
use hollow_store::Health;
use serde_json::json;

use super::Reply;
use crate::engine::{Countdown, Engine};

pub(super) fn status(engine: &Engine, health: &Health, address: SocketAddr, fingerprint: &str) -> Reply {
    let realm = &engine.realm;
    let stats = realm.stats();
    let totals = engine.totals;
    let traffic = engine.transport.traffic();
    let name = &realm.config().name;
    let seed = realm.config().seed.0;
    let uptime = engine.started.elapsed().as_secs();
    let players = realm.online();
    let max_players = engine.max_players;
    let fights = realm.fights();
    let rooms = stats.rooms_created;
    let is_overloaded = engine.overload.is_overloaded();
    let problems = health.problems();
    let last_backup = health.last_backup().map(|time| time.to_string());
    let stops_in = engine.countdown.as_ref().map(Countdown::seconds_left);
    let record = json!({
        "name": name, "address": address, "fingerprint": fingerprint, "version": env!("CARGO_PKG_VERSION"),
        "format": hollow_migrations::CURRENT, "seed": seed, "players": players, "max_players": max_players,
        "uptime_seconds": uptime, "tick": realm.now(), "late_ticks": totals.late_ticks, "fights": fights,
        "rooms_loaded": realm.rooms_loaded(), "rooms_created": rooms, "commits": stats.commits,
        "datagrams_received": traffic.received, "datagrams_dropped": traffic.dropped,
        "slow_ticks": totals.slow_ticks, "strained_ticks": totals.overloaded_ticks, "overloaded": is_overloaded,
        "busy_seconds": totals.busy.as_secs_f64(), "exits": stats.exits, "exits_waited": stats.exits_waited,
        "healthy": problems.is_empty(), "problems": problems, "last_backup": last_backup,
        "journal_bytes": health.journal_bytes(), "stops_in_seconds": stops_in,
    });

    let (hours, minutes) = (uptime / 3600, uptime / 60 % 60);
    let overload = if is_overloaded { " Overloaded: snapshots are thinned and logins refused." } else { "" };
    let health_summary = if problems.is_empty() { "Healthy." } else { "NOT HEALTHY." };
    let problems: String = problems.iter().map(|problem| format!("  {problem}\n")).collect();
    let last_backup = last_backup.unwrap_or("none yet".into());
    let countdown = stops_in.map(|seconds| format!("Stops in {seconds} s.\n")).unwrap_or_default();
    let text = format!(
        "{name}, seed {seed}, on {address} for {hours} h {minutes:02} min\n\
        Players: {players} of {max_players}. Fights: {fights}. Rooms made since the start: {rooms}.{overload}\n\
        {health_summary} Last backup: {last_backup}\n{problems}{countdown}\
        Certificate: {fingerprint}"
    );
    Reply::Line(record, text)
}

pub(super) fn players(engine: &Engine) -> Vec<Reply> {
    let addresses: HashMap<_, _> = engine.transport.addresses().collect();
    let lines = engine.realm.heroes().filter_map(|(connection, sheet)| {
        let Sheet { name, cell, run, hp, .. } = sheet;
        let max_hp = sheet.stats().max_hp;
        let address = addresses.get(&connection)?;
        let ping = engine.transport.ping(connection).as_millis() as u64;
        let record = json!({
            "name": name, "cell": cell, "run": run, "hp": (f64::from(*hp) * 100.0).round() / 100.0, "max_hp": max_hp,
            "shards": sheet.shards, "address": address, "ping_ms": ping,
        });
        let text = format!("{name:24} in {cell}, run {run}, {hp:.1} of {max_hp} HP, from {address}, {ping} ms");
        Some(Reply::Line(record, text))
    });
    lines.collect()
}
