//! Does to a new arena what a recording says was done, and checks that it comes to the same.

use super::{Ending, Event, Recording, checksum, file::is_room, hero_checksum};
use crate::{
    Tick, Ticks,
    combat::{ActorId, Arena, Encounter, Input},
    protocol::take,
    saga::{Entry, Meddler, Overlord},
    world::Room,
};

/// No server holds more players.
const MOST_HEROES: usize = 4096;

/// How a rerun has parted from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Divergence {
    /// The fight is not as it was, this far in. It was at the last check, at most a second before.
    #[error("the fight has gone differently by tick {}", .0.0)]
    Differs(Ticks),
    /// The recording asks for something, this far in, that no server does.
    #[error("at tick {} it holds something that no server records", .0.0)]
    Impossible(Ticks),
}

#[derive(Debug)]
pub(super) struct Rerun {
    pub recording: Recording,
    pub room: Room,
    pub arena: Arena,
    pub ticks: Ticks,
    /// The last tick's inputs, and what its meddling said.
    pub inputs: Vec<(ActorId, Input)>,
    pub meddling: Option<Entry>,
    /// How many bytes of events have been done.
    read: usize,
    meddler: Meddler,
    overlord: Overlord,
}

impl Rerun {
    /// The arena as it was when the fight had just begun.
    pub fn new(recording: Recording) -> Result<Rerun, Divergence> {
        let room = recording.head.room.clone();
        let arena = recording.head.tableau.arena(&room).ok_or(Divergence::Impossible(Ticks::ZERO))?;
        let mut rerun = Rerun {
            recording,
            room,
            arena,
            ticks: Ticks::ZERO,
            inputs: Vec::new(),
            meddling: None,
            read: 0,
            meddler: Meddler::default(),
            overlord: Overlord::Unknown,
        };
        rerun.run_to_step()?;
        Ok(rerun)
    }

    /// Runs the next tick, and all that was done before the one after. False at the end, which it then checks.
    pub fn tick(&mut self) -> Result<bool, Divergence> {
        self.inputs.clear();
        let head = &self.recording.head;
        if self.read == self.recording.events.len() {
            let is_same = (Ending::of(&self.arena), self.ticks) == (head.ending, head.ticks);
            return if is_same { Ok(false) } else { Err(Divergence::Differs(self.ticks)) };
        }
        if self.ticks >= head.ticks {
            return Err(Divergence::Impossible(self.ticks));
        }
        self.ticks.0 += 1;
        self.next_event()?;
        self.arena.take_outcomes();
        self.meddling = self.meddler.meddle(&mut self.arena, self.overlord);
        self.arena.step();
        self.run_to_step().map(|()| true)
    }

    fn run_to_step(&mut self) -> Result<(), Divergence> {
        while self.read < self.recording.events.len() {
            let before = self.read;
            match self.next_event()? {
                Event::Step => {
                    self.read = before;
                    break;
                }
                event => self.apply(event)?,
            }
        }
        Ok(())
    }

    fn next_event(&mut self) -> Result<Event, Divergence> {
        let mut rest = &self.recording.events[self.read..];
        let event = take(&mut rest).ok_or(Divergence::Impossible(self.ticks))?;
        self.read = self.recording.events.len() - rest.len();
        Ok(event)
    }

    fn apply(&mut self, event: Event) -> Result<(), Divergence> {
        let (arena, impossible) = (&mut self.arena, Divergence::Impossible(self.ticks));
        let confirm = |is_same: bool| if is_same { Ok(()) } else { Err(Divergence::Differs(self.ticks)) };
        match event {
            Event::Act(hero, input) => {
                let input = mirrored(input, arena);
                self.inputs.push((hero, input));
                arena.act(hero, input);
            }
            Event::Place(figure) if arena.heroes().len() <= MOST_HEROES => figure.place_in(arena).ok_or(impossible)?,
            Event::Engage(hero) => arena.engage(hero, Encounter::of(&self.room).ok_or(impossible)?),
            Event::Leave(hero) => drop(arena.leave(hero)),
            Event::Mend(room) if is_room(&room) => {
                arena.set_tiles(room.tiles.clone());
                self.room = *room;
            }
            Event::Reign(overlord) => self.overlord = overlord,
            Event::Check(sum) => confirm(checksum(&arena.likeness()) == sum)?,
            Event::CheckHero(hero, sum) => confirm(arena.hero(hero).map(hero_checksum) == Some(sum))?,
            Event::Step | Event::Place(_) | Event::Mend(_) => return Err(impossible),
        }
        Ok(())
    }
}

/// An input with the moment that its player saw turned into how long ago that was, or the other way round.
pub(super) fn mirrored(input: Input, arena: &Arena) -> Input {
    input.seeing(Tick(input.lag(arena.now()) as u64))
}
