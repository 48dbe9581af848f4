//! The snapshots received in one room, and the moment between two of them that is on screen.

use std::collections::VecDeque;

use crate::{
    Tick,
    combat::{Actor, ActorId, Scene},
    protocol::{Frame, SNAPSHOT_EVERY},
};

/// How far the screen runs behind the snapshots, in ticks: enough to bridge one that is lost.
const DELAY: f64 = 2.0 * SNAPSHOT_EVERY as f64;
/// How far motion is extrapolated past the last snapshot, in ticks.
const MAX_EXTRAPOLATION: f64 = SNAPSHOT_EVERY as f64;
/// The clock eases towards the snapshots by this share, and jumps when it is more than `MAX_DRIFT` ticks out.
const EASING: f64 = 0.08;
const MAX_DRIFT: f64 = 20.0;
const MAX_FRAMES: usize = 40;

#[derive(Debug)]
pub(crate) struct Timeline {
    /// Oldest first.
    frames: VecDeque<(Frame, Scene)>,
    /// The estimated tick of a snapshot arriving now.
    clock: f64,
    /// Whether a snapshot has come since the clock was last checked.
    fresh: bool,
}

impl Timeline {
    pub fn new(now: Tick) -> Timeline {
        Timeline { frames: VecDeque::new(), clock: now.0 as f64, fresh: false }
    }

    pub fn newest(&self) -> Tick {
        self.frames.back().map_or(Tick(0), |(frame, _)| frame.tick())
    }

    pub fn frame(&self, tick: Tick) -> Option<&Frame> {
        self.frames.iter().rev().map(|(frame, _)| frame).find(|frame| frame.tick() == tick)
    }

    /// Adds a frame that is newer than all the others.
    pub fn push(&mut self, frame: Frame) {
        if self.frames.len() == MAX_FRAMES {
            self.frames.pop_front();
        }
        let scene = frame.scene();
        self.frames.push_back((frame, scene));
        self.fresh = true;
    }

    pub fn pass_time(&mut self, ticks: f64) {
        self.clock += ticks;
        if std::mem::take(&mut self.fresh) {
            let error = self.newest().0 as f64 - self.clock;
            self.clock += if error.abs() > MAX_DRIFT { error } else { error * EASING };
        }
    }

    /// The moment on screen, in ticks.
    pub fn shown(&self) -> f64 {
        (self.clock - DELAY).min(self.newest().0 as f64 + MAX_EXTRAPOLATION).max(0.0)
    }

    /// An actor as the newest frame has it.
    pub fn latest(&self, id: ActorId) -> Option<Actor> {
        self.frames.back()?.1.actors.iter().find(|actor| actor.id == id).copied()
    }

    /// Whether extrapolation has reached its limit.
    pub fn is_starved(&self) -> bool {
        self.clock - DELAY > self.newest().0 as f64 + MAX_EXTRAPOLATION
    }

    /// Fills `actors` with everyone as they are at the moment on screen.
    pub fn sample(&self, actors: &mut Vec<Actor>) {
        actors.clear();
        let shown = self.shown();
        let passed = self.frames.partition_point(|(frame, _)| frame.tick().0 as f64 <= shown);
        let Some((_, current)) = self.frames.get(passed.saturating_sub(1)) else { return };
        // Interpolate towards the next frame. If there is none, extrapolate from the previous one.
        let other = self
            .frames
            .get(passed)
            .or_else(|| self.frames.get(passed.wrapping_sub(2)))
            .map_or(current, |(_, scene)| scene);
        let span = other.tick.0 as f64 - current.tick.0 as f64;
        let share = if span == 0.0 { 0.0 } else { ((shown - current.tick.0 as f64) / span) as f32 };
        actors.extend(current.actors.iter().map(|actor| {
            let Ok(index) = other.actors.binary_search_by_key(&actor.id, |other| other.id) else { return *actor };
            let to = &other.actors[index];
            let facing = actor.facing.lerp(to.facing, share.max(0.0)).normalize_or(to.facing);
            Actor { position: actor.position.lerp(to.position, share), facing, ..*actor }
        }));
    }
}
