//! Path finding, shared by enemies and the hero AI.

use glam::Vec2;
use pathfinding::prelude::astar;

use super::{Spot, Tile, Tiles};

const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
const STEPS: [(i16, i16); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const SIGHT_STRIDE: f32 = 0.25;

/// The cheapest walk between two spots, both included. `extra_cost` gives a tile's extra cost in tenths of a step, or
/// `None` where the walker cannot go. A walk never cuts a corner.
pub(crate) fn find(
    tiles: &Tiles,
    from: Spot,
    to: Spot,
    extra_cost: impl Fn(Spot, Tile) -> Option<u32>,
) -> Option<Vec<Spot>> {
    let extra_cost = |spot: Spot| extra_cost(spot, tiles.get(spot));
    let successors = |&spot: &Spot| {
        STEPS.into_iter().filter_map(move |(columns, rows)| {
            let next = spot.offset(columns, rows);
            let step = if columns != 0 && rows != 0 {
                DIAGONAL + extra_cost(spot.offset(columns, 0))?.max(extra_cost(spot.offset(0, rows))?)
            } else {
                STRAIGHT
            };
            Some((next, step + extra_cost(next)?))
        })
    };
    let estimate = |spot: &Spot| u32::from(spot.chebyshev_distance(to)) * STRAIGHT;
    astar(&from, successors, estimate, |&spot| spot == to).map(|(walk, _)| walk)
}

/// Whether a walker of that radius can go straight from one position to another over tiles that `open` accepts.
pub(crate) fn is_straight(tiles: &Tiles, from: Vec2, to: Vec2, radius: f32, open: impl Fn(Spot, Tile) -> bool) -> bool {
    let side = (to - from).normalize_or_zero().perp() * radius;
    let strides = (from.distance(to) / SIGHT_STRIDE).ceil() as u32;
    (1..=strides).all(|stride| {
        let at = from.lerp(to, stride as f32 / strides as f32);
        [at, at + side, at - side].into_iter().map(|point| tiles.spot_at(point)).all(|spot| open(spot, tiles.get(spot)))
    })
}

/// The point to head for next on the way to `goal`: the goal itself when nothing is between, or else the farthest of
/// the walk's next few tiles that can be reached in a straight line.
pub(crate) fn waypoint(
    tiles: &Tiles,
    from: Vec2,
    goal: Vec2,
    radius: f32,
    extra_cost: impl Fn(Spot, Tile) -> Option<u32>,
) -> Option<Vec2> {
    let straight = |to| is_straight(tiles, from, to, radius, |spot, tile| extra_cost(spot, tile) == Some(0));
    if straight(goal) {
        return Some(goal);
    }
    let walk = find(tiles, tiles.spot_at(from), tiles.spot_at(goal), &extra_cost)?;
    let ahead = walk.iter().skip(1).take(4).map(|&spot| tiles.centre(spot));
    Some(ahead.clone().rev().find(|&point| straight(point)).or(ahead.clone().next()).unwrap_or(goal))
}
