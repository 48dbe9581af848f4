//! `--replay`: a recorded fight takes the place of the server, with pause, speed and restart.

use std::{fs::File, io::Read, path::Path, time::Duration};

use bevy::prelude::*;
use hollow_shared::{
    Ticks,
    recording::{Divergence, Ending, Playback, Recording},
    replica::Replica,
};

use crate::{
    app::Step,
    input::Action,
    link::{Cued, Heard},
    ui::Pages,
};

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const USUAL_SPEED: usize = 3;
/// How long the scene runs on after a win or a fall, so that the last blow is seen to land.
const AFTERMATH: Duration = Duration::from_millis(2500);

/// The recording being watched, while there is one.
#[derive(Resource)]
pub struct Replay {
    recording: Recording,
    playback: Playback,
    speed: usize,
    paused: bool,
    /// Whether a page is open, which also stops it.
    covered: bool,
    aftermath: Duration,
}

impl Replay {
    /// Reads a file, or says what is wrong with it.
    pub fn open(file: &Path) -> Result<Replay, String> {
        let read = || -> anyhow::Result<Replay> {
            let mut bytes = Vec::new();
            File::open(file)?.take(Recording::MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Ok(Replay::new(Recording::from_bytes(&bytes)?, USUAL_SPEED)?)
        };
        read().map_err(|cause| format!("cannot play {file:?}: {cause}"))
    }

    fn new(recording: Recording, speed: usize) -> Result<Replay, Divergence> {
        let playback = Playback::new(recording.clone())?;
        Ok(Replay { recording, playback, speed, paused: false, covered: false, aftermath: Duration::ZERO })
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

    /// How it has ended, once it has.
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
        self.ending().is_some_and(|end| !matches!(end, Ok(Ending::Won | Ending::Lost)) || self.aftermath >= AFTERMATH)
    }

    /// Seconds of the fight in a real second, just now.
    pub fn rate(&self) -> f32 {
        if self.is_stopped() || self.covered { 0.0 } else { self.speed() }
    }

    /// Does what an action means to a viewer. False if it means the same as in play.
    pub fn obey(&mut self, action: Action) -> bool {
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
    app.add_systems(Update, play.in_set(Step::Link));
}

fn play(
    mut replay: If<ResMut<Replay>>,
    pages: Res<Pages>,
    time: Res<Time<Real>>,
    (mut heard, mut cued): (MessageWriter<Heard>, MessageWriter<Cued>),
) {
    replay.covered = pages.top().is_some();
    let elapsed = time.delta().mul_f32(replay.rate());
    if replay.ending().is_some() {
        replay.aftermath += elapsed;
    }
    heard.write_batch(replay.playback.advance(elapsed).into_iter().map(Heard));
    cued.write_batch(replay.playback.replica_mut().take_cues().into_iter().map(Cued));
}
