//! Audits one hero: all that they gain is earned exactly once, and all that they are told of is on disk.

use std::collections::VecDeque;

use hollow_realm::HeroProbe;
use hollow_shared::{
    combat::ActorId,
    progress::{Deal, Sheet, fare},
    protocol::{Notice, Request, Status},
    roads::Career,
    saga::{Record, Side},
    world::Cell,
};

use super::{
    holdings::{Cards, DurableStatus, Holdings, Transfers},
    loot_audit::{FightGains, LootAudit, RoomInstance},
    wins::{SHARING_TIME, Wins},
};
use crate::soak::{CheckResult, Counters, SECOND, ensure};

/// How long a hero may stay in the realm with no connection.
const MAX_ABSENCE: u64 = 11 * SECOND;
/// How long it may take until a batch shows the last tick of a hero who has left the realm.
const MAX_DEPARTURE_DELAY: u64 = 5 * SECOND;
const STATUSES_KEPT: usize = 16;
const BOSS_EVERY: u32 = 3;

/// An event that a player must be told of once, and only after it is stored.
#[derive(Clone, Copy, Debug)]
enum Event {
    Clear,
    Pick,
    Deal,
    Prize,
    Draft,
}

/// How many of each [`Event`].
type EventCounts = [u32; 5];

/// What a check of one hero needs to know of the world.
pub(in crate::soak) struct AuditContext<'a> {
    /// The realm's clock.
    pub now: u64,
    pub ending: Option<&'a Record>,
    pub wins: &'a mut Wins,
    pub counters: &'a mut Counters,
}

#[derive(Debug)]
pub(in crate::soak) struct HeroAudit {
    holdings: Holdings,
    pub(super) transfers: Transfers,
    /// Whether `holdings` has been changed for a transfer, which no status has been kept of yet.
    has_transferred: bool,
    loot: Option<LootAudit>,
    is_guest: bool,
    party: u64,
    /// Whether they have been in the realm since a batch last saved their departure.
    pub is_in_play: bool,
    absent_ticks: u64,
    /// The chests opened in this run.
    opened: Vec<(RoomInstance, ActorId)>,
    /// The rooms that they have left after fighting there in this run.
    fought_in: Vec<RoomInstance>,
    /// Where they have asked to travel since the last tick that moved them.
    fares: Vec<Cell>,
    /// The number of the last saga that paid them, and its prize.
    prize: (u64, i64),
    /// For the current connection: how many events have happened, are in a batch, are on disk, and were sent.
    done: EventCounts,
    batched: EventCounts,
    stored: EventCounts,
    sent: EventCounts,
    /// Their latest statuses, oldest first. The two counts say how many are in a batch, and how many are on disk.
    statuses: VecDeque<DurableStatus>,
    statuses_batched: usize,
    statuses_stored: usize,
    /// Whether the statuses sent to them describe their copy in the Citadel.
    is_shown_guest_copy: bool,
}

impl HeroAudit {
    /// Starts the audit from a stored sheet. `last_saga` is the number of the last stored saga.
    pub fn new(sheet: &Sheet, last_saga: u64) -> HeroAudit {
        HeroAudit {
            holdings: Holdings::of(sheet),
            transfers: Transfers::default(),
            has_transferred: false,
            loot: None,
            is_guest: false,
            party: sheet.standing.party,
            is_in_play: false,
            absent_ticks: 0,
            opened: Vec::new(),
            fought_in: Vec::new(),
            fares: Vec::new(),
            prize: (last_saga, 0),
            done: EventCounts::default(),
            batched: EventCounts::default(),
            stored: EventCounts::default(),
            sent: EventCounts::default(),
            statuses: [DurableStatus::of(sheet)].into(),
            statuses_batched: 1,
            statuses_stored: 1,
            is_shown_guest_copy: false,
        }
    }

    /// Notes a new connection, which is not told of earlier events.
    pub fn joined(&mut self) {
        (self.done, self.batched, self.stored, self.sent) = Default::default();
        self.is_shown_guest_copy = false;
    }

    /// Expects the hero to have just what their career says has moved since the last call.
    pub fn note_career(&mut self, career: Option<&Career>) {
        let before = std::mem::replace(&mut self.transfers, Transfers::of(career));
        self.has_transferred |= before != self.transfers;
        self.holdings.transfer(before, self.transfers);
    }

