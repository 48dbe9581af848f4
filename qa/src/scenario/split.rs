//! One player goes each way at once, and the stored world must be what they saw.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction, RoomKind},
};

use super::{SECONDS_A_ROOM, converge, room_audit::RoomAudit};
use crate::harness::{bot::Bot, bot_group::BotGroup, stored::agree, test_server::TestServer, trails::Trails};

pub fn play(
    test_server: &mut TestServer,
    directions: &[Direction],
    rooms: u32,
    converge: bool,
    trails: &mut Trails,
) -> Result<String> {
    let before = test_server.cli().is_ok().then(|| RoomAudit::before(test_server)).transpose()?;
    let scout = |(index, &way): (usize, &Direction)| {
        test_server.new_bot(&format!("{}-{}", way.word(), index + 1), Some(Pilot::along((0..rooms).map(|_| way))))
    };
    let mut group = BotGroup::new(directions.iter().enumerate().map(scout).collect::<Result<Vec<_>>>()?);
    trails.finish(&mut group, "the players to finish their routes", SECONDS_A_ROOM * u64::from(rooms))?;
    for (bot, &way) in group.bots.iter().zip(directions) {
        let goal = (0..rooms).try_fold(Cell::ORIGIN, |cell, _| cell.step(way));
        ensure!(bot.cell() == goal, "{} stopped short of the end of the route", bot.name);
    }
    let mut summary = tally(&group.bots);
    if converge {
        let allocated = |cell: &Cell| before.as_ref().is_some_and(|census| census.stored.rooms.contains_key(cell));
        summary += &converge::meet(&mut group, trails, allocated)?;
    }
    match before {
        Some(before) => summary += &before.confirm(test_server, &mut group)?.1,
        None => {
            // With no folder to read, the stored rooms can only be seen by walking through them again.
            group.bots.iter_mut().for_each(|bot| bot.pilot = Some(Pilot::towards(Cell::ORIGIN)));
            group.finish("the players to walk home", SECONDS_A_ROOM * u64::from(rooms + 6))?;
            agree(&group.bots)?;
            summary += "; each room was the same on the way home (give --world to check the export too)";
        }
    }
    // A death brings back the cards that were owed at the checkpoint, so only those who lived can be counted.
    for Bot { name, log, .. } in group.bots.iter().filter(|bot| bot.log.deaths == 0) {
        let (cards, clears) = (log.picks as usize, log.cleared.len());
        ensure!(cards == clears, "{name} was given {cards} cards for {clears} clears");
    }
    Ok(summary)
}

fn tally(bots: &[Bot]) -> String {
    let cleared = |bot: &Bot| bot.log.cleared.iter().copied().collect::<BTreeSet<_>>();
    let cleared: Vec<Cell> = bots.iter().flat_map(cleared).collect();
    let bosses = cleared.iter().filter(|cell| RoomKind::at(cell.depth()) == RoomKind::Boss).count();
    let deaths: u32 = bots.iter().map(|bot| bot.log.deaths).sum();
    format!("{} players cleared {} rooms, {bosses} with a boss, and died {deaths} times", bots.len(), cleared.len())
}
