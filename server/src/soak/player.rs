//! A simulated player: a replica behind a bad connection, who comes and goes, and who notices being stuck.

use std::time::Duration;

use hollow_shared::{
    Name, TICKS_PER_SECOND,
    brain::Pilot,
    protocol::{Notice, PartyRequest, Request, decode, encode},
    replica::{Replica, View},
    saga::Theatre,
    world::Cell,
};

use super::{
    MINUTE, SECOND, Tally, Verdict,
    dice::Dice,
    errand::{Errand, Gossip},
    link::{Link, Side},
    promise,
};
use crate::{
    net::channels::{RELIABLE, SPECTACLE, UNRELIABLE},
    realm::ConnectionId,
};

/// How long a connected player may go without a snapshot.
const LONGEST_SILENCE: u64 = MINUTE;
/// How long the hero AI may take to leave a room whose doors are open to it, and to win or lose a fight.
const LONGEST_STAY: u64 = 3 * MINUTE;
const LONGEST_FIGHT: u64 = 6 * MINUTE;
/// How long a fallen player waits to be revived.
const LONGEST_WAIT: u64 = 15 * SECOND;

/// One connection's worth of client.
#[derive(Debug, Default)]
struct Screen {
    replica: Replica,
    theatre: Theatre,
    is_guest: bool,
    /// When it last ran, and when it next does.
    drawn: u64,
    next_frame: u64,
    /// Ticks a frame.
    pace: u64,
    last_snapshot: u64,
    quits_at: u64,
}

/// How long the hero AI has been at the same thing. A new connection or errand does not start it again.
#[derive(Debug, Default)]
struct Rut {
    place: (Cell, u32, bool),
    ticks: u64,
}

#[derive(Debug)]
pub(super) struct Player {
    pub name: Name,
    /// The last is the client's own, while it has one. The server may still hold earlier ones.
    pub links: Vec<Link>,
    screen: Option<Screen>,
    returns_at: u64,
    dice: Dice,
    errand: Errand,
    errand_ends: u64,
    rut: Rut,
}

impl Player {
    pub fn new(name: Name, mut dice: Dice) -> Player {
        let returns_at = dice.within(0..=SECOND);
        let (links, rut) = Default::default();
        Player { name, links, screen: None, returns_at, dice, errand: Errand::Idling, errand_ends: 0, rut }
    }

    pub fn view(&self) -> Option<&View> {
        self.screen.as_ref()?.replica.view()
    }

    /// The number of the saga whose ending is on its screen.
    pub fn saga_ended(&self) -> Option<u64> {
        Some(self.screen.as_ref()?.theatre.ending()?.number)
    }

    pub fn wants_in(&self, now: u64) -> bool {
        self.screen.is_none() && now >= self.returns_at
    }

    pub fn connect(&mut self, id: ConnectionId, now: u64) {
        self.links.push(Link::open(id, Dice::new(self.dice.seed()), now));
        let (pace, stay) = (self.dice.one_of(&[1, 2, 3, 3, 3]), self.dice.one_of(&[SECOND, MINUTE, 30 * MINUTE]));
        let quits_at = now + self.dice.within(1..=stay);
        self.screen = Some(Screen { drawn: now, last_snapshot: now, pace, quits_at, ..Screen::default() });
        self.errand.pilot().into_iter().for_each(Pilot::rejoin);
    }

    /// Runs a frame of the client, if one is due.
    pub fn tick(&mut self, now: u64, gossip: &Gossip, tally: &mut Tally) -> Verdict {
        let Some(screen) = self.screen.as_mut().filter(|screen| screen.next_frame <= now) else { return Ok(()) };
        let ticks = now - std::mem::replace(&mut screen.drawn, now);
        screen.next_frame = now + if self.dice.chance(0.0005) { self.dice.within(1..=SECOND) } else { screen.pace };
        let is_quitting = now >= screen.quits_at;
        let is_dismissed = self.receive(now)?;
        if is_dismissed || is_quitting || self.links.last().is_none_or(|link| link.has_failed(Side::Client, now)) {
            self.hang_up(now);
            tally.add("disconnects", 1);
            return Ok(());
        }
        self.play(now, ticks, gossip);
        self.check_progress(now, ticks)
    }

    /// Drops the connection, with or without a word to the server.
    fn hang_up(&mut self, now: u64) {
        if let Some(link) = self.links.last_mut() {
            link.drop_end(Side::Client);
            link.closes_at = link.closes_at.or(self.dice.chance(0.5).then_some(now));
        }
        let longest = self.dice.one_of(&[2, SECOND, 8 * SECOND, 25 * SECOND]);
        (self.screen, self.returns_at) = (None, now + self.dice.within(1..=longest));
    }