    /// Checks that a request was granted once, or not at all.
    pub fn requested(&mut self, request: &Request, sheet: &Sheet, counters: &mut Counters) -> CheckResult {
        let (before, after) = (self.holdings, Holdings::of(sheet));
        let is_granted = before.becomes(&after, request);
        ensure!(is_granted || after == before, "{request:?} took {} from {before:?} to {after:?}", sheet.name);
        match *request {
            Request::Deal(Deal::Travel(cell)) => self.fares.push(cell),
            Request::Pick { .. } if is_granted => self.count(Event::Pick, counters),
            Request::Draft { .. } if is_granted => self.count(Event::Draft, counters),
            _ if is_granted => self.count(Event::Deal, counters),
            _ => {}
        }
        self.remember(after, sheet);
        Ok(())
    }

    /// Whether a fight held them at the last check.
    pub fn was_held(&self) -> bool {
        self.loot.as_ref().is_some_and(|loot| loot.fight_gains.is_some())
    }

    /// Notes that the hero is not in the realm. One who has just left a fight may have won it, which only the next
    /// batch will show.
    pub fn note_departure(&self, context: &mut AuditContext) {
        if self.was_held() {
            context.wins.add_win(self.holdings.cell, self.party, context.now);
        }
    }

    /// Checks what a tick has done to the hero.
    pub fn check_tick(&mut self, probe: HeroProbe, context: &mut AuditContext) -> CheckResult {
        let before = self.holdings;
        let after = Holdings::of(probe.sheet);
        let name = &probe.sheet.name;
        self.absent_ticks = if probe.connected { 0 } else { self.absent_ticks + 1 };
        ensure!(self.absent_ticks <= MAX_ABSENCE, "{name} is stuck in the world, with no connection");
        let is_fare = after.bank < before.bank && after.shards == 0 && self.fares.contains(&after.cell);
        ensure!(
            after.bank == before.bank || is_fare,
            "the bank of {name} went from {} to {} by itself",
            before.bank,
            after.bank
        );
        let was_fighter = self.loot.as_ref().is_some_and(|loot| loot.is_fighter);
        ensure!(after.waiting_chests <= before.waiting_chests || was_fighter, "{name} has a chest from no fight");
        let place = probe.room.map(|room| ((after.cell, context.now + 1 - room.arena.now().0), room.hero.id()));
        let has_moved = place.is_none() || place != self.loot.as_ref().map(|loot| (loot.instance, loot.actor));
        self.party = probe.sheet.standing.party;
        let mut has_won = false;
        let (mut shards, mut items) = (after.wealth() - before.wealth(), after.items - before.items);
        if after.run != before.run {
            let is_kept =
                after.cards == before.checkpoint.1 || (after.cards, after.cell) == (Cards::default(), Cell::ORIGIN);
            ensure!(after.run == before.run + 1 && is_kept, "{name} began a run wrongly: {before:?} became {after:?}");
            // A new pile replaces the old.
            shards += if after.pile == before.pile { 0 } else { before.shards_in_pile() };
            self.opened.clear();
            self.fought_in.clear();
            context.counters.add("restarts", 1);
        } else {
            has_won = self
                .check_cards(&probe, &after, has_moved, context)
                .and_then(|has_won| self.check_revival(&probe, &after, context.counters).map(|()| has_won))
                .map_err(|fault| format!("{name} {fault}: {before:?} became {after:?}"))?;
            let is_rewarded = after.cards != before.cards
                || self.loot.as_ref().is_some_and(|loot| loot.can_use_shrine || loot.is_challenger);
            let (was, is) = (before.powers, after.powers);
            let is_only_owed_more = is.drafts >= was.drafts && (is.boons, is.has_skill) == (was.boons, was.has_skill);
            ensure!(
                is == was || (is_rewarded && is_only_owed_more),
                "the powers of {name} went from {was:?} to {is:?}"
            );
        }
        if self.is_guest && shards != 0 {
            let is_won = |record: &&Record| record.winner == Side::Heroes && record.guests.contains(name);
            let saga = context.ending.filter(is_won).map_or(0, |record| record.number);
            ensure!(saga > self.prize.0, "{name} gained {shards} shards in the Citadel with no prize due");
            self.prize = (saga, std::mem::take(&mut shards));
            self.count(Event::Prize, context.counters);
        }

        if has_moved {
            let left = self.loot.as_ref().filter(|loot| loot.has_fought && after.run == before.run);
            self.fought_in.extend(left.map(|loot| loot.instance));
            self.check_move(&after, shards, has_won, context.counters)
                .map_err(|fault| format!("{name} {fault}: {before:?}, then {after:?}"))?;
            let is_unwon = after.cell.depth() > after.best_clear || !context.wins.cleared.contains(&after.cell);
            let owes = is_unwon && !probe.room.is_some_and(|room| room.is_challenge);
            self.loot = place
                .map(|(instance, actor)| LootAudit::new(instance, actor, owes, self.fought_in.contains(&instance)));
            (shards, items) = (0, 0);
        }
        if let (Some(loot), Some(room)) = (&mut self.loot, &probe.room) {
            let taken = before.waiting_chests.saturating_sub(after.waiting_chests);
            if taken > 0 && !has_moved {
                loot.waiting_chests_opened += taken;
                context.counters.add("waiting_chests", taken as u64);
            }
            let opened_before = self.opened.len();
            loot.check_tick(room, shards, items, &mut self.opened)?;
            if self.opened.len() > opened_before {
                context.counters.add("chests", (self.opened.len() - opened_before) as u64);
            }
        }
        self.is_guest = probe.guest;
        self.is_in_play = true;
        self.remember(after, probe.sheet);
        Ok(())
    }

