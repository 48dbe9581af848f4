//! The parameters of a room's fight, and how its numbers grow with depth.

use crate::{
    content::RULES,
    progress::Shards,
    world::{Depth, Room, RoomKind},
};

/// The parameters of a room's fight: its depth, and whether it has a boss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encounter {
    depth: Depth,
    boss: bool,
}

impl Encounter {
    /// A fight with no boss, in which nothing is scaled for depth.
    pub(super) const UNSCALED: Encounter = Encounter { depth: Depth(1), boss: false };

    /// The fight of a room, unless it is a safe one.
    pub fn of(room: &Room) -> Option<Encounter> {
        (room.kind != RoomKind::Start)
            .then(|| Encounter { depth: room.cell.depth(), boss: room.kind == RoomKind::Boss })
    }

    pub(super) fn depth(self) -> Depth {
        self.depth
    }

    pub(super) fn has_boss(self) -> bool {
        self.boss
    }

    /// A factor that is 1 through the first depths and then grows by `rate` a depth.
    pub(super) fn scale(self, rate: f32) -> f32 {
        1.0 + rate * self.depth.0.saturating_sub(RULES.fight.unscaled_depth) as f32
    }

    /// A base reward, scaled for the depth.
    pub(super) fn reward(self, shards: u64) -> Shards {
        Shards((shards as f32 * self.scale(RULES.fight.reward_per_depth)).round() as u64)
    }
}