    /// True if the server has said goodbye.
    fn receive(&mut self, now: u64) -> Result<bool, String> {
        let end = self.links.last_mut().and_then(|link| link.receive(Side::Client, now));
        let (Some(screen), Some(end)) = (&mut self.screen, end) else { return Ok(false) };
        while let Some(bytes) = end.receive_message(RELIABLE) {
            let notice = decode(&bytes).ok_or_else(|| format!("{} was sent a notice that is unreadable", self.name))?;
            screen.replica.receive(&notice);
            match notice {
                Notice::Goodbye(_) => return Ok(true),
                Notice::Entered(entered) if entered.citadel != screen.is_guest => {
                    screen.is_guest = entered.citadel;
                    self.errand.pilot().into_iter().for_each(Pilot::rejoin);
                }
                Notice::Saga(news) => screen.theatre.receive(&news),
                Notice::Invited(host) => screen.replica.request(Request::Party(PartyRequest::Accept(host))),
                _ => {}
            }
        }
        while let Some(bytes) = end.receive_message(UNRELIABLE) {
            screen.replica.receive_snapshot(&bytes);
            if screen.replica.view().is_some_and(View::is_live) {
                screen.last_snapshot = now;
            }
        }
        while let Some(bytes) = end.receive_message(SPECTACLE) {
            screen.theatre.receive_snapshot(&bytes);
        }
        Ok(false)
    }

    fn play(&mut self, now: u64, ticks: u64, gossip: &Gossip) {
        let (Some(screen), Some(link)) = (&mut self.screen, self.links.last_mut()) else { return };
        let Screen { replica, theatre, is_guest, .. } = screen;
        if replica.view().is_some() && (now >= self.errand_ends || self.errand.is_finished()) {
            let (errand, length) = Errand::draw(&mut self.dice, gossip);
            replica.request(Request::Watch(matches!(errand, Errand::Watching)));
            if *is_guest && matches!(errand, Errand::Journey(_)) {
                replica.request(Request::Unstuck);
            }
            (self.errand, self.errand_ends) = (errand, now + length);
        }
        let elapsed = Duration::from_secs(ticks) / TICKS_PER_SECOND;
        // Like a person at a keyboard, it decides once a frame.
        let mut held = None;
        replica
            .advance(elapsed, |view| *held.get_or_insert_with(|| self.errand.input(view, *is_guest, &mut self.dice)));
        if matches!(self.errand, Errand::Watching) {
            theatre.advance(elapsed, 1.0);
        }
        let is_down = |view: &View| view.status().is_fallen() && !*is_guest;
        let gives_up = replica.view().is_some_and(is_down) && now % LONGEST_WAIT < ticks;
        let wish = replica.view().and_then(|view| self.errand.request(view, &mut self.dice, gossip));
        for request in replica.take_requests().into_iter().chain(wish).chain(gives_up.then_some(Request::Restart)) {
            // A double click.
            for _ in 0..=u8::from(self.dice.chance(0.1)) {
                link.send(Side::Client, RELIABLE, encode(&request));
            }
        }
        if let Some(inputs) = replica.take_inputs() {
            link.send(Side::Client, UNRELIABLE, encode(&inputs));
        }
        link.flush(Side::Client, now);
    }

    fn check_progress(&mut self, now: u64, ticks: u64) -> Verdict {
        let (Some(screen), name) = (&self.screen, &self.name) else { return Ok(()) };
        let silence = now - screen.last_snapshot;
        promise!(silence <= LONGEST_SILENCE, "{name} is stuck: connected, and shown nothing for a minute");
        let Some(view) = screen.replica.view() else { return Ok(()) };
        let (cell, status) = (view.room().cell, view.status());
        // The Citadel keeps its guests, and may keep a pilgrim waiting at the portal.
        let is_journey = matches!(self.errand, Errand::Journey(_));
        let is_bound = !screen.is_guest && self.errand.pilot().is_some() && (is_journey || cell != Cell::ORIGIN);
        if self.rut.place != (cell, status.run, status.held) || screen.is_guest || self.errand.is_finished() {
            self.rut = Rut { place: (cell, status.run, status.held), ticks: 0 };
        } else if is_bound && silence < SECOND {
            self.rut.ticks += ticks;
        }
        let (seconds, at) = (self.rut.ticks / SECOND, view.body().position());
        match status.held {
            true => promise!(
                self.rut.ticks <= LONGEST_FIGHT,
                "room {cell} is locked: {name} has fought there for {seconds} s, at {at}, towards {:?}",
                status.objective
            ),
            false => promise!(
                self.rut.ticks <= LONGEST_STAY,
                "{name} is stuck: for {seconds} s they have tried to leave {cell}, and stand at {at}"
            ),
        }
        Ok(())
    }
}
