//! `--screenshot`: waits for the real game to reach a moment, saves that frame and exits.

mod busiest;

use std::io::Cursor;

use bevy::{
    image::ImageFormat,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use hollow_shared::combat::{Actor, ActorKind, CueKind};

use self::busiest::BusiestTick;
use crate::{
    config::{Flags, Moment},
    scene::{CitadelCamera, ForceLowQuality, SceneActor, SceneState},
    session::{Connection, CueReceived, Replay},
    state::{Screen, Step},
    ui::{Loading, Page, Pages},
};

/// Frames for a change of quality to reach the screen.
const FRAMES_TO_REDRAW: u32 = 5;

pub fn plugin(app: &mut App) {
    if app.world().resource::<Flags>().when.is_some() {
        app.insert_resource(ForceLowQuality).add_systems(Update, moment_reached.pipe(capture).in_set(Step::Inspect));
        app.add_plugins(busiest::plugin);
        app.configure_sets(Update, Step::Network.run_if(resource_exists::<ForceLowQuality>));
    }
}

/// If the moment has come, the seconds to wait before the screenshot.
fn moment_reached(
    flags: Res<Flags>,
    screen: Res<State<Screen>>,
    (loading, pages): (Res<Loading>, Res<Pages>),
    (replay, busiest): (Option<Res<Replay>>, Option<Res<BusiestTick>>),
    scene: Res<SceneState>,
    (connection, citadel_camera): (Option<Res<Connection>>, Res<CitadelCamera>),
    mut cues: MessageReader<CueReceived>,
) -> Option<f32> {
    let struck = cues.read().filter(|cue| matches!(cue.kind, CueKind::Hit | CueKind::Kill)).count() > 0;
    let playing = *screen == Screen::Playing;
    let filling = |shown: &SceneActor| {
        shown.actor.kind == ActorKind::Circle && (0.25..0.8).contains(&scene.progress(&shown.actor))
    };
    let arrived = playing && scene.age > 0.7;
    let board = connection
        .as_ref()
        .and_then(|connection| connection.session.saga_replica().board())
        .filter(|_| citadel_camera.rise() == 0.0);
    let king = |boss: &Actor| {
        matches!(boss.kind, ActorKind::Enemy(kind) if kind.key() == "demon-king")
            && boss.hp < boss.max_hp
            && boss.facing.y > 0.6
    };
    match flags.when? {
        Moment::Saga => (board.is_some() && struck).then_some(0.04),
        Moment::King => (board.is_some() && struck && scene.boss().is_some_and(king)).then_some(0.0),
        Moment::Ending => connection?.session.saga_replica().ending().map(|_| 0.0),
        Moment::Busiest => match replay {
            Some(replay) => (replay.played() >= busiest?.0 || replay.is_over()).then_some(0.0),
            None => {
                (arrived && struck && busiest::is_crowded(&scene) && (board.is_some() || !flags.watch)).then_some(0.0)
            }
        },
        Moment::Loading => loading.is_drawn().then_some(0.0),
        Moment::Title => (*screen == Screen::Title).then_some(0.8),
        Moment::Start => playing.then_some(1.0),
        Moment::Fight => (arrived && struck && scene.enemies().count() > 1).then_some(0.04),
        Moment::Boss => {
            (arrived && scene.age > 1.7 && scene.boss().is_some() && scene.actors.iter().any(filling)).then_some(0.0)
        }
        Moment::Clear => (pages.top() == Some(Page::Cards)).then_some(0.5),
        Moment::Death => (pages.top() == Some(Page::Fallen)).then_some(0.5),
    }
}

/// Plays on low quality until the moment, so that a slow machine keeps up. Then freezes the game, redraws it on the
/// chosen quality and takes the screenshot.
fn capture(
    In(settling): In<Option<f32>>,
    mut time: ResMut<Time<Virtual>>,
    (mut due, mut frames_held): (Local<Option<f32>>, Local<u32>),
    mut commands: Commands,
) {
    *due = due.or(settling.map(|seconds| time.elapsed_secs() + seconds));
    if due.is_some_and(|due| time.elapsed_secs() >= due) {
        time.pause();
        commands.remove_resource::<ForceLowQuality>();
        *frames_held += 1;
    }
    if *frames_held == FRAMES_TO_REDRAW {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(shot: On<ScreenshotCaptured>, flags: Res<Flags>, mut exit: MessageWriter<AppExit>) {
    let Some(file) = &flags.screenshot else { return };
    exit.write(encode_png(&shot.image).and_then(|png| Ok(std::fs::write(file, png)?)).map_or_else(
        |error| {
            eprintln!("hollow-spiral: cannot save {file:?}: {error}");
            AppExit::error()
        },
        |()| AppExit::Success,
    ));
}

pub fn encode_png(image: &Image) -> anyhow::Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    let format = ImageFormat::Png.as_image_crate_format().expect("PNG is a format of the image crate");
    image.clone().try_into_dynamic()?.to_rgb8().write_to(&mut png, format)?;
    Ok(png.into_inner())
}
