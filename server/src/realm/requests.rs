//! What players ask for. A request that the rules do not allow has no effect.

use hollow_shared::{
    progress::{Deal, Item, Sheet},
    protocol::{Notice, Request},
};

use super::{ConnectionId, PlayerId, Realm, travel::Passage};

impl Realm {
    pub fn request(&mut self, connection: ConnectionId, request: Request) {
        let Some(&id) = self.by_connection.get(&connection) else { return };
        match request {
            Request::Pick { card, exit, visit } if self.sheet_mut(id).is_some_and(|sheet| sheet.pick(card)) => {
                let Some(player) = self.players.get_mut(&id) else { return };
                // A card from an earlier clear stays picked, even if this fight is abandoned.
                player.safe.pick(card);
                let exit = exit.filter(|_| player.line.as_ref().is_some_and(|line| line.visit == visit));
                self.announce(id, Notice::Picked(card));
                if let Some(way) = exit {
                    self.send(id, Passage::Exit(way));
                }
            }
            Request::Restart | Request::Unstuck if self.leave_citadel(id) => {}
            Request::Restart => self.send(id, Passage::Restart),
            Request::BeginAfresh => self.send(id, Passage::Afresh),
            Request::Eat => self.deal(id, Deal::Eat(Item::RATION)),
            Request::Deal(deal) => self.deal(id, deal),
            Request::Party(request) => self.party_request(id, request),
            Request::Watch(watching) => self.watch(id, watching),
            Request::Pause(paused) if self.terms.solo && self.players.len() == 1 => self.set_paused(paused),
            Request::Say { scope, text } => self.say(id, scope, &text),
            Request::Who => self.list_players(id),
            Request::Unstuck => self.unstick(id),
            _ => {}
        }
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.tell_world(&Notice::Paused(paused));
        }
    }

    pub(super) fn sheet_mut(&mut self, id: PlayerId) -> Option<&mut Sheet> {
        let (cell, actor) = self.players.get(&id)?.place?;
        Some(self.stages.get_mut(&cell)?.arena.hero_mut(actor)?.sheet_mut())
    }
}
