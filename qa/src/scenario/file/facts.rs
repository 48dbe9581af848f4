//! What an expectation can be about: the fields of an export, and what a client knows.

use anyhow::Result;
use hollow_shared::{protocol::Companion, world::Cell};
use hollow_store::export::Line;
use serde_json::{Value, json};

use crate::harness::{
    bot::{Bot, number},
    export::Export,
    process::ServerCommand,
};

pub(super) const HERO_FIELDS: &str = "name cell position run hp max_hp damage shards rations checkpoint waiting_chests \
    progress progress.blades progress.vitality progress.strides progress.owed progress.best_depth progress.best_clear \
    checkpoint_progress checkpoint_progress.blades checkpoint_progress.vitality checkpoint_progress.strides \
    checkpoint_progress.owed checkpoint_progress.best_depth checkpoint_progress.best_clear \
    pile pile.cell pile.position pile.shards \
    kit kit.hunger kit.keys kit.bank kit.worn kit.pack kit.lit kit.content_items content_hp \
    standing standing.party standing.deepest standing.deepest_run log log.kills log.ticks log.killer log.abandoned \
    build build.boons build.skill build.drafts build.options build.seed build.rerolls build.kept_boons \
    build.keeps_skill build.last_run build.has_had_weapon build.used_shrines build.world_seals";
/// `new` is not exported. It is whether the world lacked the room at the start.
pub(super) const ROOM_FIELDS: &str =
    "cell kind biome depth revision cleared cleared_by sockets tiles torches template mirror new";
pub(super) const CLIENT_FIELDS: &str = "cell run hp max_hp damage dash_seconds shards rations checkpoint held fighting \
    fallen sees party party_exits map deepest rooms clears cards deaths joins reason heard";
pub(super) const SERVER_FIELDS: &str = "players fights rooms_created rooms_loaded commits late_ticks healthy";

/// What a bot knows, with [`CLIENT_FIELDS`]. Null while it is not in the game.
pub(super) fn of_client(bot: &Bot) -> Value {
    let Some((view, session)) = bot.view().zip(bot.session()) else { return Value::Null };
    let (status, atlas, log, cell) = (view.status(), session.atlas(), &bot.log, view.room().cell);
    let mut map: Vec<[i32; 3]> = atlas.rooms().map(|room| room.cell.into()).collect();
    map.sort_unstable();
    let party = || atlas.party().iter();
    json!({
        "cell": cell, "run": status.run, "hp": number(status.hp), "max_hp": number(status.stats.max_hp),
        "damage": number(status.base_damage), "dash_seconds": number(status.stats.dash_cooldown.seconds()),
        "shards": status.shards, "rations": status.rations, "checkpoint": status.checkpoint,
        "held": status.held, "fighting": status.fighting, "fallen": status.is_fallen(),
        "sees": view.others().iter().filter_map(|actor| view.name(actor.id)).collect::<Vec<_>>(),
        "party": party().map(|friend| &friend.name).collect::<Vec<_>>(),
        "party_exits": party().filter_map(|friend: &Companion| friend.exit_from(cell)).collect::<Vec<_>>(),
        "map": map,
        "deepest": atlas.deepest().iter().map(|row| json!({"name": row.name, "depth": row.depth})).collect::<Vec<_>>(),
        "rooms": log.rooms.len(), "clears": log.cleared.len(), "cards": log.picks, "deaths": log.deaths,
        "joins": log.joins, "reason": log.failure.as_ref().map(ToString::to_string), "heard": log.heard,
    })
}

/// The room that a bot is in, as an export would have it.
pub(super) fn of_seen_room(bot: &Bot) -> Value {
    json!(bot.view().map(|view| Line::Room(view.room().clone().into())))
}

/// Null if the world has no such hero.
pub(super) fn of_stored_hero(cli: &ServerCommand, name: &str) -> Result<Value> {
    find_line(cli, "player", "name", &json!(name))
}

/// Null if the world has no such room.
pub(super) fn of_stored_room(cli: &ServerCommand, cell: Cell) -> Result<Value> {
    find_line(cli, "room", "cell", &json!(cell))
}

fn find_line(cli: &ServerCommand, kind: &str, field: &str, value: &Value) -> Result<Value> {
    let export = Export::of(cli)?;
    let mut lines = export.lines()?;
    let found = lines.find(|line| line.as_ref().map_or(true, |line| line["type"] == kind && line[field] == *value));
    found.unwrap_or(Ok(Value::Null))
}
