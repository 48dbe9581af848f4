//! A room's recent frames and cues, from which each player's snapshots are made.

use std::{collections::VecDeque, ops::Range};

use hollow_shared::{
    Tick,
    combat::{Arena, Cue, CueKind, Hero, Scene},
    prefetch,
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
    /// The latest frame, encoded against each frame that a client has confirmed. Most clients share one.
    deltas: Vec<(Tick, Range<usize>)>,
    delta_bytes: Vec<u8>,
    latest_tick: Tick,
}

impl FrameHistory {
    pub fn cues(&self) -> &VecDeque<Cue> {
        &self.cues
    }

    pub fn latest_tick(&self) -> Tick {
        self.latest_tick
    }

    pub fn prefetch(&self) {
        self.frames.front().into_iter().chain(self.frames.back()).for_each(prefetch);
        self.cues.back().into_iter().for_each(prefetch);
        prefetch(&self.deltas[..]);
        prefetch(&self.delta_bytes[..]);
    }

    /// Whether it is time for another frame.
    pub fn is_due(&self, now: Tick, snapshot_every: u64) -> bool {
        self.frames.is_empty() || now.since(self.latest_tick()).0 as u64 >= snapshot_every
    }

    /// Adds a frame, given the newest that each client has confirmed. Drops the frames and cues that are older than all those.
    pub fn push_frame(&mut self, scene: &Scene, acknowledged: impl Iterator<Item = Tick>) {
        self.deltas.clear();
        for tick in acknowledged {
            if self.deltas.iter().all(|delta| delta.0 != tick) {
                self.deltas.push((tick, 0..0));
            }
        }
        let oldest_needed = self.deltas.iter().map(|delta| delta.0).min().unwrap_or_default();
        while self.frames.len() >= MAX_FRAMES || self.frames.front().is_some_and(|old| old.tick() < oldest_needed) {
            self.spare.extend(self.frames.pop_front());
        }
        self.frames.push_back_mut(self.spare.pop().unwrap_or_default()).set(scene);
        self.latest_tick = scene.tick;
        let oldest = self.frames.front().map_or(Tick(0), Frame::tick);
        while self.cues.pop_front_if(|cue| cue.tick < oldest).is_some() {}
        self.delta_bytes.clear();
        for (acknowledged, range) in &mut self.deltas {
            let start = self.delta_bytes.len();
            write_delta(&self.frames, *acknowledged, &mut self.delta_bytes);
            *range = start..self.delta_bytes.len();
        }
    }

    /// Adds cues, and drops the oldest if there are too many.
    pub fn push_cues(&mut self, cues: impl IntoIterator<Item = Cue>) {
        self.cues.extend(cues);
        self.cues.drain(..self.cues.len().saturating_sub(MAX_CUES));
    }

    /// Encodes the latest frame for one player, with the cues that they have not confirmed.
    pub fn snapshot<'a>(
        &self,
        arena: &Arena,
        hero: &Hero,
        viewer: Viewer,
        buffer: &'a mut Vec<u8>,
    ) -> Option<&'a [u8]> {
        let tick = (!self.frames.is_empty()).then_some(self.latest_tick)?;
        let write_frame = |bytes: &mut Vec<u8>| match self.deltas.iter().find(|delta| delta.0 == viewer.acknowledged) {
            Some((_, range)) => bytes.extend_from_slice(&self.delta_bytes[range.clone()]),
            None => write_delta(&self.frames, viewer.acknowledged, bytes),
        };
        let since = viewer.acknowledged.max(viewer.arrived);
        let cues = self.cues.iter().rev().filter(|cue| cue.tick <= tick).take_while(|cue| cue.tick > since);
        let cues = cues.filter(|cue| match cue.kind {
            // The client has already predicted its own moves.
            CueKind::Swing | CueKind::Dash => cue.actor != hero.id(),
            // A player sees only their own shards.
            CueKind::Shards => cue.actor == hero.id(),
            _ => true,
        });
        Own::of(hero, arena, viewer.visit, viewer.last_input).write_snapshot(tick, write_frame, cues, buffer);
        Some(buffer)
    }
}

/// Appends the latest frame, as a difference from the acknowledged one if that is still kept.
fn write_delta(frames: &VecDeque<Frame>, acknowledged: Tick, bytes: &mut Vec<u8>) {
    if let Some(latest) = frames.back() {
        latest.write(frames.iter().rev().find(|old| old.tick() == acknowledged), bytes);
    }
}
