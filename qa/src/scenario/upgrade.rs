//! A world of the first format is refused, migrated, played on and rolled back.

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use hollow_shared::{brain::Pilot, world::Direction};
use serde_json::Value;

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, stored::Stored, venue::Venue};

const GOLDEN: &[u8] = include_bytes!("../../../saves/golden/format-1.tar.gz");
const EXPORT: &str = include_str!("../../../saves/golden/format-1.jsonl");

pub fn play(venue: &mut Venue) -> Result<String> {
    let tool = venue.tool()?;
    tar::Archive::new(GzDecoder::new(GOLDEN)).unpack(venue.scratch(""))?;
    venue.setup.seed = None;
    let refusal = venue.start().err().context("a world of format 1 was served with no migration")?;
    ensure!(refusal.to_string().contains("hollow-server migrate"), "the refusal was: {refusal}");
    let old = Stored::read(&tool)?;

    let migrated = tool.run(&["migrate"])?;
    let backup = migrated.first().and_then(|line| line["backup"].as_str()).context("`migrate` named no backup")?;
    venue.start()?;
    let mut crowd = Crowd::new([Bot::new(venue.dial("Ada".parse()?)?, None)]);
    crowd.finish("Ada to claim her hero", 0)?;
    let (view, was) = (crowd.bots[0].view().context("Ada dropped out")?, &old.players["Ada"]);
    let (status, cell) = (view.status(), serde_json::to_value(view.room().cell)?);
    let same =
        was["cell"] == cell && was["shards"] == status.shards.0 && was["damage"] == f64::from(status.stats.damage);
    ensure!(same, "Ada was {was}, and came back in {cell} as {status:?}");
    crowd.bots[0].pilot = Some(Pilot::along([Direction::East]));
    crowd.finish("Ada to clear a new room", 4 * SECONDS_A_ROOM)?;
    crowd.bots[0].leave();
    venue.stop()?;
    let played = Stored::read(&tool)?;
    played.holds_what_was_seen(&crowd.bots)?;
    ensure!(played.rooms.len() > old.rooms.len(), "the migrated world did not grow");
    for (cell, room) in &old.rooms {
        ensure!(played.rooms.get(cell).is_some_and(|now| now.tiles == room.tiles), "room {cell} changed");
    }

    let restored = tool.run(&["restore", backup, "--replace"])?;
    let golden: Vec<Value> = EXPORT.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    ensure!(tool.run(&["export"])? == golden, "the world that was rolled back is not the original");
    let mut aside = tool.clone();
    aside.world = restored.first().and_then(|line| line["set_aside"].as_str()).context("nothing was set aside")?.into();
    ensure!(Stored::read(&aside)? == played, "the world that was set aside is not the one that was played");
    Ok(format!("{} rooms of format 1 were migrated, played on and rolled back exactly", old.rooms.len()))
}
