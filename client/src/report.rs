//! A bug report: one new folder in the profile, with the screen, the game's facts, the recent log and the latest fight.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use hollow_server::Host;
use hollow_shared::recording::Recording;
use serde_json::{Value, json};

use crate::{
    frame_times,
    journal::{self, Journal},
    link::{self, Link, Plan},
    pack::Pack,
    scene::Stage,
    screenshot,
    settings::Settings,
    ui::Pages,
};

/// What came of the latest report: its folder, or why there is none.
#[derive(Resource)]
pub struct Reported {
    pub outcome: Result<PathBuf, String>,
    /// The real time.
    pub at: f64,
}

/// Saves a report. Its screenshot follows once this frame is drawn.
pub fn save(world: &mut World) {
    let reports = world.resource::<Settings>().profile().join("reports");
    let folder = match write(world, &reports) {
        Ok(folder) => folder,
        Err(error) => return tell(world, Err(format!("{}: {error}", reports.display()))),
    };
    if world.resource::<Pages>().shows_a_secret() {
        return tell(world, Ok(folder));
    }
    world.spawn(Screenshot::primary_window()).observe(move |shot: On<ScreenshotCaptured>, mut commands: Commands| {
        let file = folder.join("screenshot.png");
        let outcome = screenshot::write_png(&shot.image, &file);
        let outcome = outcome.map(|()| folder.clone()).map_err(|error| format!("{}: {error}", file.display()));
        commands.queue(|world: &mut World| tell(world, outcome));
    });
}

fn tell(world: &mut World, outcome: Result<PathBuf, String>) {
    match &outcome {
        Ok(folder) => eprintln!("hollow-spiral: saved a bug report in {folder:?}"),
        Err(cause) => eprintln!("hollow-spiral: cannot save a bug report: {cause:?}"),
    }
    world.insert_resource(Reported { outcome, at: world.resource::<Time<Real>>().elapsed_secs_f64() });
}

fn write(world: &World, reports: &Path) -> io::Result<PathBuf> {
    let folder = new_folder(reports)?;
    fs::write(folder.join("report.json"), format!("{:#}\n", facts(world)))?;
    fs::write(folder.join("log.txt"), world.resource::<Journal>().text())?;
    let host = world.get_resource::<Link>().and_then(|link| link.host.as_ref());
    if let Some(recording) = host.and_then(Host::latest_recording) {
        fs::write(folder.join("latest").with_extension(Recording::EXTENSION), recording.to_bytes())?;
    }
    std::path::absolute(folder)
}

/// Named for the time in UTC, with a number after it if that second has a report already.
fn new_folder(reports: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(reports)?;
    let now = journal::now();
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

fn facts(world: &World) -> Value {
    let (stage, link) = (world.resource::<Stage>(), world.get_resource::<Link>());
    let game = link::replica(world).and_then(|replica| {
        Some(json!({
            "mode": match world.get_resource::<Plan>() {
                Some(Plan::Solo { .. }) => "solo",
                Some(Plan::Host { .. }) => "host",
                Some(Plan::Join(_)) => "guest",
                None => "replay",
            },
            "seed": replica.welcome()?.seed.0,
            "cell": stage.room.cell,
            "citadel_floor": stage.storey.map(|storey| storey.floor),
            "tick": stage.time as u64,
            "position": stage.hero().position,
            "run": stage.status.run,
            "hp": stage.status.hp,
            "ping_ms": link.map(|link| link.session.ping().as_millis() as u64),
        }))
    });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "system": format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        "language": world.resource::<Settings>().language(),
        "page": world.resource::<Pages>().top().map(|page| format!("{page:?}")),
        "broken_pack_files": world.resource::<Pack>().broken(),
        "game": game,
        "frame_times": frame_times::summary(world),
    })
}
