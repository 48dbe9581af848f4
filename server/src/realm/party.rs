//! Parties: heroes who share a party number, which is saved with each of them.

use std::collections::BTreeMap;

use hollow_shared::{
    Name,
    protocol::{Companion, Denial, Notice, PartyRequest},
};

use super::{Commit, PlayerId, Realm, travel::Passage};

/// Ticks between looks at whether a party has news.
const REPORT_EVERY: u64 = 15;

impl Realm {
    pub(super) fn party_request(&mut self, id: PlayerId, request: PartyRequest) {
        let outcome = match request {
            PartyRequest::Invite(name) => self.invite(id, &name),
            PartyRequest::Accept(name) => self.accept(id, &name),
            PartyRequest::TravelTo(name) => self.travel_to(id, &name),
            PartyRequest::Leave => {
                self.set_party(id, 0);
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err(denial) = outcome {
            self.tell(id, Notice::Denied(denial));
        }
    }

    /// Tells each member of a party how the others are, if that has changed.
    pub(super) fn report_parties(&mut self) {
        if !self.now.0.is_multiple_of(REPORT_EVERY) {
            return;
        }
        let mut parties: BTreeMap<u64, (Vec<Companion>, Commit)> = BTreeMap::new();
        for player in self.players.values().filter(|player| player.line.is_some()) {
            let Some(sheet) = player.sheet(&self.stages).filter(|sheet| sheet.standing.party != 0) else { continue };
            let (members, gate) = parties.entry(sheet.standing.party).or_default();
            members.push(Companion::of(sheet, player.via));
            *gate = self.sites.get(&sheet.cell).map_or(*gate, |site| site.gate.max(*gate));
        }
        for player in self.players.values_mut() {
            let party = player.sheet(&self.stages).and_then(|sheet| parties.get(&sheet.standing.party));
            let others = party.iter().flat_map(|party| &party.0).filter(|member| member.name != player.name);
            let others: Vec<Companion> = others.take(Companion::MOST - 1).cloned().collect();
            if let Some(line) = player.line.as_mut().filter(|line| line.party != others) {
                line.party.clone_from(&others);
                line.tell(party.map(|party| party.1).unwrap_or_default(), Notice::Party(others));
            }
        }
    }

    fn invite(&mut self, id: PlayerId, name: &Name) -> Result<(), Denial> {
        let (now, guest) = (self.real_time(), self.online_as(name).filter(|&guest| guest != id));
        let host = self.players.get_mut(&id).ok_or(Denial::NoSuchPlayer)?;
        let from = host.name.clone();
        host.limits.allows_line(now).then_some(()).ok_or(Denial::TooSoon)?;
        let guest = guest.ok_or(Denial::NoSuchPlayer)?;
        self.has_room(id)?;
        self.players.entry(guest).and_modify(|guest| guest.invited_by = Some(from.clone()));
        self.tell(guest, Notice::Invited(from));
        Ok(())
    }

    fn accept(&mut self, id: PlayerId, name: &Name) -> Result<(), Denial> {
        let invitation = self.players.get_mut(&id).and_then(|player| player.invited_by.take_if(|by| by == name));
        let host = invitation.and_then(|by| self.online_as(&by)).ok_or(Denial::NoSuchPlayer)?;
        self.has_room(host)?;
        // The clock and the players' numbers start again with the server, so the founder's name is mixed in too.
        let founded =
            name.as_str().bytes().fold(self.terms.seed.mix(self.now.0).mix(id.0), |seed, byte| seed.mix(byte.into()));
        let party = Some(self.party_of(host)).filter(|&party| party != 0).unwrap_or(founded.0 >> 12 | 1);
        self.set_party(host, party);
        self.set_party(id, party);
        Ok(())
    }

    fn travel_to(&mut self, id: PlayerId, name: &Name) -> Result<(), Denial> {
        let party = self.party_of(id);
        let friend = self.online_as(name).filter(|&friend| party != 0 && self.party_of(friend) == party);
        let friend = friend.and_then(|friend| self.players.get(&friend)?.sheet(&self.stages));
        let cell = friend.ok_or(Denial::NoSuchPlayer)?.checkpoint.cell;
        match self.players.get(&id).and_then(|player| player.hero(&self.stages)) {
            Some(hero) if hero.is_held() || hero.sheet().is_fallen() => return Err(Denial::InFight),
            Some(hero) if hero.sheet().is_at_checkpoint() => self.send(id, Passage::Friend(cell)),
            _ => return Err(Denial::NoCheckpoint),
        }
        Ok(())
    }

    fn has_room(&self, member: PlayerId) -> Result<(), Denial> {
        let party = self.party_of(member);
        let online = self.by_connection.values().filter(|&&other| party != 0 && self.party_of(other) == party);
        if online.count() < Companion::MOST { Ok(()) } else { Err(Denial::PartyFull) }
    }

    fn party_of(&self, id: PlayerId) -> u64 {
        self.players.get(&id).and_then(|player| player.sheet(&self.stages)).map_or(0, |sheet| sheet.standing.party)
    }

    fn set_party(&mut self, id: PlayerId, party: u64) {
        if let Some(sheet) = self.sheet_mut(id) {
            sheet.standing.party = party;
        }
        self.players.entry(id).and_modify(|player| player.safe.standing.party = party);
    }

    /// The player who is online under a name, typed in any case.
    fn online_as(&self, name: &Name) -> Option<PlayerId> {
        let typed = name.as_str().to_lowercase();
        let loosely =
            || self.by_name.iter().find(|known| known.0.as_str().to_lowercase() == typed).map(|known| known.1);
        let id = *self.by_name.get(name).or_else(loosely)?;
        self.players.get(&id)?.line.as_ref().map(|_| id)
    }
}
