//! A world is refused while it is of an older format, then migrated, played on and rolled back.

mod fields;

use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction},
};

use super::{SECONDS_A_ROOM, room_audit::RoomAudit};
use crate::harness::{
    bot::Bot,
    bot_group::BotGroup,
    copy::copy_world,
    export::Export,
    stored::Stored,
    test_server::{Setup, TestServer},
};

/// The golden save of each format from the first, and the export that its own build gave.
const GOLDEN: [(&[u8], &str); 4] = [
    (include_bytes!("../../../saves/golden/format-1.tar.gz"), include_str!("../../../saves/golden/format-1.jsonl")),
    (include_bytes!("../../../saves/golden/format-2.tar.gz"), include_str!("../../../saves/golden/format-2.jsonl")),
    (include_bytes!("../../../saves/golden/format-3.tar.gz"), include_str!("../../../saves/golden/format-3.jsonl")),
    (include_bytes!("../../../saves/golden/format-4.tar.gz"), include_str!("../../../saves/golden/format-4.jsonl")),
];
/// How many of an admin's heroes are logged in as.
const HEROES_TRIED: usize = 4;

/// Rehearses the upgrade of each golden save.
pub fn golden_saves(test_server: &mut TestServer) -> Result<String> {
    fields::all_are_kept(test_server, GOLDEN[0].0).context("a hero of format 1 with every field set")?;
    let mut records = Vec::new();
    for (format, (archive, export)) in (1..).zip(GOLDEN) {
        let mut own = TestServer::new(Setup { report: Some(test_server.scratch("")), ..test_server.setup.clone() })?;
        match golden_save(&mut own, archive, export) {
            Ok(count) => records.push(format!("{count} of format {format}")),
            Err(error) => {
                own.keep();
                return Err(error.context(format!("format {format}")));
            }
        }
    }
    Ok(format!("every field of every record was kept ({}); each world was played on", records.join(", ")))
}

/// Rehearses the upgrade of the admin's world that the test server has copied, and leaves a copy of the result in `upgraded`.
pub fn own_world(test_server: &mut TestServer, upgraded: &Path) -> Result<String> {
    let cli = test_server.cli()?;
    cli.run(&["config"]).context("this build cannot read the world's settings")?;
    // A password, an allow list or a metrics port would get in the bots' way, or in that of the real server.
    fs::remove_file(cli.world.join("server.toml")).ok();
    cli.run(&["check"]).context("the world has faults before any upgrade")?;
    let (original, old) = (Export::of(&cli)?, Stored::read(&cli)?);
    let (records, backup) = migrate(test_server, &original)?;
    copy_world(&cli.world, upgraded)?;

    // Its heroes and its frontier may be at any depth.
    test_server.setup.peaceful = true;
    let census = RoomAudit::before(test_server)?;
    let names: Vec<&str> = old.players.keys().filter(|name| !old.banned.contains(*name)).map(|name| &**name).collect();
    let mut group = welcome_back(test_server, &old, &names[..names.len().min(HEROES_TRIED)], false)?;
    let heroes = group.bots.len();
    cross_the_frontier(test_server, &old, &mut group)?;
    let (played, made) = census.confirm(test_server, &mut group)?;
    let how = match &backup {
        Some(backup) => {
            roll_back(test_server, backup, &original, &played).map(|()| "were migrated, and roll back exactly")?
        }
        None => "need no migration",
    };
    Ok(format!(
        "{records} records {how}; {heroes} of its heroes came back, and six new ones crossed the frontier{made}"
    ))
}

