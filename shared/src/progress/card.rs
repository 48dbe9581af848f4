//! The three cards that a clear offers.

use serde::{Deserialize, Serialize};

use super::{Shards, Sheet};
use crate::{
    content::RULES,
    world::{Depth, RoomKind},
};

/// A reward to choose. Variants are sent by index, so cards are only added before `Unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Card {
    /// +1 damage.
    Blade,
    /// +2 maximum HP, and as much health.
    Vitality,
    /// +18% speed, or a shorter dash cooldown once speed has doubled.
    Stride,
    /// Spoils: full health.
    Mend,
    /// Spoils: 100 shards.
    Purse,
    /// Spoils: a ration, which restores 2 HP when eaten.
    Ration,
    /// A card that only a later version knows.
    #[serde(other)]
    Unknown,
}

/// The choice that a hero is owed for one clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// The depth of the room that was cleared.
    pub depth: Depth,
    /// Its three cards.
    pub cards: [Card; 3],
}

impl Offer {
    /// Whether it was won from a boss.
    pub fn is_from_boss(&self) -> bool {
        RoomKind::at(self.depth) == RoomKind::Boss
    }
}

impl Sheet {
    /// The latest choice that is still owed.
    pub fn offer(&self) -> Option<Offer> {
        let depth = *self.progress.owed.last()?;
        let cards = if self.progress.upgrades() < depth.0.saturating_add(RULES.cards.allowance) {
            [Card::Blade, Card::Vitality, Card::Stride]
        } else {
            [Card::Mend, Card::Purse, Card::Ration]
        };
        Some(Offer { depth, cards })
    }

    /// Applies a card. Returns false, and changes nothing, unless it is on offer to a standing hero.
    ///
    /// A card that the checkpoint holds too, such as its boss's, is picked there as well, so a death does not undo it.
    pub fn pick(&mut self, card: Card) -> bool {
        if self.is_fallen() || !self.offer().is_some_and(|offer| offer.cards.contains(&card)) {
            return false;
        }
        if self.checkpoint.progress.owed == self.progress.owed {
            self.checkpoint.progress.take_card(card);
        }
        self.progress.take_card(card);
        let rules = &RULES.cards;
        match card {
            Card::Vitality => _ = self.heal(rules.vitality_hp),
            Card::Mend => self.hp = self.stats().max_hp,
            Card::Purse => self.shards += Shards(rules.purse_shards),
            Card::Ration => self.rations = self.rations.saturating_add(1).min(rules.most_rations),
            Card::Blade | Card::Stride | Card::Unknown => {}
        }
        true
    }
}
