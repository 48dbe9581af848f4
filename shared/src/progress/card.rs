//! The three cards that a clear offers.

use serde::{Deserialize, Serialize};

use super::{Item, Shards, Sheet};
use crate::{
    content::{Content, Rules},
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
    /// Spoils: full health, and no hunger.
    Mend,
    /// Spoils: about as many shards as the room paid.
    Purse,
    /// Spoils: rations, as many as the purse would buy.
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

/// What [`Card::Purse`] pays at that depth.
pub fn purse(rules: &Rules, depth: Depth) -> Shards {
    Shards(rules.cards.purse_shards + rules.cards.purse_per_depth * u64::from(depth.0))
}

/// How many rations [`Card::Ration`] gives at that depth.
pub fn spoil_rations(content: Content, depth: Depth) -> u32 {
    let worth = purse(&content.rules, depth).0 / content.item(Item::RATION).price.0.max(1);
    worth.clamp(1, content.rules.cards.most_rations.into()) as u32
}

impl Sheet {
    /// The latest choice that is still owed.
    pub fn offer(&self) -> Option<Offer> {
        let depth = *self.progress.owed.last()?;
        let cards = if self.progress.upgrades() < depth.0.saturating_add(self.content.rules.cards.allowance) {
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
        let Some(offer) = self.offer().filter(|offer| !self.is_fallen() && offer.cards.contains(&card)) else {
            return false;
        };
        if self.checkpoint.progress.owed == self.progress.owed {
            self.checkpoint.progress.take_card(card);
        }
        self.progress.take_card(card);
        let rules = &self.content.tables().rules;
        match card {
            Card::Vitality => _ = self.heal(rules.cards.vitality_hp),
            Card::Mend => {
                self.hp = self.stats().max_hp;
                self.kit.hunger = 0;
            }
            Card::Purse => self.shards += purse(rules, offer.depth),
            Card::Ration => {
                let carried = self.rations.saturating_add(spoil_rations(self.content, offer.depth));
                self.rations = carried.min(rules.cards.most_rations).max(self.rations);
            }
            Card::Blade | Card::Stride | Card::Unknown => {}
        }
        true
    }
}
