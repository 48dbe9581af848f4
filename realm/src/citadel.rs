//! The world's one Citadel: its saga, who may watch or enter it, and its ending.
//!
//! A copy of a guest's hero does the fighting. Their own sheet stays as it was when they entered, and that is what is
//! saved. So nothing in the Citadel, not even a crash, can cost a hero anything.

mod audience;

use hollow_shared::{
    NameChange, Seed,
    progress::Shards,
    protocol::{Denial, MAX_SAGA_SPEED, Notice},
    saga::{Broadcast, Record, Saga},
};

use self::audience::SagaFeed;
use crate::{
    actions::{Context, travel},
    ids::PlayerId,
    players::{Player, Players},
};

#[derive(Debug)]
pub(crate) struct Citadel {
    saga: Saga,
    broadcast: Broadcast,
    /// Whether this saga's ending has been saved, and its prizes paid.
    is_ending_saved: bool,
    /// How many of the saga's ticks run in one of the realm's, and how many a player has asked for.
    speed: u8,
    requested_speed: u8,
}

impl Citadel {
    /// Starts the saga that follows `past`. A saga that a restart cut short is played again from its start.
    pub fn new(seed: Seed, past: Vec<Record>) -> Citadel {
        let number = past.last().map_or(1, |last| last.number.saturating_add(1));
        Citadel {
            saga: Saga::new(seed, number),
            broadcast: Broadcast::new(past),
            is_ending_saved: false,
            speed: 1,
            requested_speed: 1,
        }
    }

    pub fn saga(&self) -> &Saga {
        &self.saga
    }

    pub fn change_name(&mut self, change: &NameChange) {
        self.broadcast.change_name(change);
    }

    /// Takes a hero through the portal, or tells their player that it is shut.
    pub fn enter(&mut self, cx: &mut Context, id: PlayerId) {
        let Some(hero) = cx.hero(id) else { return };
        let Ok(guest) = self.saga.enter(hero) else {
            return cx.notify(id, Notice::Denied(Denial::CitadelShut));
        };
        if let Some(hero) = travel::leave_room(cx, id)
            && let Some(player) = cx.players.get_mut(id)
        {
            player.enter_citadel(guest, hero.sheet().clone());
        }
    }

    /// Sends a guest back to where they stood. Returns false if the player is not a guest.
    pub fn leave(&mut self, players: &mut Players, id: PlayerId) -> bool {
        let Some(guest) = players.get_mut(id).and_then(Player::leave_citadel) else { return false };
        self.saga.leave(guest);
        true
    }

    /// Asks for a faster saga. The next step grants that only to a spectator who is alone in a solo world.
    pub fn request_speed(&mut self, speed: u8) {
        self.requested_speed = speed.clamp(1, MAX_SAGA_SPEED);
    }

    /// Runs the saga for one of the realm's ticks, unless nobody watches or plays.
    pub fn step(&mut self, cx: &mut Context) {
        let audience = audience::collect(cx.players);
        let is_spectator = |id| cx.players.get(id).is_some_and(|player| player.guest().is_none());
        if !(cx.config.solo && cx.players.count() == 1 && audience.first().copied().is_some_and(is_spectator)) {
            self.requested_speed = 1;
        }
        if self.speed != self.requested_speed {
            self.speed = self.requested_speed;
            cx.players.notify_all(&Notice::SagaSpeed(self.speed));
        }
        if !audience.is_empty() {
            (0..self.speed).for_each(|_| self.step_saga(cx, &audience));
        }
    }

    fn step_saga(&mut self, cx: &mut Context, audience: &[PlayerId]) {
        self.saga.step();
        let update = self.broadcast.follow(&self.saga);
        self.save_ending(cx, audience);
        for &id in audience {
            let feed = SagaFeed { saga: &self.saga, broadcast: &self.broadcast };
            feed.send_update(cx.players, id, &update);
            feed.send_guest_view(cx, id);
            let wants_to_leave = self.apply_guest_inputs(cx.players, id);
            if wants_to_leave || self.saga.is_over() {
                self.leave(cx.players, id);
            }
        }
        if self.saga.is_over() {
            self.saga = Saga::new(cx.config.seed, self.saga.number().saturating_add(1));
            self.is_ending_saved = false;
        }
    }

    /// If the saga has just ended, saves that and pays the guests. The audience hears of it when both are on disk.
    fn save_ending(&mut self, cx: &mut Context, audience: &[PlayerId]) {
        let Some(record) = self.saga.ending().filter(|_| !self.is_ending_saved) else { return };
        self.is_ending_saved = true;
        let commit = cx.writes.save_saga(record.clone());
        for &id in audience {
            let Some(player) = cx.players.get_mut(id) else { continue };
            let prize = player.guest().map(|guest| self.saga.prize(guest.id)).unwrap_or_default();
            player.pay_prize(prize);
            let Some(connection) = player.connection_mut() else { continue };
            connection.wait_for(commit);
            if prize > Shards(0) {
                connection.send(Notice::Prize(prize));
            }
        }
    }

    /// Applies this tick's inputs, if the player is a guest. Returns whether they asked to leave.
    fn apply_guest_inputs(&mut self, players: &mut Players, id: PlayerId) -> bool {
        let Some((guest, connection)) = players.get_mut(id).and_then(Player::connected_guest_mut) else { return false };
        if self.saga.guest(guest.id).is_none() {
            return false;
        }
        let mut wants_to_leave = false;
        for input in connection.take_inputs().into_iter().flatten() {
            wants_to_leave |= self.saga.act(guest.id, input);
        }
        wants_to_leave
    }
}

/// Handles a player's request to start or stop watching the Citadel.
pub(crate) fn set_watching(cx: &mut Context, id: PlayerId, watch: bool) {
    let now = cx.real_time();
    let Some(player) = cx.players.get_mut(id) else { return };
    let Some(was_watching) = player.connection().map(|connection| connection.is_watching()) else { return };
    if watch && player.is_fighting(cx.rooms) {
        cx.notify(id, Notice::Denied(Denial::InFight));
    } else if watch && !was_watching && !player.rate_limits().allows_message(now) {
        cx.notify(id, Notice::Denied(Denial::TooSoon));
    } else if let Some(connection) = player.connection_mut() {
        connection.set_watching(watch);
    }
}
