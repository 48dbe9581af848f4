//! The account of one hero: all that they gain is earned once, and all that they are told of is on disk.

use std::collections::{BTreeSet, VecDeque};

use hollow_shared::{
    combat::ActorId,
    progress::{Deal, Sheet, fare},
    protocol::{Notice, Request, Status},
    saga::{Record, Side},
    world::Cell,
};

use super::{
    SECOND, Tally, Verdict,
    holdings::{Cards, Estate, Holdings},
    promise,
    takings::{Showing, Takings},
};
use crate::realm::Seen;

/// How long a hero may stay in the realm with no connection.
const LONGEST_ABSENCE: u64 = 11 * SECOND;
const ESTATES_KEPT: usize = 16;

/// Something that a player is told of once, after it is stored.
#[derive(Clone, Copy, Debug)]
enum Deed {
    Clear,
    Pick,
    Deal,
    Prize,
}

/// How many of each [`Deed`].
type Deeds = [u32; 4];

/// What a check of one hero needs to know of the world.
pub(super) struct Scene<'a> {
    /// The realm's clock.
    pub now: u64,
    pub ending: Option<&'a Record>,
    /// The rooms in which a card has been won.
    pub cleared: &'a mut BTreeSet<Cell>,
    pub tally: &'a mut Tally,
}

#[derive(Debug)]
pub(super) struct Book {
    holdings: Holdings,
    stay: Option<Takings>,
    is_guest: bool,
    /// Whether they have been in the realm since a batch last took their leave.
    pub is_in_play: bool,
    absent: u64,
    /// The chests opened in this run.
    opened: Vec<(Showing, ActorId)>,
    /// Where they have asked to travel since the last tick that moved them.
    fares: Vec<Cell>,
    /// The last saga that paid them, and how much.
    prize: (u64, i64),
    /// On this connection: the deeds done, those in the last batch, those on disk, and those told.
    done: Deeds,
    batched: Deeds,
    stored: Deeds,
    told: Deeds,
    /// Their latest estates, oldest first, with how many of them are in the last batch, and how many on disk.
    estates: VecDeque<Estate>,
    estates_batched: usize,
    estates_stored: usize,
    /// Whether what they are told is of their copy in the Citadel.
    hears_of_copy: bool,
}

impl Book {
    /// The account of a hero who is on disk, in a world that has stored sagas up to `last_saga`.
    pub fn open(sheet: &Sheet, last_saga: u64) -> Book {
        Book {
            holdings: Holdings::of(sheet),
            stay: None,
            is_guest: false,
            is_in_play: false,
            absent: 0,
            opened: Vec::new(),
            fares: Vec::new(),
            prize: (last_saga, 0),
            done: Deeds::default(),
            batched: Deeds::default(),
            stored: Deeds::default(),
            told: Deeds::default(),
            estates: [Estate::of(sheet)].into(),
            estates_batched: 1,
            estates_stored: 1,
            hears_of_copy: false,
        }
    }

    /// Notes a new connection, which is told nothing of earlier deeds.
    pub fn joined(&mut self) {
        (self.done, self.batched, self.stored, self.told) = Default::default();
        self.hears_of_copy = false;
    }

    /// Checks that a request was granted once, or not at all.
    pub fn requested(&mut self, request: &Request, sheet: &Sheet, tally: &mut Tally) -> Verdict {
        let (was, is) = (self.holdings, Holdings::of(sheet));
        let is_granted = was.lead_to(&is, request);
        promise!(is_granted || is == was, "{request:?} took {} from {was:?} to {is:?}", sheet.name);
        match *request {
            Request::Deal(Deal::Travel(cell)) => self.fares.push(cell),
            Request::Pick { .. } if is_granted => self.count(Deed::Pick, tally),
            _ if is_granted => self.count(Deed::Deal, tally),
            _ => {}
        }
        self.note(is, sheet);
        Ok(())
    }

    /// Checks what a tick has done to the hero.
    pub fn follow(&mut self, seen: Seen, scene: &mut Scene) -> Verdict {
        let (was, is, name) = (self.holdings, Holdings::of(seen.sheet), &seen.sheet.name);
        self.absent = if seen.connected { 0 } else { self.absent + 1 };
        promise!(self.absent <= LONGEST_ABSENCE, "{name} is stuck in the world, with no connection");
        promise!(is.bank == was.bank, "the bank of {name} went from {} to {} by itself", was.bank, is.bank);
        let (mut shards, mut goods) = (is.wealth() - was.wealth(), is.goods - was.goods);
        if is.run != was.run {
            let is_kept = is.cards == was.checkpoint.1 || (is.cards, is.cell) == (Cards::default(), Cell::ORIGIN);
            promise!(is.run == was.run + 1 && is_kept, "{name} began a run wrongly: {was:?} became {is:?}");
            // A new pile replaces the old.
            shards += if is.pile == was.pile { 0 } else { was.in_pile() };
            self.opened.clear();
            scene.tally.add("restarts", 1);
        } else if is.cards != was.cards {
            let is_owed = self.stay.as_mut().is_some_and(|stay| std::mem::take(&mut stay.owes));
            let is_one_more = is.cards == Cards { owed: was.cards.owed + 1, ..was.cards };
            promise!(is_owed && is_one_more, "{name} was given a card twice, or lost one: {was:?} became {is:?}");
            scene.cleared.insert(was.cell);
            self.count(Deed::Clear, scene.tally);
        }
        if self.is_guest && shards != 0 {
            let is_won = |record: &&Record| record.winner == Side::Heroes && record.guests.contains(name);
            let saga = scene.ending.filter(is_won).map_or(0, |record| record.number);
            promise!(saga > self.prize.0, "{name} gained {shards} shards in the Citadel with no prize due");
            self.prize = (saga, std::mem::take(&mut shards));
            self.count(Deed::Prize, scene.tally);
        }

        let place = seen.stand.map(|stand| ((is.cell, scene.now + 1 - stand.arena.now().0), stand.hero.id()));
        if place.is_none() || place != self.stay.as_ref().map(|stay| (stay.showing, stay.actor)) {
            self.check_move(&is, shards, scene.tally)
                .map_err(|fault| format!("{name} {fault}: {was:?}, then {is:?}"))?;
            let owes = is.cell.depth() > is.best_clear || !scene.cleared.contains(&is.cell);
            self.stay = place.map(|(showing, actor)| Takings::new(showing, actor, owes));
            (shards, goods) = (0, 0);
        }
        if let (Some(stay), Some(stand)) = (&mut self.stay, &seen.stand) {
            let before = self.opened.len();
            stay.follow(stand, shards, goods, &mut self.opened)?;
            if self.opened.len() > before {
                scene.tally.add("chests", (self.opened.len() - before) as u64);
            }
        }
        (self.is_guest, self.is_in_play) = (seen.guest, true);
        self.note(is, seen.sheet);
        Ok(())
    }

