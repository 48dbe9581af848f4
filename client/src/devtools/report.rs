//! Writes a bug report: a new folder in the profile, with a screenshot, the game's state, the recent log and the latest
//! fight.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use hollow_shared::recording::Recording;
use serde_json::{Value, json};

use super::{
    frame_times,
    recent_log::{self, RecentLog},
    screenshot,
};
use crate::{
    assets::Pack,
    config::Settings,
    scene::SceneState,
    session::{self, Connection, GameSetup, host::Host},
    ui::{Page, Pages, ReportOutcome, ReportRequested},
};

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<ReportRequested>, mut commands: Commands| commands.queue(save));
}

/// Saves a report. Its screenshot is added once this frame is drawn.
fn save(world: &mut World) {
    let reports = world.resource::<Settings>().profile().join("reports");
    let folder = match write(world, &reports) {
        Ok(folder) => folder,
        Err(error) => return announce(world, Err(format!("{}: {error}", reports.display()))),
    };
    if world.resource::<Pages>().shows_a_secret() {
        return announce(world, Ok(folder));
    }
    world.spawn(Screenshot::primary_window()).observe(move |shot: On<ScreenshotCaptured>, mut commands: Commands| {
        let file = folder.join("screenshot.png");
        let outcome = screenshot::write_png(&shot.image, &file);
        let outcome = outcome.map(|()| folder.clone()).map_err(|error| format!("{}: {error}", file.display()));
        commands.queue(|world: &mut World| announce(world, outcome));
    });
}

fn announce(world: &mut World, outcome: Result<PathBuf, String>) {
    match &outcome {
        Ok(folder) => eprintln!("hollow-spiral: saved a bug report in {folder:?}"),
        Err(cause) => eprintln!("hollow-spiral: cannot save a bug report: {cause:?}"),
    }
    world.insert_resource(ReportOutcome { outcome, at: world.resource::<Time<Real>>().elapsed_secs_f64() });
}

fn write(world: &World, reports: &Path) -> io::Result<PathBuf> {
    let folder = new_folder(reports)?;
    fs::write(folder.join("report.json"), format!("{:#}\n", report_json(world)))?;
    fs::write(folder.join("log.txt"), world.resource::<RecentLog>().text())?;
    let host = world.get_resource::<Connection>().and_then(|connection| connection.host.as_ref());
    if let Some(recording) = host.and_then(Host::latest_recording) {
        fs::write(folder.join("latest").with_extension(Recording::EXTENSION), recording.to_bytes())?;
    }
    std::path::absolute(folder)
}

/// Creates a folder named for the time in UTC, with a number added if that name is taken.
fn new_folder(reports: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(reports)?;
    let now = recent_log::now();
    let stamp = format!("{}T{:02}{:02}{:02}Z", now.date(), now.hour(), now.minute(), now.second());
    let mut folder = reports.join(&stamp);
    for number in 2.. {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                folder = reports.join(format!("{stamp}_{number}"))
            }
            made => return made.map(|()| folder),
        }
    }
    Ok(folder)
}

fn report_json(world: &World) -> Value {
    let scene = world.resource::<SceneState>();
    let connection = world.get_resource::<Connection>();
    let game = session::replica(world).and_then(|replica| {
        Some(json!({
            "mode": match world.get_resource::<GameSetup>() {
                Some(GameSetup::Solo { .. }) => "solo",
                Some(GameSetup::Host { .. }) => "host",
                Some(GameSetup::Join(_)) => "guest",
                None => "replay",
            },
            "seed": replica.welcome()?.seed.0,
            "cell": scene.room.cell,
            "citadel_floor": scene.citadel.map(|citadel| citadel.floor),
            "tick": scene.time as u64,
            "position": scene.hero().position,
            "run": scene.status.run,
            "hp": scene.status.hp,
            "ping_ms": connection.map(|connection| connection.session.ping().as_millis() as u64),
        }))
    });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "system": format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        "language": world.resource::<Settings>().language(),
        "page": world.resource::<Pages>().top().map(Page::printed_name),
        "broken_pack_files": world.resource::<Pack>().broken(),
        "game": game,
        "frame_times": frame_times::summary(world),
    })
}
