//! Loads the sounds, and plays the sound effects.

mod music;
mod output;

use std::{collections::HashMap, io::Cursor, sync::Arc};

use bevy::prelude::*;
use rodio::{Decoder, Source};

use self::output::Output;
use crate::{
    assets::Pack,
    config::Settings,
    state::{PlaySound, Step},
};

const MAX_PLAYING: usize = 24;

/// A file that is known to decode.
struct Sound {
    bytes: Arc<[u8]>,
    seconds: f32,
}

/// Each sound by name.
#[derive(Resource)]
struct Sounds(HashMap<&'static str, Sound>);

pub fn plugin(app: &mut App) {
    let sounds = app.world_mut().resource_mut::<Pack>().parse_all("sounds", parse);
    app.insert_resource(Sounds(sounds.into_iter().collect())).add_systems(Update, play.in_set(Step::Show));
    app.add_plugins((output::plugin, music::plugin));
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

fn loudness(settings: &Settings, channel: u8) -> f32 {
    (f32::from(settings.volume) / 100.0 * f32::from(channel) / 100.0).powf(1.5)
}

/// `ends` holds the real time at which each playing effect is over.
fn play(
    mut asked: MessageReader<PlaySound>,
    (sounds, output): (Res<Sounds>, Res<Output>),
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut ends: Local<Vec<f32>>,
) {
    let now = time.elapsed_secs();
    ends.retain(|&end| end > now);
    let mut names: Vec<_> = asked.read().map(|sound| sound.0).collect();
    names.sort_unstable();
    names.dedup();
    let Some(mixer) = output.mixer() else { return };
    let free = MAX_PLAYING.saturating_sub(ends.len());
    for sound in names.into_iter().filter_map(|name| sounds.0.get(name)).take(free) {
        let Ok(source) = Decoder::new(Cursor::new(sound.bytes.clone())) else { continue };
        // Short sounds vary a little in pitch, so that repeated hits do not sound identical.
        let pitch = if sound.seconds < 0.5 { 1.0 + (now * 97.0).sin() * 0.06 } else { 1.0 };
        mixer.add(source.speed(pitch).amplify(loudness(&settings, settings.effects)));
        ends.push(now + sound.seconds / pitch);
    }
}
