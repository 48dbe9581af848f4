//! A room's recent frames and cues, from which each player's snapshots are made.

use std::collections::VecDeque;

use hollow_shared::{
    Tick,
    combat::{Arena, Cue, CueKind, Hero, Scene},
    protocol::{Frame, Own, Visit},
};

/// One second of frames. A client that is further behind gets a whole frame, not a difference.
const MAX_FRAMES: usize = 20;
const MAX_CUES: usize = 128;

/// What a snapshot must know about the client that it is for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Viewer {
    pub visit: Visit,
    /// When this visit began, by the room's clock.
    pub arrived: Tick,
    /// The number of the last input that was applied.
    pub last_input: u64,
    /// The newest frame that the client has confirmed.
    pub acknowledged: Tick,
}

/// The frames and the cues are oldest first.
#[derive(Debug, Default)]
pub(super) struct FrameHistory {
    frames: VecDeque<Frame>,
    cues: VecDeque<Cue>,
    /// Frames that are no longer needed, kept for their memory.
    spare: Vec<Frame>,
}

impl FrameHistory {
    pub fn cues(&self) -> &VecDeque<Cue> {
        &self.cues
    }

    pub fn latest_tick(&self) -> Tick {
        self.frames.back().map_or(Tick(0), Frame::tick)
    }

    /// Whether it is time for another frame.
    pub fn is_due(&self, now: Tick, snapshot_every: u64) -> bool {
        self.frames.is_empty() || now.since(self.latest_tick()).0 as u64 >= snapshot_every
    }

    /// Adds a frame, and drops those from before `oldest_needed` or over the limit.
    pub fn push_frame(&mut self, scene: &Scene, oldest_needed: Tick) {
        while self.frames.len() >= MAX_FRAMES || self.frames.front().is_some_and(|old| old.tick() < oldest_needed) {
            self.spare.extend(self.frames.pop_front());
        }
        self.frames.push_back_mut(self.spare.pop().unwrap_or_default()).set(scene);
    }

    /// Adds cues, and drops those that are older than every frame or over the limit.
    pub fn push_cues(&mut self, cues: impl IntoIterator<Item = Cue>) {
        self.cues.extend(cues);
        let oldest = self.frames.front().map_or(Tick(0), Frame::tick);
        while self.cues.len() > MAX_CUES || self.cues.front().is_some_and(|cue| cue.tick < oldest) {
            self.cues.pop_front();
        }
    }

    /// Encodes the latest frame for one player, with the cues that they have not confirmed.
    pub fn snapshot<'a>(
        &self,
        arena: &Arena,
        hero: &Hero,
        viewer: Viewer,
        buffer: &'a mut Vec<u8>,
    ) -> Option<&'a [u8]> {
        let frame = self.frames.back()?;
        let baseline = self.frames.iter().rev().find(|old| old.tick() == viewer.acknowledged);
        let since = viewer.acknowledged.max(viewer.arrived);
        let cues = self.cues.iter().rev().filter(|cue| cue.tick <= frame.tick()).take_while(|cue| cue.tick > since);
        let cues = cues.filter(|cue| match cue.kind {
            // The client has already predicted its own moves.
            CueKind::Swing | CueKind::Dash => cue.actor != hero.id(),
            // A player sees only their own shards.
            CueKind::Shards => cue.actor == hero.id(),
            _ => true,
        });
        Own::of(hero, arena, viewer.visit, viewer.last_input).write_snapshot(frame, baseline, cues, buffer);
        Some(buffer)
    }
}
