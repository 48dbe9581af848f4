//! The shop, the bank and the pack. A deal changes one record, which is stored before it is confirmed.

use hollow_shared::{
    progress::{Deal, Refusal},
    protocol::Notice,
};

use super::{PlayerId, Realm, travel::Passage};

impl Realm {
    pub(super) fn deal(&mut self, id: PlayerId, deal: Deal) {
        match deal {
            // The fare is taken on the tick of the move, so that no commit holds one without the other.
            Deal::Travel(cell) => match self.may_deal(id, deal) {
                Ok(()) => self.send(id, Passage::Fare(cell)),
                Err(refusal) => self.tell(id, Notice::DealRefused(refusal)),
            },
            _ => match self.apply_deal(id, deal) {
                Ok(()) => self.announce(id, Notice::Dealt(deal)),
                Err(refusal) => self.tell(id, Notice::DealRefused(refusal)),
            },
        }
    }

    pub(super) fn may_deal(&self, id: PlayerId, deal: Deal) -> Result<(), Refusal> {
        let hero = self.players.get(&id).and_then(|player| player.hero(&self.stages)).ok_or(Refusal::InFight)?;
        hero.may_deal(deal, &self.sites.get(&hero.sheet().cell).ok_or(Refusal::InFight)?.room)
    }

    /// A hero who is in no room of the Spiral is fighting in the Citadel.
    pub(super) fn apply_deal(&mut self, id: PlayerId, deal: Deal) -> Result<(), Refusal> {
        let (cell, actor) = self.players.get(&id).and_then(|player| player.place).ok_or(Refusal::InFight)?;
        let hero = self.stages.get_mut(&cell).and_then(|stage| stage.arena.hero_mut(actor));
        let (hero, site) = hero.zip(self.sites.get(&cell)).ok_or(Refusal::InFight)?;
        hero.deal(deal, &site.room)
    }
}
