//! `--replay`: plays back a recorded fight instead of a live game, with pause, speed and restart.

use std::{fs::File, io::Read, path::Path, time::Duration};

use bevy::prelude::*;
use hollow_shared::{
    Ticks,
    recording::{Divergence, Ending, Playback, Recording},
    replica::Replica,
};

use super::messages::{CueReceived, NoticeReceived};
use crate::{
    config::Action,
    state::{PageOpen, Step},
};

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const DEFAULT_SPEED: usize = 3;
/// How long the scene keeps running after a win or a fall, so that the last blow can be seen.
const LINGER: Duration = Duration::from_millis(2500);

/// The recording being played back. The resource exists only during a replay.
#[derive(Resource)]
pub struct Replay {
    recording: Recording,
    playback: Playback,
    speed: usize,
    paused: bool,
    /// Whether a page is open, which also pauses the playback.
    page_open: bool,
    lingered: Duration,
}

impl Replay {
    /// Reads a recording. The error says what is wrong with the file.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser has no paths"))]
    pub fn open(file: &Path) -> Result<Replay, String> {
        let read = || -> anyhow::Result<Replay> {
            let mut bytes = Vec::new();
            File::open(file)?.take(Recording::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Ok(Replay::new(Recording::from_bytes(&bytes)?, DEFAULT_SPEED)?)
        };
        read().map_err(|cause| format!("cannot play {file:?}: {cause}"))
    }

    fn new(recording: Recording, speed: usize) -> Result<Replay, Divergence> {
        let playback = Playback::new(recording.clone())?;
        Ok(Replay { recording, playback, speed, paused: false, page_open: false, lingered: Duration::ZERO })
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn replica(&self) -> &Replica {
        self.playback.replica()
    }

    pub fn played(&self) -> Ticks {
        self.playback.played()
    }

    /// Plays at once up to that point, and drops the notices and cues on the way.
    pub fn skip_to(&mut self, ticks: Ticks) {
        while self.played() < ticks && self.ending().is_none() {
            self.playback.advance(Duration::from_secs_f32(Ticks(1).seconds()));
            self.playback.replica_mut().take_cues();
        }
    }

    /// How the fight ended, or where the playback differed from the recording. `None` until then.
    pub fn ending(&self) -> Option<Result<Ending, Divergence>> {
        Some(self.playback.verdict()?.map(|()| self.recording.ending()))
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub fn is_stopped(&self) -> bool {
        self.paused || self.is_over()
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some_and(|end| !matches!(end, Ok(Ending::Won | Ending::Lost)) || self.lingered >= LINGER)
    }

    /// The current playback rate: the speed, or zero while stopped.
    pub fn rate(&self) -> f32 {
        if self.is_stopped() || self.page_open { 0.0 } else { self.speed() }
    }

    /// Applies an action to the playback. Returns false for those that keep their usual meaning: pause and zoom.
    pub fn handle_action(&mut self, action: Action) -> bool {
        match action {
            Action::Attack if !self.is_over() => self.paused ^= true,
            Action::Attack | Action::Interact => {
                *self = Replay::new(self.recording.clone(), self.speed).expect("it has started once already")
            }
            Action::Eat => self.speed = self.speed.saturating_sub(1),
            Action::Dash => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Pause | Action::ZoomIn | Action::ZoomOut => return false,
            _ => {}
        }
        true
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Step::Network));
}

fn play(
    mut replay: If<ResMut<Replay>>,
    page_open: Res<PageOpen>,
    time: Res<Time<Real>>,
    (mut notices, mut cued): (MessageWriter<NoticeReceived>, MessageWriter<CueReceived>),
) {
    replay.page_open = page_open.0;
    let elapsed = time.delta().mul_f32(replay.rate());
    if replay.ending().is_some() {
        replay.lingered += elapsed;
    }
    notices.write_batch(replay.playback.advance(elapsed).into_iter().map(NoticeReceived));
    cued.write_batch(replay.playback.replica_mut().take_cues().into_iter().map(CueReceived));
}
