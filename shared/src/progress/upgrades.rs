//! How far a run has come, and the stats that follow from it.

use serde::{Deserialize, Serialize};

use crate::{
    Ticks,
    combat::rules::RULES,
    world::{Depth, Ground, Tile},
};

/// Unpicked cards past this many are lost, which keeps a hero's record small.
const MOST_OWED: usize = 500;

/// What a checkpoint stores and death restores, all together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Picks of [`Card::Blade`](super::Card::Blade).
    pub blades: u32,
    /// Picks of [`Card::Vitality`](super::Card::Vitality).
    pub vitality: u32,
    /// Picks of [`Card::Stride`](super::Card::Stride).
    pub strides: u32,
    /// The depth of each clear whose card is not yet picked, oldest first.
    pub owed: Vec<Depth>,
    /// The deepest room entered.
    pub best_depth: Depth,
    /// The deepest room cleared.
    pub best_clear: Depth,
}

/// A hero's numbers, with their upgrades applied.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// Full health.
    pub max_hp: f32,
    /// Damage of the first two hits of the combo.
    pub damage: f32,
    /// Tiles a second.
    pub speed: f32,
    /// Time between dashes.
    pub dash_cooldown: Ticks,
    /// The factor on the time between attacks.
    pub attack_time: f32,
    /// The share of an enemy's damage that is stopped.
    pub armour: f32,
    /// The hazardous ground that is as good as floor.
    pub(crate) ward: Option<Ground>,
}

impl Default for Stats {
    fn default() -> Stats {
        Progress::default().stats()
    }
}

impl Stats {
    /// Whether a charm makes that tile as good as floor.
    pub(crate) fn is_warded(&self, tile: Tile) -> bool {
        self.ward.is_some_and(|ground| ground.covers(tile))
    }
}

impl Progress {
    /// The stats that these upgrades give.
    pub fn stats(&self) -> Stats {
        let (hero, cards) = (&RULES.hero, &RULES.cards);
        let (mut pace, mut spare_strides) = (1.0, self.strides);
        while spare_strides > 0 && pace < cards.top_speed {
            pace = cards.top_speed.min(pace * (1.0 + cards.stride_speed));
            spare_strides -= 1;
        }
        let dash_cooldown = hero.dash_cooldown * cards.stride_dash.powi(spare_strides.min(100) as i32);
        Stats {
            max_hp: hero.max_hp + cards.vitality_hp * self.vitality as f32,
            damage: hero.damage + cards.blade_damage * self.blades as f32,
            speed: hero.speed * pace,
            dash_cooldown: Ticks::from_seconds(dash_cooldown.max(cards.least_dash_cooldown)),
            attack_time: 1.0,
            armour: 0.0,
            ward: None,
        }
    }

    /// Upgrades held, of all kinds.
    pub(crate) fn upgrades(&self) -> u32 {
        self.blades.saturating_add(self.vitality).saturating_add(self.strides)
    }

    pub(crate) fn record_clear(&mut self, depth: Depth) {
        self.best_clear = self.best_clear.max(depth);
        if self.owed.len() < MOST_OWED {
            self.owed.push(depth);
        }
    }
}
