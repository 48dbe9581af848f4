//! Players who fight beside the party. They play a copy of their hero, and keep only the prize.

use super::{Board, Saga, Side, Sign, Speaker, TUNING, Word};
use crate::{
    Tick, Ticks,
    combat::{ActorId, Hero, Input},
    progress::Shards,
    world::Tile,
};

/// A guest who has struck no monster for this long is idle, and adds nothing to their health.
const IDLE_AFTER: Ticks = Ticks::from_seconds(20.0);

/// A guest's number, which lasts through a saga's floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GuestId(u32);

/// Why a hero cannot enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Barred {
    /// It holds as many guests as it can.
    #[error("the Citadel is full")]
    Full,
    /// The saga has ended, and the next has not begun.
    #[error("the saga has ended; the next begins in a few seconds")]
    Ended,
}

#[derive(Clone, Debug)]
pub(super) struct Guest {
    id: GuestId,
    pub actor: ActorId,
    /// Their hero as it came in.
    original: Hero,
    since: Tick,
    /// When they last struck a monster.
    last_hit: Option<Tick>,
    prize: Shards,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Guests {
    pub present: Vec<Guest>,
    last_id: u32,
}

impl Board {
    /// The shards that the guests would share if the heroes won now.
    pub fn prize(&self) -> Shards {
        prize_pool(self.gold)
    }
}

fn prize_pool(party_gold: u32) -> Shards {
    Shards(TUNING.guests.prize.saturating_add(party_gold).into())
}

impl Saga {
    /// Adds a copy of a hero beside the party, at full health.
    pub fn enter(&mut self, hero: &Hero) -> Result<GuestId, Barred> {
        if self.ended.is_some() {
            return Err(Barred::Ended);
        }
        if self.guests.present.len() >= TUNING.guests.most {
            return Err(Barred::Full);
        }
        let mut copy = hero.clone();
        let sheet = copy.sheet_mut();
        sheet.progress.blades = sheet.progress.blades.min(TUNING.guests.most_blades);
        sheet.hp = sheet.stats().max_hp;
        let at = self.party.standing().last().map_or(self.floor.plan.landing(), |last| last.at);
        let actor = self.floor.arena.add_fighter(copy, at);
        self.guests.last_id = self.guests.last_id.wrapping_add(1);
        let id = GuestId(self.guests.last_id);
        let since = self.now();
        self.guests.present.push(Guest { id, actor, original: hero.clone(), since, last_hit: None, prize: Shards(0) });
        self.push_sign(Sign::Arrive, actor, at, 0.0);
        let words = [("hero", Word::Player(hero.sheet().name.clone()))];
        self.say(Speaker::Heroes, "guest", &words);
        self.provoke("guest", &words);
        Ok(id)
    }

    /// Takes a guest out, and returns back their hero exactly as it came in. The prize is not added to it.
    pub fn leave(&mut self, guest: GuestId) -> Option<Hero> {
        let index = self.guests.present.iter().position(|present| present.id == guest)?;
        let guest = self.guests.present.remove(index);
        self.floor.arena.leave(guest.actor);
        self.scale_to_active_guests();
        if self.ended.is_none() {
            self.say(Speaker::Heroes, "guest-leaves", &[("hero", Word::Player(guest.original.sheet().name.clone()))]);
        }
        Some(guest.original)
    }

    /// A guest's hero in [`Saga::arena`]. Its id changes with each floor.
    pub fn guest(&self, guest: GuestId) -> Option<&Hero> {
        self.floor.arena.hero(self.guests.present.iter().find(|present| present.id == guest)?.actor)
    }

    /// Applies one of a guest's inputs. Returns true if it asks to go home, by interacting on a stair up.
    ///
    /// The party decides when to go down, and takes the guests along. While the party is wiped, a guest may take the
    /// stair.
    pub fn act(&mut self, guest: GuestId, input: Input) -> bool {
        let Some(actor) = self.guest(guest).map(Hero::id) else { return false };
        self.floor.arena.act(actor, input);
        let Some((_, at)) = self.floor.arena.standing_fighters().find(|&(id, _)| id == actor && input.interacts())
        else {
            return false;
        };
        let tile = self.floor.plan.tiles.under(at);
        if tile == Tile::StairDown && self.party.wiped && self.may_descend() && self.ended.is_none() {
            self.descend();
        }
        tile == Tile::StairUp
    }

    /// What a guest has won: nothing, unless the heroes have won and the guest fought.
    pub fn prize(&self, guest: GuestId) -> Shards {
        self.guests.present.iter().find(|present| present.id == guest).map_or(Shards(0), |guest| guest.prize)
    }

    pub(super) fn on_hit(&mut self, by: ActorId) {
        let now = Some(self.now());
        self.guests.present.iter_mut().filter(|guest| guest.actor == by).for_each(|guest| guest.last_hit = now);
    }

    /// Scales the monsters' health to the number of guests who are fighting.
    pub(super) fn scale_to_active_guests(&mut self) {
        let now = self.now();
        let hits = self.guests.present.iter().filter_map(|guest| guest.last_hit);
        self.floor.scale_to_guests(hits.filter(|&hit| now.since(hit) < IDLE_AFTER).count());
    }

    pub(super) fn share_prize(&mut self) {
        let now = self.now();
        let rules = &TUNING.guests;
        let fighters = self.guests.present.iter().filter(|guest| guest.last_hit.is_some());
        self.record.guests = fighters.map(|guest| guest.original.sheet().name.clone()).collect();
        if self.record.winner != Side::Heroes {
            return;
        }
        let share = prize_pool(self.party.gold).0 / self.record.guests.len().max(1) as u64;
        let mut lines = Vec::new();
        for guest in self.guests.present.iter_mut().filter(|guest| guest.last_hit.is_some()) {
            let stay = now.since(guest.since).min(rules.full_share.0);
            guest.prize = Shards(share * u64::from(stay.0) / u64::from(rules.full_share.0.0));
            let name = Word::Player(guest.original.sheet().name.clone());
            lines.push([("hero", name), ("shards", Word::Number(guest.prize.0 as u32))]);
        }
        lines.iter().for_each(|words| self.say(Speaker::Heroes, "prize", words));
    }
}
