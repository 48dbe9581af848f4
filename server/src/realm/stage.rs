//! A room with heroes in it: its arena, and the recent past that snapshots are made from.

use std::collections::VecDeque;

use hollow_shared::{
    Seed, Tick,
    combat::{ActorId, Arena, Cue, CueKind, Hero},
    protocol::{Frame, Own},
    recording::Recorder,
    saga::Meddler,
    world::Room,
};

use super::{PlayerId, Realm, line::Line};

/// A second of frames. A client further behind than that gets a whole frame, not a difference.
const FRAMES_KEPT: usize = 20;
const CUES_KEPT: usize = 128;

#[derive(Debug)]
pub(super) struct Stage {
    pub arena: Arena,
    pub cast: Vec<(ActorId, PlayerId)>,
    pub meddler: Meddler,
    pub recorder: Option<Box<Recorder>>,
    /// Oldest first, as are the cues.
    frames: VecDeque<Frame>,
    pub cues: VecDeque<Cue>,
}

impl Realm {
    /// Ends what goes on in the rooms that everyone has left.
    pub(super) fn strike_empty_stages(&mut self) {
        for index in (0..self.stages.len()).rev() {
            if self.stages[index].cast.is_empty()
                && let Some((_, stage)) = self.stages.swap_remove_index(index)
            {
                self.finish_recording(stage);
            }
        }
    }
}

impl Stage {
    pub fn new(room: &Room, seed: Seed) -> Stage {
        let arena = Arena::of(room, seed);
        Stage {
            arena,
            cast: Vec::new(),
            meddler: Meddler::default(),
            recorder: None,
            frames: VecDeque::new(),
            cues: VecDeque::new(),
        }
    }

    pub fn player(&self, actor: ActorId) -> Option<PlayerId> {
        self.cast.iter().find(|entry| entry.0 == actor).map(|entry| entry.1)
    }

    /// Keeps this tick's cues, and its frame if one is due. Each room has its own clock, which spreads the sends.
    pub fn record(&mut self, snapshot_every: u64) {
        self.cues.extend(self.arena.drain_cues());
        if self.frames.is_empty() || self.arena.now().since(self.newest()).0 as u64 >= snapshot_every {
            if self.frames.len() == FRAMES_KEPT {
                self.frames.pop_front();
            }
            self.frames.push_back(Frame::of(&self.arena.scene()));
        }
        let oldest = self.frames.front().map_or(Tick(0), Frame::tick);
        while self.cues.len() > CUES_KEPT || self.cues.front().is_some_and(|cue| cue.tick < oldest) {
            self.cues.pop_front();
        }
    }

    /// The tick of the latest frame.
    pub fn newest(&self) -> Tick {
        self.frames.back().map_or(Tick(0), Frame::tick)
    }

    /// The latest frame as a snapshot for one player.
    pub fn snapshot(&self, hero: &Hero, line: &Line) -> Option<Vec<u8>> {
        let frame = self.frames.back()?;
        let baseline = self.frames.iter().rev().find(|old| old.tick() == line.acknowledged);
        let since = line.acknowledged.max(line.arrived);
        let cues = self.cues.iter().rev().filter(|cue| cue.tick <= frame.tick()).take_while(|cue| cue.tick > since);
        let cues = cues.filter(|cue| match cue.kind {
            // A client has predicted its own moves, and shows nobody else's pay.
            CueKind::Swing | CueKind::Dash => cue.actor != hero.id(),
            CueKind::Shards => cue.actor == hero.id(),
            _ => true,
        });
        Some(Own::of(hero, &self.arena, line.visit, line.last_input).snapshot(frame, baseline, cues))
    }
}
