//! `--screenshot`: waits for the real game to reach a moment, saves that frame and exits.

use std::{io::Cursor, path::Path};

use bevy::{
    image::ImageFormat,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use hollow_shared::combat::{Actor, ActorKind, CueKind};

use crate::{
    app::{Screen, Step},
    flags::Flags,
    link::{Cued, Link},
    scene::{Director, Draft, Part, Stage},
    ui::{Loading, Page, Pages},
};

/// Frames for a change of quality to reach the screen.
const FRAMES_TO_REDRAW: u32 = 5;

/// A moment of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Moment {
    Loading,
    Title,
    Start,
    Fight,
    Boss,
    Clear,
    Death,
    Saga,
    King,
    Ending,
}

impl Moment {
    pub fn is_of_the_citadel(self) -> bool {
        matches!(self, Moment::Saga | Moment::King | Moment::Ending)
    }
}

pub fn plugin(app: &mut App) {
    if app.world().resource::<Flags>().when.is_some() {
        app.insert_resource(Draft).add_systems(Update, has_come.pipe(capture).after(Step::Show));
        app.configure_sets(Update, Step::Link.run_if(resource_exists::<Draft>));
    }
}

/// How long the picture needs to settle, if the moment is here.
fn has_come(
    flags: Res<Flags>,
    screen: Res<State<Screen>>,
    loading: Res<Loading>,
    pages: Res<Pages>,
    stage: Res<Stage>,
    (link, director): (Option<Res<Link>>, Res<Director>),
    mut cues: MessageReader<Cued>,
) -> Option<f32> {
    let struck = cues.read().filter(|cue| matches!(cue.kind, CueKind::Hit | CueKind::Kill)).count() > 0;
    let playing = *screen == Screen::Playing;
    let filling =
        |part: &Part| part.actor.kind == ActorKind::Circle && (0.25..0.8).contains(&stage.progress(&part.actor));
    let arrived = playing && stage.age > 0.7;
    let board = link.as_ref().and_then(|link| link.session.theatre().board()).filter(|_| director.rise() == 0.0);
    let king = |boss: &Actor| {
        matches!(boss.kind, ActorKind::Enemy(kind) if kind.key() == "demon-king")
            && boss.hp < boss.max_hp
            && boss.facing.y > 0.6
    };
    match flags.when? {
        Moment::Saga => (board.is_some() && struck).then_some(0.04),
        Moment::King => (board.is_some() && struck && stage.boss().is_some_and(king)).then_some(0.0),
        Moment::Ending => link?.session.theatre().ending().map(|_| 0.0),
        Moment::Loading => loading.is_drawn().then_some(0.0),
        Moment::Title => (*screen == Screen::Title).then_some(0.8),
        Moment::Start => playing.then_some(1.0),
        Moment::Fight => (arrived && struck && stage.enemies().count() > 1).then_some(0.04),
        Moment::Boss => {
            (arrived && stage.age > 1.7 && stage.boss().is_some() && stage.cast.iter().any(filling)).then_some(0.0)
        }
        Moment::Clear => (pages.top() == Some(Page::Cards)).then_some(0.5),
        Moment::Death => (pages.top() == Some(Page::Fallen)).then_some(0.5),
    }
}

/// Plays up to the moment as a draft, which keeps a slow machine in time, then holds still and draws it in full.
fn capture(
    In(settling): In<Option<f32>>,
    mut time: ResMut<Time<Virtual>>,
    (mut due, mut frames_held): (Local<Option<f32>>, Local<u32>),
    mut commands: Commands,
) {
    *due = due.or(settling.map(|seconds| time.elapsed_secs() + seconds));
    if due.is_some_and(|due| time.elapsed_secs() >= due) {
        time.pause();
        commands.remove_resource::<Draft>();
        *frames_held += 1;
    }
    if *frames_held == FRAMES_TO_REDRAW {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(shot: On<ScreenshotCaptured>, flags: Res<Flags>, mut exit: MessageWriter<AppExit>) {
    let Some(file) = &flags.screenshot else { return };
    exit.write(write_png(&shot.image, file).map_or_else(
        |error| {
            eprintln!("hollow-spiral: cannot save {file:?}: {error}");
            AppExit::error()
        },
        |()| AppExit::Success,
    ));
}

pub fn write_png(image: &Image, file: &Path) -> anyhow::Result<()> {
    let mut png = Cursor::new(Vec::new());
    let format = ImageFormat::Png.as_image_crate_format().expect("PNG is a format of the image crate");
    image.clone().try_into_dynamic()?.to_rgb8().write_to(&mut png, format)?;
    Ok(std::fs::write(file, png.into_inner())?)
}
