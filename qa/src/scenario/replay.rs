//! Real play over UDP is recorded: fights won alone and together, one lost and one abandoned. Each runs again the same.

use std::fs;

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    recording::{Ending, Recording},
    world::Direction::{East, North, West},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, recording, test_server::TestServer};

pub fn play(test_server: &mut TestServer) -> Result<String> {
    test_server.start_with(&["--record"])?;
    let routes = [("ada", &[East; 4][..]), ("bram", &[East; 4]), ("faller", &[North]), ("leaver", &[West])];
    let bots = routes.map(|(role, route)| test_server.new_bot(role, Some(Pilot::along(route.iter().copied()))));
    let mut group = BotGroup::new(bots.into_iter().collect::<Result<Vec<_>>>()?);
    let is_held = |bot: &Bot| bot.view().is_some_and(|view| view.status().held);
    let [mut fell, mut left] = [false; 2];
    while !(fell && left) {
        group.until("a fight to begin", SECONDS_A_ROOM, |bots| {
            (!fell && is_held(&bots[2])) || (!left && is_held(&bots[3]))
        })?;
        if !fell && is_held(&group.bots[2]) {
            (group.bots[2].pilot, fell) = (None, true);
        } else {
            group.bots[3].leave();
            left = true;
        }
    }
    group.until("two to finish their route and one to fall", 4 * SECONDS_A_ROOM, |bots| {
        bots[..2].iter().all(Bot::is_done) && bots[2].log.deaths > 0
    })?;
    let told: Vec<_> = group.bots.iter().map(|bot| (bot.name.clone(), bot.log.cleared.clone())).collect();
    test_server.stop()?;

    let mut recordings: Vec<Recording> = Vec::new();
    let mut bytes = 0;
    for entry in fs::read_dir(test_server.scratch("world").join("recordings")).context("no fight was recorded")? {
        let path = entry?.path();
        let recording = recording::read(&path).map_err(|fatal| anyhow::anyhow!(fatal.reason))?;
        recording.rerun().with_context(|| format!("replaying {}", path.display()))?;
        bytes += fs::metadata(path)?.len();
        recordings.push(recording);
    }
    for (name, cell) in told.iter().flat_map(|(name, cells)| cells.iter().map(move |cell| (name, *cell))) {
        let is_it = |it: &Recording| it.cell() == cell && it.ending() == Ending::Won && it.heroes().contains(name);
        ensure!(recordings.iter().any(is_it), "{name} cleared {cell}, and no recording shows it");
    }
    for (name, _) in &told[2..] {
        let is_it = |it: &Recording| it.ending() != Ending::Won && it.heroes().contains(name);
        ensure!(recordings.iter().any(is_it), "no recording shows the fight that {name} did not win");
    }
    Ok(format!("{} fights, in {} KiB, each ran again to the same end", recordings.len(), bytes.div_ceil(1024)))
}
