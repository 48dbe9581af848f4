//! What the hero AI does in a room that is no fight: solve the plates, break the wall, and use the shrine.

use glam::Vec2;

use super::perception::Perception;
use crate::{
    combat::{Actor, ActorKind, Input},
    world::RoomKind,
};

/// It gambles only with this share of its health.
const GAMBLE_ABOVE: f32 = 0.85;
/// The search for a puzzle's solution tries every set of at most this many plates.
const MAX_PLATES: usize = 10;

/// The next step towards using the shrine, unless there is none to use.
pub(super) fn use_shrine(perception: &Perception) -> Option<Input> {
    let status = perception.status;
    let shrine = perception.all(ActorKind::Shrine).next().filter(|_| !status.loadout.is_shrine_used)?;
    if perception.room.kind == RoomKind::Gamble && status.hp < status.stats.max_hp * GAMBLE_ABOVE {
        return None;
    }
    let here = perception.here();
    let wall = perception.all(ActorKind::CrackedWall).find(|wall| wall.hp > 0.0);
    let is_beside = shrine.position.distance(here) < perception.content.rules.rest.reach * 0.4;
    match wall {
        None if shrine.shielded => step_on_plate(perception),
        _ if !is_beside => Some(perception.walk(shrine.position)),
        Some(wall) => Some(Input::moving((wall.position - here).normalize_or_zero() * 0.08).attack(true)),
        None => Some(Input::default().interact(true)),
    }
}

/// Walks to the nearest plate of the shortest solution.
fn step_on_plate(perception: &Perception) -> Option<Input> {
    let rules = &perception.content.rules.rest;
    let plates: Vec<&Actor> = perception.all(ActorKind::Plate).take(MAX_PLATES).collect();
    let pressed =
        |set: u32| plates.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 != 0).map(|(_, plate)| *plate);
    let solves = |&set: &u32| {
        let flips = |at: Vec2| pressed(set).filter(|plate| plate.position.distance(at) <= rules.plate_link).count();
        plates.iter().all(|plate| (usize::from(plate.variant) + flips(plate.position)) % 2 == 1)
    };
    let solution = (0..1 << plates.len()).filter(solves).min_by_key(|set| set.count_ones())?;
    let here = perception.here();
    let is_underfoot = |plate: &&Actor| plate.position.distance(here) <= rules.plate_reach;
    match perception.nearest(pressed(solution).filter(|plate| !is_underfoot(plate))) {
        Some(next) => Some(perception.walk(next.position)),
        // The plate underfoot is the last, so it steps off to step on again.
        None => Some(perception.walk(perception.room.arrival(crate::world::Direction::South))),
    }
}
