//! How far a run has come, and the stats that follow from it.

use serde::{Deserialize, Serialize};

use super::Card;
use crate::{
    Ticks,
    content::{Content, Ground, Rules},
    world::{Depth, Tile},
};

/// Unpicked cards past this many are lost, which keeps a hero's record small.
const MAX_OWED: usize = 500;

/// The progress of a run. A checkpoint stores all of it, and a restart restores all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Picks of [`Card::Blade`].
    pub blades: u32,
    /// Picks of [`Card::Vitality`].
    pub vitality: u32,
    /// Picks of [`Card::Stride`].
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
    /// The hazardous ground that their charm protects them from.
    pub(crate) ward: Option<Ground>,
}

impl Default for Stats {
    fn default() -> Stats {
        Progress::default().stats()
    }
}

impl Stats {
    /// Whether their charm protects them from that tile.
    pub(crate) fn is_protected_from(&self, tile: Tile) -> bool {
        self.ward.is_some_and(|ground| ground.covers(tile))
    }
}

impl Progress {
    /// The stats that these upgrades give.
    pub fn stats(&self) -> Stats {
        self.stats_with(&Content::default().rules)
    }

    pub(crate) fn stats_with(&self, rules: &Rules) -> Stats {
        let Rules { hero, cards, .. } = rules;
        let mut pace = 1.0;
        let mut spare_strides = self.strides;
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

    /// Settles the latest owed choice, and counts the card if it is an upgrade.
    pub(super) fn take_card(&mut self, card: Card) {
        self.owed.pop();
        match card {
            Card::Blade => self.blades += 1,
            Card::Vitality => self.vitality += 1,
            Card::Stride => self.strides += 1,
            Card::Mend | Card::Purse | Card::Ration | Card::Unknown => {}
        }
    }

    pub(crate) fn record_clear(&mut self, depth: Depth) {
        self.best_clear = self.best_clear.max(depth);
        if self.owed.len() < MAX_OWED {
            self.owed.push(depth);
        }
    }
}
