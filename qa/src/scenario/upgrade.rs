//! A world of an older format is refused, migrated, played on and rolled back.

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use hollow_shared::{brain::Pilot, world::Direction};
use serde_json::Value;

use super::SECONDS_A_ROOM;
use crate::{bot::Bot, crowd::Crowd, stored::Stored, venue::Venue};

/// The golden save of each older format, and its export.
const GOLDEN: [(&[u8], &str); 2] = [
    (include_bytes!("../../../saves/golden/format-1.tar.gz"), include_str!("../../../saves/golden/format-1.jsonl")),
    (include_bytes!("../../../saves/golden/format-2.tar.gz"), include_str!("../../../saves/golden/format-2.jsonl")),
];

pub fn play(venue: &mut Venue, format: usize) -> Result<String> {
    let (archive, export) = GOLDEN[format - 1];
    let tool = venue.tool()?;
    tar::Archive::new(GzDecoder::new(archive)).unpack(venue.scratch(""))?;
    venue.setup.seed = None;
    let refusal = venue.start().err().context("an older world was served with no migration")?;
    ensure!(refusal.to_string().contains("hollow-server migrate"), "the refusal was: {refusal}");
    let old = Stored::read(&tool)?;

    let migrated = tool.run(&["migrate"])?;
    let backup = migrated.first().and_then(|line| line["backup"].as_str()).context("`migrate` named no backup")?;
    tool.run(&["check"])?;
    venue.start()?;
    let mut dial = venue.dial("Ada".parse()?)?;
    // Once there are accounts, Ada's key is in a profile that the golden save does not have.
    if format > 1 {
        dial.recovery_code =
            tool.run(&["admin", "reset-key", "Ada"])?.first().and_then(|line| line["code"].as_str()).map(String::from);
    }
    let mut crowd = Crowd::new([Bot::new(dial, None)]);
    crowd.finish("Ada to claim her hero", 0)?;
    let (view, was) = (crowd.bots[0].view().context("Ada dropped out")?, &old.players["Ada"]);
    let (status, cell) = (view.status(), serde_json::to_value(view.room().cell)?);
    let same =
        was["cell"] == cell && was["shards"] == status.shards.0 && was["damage"] == f64::from(status.base_damage);
    ensure!(same, "Ada was {was}, and came back in {cell} as {status:?}");
    crowd.bots[0].pilot = Some(Pilot::along([Direction::East; 3]));
    crowd.finish("Ada to clear new rooms", 12 * SECONDS_A_ROOM)?;
    crowd.bots[0].leave();
    venue.stop()?;
    tool.run(&["check"])?;
    let played = Stored::read(&tool)?;
    played.holds_what_was_seen(&crowd.bots)?;
    ensure!(played.rooms.len() > old.rooms.len(), "the migrated world did not grow");
    for (cell, room) in &old.rooms {
        ensure!(played.rooms.get(cell).is_some_and(|now| now.tiles == room.tiles), "room {cell} changed");
    }

    let restored = tool.run(&["restore", backup, "--replace"])?;
    let golden: Vec<Value> = export.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    ensure!(tool.run(&["export"])? == golden, "the world that was rolled back is not the original");
    let mut aside = tool.clone();
    aside.world = restored.first().and_then(|line| line["set_aside"].as_str()).context("nothing was set aside")?.into();
    ensure!(Stored::read(&aside)? == played, "the world that was set aside is not the one that was played");
    Ok(format!("{} rooms of format {format} were migrated, played on and rolled back exactly", old.rooms.len()))
}
