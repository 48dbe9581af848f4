//! A hero's arrival in a room, and where they stand so as not to be inside somebody else.

use glam::Vec2;
use hollow_shared::{
    combat::{Encounter, Hero},
    world::{Room, Tile},
};

use crate::ids::PlayerId;

/// The distance between heroes who arrive together.
const SPACING: f32 = 1.0;
/// How many places there are to each side of the usual one. When all are taken, heroes share the usual one.
const PLACES_A_SIDE: u8 = 3;
/// A little more than a hero's radius.
const ELBOW_ROOM: f32 = 0.35;

/// A hero who is about to enter a room.
#[derive(Debug)]
pub(crate) struct Arrival {
    pub player: PlayerId,
    pub hero: Hero,
    pub position: Vec2,
    pub facing: Vec2,
    /// The fight that the hero must join, if any.
    pub encounter: Option<Encounter>,
}

impl Arrival {
    /// Its position if nobody stands there, or else the nearest free place beside it that a safe walk reaches.
    pub(super) fn free_position(&self, room: &Room, others: &[Hero]) -> Vec2 {
        let is_free = |at: &Vec2| others.iter().all(|hero| hero.body().position().distance(*at) >= SPACING * 0.8);
        let has_room = |at: &Vec2| {
            let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
            let mut tiles = corners.into_iter().map(|corner| room.tiles.under(*at + corner * ELBOW_ROOM));
            tiles.all(|tile| tile.is_safe() && tile != Tile::Door)
        };
        let ahead = if self.facing.x.abs() > self.facing.y.abs() { Vec2::X } else { Vec2::Y };
        let line = |way: Vec2| {
            (1..=PLACES_A_SIDE).map(move |step| self.position + way * SPACING * f32::from(step)).take_while(has_room)
        };
        let nearest = |axis: Vec2| {
            let free = line(axis).chain(line(-axis)).filter(is_free);
            free.min_by(|a, b| a.distance_squared(self.position).total_cmp(&b.distance_squared(self.position)))
        };
        let usual = Some(self.position).filter(is_free);
        usual.or_else(|| nearest(ahead.perp())).or_else(|| nearest(ahead)).unwrap_or(self.position)
    }
}
