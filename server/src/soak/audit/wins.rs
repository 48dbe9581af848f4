//! The audit's own list of the fights that were won, which says who may have a card with no fight.

use std::collections::{BTreeMap, BTreeSet};

use hollow_shared::{Name, world::Cell};

use crate::soak::SECOND;

/// How long after a party's win a member may share it.
pub(super) const SHARING_TIME: u64 = 20 * SECOND;

#[derive(Debug, Default)]
pub(in crate::soak) struct Wins {
    /// The rooms in which a card has been won.
    pub cleared: BTreeSet<Cell>,
    /// When each party last won in each room.
    by_party: BTreeMap<(Cell, u64), u64>,
    /// When each hero last had each room's card.
    cards: BTreeMap<(Cell, Name), u64>,
}

impl Wins {
    /// Notes that a member of a party has won in a room, or may have.
    pub(super) fn add_win(&mut self, cell: Cell, party: u64, now: u64) {
        if party != 0 {
            self.by_party.insert((cell, party), now);
        }
    }

    /// Notes that a hero has had a room's card, by a fight or by their party.
    pub(super) fn add_card(&mut self, cell: Cell, name: &Name, now: u64) {
        self.cleared.insert(cell);
        self.cards.insert((cell, name.clone()), now);
    }

    /// Whether a hero's party has won in a room at or after the tick `since`, and the hero has had no card for it.
    pub(super) fn may_share(&self, cell: Cell, name: &Name, party: u64, since: u64) -> bool {
        let won_at = self.by_party.get(&(cell, party)).filter(|&&at| at >= since);
        won_at.is_some_and(|won_at| self.cards.get(&(cell, name.clone())).is_none_or(|had_at| had_at < won_at))
    }
}
