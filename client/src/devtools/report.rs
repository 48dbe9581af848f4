//! Saves a bug report: a screenshot, the game's state, the recent log and the latest fight.

#[cfg_attr(target_family = "wasm", path = "report/download.rs")]
mod output;

use std::path::PathBuf;

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use hollow_shared::recording::Recording;
use serde_json::{Value, json};

use self::output::Report;
use super::{frame_times, recent_log::RecentLog, screenshot};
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
    let mut files = vec![
        ("report.json".to_owned(), format!("{:#}\n", report_json(world)).into_bytes()),
        ("log.txt".to_owned(), world.resource::<RecentLog>().text().into_bytes()),
    ];
    let host = world.get_resource::<Connection>().and_then(|connection| connection.host.as_ref());
    let recording = host.and_then(Host::latest_recording);
    files.extend(recording.map(|recording| (format!("latest.{}", Recording::EXTENSION), recording.to_bytes())));
    let mut report = match Report::start(world.resource::<Settings>().profile(), files) {
        Ok(report) => report,
        Err(cause) => return announce(world, Err(cause)),
    };
    if world.resource::<Pages>().shows_a_secret() {
        return announce(world, report.finish(None));
    }
    world.spawn(Screenshot::primary_window()).observe(move |shot: On<ScreenshotCaptured>, mut commands: Commands| {
        let png = screenshot::encode_png(&shot.image).map_err(|error| error.to_string());
        let outcome = png.and_then(|png| report.finish(Some(("screenshot.png", &png))));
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
