//! The parameters of a room's fight, and how its numbers grow with depth.

use super::context::Context;
use crate::{
    content::Rules,
    progress::Shards,
    world::{Biome, Depth, Room, RoomKind},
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
        room.kind.is_fight().then(|| Encounter { depth: room.cell.depth(), boss: room.kind == RoomKind::Boss })
    }

    /// A fight that is scaled for a depth, and has nothing else of a room's.
    pub(super) fn at(depth: Depth) -> Encounter {
        Encounter { depth, boss: false }
    }

    pub(super) fn depth(self) -> Depth {
        self.depth
    }

    pub(super) fn has_boss(self) -> bool {
        self.boss
    }

    /// A factor that is 1 through the first depths and then grows by `rate` a depth.
    pub(super) fn scale(self, rules: &Rules, rate: f32) -> f32 {
        1.0 + rate * self.depth.0.saturating_sub(rules.fight.unscaled_depth) as f32
    }

    /// The factor on an enemy's damage, for the depth, the biome and the difficulty.
    pub(super) fn might(self, cx: &Context, is_boss: bool) -> f32 {
        let rules = cx.rules();
        let fury = self.scale(rules, rules.wilds.damage_per_depth).min(rules.wilds.most_damage);
        let biome = match cx.terrain.biome() {
            Biome::Ember => 1.0,
            _ if is_boss => 1.0 + (fury - 1.0) * rules.wilds.boss_share,
            _ => fury,
        };
        self.scale(rules, rules.fight.damage_per_depth) * biome * rules.difficulty.damage
    }

    /// A base reward, scaled for the depth.
    pub(super) fn reward(self, rules: &Rules, shards: u64) -> Shards {
        Shards((shards as f32 * self.scale(rules, rules.fight.reward_per_depth)).round() as u64)
    }
}