fn golden_save(test_server: &mut TestServer, archive: &[u8], export: &str) -> Result<u64> {
    tar::Archive::new(GzDecoder::new(archive)).unpack(test_server.scratch(""))?;
    test_server.use_copied_world();
    let (cli, mut file) = (test_server.cli()?, tempfile::tempfile()?);
    file.write_all(export.as_bytes())?;
    let (original, old) = (Export::from(file), Stored::read(&cli)?);
    let (records, backup) = migrate(test_server, &original)?;

    test_server.start()?;
    let is_unclaimed = !export.contains(r#""type":"account""#);
    let mut group = welcome_back(test_server, &old, &["Ada", "Борис", "Cleo", "Dmitri"], is_unclaimed)?;
    group.bots[0].pilot = Some(Pilot::along([Direction::East]));
    group.finish("Ada to clear a new room", 6 * SECONDS_A_ROOM)?;
    group.bots.iter_mut().for_each(Bot::leave);
    test_server.stop()?;
    cli.run(&["check"]).context("after play")?;
    let played = Stored::read(&cli)?;
    played.holds_what_was_seen(&group.bots)?;
    played.keeps_the_rooms_of(&old)?;
    ensure!(played.rooms.len() > old.rooms.len(), "the migrated world did not grow");
    backup.map_or(Ok(()), |backup| roll_back(test_server, &backup, &original, &played))?;
    Ok(records)
}

/// Migrates the test server's world if it is older. Gives the number of its records, all kept, and the backup if one was made.
fn migrate(test_server: &mut TestServer, original: &Export) -> Result<(u64, Option<String>)> {
    let cli = test_server.cli()?;
    let mut backup = None;
    if cli.run(&["migrate", "--dry-run"])?.iter().any(|line| line["event"] == "migrated") {
        let refusal = test_server.start().err().context("an older world was served with no migration")?;
        ensure!(refusal.to_string().contains("hollow-server migrate"), "the refusal was: {refusal}");
        let migrated = cli.run(&["migrate"])?;
        let named = migrated.first().and_then(|line| line["backup"].as_str()).context("`migrate` named no backup")?;
        backup = Some(named.into());
    }
    cli.run(&["check"]).context("after the migration")?;
    Ok((Export::of(&cli)?.keeps_all_of(original).context("after the migration")?, backup))
}

/// Logs in as these heroes, who must be as they were stored.
fn welcome_back(test_server: &TestServer, old: &Stored, names: &[&str], is_unclaimed: bool) -> Result<BotGroup> {
    let (cli, mut bots) = (test_server.cli()?, Vec::new());
    for name in names {
        let mut dial = test_server.dial(name.parse()?)?;
        // Their keys are in their players' profiles.
        if !is_unclaimed {
            let reset = cli.run(&["admin", "reset-key", "--", name])?;
            dial.recovery_code = reset.first().and_then(|line| line["code"].as_str()).map(String::from);
        }
        bots.push(Bot::new(dial, None));
    }
    let mut group = BotGroup::new(bots);
    group.finish("the old heroes to log in", 0)?;
    for bot in &group.bots {
        let (name, view) = (&bot.name, bot.view().context("an old hero dropped out")?);
        let was = old.players.get(name.as_str()).with_context(|| format!("{name} is not in the export"))?;
        let (now, cell) = (view.status(), serde_json::to_value(view.room().cell)?);
        let same = was["cell"] == cell && was["run"] == now.run && was["shards"] == now.shards.0;
        let same = same && was["damage"] == f64::from(now.base_damage) && (was["hp"] == 0.0) == now.is_fallen();
        ensure!(same, "{name} was {was}, and came back in {cell} as {now:?}");
    }
    Ok(group)
}

/// Teleports a new hero to the last stored room of each axis, and walks them into rooms that this build must fit to it.
fn cross_the_frontier(test_server: &TestServer, old: &Stored, group: &mut BotGroup) -> Result<()> {
    let cli = test_server.cli()?;
    let scouts = Direction::ALL.map(|way| test_server.new_bot(way.word(), None));
    let mut scouts = BotGroup::new(scouts.into_iter().collect::<Result<Vec<_>>>()?);
    group.bots.iter_mut().for_each(Bot::leave);
    scouts.finish("the scouts to join", 0)?;
    for (index, way) in Direction::ALL.into_iter().enumerate() {
        let axis = std::iter::successors(Some(Cell::ORIGIN), |cell| cell.step(way));
        let edge = axis.take_while(|cell| old.rooms.contains_key(cell)).last().unwrap_or(Cell::ORIGIN);
        let name = scouts.bots[index].name.clone();
        scouts.during(|| cli.run(&["admin", "teleport", name.as_str(), &edge.to_string()]))?;
        scouts.until("a scout to be set down", 60, |bots| bots[index].cell() == Some(edge))?;
        scouts.bots[index].pilot = Some(Pilot::along([way; 2]));
    }
    scouts.finish("the scouts to cross the frontier", SECONDS_A_ROOM)?;
    scouts.bots.append(&mut group.bots);
    *group = scouts;
    Ok(())
}

fn roll_back(test_server: &TestServer, backup: &str, original: &Export, played: &Stored) -> Result<()> {
    let mut cli = test_server.cli()?;
    let restored = cli.run(&["restore", backup, "--replace"])?;
    ensure!(Export::of(&cli)?.is_same_as(original)?, "the world that was rolled back is not the original");
    cli.world = restored.first().and_then(|line| line["set_aside"].as_str()).context("nothing was set aside")?.into();
    ensure!(Stored::read(&cli)? == *played, "the world that was set aside is not the one that was played");
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_gate_has_the_golden_save_of_every_format() {
        assert_eq!(super::GOLDEN.len(), hollow_migrations::CURRENT as usize);
    }
}
