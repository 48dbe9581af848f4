//! The world's one Citadel: its saga, those who watch it, and the guests who fight in it.
//!
//! A guest's own sheet waits in `Player::safe`, saved as it went in, while a copy fights. So nothing that happens in
//! the Citadel, a crash included, can cost a hero anything.

use hollow_shared::{
    Seed, Tick,
    combat::Hero,
    progress::Shards,
    protocol::{Denial, Entered, Notice, Status},
    saga::{Broadcast, GuestId, News, Record, Saga},
};

use super::{Commit, Effect, PlayerId, Realm, line::Line, travel::Passage};

#[derive(Debug)]
pub(super) struct Citadel {
    pub saga: Saga,
    broadcast: Broadcast,
    /// Whether this saga's ending has been stored and its prizes paid.
    settled: bool,
}

/// A player's stay in the Citadel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guest {
    id: GuestId,
    /// The floor, and the revision of its plan, that their connection was last shown.
    pub shown: Option<(u8, u32)>,
}

impl Citadel {
    /// The saga that follows `past`, from its start: one that a restart cut short is played again.
    pub fn new(seed: Seed, past: Vec<Record>) -> Citadel {
        let number = past.last().map_or(1, |last| last.number.saturating_add(1));
        Citadel { saga: Saga::new(seed, number), broadcast: Broadcast::new(past), settled: false }
    }

    fn catch_up(&self, line: &mut Line) {
        if !std::mem::replace(&mut line.follows_saga, true) {
            self.broadcast
                .catch_up(&self.saga)
                .into_iter()
                .for_each(|news| line.tell(Commit::default(), Notice::Saga(news)));
        }
    }

    /// Cards, the shop and the map are of the Spiral, and wait there.
    fn status(&self, hero: &Hero) -> Status {
        let mut status = Status::of(hero, self.saga.arena());
        (status.offer, status.pile, status.trading, status.objective) = (None, None, false, None);
        status
    }
}

impl Realm {
    pub(super) fn watch(&mut self, id: PlayerId, watching: bool) {
        let now = self.real_time();
        let Some(player) = self.players.get_mut(&id) else { return };
        let held = player.hero(&self.stages).is_some_and(|hero| hero.is_held() && !hero.sheet().is_fallen());
        match &mut player.line {
            Some(_) if watching && held => self.tell(id, Notice::Denied(Denial::InFight)),
            Some(line) if watching && !line.watching && !player.limits.allows_line(now) => {
                self.tell(id, Notice::Denied(Denial::TooSoon));
            }
            Some(line) => line.watching = watching,
            None => {}
        }
    }

    /// Takes a hero through the portal.
    pub(super) fn enter_citadel(&mut self, id: PlayerId) {
        let Some(hero) = self.players.get(&id).and_then(|player| player.hero(&self.stages)) else { return };
        let Ok(guest) = self.citadel.saga.enter(hero) else {
            return self.tell(id, Notice::Denied(Denial::CitadelShut));
        };
        let (Some(hero), Some(player)) = (self.step_out(id), self.players.get_mut(&id)) else { return };
        player.safe.clone_from(hero.sheet());
        (player.guest, player.bound) = (Some(Guest { id: guest, shown: None }), None);
    }

    /// Sends a guest back to where they stood. False for a player who is none.
    pub(super) fn leave_citadel(&mut self, id: PlayerId) -> bool {
        let Some(player) = self.players.get_mut(&id) else { return false };
        let Some(guest) = player.guest.take() else { return false };
        self.citadel.saga.leave(guest.id);
        player.bound = Some(Passage::Join);
        true
    }

