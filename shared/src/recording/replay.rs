//! Applies a recording's events to a new arena, and verifies its checksums.

use super::{Ending, Event, Recording, checksum, file::has_room_size, hero_checksum_in};
use crate::{
    Tick, Ticks,
    codec::take,
    combat::{ActorId, Arena, Encounter, Input},
    saga::{Entry, Meddler, Overlord},
    world::Room,
};

/// No server holds more players.
const MAX_HEROES: usize = 4096;

/// How a replay differs from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Divergence {
    /// A checksum failed at this tick. The previous one, at most a second earlier, matched.
    #[error("the fight has gone differently by tick {}", .0.0)]
    Differs(Ticks),
    /// At this tick the recording holds an event that no server would write.
    #[error("at tick {} it holds something that no server records", .0.0)]
    Impossible(Ticks),
}

#[derive(Debug)]
pub(super) struct Replay {
    pub recording: Recording,
    pub room: Room,
    pub arena: Arena,
    pub ticks: Ticks,
    /// The last tick's inputs, and the overlord's chronicle entry for it, if any.
    pub inputs: Vec<(ActorId, Input)>,
    pub meddling: Option<Entry>,
    /// How many bytes of events have been applied.
    read: usize,
    meddler: Meddler,
    overlord: Overlord,
}

impl Replay {
    /// The arena as it was when the fight had just begun.
    pub fn new(recording: Recording) -> Result<Replay, Divergence> {
        let room = recording.header.room.clone();
        let arena =
            recording.content().and_then(|content| recording.header.arena_state.arena(&room, content, recording.rules));
        let arena = arena.ok_or(Divergence::Impossible(Ticks::ZERO))?;
        let mut replay = Replay {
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
        replay.run_to_step()?;
        Ok(replay)
    }

    /// Runs the next step and the events that follow it. At the end it checks the ending and returns false.
    pub fn tick(&mut self) -> Result<bool, Divergence> {
        self.inputs.clear();
        let header = &self.recording.header;
        if self.read == self.recording.events.len() {
            let is_same = (Ending::of(&self.arena), self.ticks) == (header.ending, header.ticks);
            return if is_same { Ok(false) } else { Err(Divergence::Differs(self.ticks)) };
        }
        if self.ticks >= header.ticks {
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
        let arena = &mut self.arena;
        let impossible = Divergence::Impossible(self.ticks);
        let confirm = |is_same: bool| if is_same { Ok(()) } else { Err(Divergence::Differs(self.ticks)) };
        match event {
            Event::Act(hero, input) => {
                let input = with_relative_lag(input, arena);
                self.inputs.push((hero, input));
                arena.act(hero, input);
            }
            Event::Place(state) if arena.heroes().len() <= MAX_HEROES => {
                arena.restore_hero(*state).ok_or(impossible)?
            }
            Event::PlaceExtras(hero, extras) => {
                arena.hero_mut(hero).and_then(|hero| extras.apply_to(hero)).ok_or(impossible)?
            }
            Event::Engage(hero) => arena.engage(hero, Encounter::of(&self.room).ok_or(impossible)?),
            Event::RestoreChest(hero, chest) => {
                arena.restore_chest(hero, Encounter::of(&self.room).ok_or(impossible)?, chest);
            }
            Event::Challenge(hero, challenge) if challenge.is_valid() => arena.challenge(hero, &challenge),
            Event::EndChallenge => arena.end_challenge(),
            Event::Leave(hero) => drop(arena.leave(hero)),
            Event::Repair(room) if has_room_size(&room) => {
                arena.set_tiles(room.tiles.clone());
                self.room = *room;
            }
            Event::SetOverlord(overlord) => self.overlord = overlord,
            Event::Check(sum) => confirm(checksum(&arena.fingerprint()) == sum)?,
            Event::CheckHero(hero, sum) => {
                confirm(arena.hero(hero).map(|hero| hero_checksum_in(self.recording.rules, hero)) == Some(sum))?
            }
            Event::Step | Event::Place(_) | Event::Repair(_) | Event::Challenge(..) => return Err(impossible),
        }
        Ok(())
    }
}

/// Converts an input's seen tick into a lag, or a lag back into a seen tick. It is its own inverse.
pub(super) fn with_relative_lag(input: Input, arena: &Arena) -> Input {
    input.seeing(Tick(input.lag(arena.now()) as u64))
}
