//! Plays the embedded sounds, or a pack's, on the system's audio device. A browser has `browser_speaker.rs` instead.

use std::{collections::HashMap, io::Cursor, sync::Arc};

use bevy::prelude::*;
use rodio::{Decoder, Player, Source};

use super::device::Output;
use crate::{assets::Pack, state::Step};

/// A file that is known to decode.
struct Sound {
    bytes: Arc<[u8]>,
    seconds: f32,
}

#[derive(Resource)]
pub struct Speaker {
    sounds: HashMap<&'static str, Sound>,
    output: Output,
    /// The loops that are playing, each with the [`Output::generation`] that it plays on.
    loops: HashMap<&'static str, (Player, u32)>,
}

pub fn plugin(app: &mut App) {
    let sounds = app.world_mut().resource_mut::<Pack>().parse_all("sounds", parse).into_iter().collect();
    app.insert_resource(Speaker { sounds, output: Output::closed(), loops: HashMap::new() });
    let keep_open =
        |mut speaker: ResMut<Speaker>, time: Res<Time<Real>>| speaker.output.keep_open(time.elapsed_secs_f64());
    app.add_systems(Update, keep_open.in_set(Step::React));
}

impl Speaker {
    /// How long a sound lasts. None if it cannot be played.
    pub fn seconds(&self, name: &str) -> Option<f32> {
        Some(self.sounds.get(name)?.seconds)
    }

    pub fn play(&self, name: &str, volume: f32, speed: f32) {
        if let Some(mixer) = self.output.mixer()
            && let Some(sound) = self.sounds.get(name)
            && let Ok(source) = Decoder::new(Cursor::new(sound.bytes.clone()))
        {
            mixer.add(source.speed(speed).amplify(volume));
        }
    }

    /// Starts, changes or, at zero, stops a loop. Call it on every frame.
    pub fn set_loop_volume(&mut self, name: &'static str, volume: f32) {
        let playing = self.loops.remove(name).filter(|(_, generation)| *generation == self.output.generation);
        if volume > 0.0
            && let Some(playing) = playing.or_else(|| self.start_loop(name))
        {
            playing.0.set_volume(volume);
            self.loops.insert(name, playing);
        }
    }

    fn start_loop(&self, name: &str) -> Option<(Player, u32)> {
        let player = Player::connect_new(self.output.mixer()?);
        player.set_volume(0.0);
        player.append(Decoder::new_looped(Cursor::new(self.sounds.get(name)?.bytes.clone())).ok()?);
        Some((player, self.output.generation))
    }
}

/// Checks a file by decoding all of it.
fn parse(bytes: &[u8]) -> Result<Sound, String> {
    let unreadable = |error| format!("it is not a WAV file that can be played: {error}");
    let mut wav = hound::WavReader::new(Cursor::new(bytes)).map_err(unreadable)?;
    match wav.spec().sample_format {
        hound::SampleFormat::Int => wav.samples::<i32>().try_for_each(|sample| sample.map(drop)),
        hound::SampleFormat::Float => wav.samples::<f32>().try_for_each(|sample| sample.map(drop)),
    }
    .map_err(unreadable)?;
    if wav.duration() == 0 || wav.spec().sample_rate == 0 {
        return Err("it holds no sound".into());
    }
    Ok(Sound { bytes: bytes.into(), seconds: wav.duration() as f32 / wav.spec().sample_rate as f32 })
}
