//! What the hero AI knows of an arena at one moment, and how it walks there.

use std::cell::OnceCell;

use glam::Vec2;

use super::threat::Threat;
use crate::{
    combat::{Actor, ActorKind, Body, Input},
    content::{Content, EnemyRow},
    protocol::Status,
    replica::View,
    world::{Room, Spot, Tile, path},
};

/// The extra path cost of a tile, in tenths of a step.
const CIRCLE_COST: u32 = 80;
/// For a trap or a puzzle's plate.
const TRIGGER_COST: u32 = 60;
const WATER_COST: u32 = 8;
const DEEP_WATER_COST: u32 = 40;

pub(super) struct Perception<'a> {
    pub content: Content,
    pub room: &'a Room,
    pub status: &'a Status,
    pub body: &'a Body,
    pub others: &'a [Actor],
    /// The chests that the hero has yet to open.
    pub chests: Vec<&'a Actor>,
    pub threats: Vec<Threat>,
}

impl Perception<'_> {
    pub fn here(&self) -> Vec2 {
        self.body.position()
    }

    pub fn all(&self, kind: ActorKind) -> impl Iterator<Item = &Actor> {
        self.others.iter().filter(move |actor| actor.kind == kind)
    }

    pub fn enemies(&self) -> impl Iterator<Item = (&Actor, &EnemyRow)> {
        self.others.iter().filter_map(|actor| match actor.kind {
            ActorKind::Enemy(kind) => Some((actor, self.content.enemy(kind))),
            _ => None,
        })
    }

    pub fn nearest<'b>(&self, actors: impl Iterator<Item = &'b Actor>) -> Option<&'b Actor> {
        actors.min_by(|a, b| {
            a.position.distance_squared(self.here()).total_cmp(&b.position.distance_squared(self.here()))
        })
    }

    /// The ticks until the first threat reaches `point`, if any does.
    pub fn ticks_left_at(&self, point: Vec2) -> Option<f64> {
        self.threats.iter().filter_map(|threat| threat.ticks_left_at(&self.room.tiles, point)).min_by(f64::total_cmp)
    }

    /// Whether standing at a point burns, drowns or drops this hero.
    pub fn is_hazardous(&self, point: Vec2) -> bool {
        let tile = self.room.tiles.under(point);
        !tile.is_solid() && !self.can_stand_on(tile)
    }

    /// Whether the hero can walk straight to a point without leaving the room.
    pub fn can_reach(&self, point: Vec2) -> bool {
        let open = |_, tile: Tile| self.can_stand_on(tile) && tile != Tile::Door;
        path::is_straight(&self.room.tiles, self.here(), point, self.content.rules.motion.radius * 0.9, open)
    }

    pub fn can_see(&self, point: Vec2) -> bool {
        path::is_straight(&self.room.tiles, self.here(), point, 0.1, |_, tile| !tile.is_solid())
    }

    /// The input for one step towards `goal`. It avoids pillars, hazards, circles, traps and other doors. If the hero or the
    /// goal is in a hazard, it heads for the nearest floor instead.
    pub fn walk(&self, goal: Vec2) -> Input {
        let in_hazard = [self.here(), goal].into_iter().find(|&point| self.is_hazardous(point));
        self.go(in_hazard.map_or(goal, |point| self.room.tiles.nearest_floor(point)), false)
    }

    /// Like [`Perception::walk`], but may go through deep water.
    pub fn dive(&self, goal: Vec2) -> Input {
        self.go(goal, true)
    }

    fn go(&self, goal: Vec2, dives: bool) -> Input {
        let tiles = &self.room.tiles;
        let ends = [goal, self.here()].map(|point| tiles.spot_at(point));
        let extra_cost = |spot: Spot, tile: Tile| match tile {
            Tile::Door if !ends.contains(&spot) => None,
            Tile::DeepWater if dives => Some(DEEP_WATER_COST),
            _ if !self.can_stand_on(tile) => None,
            _ if self.is_in_circle(tiles.centre(spot)) => Some(CIRCLE_COST),
            _ if !ends.contains(&spot) && self.has_trigger(spot) => Some(TRIGGER_COST),
            Tile::Water if !ends.contains(&spot) => Some(WATER_COST),
            _ => Some(0),
        };
        // The path search asks about each tile many times, so the costs are cached.
        let extra_costs = [const { OnceCell::new() }; Room::WIDTH as usize * Room::HEIGHT as usize];
        let extra_cost = |spot: Spot, tile: Tile| match tiles.index(spot).and_then(|index| extra_costs.get(index)) {
            Some(known) => *known.get_or_init(|| extra_cost(spot, tile)),
            None => extra_cost(spot, tile),
        };
        let point =
            path::waypoint(tiles, self.here(), goal, self.content.rules.motion.radius, extra_cost).unwrap_or(goal);
        let heading = (point - self.here()).normalize_or_zero();
        match self.here() + heading * 0.2 {
            next if self.is_in_circle(next) => Input::default(),
            next if self.is_hazardous(next) && !dives && !self.is_hazardous(self.here()) => self.step_back(),
            _ => Input::moving(heading),
        }
    }

    /// A step towards the centre of the current tile, away from a hazard at its edge.
    pub fn step_back(&self) -> Input {
        Input::moving((self.room.tiles.centre(self.room.tiles.spot_at(self.here())) - self.here()).normalize_or_zero())
    }

    fn has_trigger(&self, spot: Spot) -> bool {
        let mut triggers = self.others.iter().filter(|actor| matches!(actor.kind, ActorKind::Trap | ActorKind::Plate));
        triggers.any(|actor| self.room.tiles.spot_at(actor.position) == spot)
    }

    fn can_stand_on(&self, tile: Tile) -> bool {
        tile.is_safe() || tile == Tile::Water || self.status.stats.is_protected_from(tile)
    }

    fn is_in_circle(&self, point: Vec2) -> bool {
        self.threats.iter().any(|threat| threat.is_circle() && threat.ticks_left_at(&self.room.tiles, point).is_some())
    }
}

/// The input for one step towards a place in the room, round pillars and hazards.
pub fn walk_to(view: &View, goal: Vec2) -> Input {
    let (room, status, body, others) = (view.room(), view.status(), view.body(), view.others());
    Perception { content: view.content(), room, status, body, others, chests: Vec::new(), threats: Vec::new() }
        .walk(goal)
}
