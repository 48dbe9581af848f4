//! One player goes each way at once, and the stored world must be what they saw.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction, RoomKind},
};

use super::{SECONDS_A_ROOM, converge, room_audit::RoomAudit};
use crate::harness::{bot::Bot, bot_group::BotGroup, stored::agree, test_server::TestServer, trails::Trails};

/// On an explored world, fights are turned off if a route ends deeper than this, since new heroes would not get there.
const DEEPEST_FIGHT: u32 = 9;

/// How far each player goes.
#[derive(Clone, Copy)]
pub enum Reach {
    /// This many rooms from the Hearth.
    Rooms(u32),
    /// Until they have been in this many rooms that the world did not have.
    NewRooms(u32),
}

pub fn play(
    test_server: &mut TestServer,
    directions: &[Direction],
    reach: Reach,
    converge: bool,
    trails: &mut Trails,
) -> Result<String> {
    let before = test_server.cli().is_ok().then(|| RoomAudit::before(test_server)).transpose()?;
    let old_cells = before.as_ref().map(|audit| &audit.old_cells);
    let (Reach::Rooms(rooms) | Reach::NewRooms(rooms)) = reach;
    let length = |way: Direction| match (reach, old_cells) {
        (Reach::NewRooms(_), Some(old)) => {
            let mut new = axis(way).filter(|cell| !old.contains(cell));
            new.nth(rooms as usize - 1).map_or(rooms, |end| end.depth().0)
        }
        _ => rooms,
    };
    let mut lengths: Vec<u32> = directions.iter().map(|&way| length(way)).collect();
    let is_too_deep = lengths.iter().any(|&length| length > rooms.max(DEEPEST_FIGHT));
    let turns_fights_off = is_too_deep && test_server.is_own() && !test_server.setup.peaceful;
    if turns_fights_off {
        test_server.stop()?;
        test_server.setup.peaceful = true;
        test_server.start()?;
    }

    let route = |way: Direction, length: u32| Some(Pilot::along((0..length).map(|_| way)));
    let scout = |(index, &way): (usize, &Direction)| {
        test_server.new_bot(&format!("{}-{}", way.word(), index + 1), route(way, lengths[index]))
    };
    let mut group = BotGroup::new(directions.iter().enumerate().map(scout).collect::<Result<Vec<_>>>()?);
    let longest = |lengths: &[u32]| lengths.iter().max().map_or(0, |&length| u64::from(length));
    loop {
        trails.finish(&mut group, "the players to finish their routes", SECONDS_A_ROOM * longest(&lengths))?;
        // With no folder to read, the frontier is found only by walking.
        for ((bot, &way), length) in group.bots.iter_mut().zip(directions).zip(&mut lengths) {
            ensure!(
                bot.cell() == axis(way).nth(*length as usize - 1),
                "{} stopped short of the end of the route",
                bot.name
            );
            let lacking = rooms.saturating_sub(new_rooms(bot, way, old_cells));
            if matches!(reach, Reach::NewRooms(_)) && lacking > 0 {
                bot.pilot = route(way, lacking);
                *length += lacking;
            }
        }
        if group.bots.iter().all(Bot::is_done) {
            break;
        }
    }
    let mut summary = tally(&group.bots);
    let new: u32 = group.bots.iter().zip(directions).map(|(bot, &way)| new_rooms(bot, way, old_cells)).sum();
    let were = if old_cells.is_some() { "were new" } else { "lay past the cleared ones" };
    summary += &format!("; {new} of the {} rooms on their routes {were}", lengths.iter().sum::<u32>());
    if turns_fights_off {
        summary += ", too deep for new heroes, so fights were off";
    }
    if converge {
        let allocated = |cell: &Cell| old_cells.is_some_and(|old| old.contains(cell));
        summary += &converge::meet(&mut group, trails, allocated)?;
    }
    match before {
        Some(before) => summary += &before.confirm(test_server, &mut group)?.1,
        None => {
            // With no folder to read, the stored rooms can only be seen by walking through them again.
            group.bots.iter_mut().for_each(|bot| bot.pilot = Some(Pilot::towards(Cell::ORIGIN)));
            group.finish("the players to walk home", SECONDS_A_ROOM * (longest(&lengths) + 6))?;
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

/// The cells along one way from the Hearth, nearest first.
fn axis(way: Direction) -> impl Iterator<Item = Cell> {
    std::iter::successors(Cell::ORIGIN.step(way), move |cell| cell.step(way))
}

/// How many rooms of its route a bot found new. Without `old_cells`, they begin at the first fight that nobody had won.
fn new_rooms(bot: &Bot, way: Direction, old_cells: Option<&BTreeSet<Cell>>) -> u32 {
    let walked = axis(way).map_while(|cell| bot.log.rooms.get(&cell));
    let count = match old_cells {
        Some(old) => walked.filter(|room| !old.contains(&room.cell)).count(),
        None => walked.skip_while(|room| room.is_cleared() || !room.kind.is_fight()).count(),
    };
    count as u32
}

fn tally(bots: &[Bot]) -> String {
    let cleared = |bot: &Bot| bot.log.cleared.iter().copied().collect::<BTreeSet<_>>();
    let cleared: Vec<Cell> = bots.iter().flat_map(cleared).collect();
    let bosses = cleared.iter().filter(|cell| RoomKind::at(cell.depth()) == RoomKind::Boss).count();
    let deaths: u32 = bots.iter().map(|bot| bot.log.deaths).sum();
    format!("{} players cleared {} rooms, {bosses} with a boss, and died {deaths} times", bots.len(), cleared.len())
}