    /// Checks that `record`, which the disk will hold after the batch just taken, matches the hero as they are now.
    pub fn check_record(&self, sheet: &Sheet, record: Option<&Sheet>) -> CheckResult {
        let fight_gains = self.loot.as_ref().and_then(|loot| loot.fight_gains).filter(|_| !sheet.is_fallen());
        let is_right = record.is_some_and(|record| match fight_gains {
            Some(FightGains { shards: pay, .. }) => {
                let kept = Holdings::of(record);
                (kept.wealth() + pay, kept.cards, DurableStatus::of(record))
                    == (self.holdings.wealth(), self.holdings.cards, DurableStatus::of(sheet))
            }
            None => {
                let mut same = record.clone();
                same.position = sheet.position;
                same == *sheet
            }
        });
        ensure!(is_right, "a commit has {record:?} for a hero who is {sheet:?}, with {fight_gains:?} at stake");
        Ok(())
    }

    pub fn batch_taken(&mut self) {
        self.batched = self.done;
        self.statuses_batched = self.statuses.len();
    }

    pub fn batch_committed(&mut self) {
        let old = self.statuses_batched.saturating_sub(STATUSES_KEPT);
        self.statuses.drain(..old);
        self.statuses_batched -= old;
        self.stored = self.batched;
        self.statuses_stored = self.statuses_batched;
    }

    /// Checks a notice as it leaves the server. The error says what was told too soon or too often.
    pub fn check_sent(&mut self, notice: &Notice) -> CheckResult {
        let event = match notice {
            Notice::Entered(entered) => {
                self.is_shown_guest_copy = entered.citadel;
                return self.check_status(&entered.status);
            }
            Notice::Status(status) => return self.check_status(status),
            Notice::Cleared(..) => Event::Clear,
            Notice::Picked(_) => Event::Pick,
            Notice::Dealt(_) => Event::Deal,
            Notice::Drafted(_) => Event::Draft,
            Notice::Prize(prize) => {
                ensure!(prize.0 as i64 == self.prize.1, "a prize of {prize}, and paid {}", self.prize.1);
                Event::Prize
            }
            _ => return Ok(()),
        } as usize;
        self.sent[event] += 1;
        ensure!(self.sent[event] <= self.done[event], "{notice:?} more often than it happened");
        ensure!(self.sent[event] <= self.stored[event], "{notice:?} before it was on disk");
        Ok(())
    }

    fn check_status(&self, status: &Status) -> CheckResult {
        let sent = DurableStatus::from_status(status);
        let first = self.statuses.iter().position(|known| *known == sent);
        let is_stored = self.is_shown_guest_copy || first.is_none_or(|index| index < self.statuses_stored);
        ensure!(is_stored, "{sent:?} before it was on disk");
        Ok(())
    }

