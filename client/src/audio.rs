//! Plays the sound effects and the music.

#[cfg(not(target_family = "wasm"))]
mod device;
mod music;
#[cfg_attr(target_family = "wasm", path = "audio/browser_speaker.rs")]
mod speaker;

use bevy::prelude::*;

use self::speaker::Speaker;
use crate::{
    config::Settings,
    state::{PlaySound, Step},
};

const MAX_PLAYING: usize = 24;

pub fn plugin(app: &mut App) {
    app.add_plugins((speaker::plugin, music::plugin)).add_systems(Update, play.in_set(Step::Show));
}

fn loudness(settings: &Settings, channel: u8) -> f32 {
    (f32::from(settings.volume) / 100.0 * f32::from(channel) / 100.0).powf(1.5)
}

/// `ends` holds the real time at which each playing effect is over.
fn play(
    mut asked: MessageReader<PlaySound>,
    speaker: Res<Speaker>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut ends: Local<Vec<f32>>,
) {
    let now = time.elapsed_secs();
    ends.retain(|&end| end > now);
    let mut names: Vec<_> = asked.read().map(|sound| sound.0).collect();
    names.sort_unstable();
    names.dedup();
    let free = MAX_PLAYING.saturating_sub(ends.len());
    for (name, seconds) in names.into_iter().filter_map(|name| Some((name, speaker.seconds(name)?))).take(free) {
        // Short sounds vary a little in pitch, so that repeated hits do not sound identical.
        let speed = if seconds < 0.5 { 1.0 + (now * 97.0).sin() * 0.06 } else { 1.0 };
        speaker.play(name, loudness(&settings, settings.effects), speed);
        ends.push(now + seconds / speed);
    }
}
