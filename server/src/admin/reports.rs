//! What an admin is told of a running server.

use std::{collections::HashMap, net::SocketAddr};

use serde_json::json;

use super::Reply;
use crate::host::Engine;

pub(super) fn status(engine: &Engine, address: SocketAddr, fingerprint: &str) -> Reply {
    let (realm, totals, traffic) = (&engine.realm, engine.totals, engine.transport.traffic());
    let (name, seed, uptime) = (&realm.terms.name, realm.terms.seed.0, engine.started.elapsed().as_secs());
    let (players, max_players, fights, rooms) =
        (realm.online(), engine.max_players, realm.fights(), totals.rooms_created);
    let record = json!({
        "name": name, "address": address, "fingerprint": fingerprint, "version": env!("CARGO_PKG_VERSION"),
        "format": hollow_migrations::CURRENT, "seed": seed, "players": players, "max_players": max_players,
        "uptime_seconds": uptime, "tick": realm.now(), "late_ticks": totals.late_ticks, "fights": fights,
        "rooms_loaded": realm.rooms_loaded(), "rooms_created": rooms, "commits": totals.commits,
        "datagrams_received": traffic.received, "datagrams_dropped": traffic.dropped,
        "slow_ticks": totals.slow_ticks, "strained_ticks": totals.strained_ticks, "overloaded": engine.strain.is_felt(),
        "busy_seconds": totals.busy.as_secs_f64(), "exits": realm.exits, "exits_waited": realm.exits_waited,
    });
    let (hours, minutes) = (uptime / 3600, uptime / 60 % 60);
    let strain = if engine.strain.is_felt() { " Overloaded: snapshots are thinned and logins refused." } else { "" };
    let text = format!(
        "{name}, seed {seed}, on {address} for {hours} h {minutes:02} min\n\
        Players: {players} of {max_players}. Fights: {fights}. Rooms made since the start: {rooms}.{strain}\n\
        Certificate: {fingerprint}"
    );
    Reply::Line(record, text)
}

pub(super) fn players(engine: &Engine) -> Vec<Reply> {
    let addresses: HashMap<_, _> = engine.transport.addresses().collect();
    let lines = engine.realm.heroes().filter_map(|(connection, sheet)| {
        let (name, cell, run, hp, max_hp) = (&sheet.name, sheet.cell, sheet.run, sheet.hp, sheet.stats().max_hp);
        let (address, ping) = (addresses.get(&connection)?, engine.transport.ping(connection).as_millis() as u64);
        let record = json!({
            "name": name, "cell": cell, "run": run, "hp": (f64::from(hp) * 100.0).round() / 100.0, "max_hp": max_hp,
            "shards": sheet.shards, "address": address, "ping_ms": ping,
        });
        let text = format!("{name:24} in {cell}, run {run}, {hp:.1} of {max_hp} HP, from {address}, {ping} ms");
        Some(Reply::Line(record, text))
    });
    lines.collect()
}
