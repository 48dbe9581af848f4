//! A recording, shown through a replica as one of its heroes would have seen it on a perfect connection.

use std::{collections::BTreeSet, time::Duration};

use super::{Divergence, Recording, Replay};
use crate::{
    Ticks,
    combat::{ActorId, Cue, Input},
    protocol::{Entered, Frame, Notice, Own, SNAPSHOT_EVERY, Status, Visit, Welcome},
    replica::Replica,
};

/// A recording being watched. It follows the hero who began the fight, and another if they leave.
#[derive(Debug)]
pub struct Playback {
    replica: Replica,
    server: FakeServer,
}

/// Turns the replayed arena into the messages that a server would send.
#[derive(Debug)]
struct FakeServer {
    replay: Replay,
    /// The result of the replay's checks. `None` until it ends.
    verdict: Option<Result<(), Divergence>>,
    hero: Option<ActorId>,
    visit: Visit,
    /// How many inputs the replica has asked for.
    inputs: u64,
    last_status: Status,
    met: BTreeSet<ActorId>,
    revision: u32,
    cues: Vec<Cue>,
    messages: Vec<Message>,
}

#[derive(Debug)]
enum Message {
    Notice(Box<Notice>),
    Snapshot(Vec<u8>),
}

impl Playback {
    /// Starts a recording from its beginning.
    pub fn new(recording: Recording) -> Result<Playback, Divergence> {
        let replay = Replay::new(recording.clone())?;
        let seed = recording.seed();
        let first = replay.arena.heroes().last().ok_or(Divergence::Impossible(Ticks::ZERO))?;
        let content = replay.arena.content();
        let welcome = Welcome { motion: content.rules.motion, ..Welcome::new(first.sheet().name.clone(), seed, 1.0) };
        let mut server = FakeServer {
            revision: replay.room.revision,
            replay,
            verdict: None,
            hero: None,
            visit: Visit::default(),
            inputs: 0,
            last_status: Status::default(),
            met: BTreeSet::new(),
            cues: Vec::new(),
            messages: vec![Message::Notice(Box::new(Notice::Welcome(welcome)))],
        };
        server.show();
        Ok(Playback { replica: Replica::with_content(content), server })
    }

    /// The game as the followed hero sees it. It has a view from the first [`Playback::advance`] on.
    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// Mutable access to the replica, to take its cues. Its requests are discarded.
    pub fn replica_mut(&mut self) -> &mut Replica {
        &mut self.replica
    }

    /// How much of the recording has been played.
    pub fn played(&self) -> Ticks {
        self.server.replay.ticks
    }

    /// Whether the fight went as it was recorded. `None` until the playback ends.
    pub fn verdict(&self) -> Option<Result<(), Divergence>> {
        self.server.verdict
    }

    /// Lets that much of the fight's time pass, and returns the notices that the replica was given.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<Notice> {
        self.replica.take_requests();
        self.replica.advance(elapsed, |_| self.server.tick());
        let mut notices = Vec::new();
        for message in self.server.messages.drain(..) {
            match message {
                Message::Notice(notice) => {
                    self.replica.receive(&notice);
                    notices.push(*notice);
                }
                Message::Snapshot(bytes) => self.replica.receive_snapshot(&bytes),
            }
        }
        notices
    }
}

impl FakeServer {
    /// Runs a tick, and returns the followed hero's input in it.
    fn tick(&mut self) -> Input {
        self.inputs += 1;
        if self.verdict.is_none() {
            self.verdict = self.replay.tick().map(|continues| (!continues).then_some(())).transpose();
        }
        // The clock keeps running after the end, so that the last hit is shown.
        if self.verdict.is_some() && !self.replay.arena.is_fighting() {
            self.replay.arena.step();
            self.replay.arena.take_outcomes();
        }
        self.show();
        let own = self.replay.inputs.iter().rfind(|input| Some(input.0) == self.hero);
        own.map(|input| input.1).unwrap_or_default()
    }

    fn show(&mut self) {
        let Replay { arena, room, meddling, .. } = &mut self.replay;
        self.cues.extend(arena.drain_cues());
        let fighter = || arena.heroes().iter().rfind(|hero| hero.is_fighter()).or(arena.heroes().first());
        let Some(hero) = self.hero.and_then(|id| arena.hero(id)).or_else(fighter) else { return self.cues.clear() };
        let mut send = |notice| self.messages.push(Message::Notice(Box::new(notice)));
        let mut status = Status::of(hero, arena);
        // A viewer is not offered the player's cards.
        status.offer = None;
        status.loadout.offer = None;
        if self.hero.replace(hero.id()) != Some(hero.id()) {
            self.visit = self.visit.next();
            self.met.clear();
            let mut entered = Entered::new(self.visit, hero, arena, room.clone());
            entered.last_input = self.inputs;
            entered.status = status.clone();
            send(Notice::Entered(Box::new(entered)));
        } else if status != self.last_status {
            send(Notice::Status(status.clone()));
        }
        self.last_status = status;
        for hero in arena.heroes().iter().filter(|hero| self.met.insert(hero.id())) {
            send(Notice::Met(hero.id(), hero.sheet().name.clone()));
        }
        if std::mem::replace(&mut self.revision, room.revision) != room.revision {
            send(Notice::Mended(Box::new(room.clone())));
        }
        meddling.take().map(Notice::Meddled).into_iter().for_each(send);
        if self.inputs.is_multiple_of(SNAPSHOT_EVERY) {
            let own = Own::of(hero, arena, self.visit, self.inputs);
            self.messages.push(Message::Snapshot(own.snapshot(
                &Frame::of(&arena.scene()),
                None,
                self.cues.iter().rev(),
            )));
            self.cues.clear();
        }
    }
}
