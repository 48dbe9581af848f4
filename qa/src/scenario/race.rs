//! Players are set down round an unallocated cell on one tick, and all walk in. It must be made exactly once.

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Generator},
};

use super::{converge::open_sides, room_audit::RoomAudit};
use crate::harness::{
    bot::Bot,
    bot_group::BotGroup,
    test_server::{TestServer, random},
};

/// Cells between one round's arena and the next, so that no round makes another's room.
const SPACING: usize = 8;
const SECONDS_A_STEP: u64 = 60;

pub fn play(test_server: &mut TestServer, players: u32, rounds: u32) -> Result<String> {
    // The rounds are far out, where a fight would kill a new hero at once.
    test_server.setup.peaceful = true;
    let cli = test_server.cli()?;
    let before = RoomAudit::before(test_server)?;
    let racers = (1..=players).map(|number| test_server.new_bot(&format!("racer-{number}"), None));
    let mut group = BotGroup::new(racers.collect::<Result<Vec<_>>>()?);
    group.finish("the players to join", 0)?;
    let seed = group.bots[0].replica().and_then(|replica| replica.welcome()).context("nobody is playing")?.seed;
    let generator = Generator::new(seed);

    let lane = if test_server.may_have_players() { 1000 + (random() % 100_000) as i32 } else { 1000 };
    let cells = (lane..).step_by(SPACING).filter_map(|x| Cell::try_from([x, x % 5 - 2, -lane]).ok());
    let contested = |cell: &Cell| open_sides(&generator, *cell).len() >= players.min(3) as usize;
    let free = cells.filter(|cell| contested(cell) && !before.stored.rooms.contains_key(cell));
    for cell in free.take(rounds as usize).collect::<Vec<_>>() {
        let sides: Vec<_> = open_sides(&generator, cell).into_iter().cycle().take(group.bots.len()).collect();
        let moves = group.bots.iter().zip(&sides).flat_map(|(bot, side)| [bot.name.to_string(), side.0.to_string()]);
        let order: Vec<String> = ["admin".into(), "teleport".into()].into_iter().chain(moves).collect();
        group.bots.iter_mut().for_each(|bot| bot.pilot = None);
        group.during(|| cli.run(&order.iter().map(String::as_str).collect::<Vec<_>>()))?;
        let placed = |bots: &mut [Bot]| bots.iter().zip(&sides).all(|(bot, side)| bot.cell() == Some(side.0));
        group.until("the players to be set down", SECONDS_A_STEP, placed)?;
        for (bot, side) in group.bots.iter_mut().zip(&sides) {
            ensure!(bot.view().is_some_and(|view| !view.status().held), "a race needs a server run with --peaceful");
            bot.pilot = Some(Pilot::along([side.1]));
        }
        group
            .until("the players to walk in", SECONDS_A_STEP, |bots| bots.iter().all(|bot| bot.cell() == Some(cell)))?;
    }
    Ok(format!("{players} players raced for {rounds} cells{}", before.confirm(test_server, &mut group)?.1))
}
