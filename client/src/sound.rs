//! Sound: one-off effects, the ambience, and music that follows the screen and the boss.

use std::{collections::HashMap, io::Cursor};

use bevy::{audio::Volume, prelude::*};

use crate::{
    app::{Screen, Step},
    link::Link,
    pack::Pack,
    scene::Stage,
    settings::Settings,
};

const LOOPS: [&str; 8] = [
    "ambience",
    "ambience-crypt",
    "ambience-drowned",
    "ambience-magma",
    "ambience-hollows",
    "music-title",
    "music-boss",
    "music-saga",
];
const FADE_SECONDS: f32 = 1.2;
const MOST_VOICES: usize = 24;

/// Plays the file of that name in `sounds/`.
#[derive(Message, Clone, Copy, PartialEq)]
pub struct Sound(pub &'static str);

/// Each sound, and its length in seconds.
#[derive(Resource)]
struct Sounds(HashMap<&'static str, (Handle<AudioSource>, f32)>);

/// An effect that is over at this real time. With no audio device, Bevy would keep it for ever.
#[derive(Component)]
struct Voice(f32);

#[derive(Component)]
struct Loop {
    name: &'static str,
    level: f32,
}

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let files = world.resource_mut::<Pack>().parse_all("sounds", parse);
    let mut sources = world.resource_mut::<Assets<AudioSource>>();
    let sounds =
        Sounds(files.into_iter().map(|(name, (source, seconds))| (name, (sources.add(source), seconds))).collect());
    for (name, (source, _)) in LOOPS.into_iter().filter_map(|name| Some((name, sounds.0.get(name)?))) {
        let silent = PlaybackSettings::LOOP.with_volume(Volume::SILENT);
        world.spawn((AudioPlayer(source.clone()), silent, Loop { name, level: 0.0 }));
    }
    app.insert_resource(sounds).add_message::<Sound>().add_systems(Update, (play, mix).in_set(Step::Show));
}

/// Decodes a file in full, because Bevy panics on one that it cannot.
fn parse(bytes: &[u8]) -> Result<(AudioSource, f32), String> {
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
    Ok((AudioSource { bytes: bytes.into() }, wav.duration() as f32 / wav.spec().sample_rate as f32))
}

fn loudness(settings: &Settings, channel: u8) -> f32 {
    (f32::from(settings.volume) / 100.0 * f32::from(channel) / 100.0).powf(1.5)
}

fn play(
    mut asked: MessageReader<Sound>,
    sounds: Res<Sounds>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    voices: Query<(Entity, &Voice)>,
    mut commands: Commands,
) {
    let now = time.elapsed_secs();
    for (voice, _) in voices.iter().filter(|(_, voice)| voice.0 < now) {
        commands.entity(voice).despawn();
    }
    let mut names: Vec<_> = asked.read().map(|sound| sound.0).collect();
    names.sort_unstable();
    names.dedup();
    let free = MOST_VOICES.saturating_sub(voices.iter().len());
    for (source, seconds) in names.into_iter().filter_map(|name| sounds.0.get(name)).take(free) {
        // A slightly different pitch each time keeps a repeated blow from sounding like a machine.
        let pitch = if *seconds < 0.5 { 1.0 + (now * 97.0).sin() * 0.06 } else { 1.0 };
        let playback =
            PlaybackSettings::ONCE.with_volume(Volume::Linear(loudness(&settings, settings.effects))).with_speed(pitch);
        commands.spawn((AudioPlayer(source.clone()), playback, Voice(now + seconds / pitch + 0.3)));
    }
}

fn mix(
    screen: Res<State<Screen>>,
    (stage, link): (Res<Stage>, Option<Res<Link>>),
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut loops: Query<(&mut Loop, &mut AudioSink)>,
) {
    let playing = *screen == Screen::Playing;
    // In the Citadel, a boss may lie asleep on the far side of the floor.
    let duel = match stage.storey.and(link.as_ref()) {
        Some(link) => {
            link.session.theatre().board().is_some_and(|board| board.boss.is_some() && board.winner.is_none())
        }
        None => stage.boss().is_some() && !stage.status.is_fallen(),
    };
    for (mut track, mut sink) in &mut loops {
        let (wanted, channel) = match track.name {
            "music-title" => (*screen == Screen::Title, settings.music),
            "music-boss" => (playing && duel, settings.music),
            "music-saga" => (playing && stage.storey.is_some() && !duel, settings.music),
            name => (
                playing && name.strip_prefix("ambience-").unwrap_or("ember") == stage.room.biome.key(),
                settings.effects,
            ),
        };
        let change = time.delta_secs() / FADE_SECONDS * if wanted { 1.0 } else { -1.0 };
        track.level = (track.level + change).clamp(0.0, 1.0);
        sink.set_volume(Volume::Linear(track.level * loudness(&settings, channel)));
    }
}