    /// Checks that `record`, which the disk is to hold after the batch just taken, is the hero as they are now.
    pub fn check_record(&self, sheet: &Sheet, record: Option<&Sheet>) -> Verdict {
        let stake = self.stay.as_ref().and_then(|stay| stay.stake).filter(|_| !sheet.is_fallen());
        let is_right = record.is_some_and(|record| match stake {
            Some((pay, _)) => {
                let kept = Holdings::of(record);
                (kept.wealth() + pay, kept.cards, Estate::of(record))
                    == (self.holdings.wealth(), self.holdings.cards, Estate::of(sheet))
            }
            None => {
                let mut same = record.clone();
                same.position = sheet.position;
                same == *sheet
            }
        });
        promise!(is_right, "a commit has {record:?} for a hero who is {sheet:?}, with {stake:?} at stake");
        Ok(())
    }

    pub fn batch_taken(&mut self) {
        (self.batched, self.estates_batched) = (self.done, self.estates.len());
    }

    pub fn batch_landed(&mut self) {
        let old = self.estates_batched.saturating_sub(ESTATES_KEPT);
        self.estates.drain(..old);
        self.estates_batched -= old;
        (self.stored, self.estates_stored) = (self.batched, self.estates_batched);
    }

    /// Checks a notice as it leaves the server. The error says what was told too soon or too often.
    pub fn check_told(&mut self, notice: &Notice) -> Verdict {
        let deed = match notice {
            Notice::Entered(entered) => {
                self.hears_of_copy = entered.citadel;
                return self.check_status(&entered.status);
            }
            Notice::Status(status) => return self.check_status(status),
            Notice::Cleared(..) => Deed::Clear,
            Notice::Picked(_) => Deed::Pick,
            Notice::Dealt(_) => Deed::Deal,
            Notice::Prize(prize) => {
                promise!(prize.0 as i64 == self.prize.1, "a prize of {prize}, and paid {}", self.prize.1);
                Deed::Prize
            }
            _ => return Ok(()),
        } as usize;
        self.told[deed] += 1;
        promise!(self.told[deed] <= self.done[deed], "{notice:?} more often than it happened");
        promise!(self.told[deed] <= self.stored[deed], "{notice:?} before it was on disk");
        Ok(())
    }

    fn check_status(&self, status: &Status) -> Verdict {
        let told = Estate::told(status);
        let first = self.estates.iter().position(|estate| *estate == told);
        let is_stored = self.hears_of_copy || first.is_none_or(|index| index < self.estates_stored);
        promise!(is_stored, "{told:?} before it was on disk");
        Ok(())
    }

    /// Accounts for a tick on which the hero left a room, or stood in none, and gained `shards`.
    fn check_move(&mut self, is: &Holdings, mut shards: i64, tally: &mut Tally) -> Result<(), &'static str> {
        let (was, stay) = (self.holdings, self.stay.take());
        let is_unsettled = (is.run, is.cards, is.is_fallen) == (was.run, was.cards, false);
        if let Some(&Takings { stake: Some((pay, opened)), owes, .. }) = stay.as_ref().filter(|_| is_unsettled) {
            if shards == -pay {
                self.opened.truncate(opened);
                tally.add("fights_abandoned", 1);
                return Ok(());
            }
            // Only a helper can have won on this very tick, and have no card to show for it.
            if owes {
                return Err("left a fight, and did not give up exactly what it had paid");
            }
        }
        if std::mem::take(&mut self.fares).contains(&is.cell) && shards != 0 {
            shards += fare(was.cell, is.cell).0 as i64;
            self.count(Deed::Deal, tally);
        }
        // A room that empties takes the cues of its last tick with it.
        let may_gain = stay.is_some_and(|stay| stay.is_lively);
        match shards < 0 || (!may_gain && (shards > 0 || is.goods > was.goods)) {
            true => Err("gained or lost something between rooms"),
            false => Ok(()),
        }
    }

    fn count(&mut self, deed: Deed, tally: &mut Tally) {
        self.done[deed as usize] += 1;
        tally.add(["clears", "picks", "deals", "prizes"][deed as usize], 1);
    }

    fn note(&mut self, is: Holdings, sheet: &Sheet) {
        if std::mem::replace(&mut self.holdings, is) != is {
            let estate = Estate::of(sheet);
            if self.estates.back() != Some(&estate) {
                self.estates.push_back(estate);
            }
        }
    }
}
