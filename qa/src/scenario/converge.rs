//! Steers scattered players to meet in one new room, from different sides.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anyhow::{Context, Result, ensure};
use hollow_shared::{
    brain::Pilot,
    world::{Cell, Direction, Generator},
};

use super::SECONDS_A_ROOM;
use crate::harness::{bot::Bot, bot_group::BotGroup, trails::Trails};

/// How many new cells, nearest first, are considered as the meeting place. Deep ones would mean long fights.
const CANDIDATES: usize = 120;
const MAX_SEARCHED: usize = 2_000_000;

/// `allocated` tells the cells that existed before these players came.
pub(super) fn meet(group: &mut BotGroup, trails: &mut Trails, allocated: impl Fn(&Cell) -> bool) -> Result<String> {
    let seed = group.bots.iter().find_map(|bot| bot.replica()?.welcome()).context("nobody is playing")?.seed;
    let generator = Generator::new(seed);
    let rooms = || group.bots.iter().flat_map(|bot| bot.log.rooms.values());
    let made: BTreeSet<Cell> =
        rooms().flat_map(|room| room.sockets.iter().filter_map(|way| room.cell.step(way))).collect();
    let places = spread(&generator, Cell::ORIGIN, None).map(|found| found.0);
    let places: Vec<Cell> = places.filter(|cell| !made.contains(cell) && !allocated(cell)).take(CANDIDATES).collect();
    let sides = |cell: Cell| open_sides(&generator, cell).len().min(group.bots.len());
    // Of equal candidates the last one wins, so the nearest is put last.
    let place = places.into_iter().rev().max_by_key(|&cell| sides(cell)).context("there is no new cell in reach")?;

    let mut steps = Vec::new();
    let mut longest = 0;
    for (bot, (beside, step)) in group.bots.iter_mut().zip(open_sides(&generator, place).into_iter().cycle()) {
        let start = bot.cell().context("a player dropped out")?;
        let way = spread(&generator, start, Some(place)).find(|found| found.0 == beside);
        let route = way.with_context(|| format!("there is no way to {beside} that avoids {place}"))?.1;
        longest = longest.max(route.len() as u64);
        bot.pilot = Some(Pilot::along(route));
        steps.push(step);
    }
    trails.finish(group, "the players to surround the meeting room", SECONDS_A_ROOM * longest)?;
    for (bot, &step) in group.bots.iter_mut().zip(&steps) {
        bot.pilot = Some(Pilot::along([step]));
    }
    let mut came_by = BTreeMap::new();
    group.until("the players to meet", SECONDS_A_ROOM * (longest + 1), |bots| {
        trails.follow(bots);
        for bot in bots.iter().filter(|bot| bot.cell() == Some(place)) {
            came_by.entry(bot.name.clone()).or_insert(bot.log.via);
        }
        let sees_the_rest = |bot: &Bot| {
            bot.view().is_some_and(|view| {
                view.others().iter().filter(|a| view.name(a.id).is_some()).count() + 1 >= bots.len()
            })
        };
        bots.iter().all(|bot| bot.is_done() && bot.cell() == Some(place) && sees_the_rest(bot))
    })?;
    let sides = came_by.into_values().collect::<BTreeSet<_>>().len();
    ensure!(sides >= group.bots.len().min(2), "the players all came into {place} by one side");
    Ok(format!("; they met in {place}, from {sides} sides"))
}

/// The neighbours that open onto a cell, each with the step that leads in.
pub(super) fn open_sides(generator: &Generator, cell: Cell) -> Vec<(Cell, Direction)> {
    let ways = Direction::ALL.into_iter().filter(|&way| generator.is_open(cell, way));
    ways.filter_map(|way| Some((cell.step(way)?, way.opposite()))).collect()
}

/// The cells in reach of `start` without passing `avoid`, nearest first, each with the way there.
pub(super) fn spread(
    generator: &Generator,
    start: Cell,
    avoid: Option<Cell>,
) -> impl Iterator<Item = (Cell, Vec<Direction>)> {
    let mut seen: BTreeSet<Cell> = avoid.into_iter().chain([start]).collect();
    let mut queue = VecDeque::from([(start, Vec::new())]);
    let next = move || {
        let (cell, route) = queue.pop_front()?;
        for (next, back) in open_sides(generator, cell).into_iter().filter(|side| seen.insert(side.0)) {
            queue.push_back((next, [route.as_slice(), &[back.opposite()]].concat()));
        }
        Some((cell, route))
    };
    std::iter::from_fn(next).take(MAX_SEARCHED)
}
