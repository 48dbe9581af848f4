//! A recording, shown through a replica as one of its heroes would have seen it on a perfect connection.

use std::{collections::BTreeSet, time::Duration};

use super::{Divergence, Recording, Rerun};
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
    projector: Projector,
}

/// Plays the server's part.
#[derive(Debug)]
struct Projector {
    rerun: Rerun,
    /// None while it runs.
    verdict: Option<Result<(), Divergence>>,
    hero: Option<ActorId>,
    visit: Visit,
    /// How many inputs the replica has asked for.
    inputs: u64,
    told: Status,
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
        let (rerun, seed) = (Rerun::new(recording.clone())?, recording.seed());
        let first = rerun.arena.heroes().last().ok_or(Divergence::Impossible(Ticks::ZERO))?;
        let welcome = Welcome::new(first.sheet().name.clone(), seed, 1.0);
        let mut projector = Projector {
            revision: rerun.room.revision,
            rerun,
            verdict: None,
            hero: None,
            visit: Visit::default(),
            inputs: 0,
            told: Status::default(),
            met: BTreeSet::new(),
            cues: Vec::new(),
            messages: vec![Message::Notice(Box::new(Notice::Welcome(welcome)))],
        };
        projector.show();
        Ok(Playback { replica: Replica::default(), projector })
    }

    /// The game as the followed hero sees it. It has a view from the first [`Playback::advance`] on.
    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// The same, to take cues. Requests go nowhere.
    pub fn replica_mut(&mut self) -> &mut Replica {
        &mut self.replica
    }

    /// How much of the recording has been played.
    pub fn played(&self) -> Ticks {
        self.projector.rerun.ticks
    }

    /// None while there is more to play. Then, whether the fight has gone as it was recorded.
    pub fn verdict(&self) -> Option<Result<(), Divergence>> {
        self.projector.verdict
    }

    /// Lets that much of the fight's time pass, and returns the notices that the replica was given.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<Notice> {
        self.replica.take_requests();
        self.replica.advance(elapsed, |_| self.projector.tick());
        let mut notices = Vec::new();
        for message in self.projector.messages.drain(..) {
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

impl Projector {
    /// Runs a tick, and gives the followed hero's input in it.
    fn tick(&mut self) -> Input {
        self.inputs += 1;
        if self.verdict.is_none() {
            self.verdict = self.rerun.tick().map(|goes_on| (!goes_on).then_some(())).transpose();
        }
        // After the end the room's clock runs on, so that the last blow is seen to land.
        if self.verdict.is_some() && !self.rerun.arena.is_fighting() {
            self.rerun.arena.step();
            self.rerun.arena.take_outcomes();
        }
        self.show();
        let own = self.rerun.inputs.iter().rfind(|input| Some(input.0) == self.hero);
        own.map(|input| input.1).unwrap_or_default()
    }

    fn show(&mut self) {
        let Rerun { arena, room, meddling, .. } = &mut self.rerun;
        self.cues.extend(arena.drain_cues());
        let fighter = || arena.heroes().iter().rfind(|hero| hero.is_fighter()).or(arena.heroes().first());
        let Some(hero) = self.hero.and_then(|id| arena.hero(id)).or_else(fighter) else { return self.cues.clear() };
        let mut tell = |notice| self.messages.push(Message::Notice(Box::new(notice)));
        let mut status = Status::of(hero, arena);
        // Cards are for the player, and not for whoever watches.
        status.offer = None;
        if self.hero.replace(hero.id()) != Some(hero.id()) {
            self.visit = self.visit.next();
            self.met.clear();
            let mut entered = Entered::new(self.visit, hero, arena, room.clone());
            (entered.last_input, entered.status) = (self.inputs, status.clone());
            tell(Notice::Entered(Box::new(entered)));
        } else if status != self.told {
            tell(Notice::Status(status.clone()));
        }
        self.told = status;
        for hero in arena.heroes().iter().filter(|hero| self.met.insert(hero.id())) {
            tell(Notice::Met(hero.id(), hero.sheet().name.clone()));
        }
        if std::mem::replace(&mut self.revision, room.revision) != room.revision {
            tell(Notice::Mended(Box::new(room.clone())));
        }
        meddling.take().map(Notice::Meddled).into_iter().for_each(tell);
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
