//! What each of an admin's orders does.

use std::{net::SocketAddr, sync::atomic::Ordering};

use hollow_shared::{Name, world::Cell};
use serde_json::json;

use super::{Order, Reply};
use crate::{
    Error,
    host::{Desk, Engine},
};

/// All that orders act on.
pub(super) struct Office {
    pub desk: Desk,
    pub address: SocketAddr,
    pub format: u32,
}

impl Office {
    pub fn carry_out(&self, order: Order) -> Result<Vec<Reply>, Error> {
        let (address, format) = (self.address, self.format);
        match order {
            Order::Status => self.on_engine(move |engine| vec![status(engine, address, format)]),
            Order::Players => self.on_engine(players),
            Order::Teleport(moves) => self.on_engine(|engine| teleport(engine, moves))?,
            Order::Stop => self.on_engine(|engine| {
                engine.stop.store(true, Ordering::Relaxed);
                vec![Reply::Line(json!({"event": "stopping"}), "The server is saving and stopping.".into())]
            }),
        }
    }

    fn on_engine<T: Send + 'static>(&self, task: impl FnOnce(&mut Engine) -> T + Send + 'static) -> Result<T, Error> {
        self.desk.call(task).ok_or_else(|| Error::failed("the server is shutting down"))
    }
}

fn status(engine: &Engine, address: SocketAddr, format: u32) -> Reply {
    let (realm, totals) = (&engine.realm, engine.totals);
    let (seed, uptime) = (engine.terms.seed.0, engine.started.elapsed().as_secs());
    let record = json!({
        "address": address, "version": env!("CARGO_PKG_VERSION"), "format": format, "seed": seed,
        "players": realm.online(), "max_players": engine.max_players, "uptime_seconds": uptime, "tick": realm.now(),
        "late_ticks": totals.late_ticks, "fights": realm.fights(), "rooms_loaded": realm.rooms_loaded(),
        "rooms_created": totals.rooms_created, "commits": totals.commits,
        "datagrams_received": engine.transport.traffic().received, "datagrams_dropped": engine.transport.traffic().dropped,
        "datagrams_sent": engine.transport.traffic().sent, "bytes_sent": engine.transport.traffic().bytes_sent,
    });
    let text = format!(
        "Serving seed {seed} on {address} for {}h {:02}m.\nPlayers: {} of {}. Fights: {}. Rooms made since the start: {}.",
        uptime / 3600,
        uptime / 60 % 60,
        realm.online(),
        engine.max_players,
        realm.fights(),
        totals.rooms_created,
    );
    Reply::Line(record, text)
}

fn players(engine: &mut Engine) -> Vec<Reply> {
    let lines = engine.realm.heroes().map(|(connection, sheet)| {
        let (name, cell, max_hp) = (&sheet.name, sheet.cell, sheet.stats().max_hp);
        let ping = engine.transport.ping(connection).as_millis() as u64;
        let record = json!({
            "name": name, "cell": cell, "run": sheet.run, "hp": sheet.hp, "max_hp": max_hp, "shards": sheet.shards,
            "ping_ms": ping,
        });
        Reply::Line(record, format!("{name:24} in {cell}, run {}, {:.1}/{max_hp} HP, {ping} ms", sheet.run, sheet.hp))
    });
    lines.collect()
}

fn teleport(engine: &mut Engine, moves: Vec<(Name, Cell)>) -> Result<Vec<Reply>, Error> {
    if let Some((name, _)) = moves.iter().find(|(name, _)| !engine.realm.heroes().any(|hero| hero.1.name == *name)) {
        return Err(Error::failed(format!("{name} is not in the world; `admin players` lists who is")));
    }
    let moved = moves.into_iter().filter(|(name, cell)| engine.realm.teleport(name, *cell));
    let line = |(name, cell)| {
        Reply::Line(json!({"event": "teleported", "player": name, "cell": cell}), format!("Sent {name} to {cell}."))
    };
    Ok(moved.map(line).collect())
}