    /// Checks the cards and the checkpoint that a tick has given. Returns whether the hero won a fight that they owed.
    fn check_cards(
        &mut self,
        probe: &HeroProbe,
        after: &Holdings,
        has_moved: bool,
        context: &mut AuditContext,
    ) -> Result<bool, &'static str> {
        let before = self.holdings;
        let has_brazier = |cell: Cell| cell.depth().0.is_multiple_of(BOSS_EVERY);
        let is_stored_in = |cell: Cell| has_brazier(cell) && after.checkpoint == (cell, after.cards);
        if after.cards == before.cards {
            let is_lit = is_stored_in(before.cell);
            return if after.checkpoint == before.checkpoint || is_lit { Ok(false) } else { Err("moved a checkpoint") };
        }
        let name = &probe.sheet.name;
        let is_held = probe.room.is_some_and(|room| room.hero.is_held());
        let is_late = (has_moved || (before.is_fallen && !self.was_held())) && !is_held && !after.is_fallen;
        let delay = if probe.room.is_none() { MAX_DEPARTURE_DELAY } else { 0 };
        let since = context.now.saturating_sub(SHARING_TIME + delay);
        // A hero who wins and leaves the realm on one tick is still in the room of the fight.
        let is_new_room = after.cell != before.cell || !self.was_held();
        let has_shared = is_late && is_new_room && context.wins.may_share(after.cell, name, self.party, since);
        let has_won = after.cards.owed - before.cards.owed > i64::from(has_shared);
        let could_win = self.was_held() && self.loot.as_ref().is_some_and(|loot| loot.owes);
        let owed = before.cards.owed + i64::from(has_won) + i64::from(has_shared);
        if after.cards != (Cards { owed, ..before.cards }) || (has_won && !could_win) {
            return Err("was given a card twice, or lost one");
        }
        let last_room = if has_shared { after.cell } else { before.cell };
        if has_brazier(last_room) && !is_stored_in(last_room) {
            return Err("beat a boss, and its checkpoint does not hold its card");
        }

        self.loot.iter_mut().for_each(|loot| loot.owes = false);
        if has_won {
            context.wins.add_win(before.cell, self.party, context.now);
            context.wins.add_card(before.cell, name, context.now);
            self.count(Event::Clear, context.counters);
        }
        if has_shared {
            context.wins.add_card(after.cell, name, context.now);
            context.counters.add("shared_wins", 1);
            self.count(Event::Clear, context.counters);
        }
        Ok(has_won)
    }

    /// If the hero has got up in the same run, checks that they had help, and that they skip no fight by it.
    fn check_revival(&self, probe: &HeroProbe, after: &Holdings, counters: &mut Counters) -> Result<(), &'static str> {
        if !self.holdings.is_fallen || after.is_fallen {
            return Ok(());
        }
        counters.add("revivals", 1);
        if !self.loot.as_ref().is_some_and(|loot| loot.can_be_revived) {
            return Err("got up with no help");
        }
        let is_free = probe.room.is_some_and(|room| !room.hero.is_held() && room.arena.room_kind().is_fight());
        if is_free && after.cell.depth() > after.best_clear {
            return Err("was revived, and let off the fight that they owe");
        }
        Ok(())
    }

    /// Checks a tick on which the hero left a room, or was in none, and gained `shards`.
    fn check_move(
        &mut self,
        after: &Holdings,
        mut shards: i64,
        has_won: bool,
        counters: &mut Counters,
    ) -> Result<(), &'static str> {
        let before = self.holdings;
        let loot = self.loot.take();
        let is_unsettled = after.run == before.run && !has_won && !after.is_fallen;
        if let Some(&LootAudit { fight_gains: Some(gains), owes, .. }) = loot.as_ref().filter(|_| is_unsettled) {
            if shards == -gains.shards {
                self.opened.truncate(gains.chests_before);
                counters.add("fights_abandoned", 1);
                return Ok(());
            }
            // Only a hero who had no card to win can have won on this very tick without gaining one.
            if owes {
                return Err("left a fight, and did not give up exactly what it had paid");
            }
        }
        if std::mem::take(&mut self.fares).contains(&after.cell) && shards != 0 {
            shards += fare(before.cell, after.cell).0 as i64;
            self.count(Event::Deal, counters);
        }
        // When the last hero leaves a room, the cues of its last tick are lost, so a gain may have no cue.
        let may_gain = loot.is_some_and(|loot| loot.can_pay);
        if shards < 0 || (!may_gain && (shards > 0 || after.items > before.items)) {
            return Err("gained or lost something between rooms");
        }
        Ok(())
    }

    fn count(&mut self, event: Event, counters: &mut Counters) {
        self.done[event as usize] += 1;
        counters.add(["clears", "picks", "deals", "prizes", "drafts"][event as usize], 1);
    }

    fn remember(&mut self, after: Holdings, sheet: &Sheet) {
        if (std::mem::replace(&mut self.holdings, after) != after) | std::mem::take(&mut self.has_transferred) {
            let status = DurableStatus::of(sheet);
            if self.statuses.back() != Some(&status) {
                self.statuses.push_back(status);
            }
        }
    }
}