    /// One tick of the saga, unless nobody watches or plays.
    pub(super) fn step_citadel(&mut self) {
        let mut audience = Vec::new();
        for (&id, player) in &mut self.players {
            let Some(line) = &mut player.line else { continue };
            line.follows_saga &= line.watching || player.guest.is_some();
            audience.extend((line.watching || player.guest.is_some()).then_some(id));
        }
        if audience.is_empty() {
            return;
        }
        self.citadel.saga.step();
        let airing = self.citadel.broadcast.follow(&self.citadel.saga);
        self.settle_saga(&audience);
        for &id in &audience {
            self.air(id, &airing.news, &airing.snapshots);
            if self.play_guest(id).unwrap_or(false) || self.citadel.saga.is_over() {
                self.leave_citadel(id);
            }
        }
        if self.citadel.saga.is_over() {
            let next = Saga::new(self.terms.seed, self.citadel.saga.number().saturating_add(1));
            (self.citadel.saga, self.citadel.settled) = (next, false);
        }
    }

    /// Stores a saga's ending and pays its guests, and holds back the news until both are on disk.
    fn settle_saga(&mut self, audience: &[PlayerId]) {
        let Some(record) = self.citadel.saga.ending().filter(|_| !self.citadel.settled) else { return };
        self.citadel.settled = true;
        let gate = self.ledger.save_saga(record.clone());
        for id in audience {
            let Some(player) = self.players.get_mut(id) else { continue };
            let prize = player.guest.map(|guest| self.citadel.saga.prize(guest.id)).unwrap_or_default();
            player.safe.shards += prize;
            let Some(line) = &mut player.line else { continue };
            line.gate = line.gate.max(gate);
            if prize > Shards(0) {
                line.tell(gate, Notice::Prize(prize));
            }
        }
    }

    fn air(&mut self, id: PlayerId, news: &[News], snapshots: &[Vec<u8>]) {
        let Some(line) = self.players.get_mut(&id).and_then(|player| player.line.as_mut()) else { return };
        match line.follows_saga {
            true => news.iter().for_each(|news| line.tell(Commit::default(), Notice::Saga(news.clone()))),
            false => self.citadel.catch_up(line),
        }
        if line.watching {
            self.effects.extend(snapshots.iter().map(|bytes| Effect::Spectacle(line.connection, bytes.clone())));
        }
    }

    /// Shows a guest their floor and applies their inputs. True if they have asked to go home.
    fn play_guest(&mut self, id: PlayerId) -> Option<bool> {
        let (player, citadel) = (self.players.get_mut(&id)?, &mut self.citadel);
        let (guest, line) = (player.guest.as_mut()?, player.line.as_mut()?);
        let (hero, plan) = (citadel.saga.guest(guest.id)?, citadel.saga.plan());
        let status = citadel.status(hero);
        if guest.shown.replace((plan.floor, plan.revision)) != Some((plan.floor, plan.revision)) {
            line.arrive(citadel.saga.arena().now(), Tick::max(citadel.broadcast.newest(), citadel.saga.arena().now()));
            let mut entered = Entered::new(line.visit, hero, citadel.saga.arena(), plan.room());
            (entered.last_input, entered.status, entered.citadel) = (line.last_input, status.clone(), true);
            line.tell(Commit::default(), Notice::Entered(Box::new(entered)));
            line.told = status;
        } else if citadel.broadcast.newest() > line.last_frame && self.ledger.is_durable(line.gate) {
            if status != line.told {
                line.told = status.clone();
                line.tell(Commit::default(), Notice::Status(status));
            }
            let (visit, input) = (line.visit, line.last_input);
            let snapshot = citadel.broadcast.guest_snapshot(
                &citadel.saga,
                guest.id,
                visit,
                input,
                line.acknowledged,
                line.arrived,
            );
            self.effects.extend(snapshot.map(|bytes| Effect::Snapshot(line.connection, bytes)));
            line.last_frame = citadel.broadcast.newest();
        }
        Some(line.due().filter(|&input| citadel.saga.act(guest.id, input)).count() > 0)
    }

    /// Lets the reigning overlord meddle in the Spiral's boss fights.
    pub(super) fn meddle(&mut self) {
        let overlord = self.citadel.saga.overlord();
        let stages = self.stages.iter_mut();
        let said = stages.filter_map(|(&cell, stage)| Some((cell, stage.meddler.meddle(&mut stage.arena, overlord)?)));
        for (cell, entry) in said.collect::<Vec<_>>() {
            self.tell_room(cell, &Notice::Meddled(entry));
        }
    }
}
