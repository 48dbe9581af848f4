//! Starts the game from its flags. Errors that the player cannot fix in the game are reported before a window opens.

use std::{fs, path::Path, process::ExitCode};

use bevy::prelude::*;
use hollow_net::client::Dial;

use super::{
    graphics, machine_check,
    startup::{DEFAULT_WORLD, StartupGame},
};
use crate::{
    app,
    assets::Pack,
    config::{Flags, Moment, Quality, Settings},
    session::{GameSetup, Login, Replay, host},
};

const JOIN_ONLY: &str = "this build has no server in it, so it cannot open a world of your own. Give --connect HOST \
                         to join a server, or use a build with the \"host\" feature";

/// Why the game did not start, and the exit status to report.
struct LaunchError {
    status: u8,
    reason: String,
}

impl LaunchError {
    fn bad_input(reason: String) -> LaunchError {
        LaunchError { status: 2, reason }
    }
}

impl From<hollow_common::Error> for LaunchError {
    fn from(error: hollow_common::Error) -> LaunchError {
        LaunchError { status: error.exit_status(), reason: error.to_string() }
    }
}

pub fn main() -> ExitCode {
    let flags = match hollow_common::console::parse(std::env::args_os()) {
        Ok(flags) => flags,
        Err(status) => return status,
    };
    match run(flags) {
        Ok(AppExit::Success) => ExitCode::SUCCESS,
        Ok(AppExit::Error(status)) => ExitCode::from(status.get()),
        Err(LaunchError { status, reason }) => {
            eprintln!("hollow-spiral: {reason}");
            ExitCode::from(status)
        }
    }
}

/// Runs the game until its window closes.
fn run(flags: Flags) -> Result<AppExit, LaunchError> {
    if !host::AVAILABLE && flags.opens_own_world() {
        return Err(LaunchError::bad_input(JOIN_ONLY.into()));
    }
    let pack = Pack::open(flags.pack.as_deref()).map_err(LaunchError::bad_input)?;
    if flags.watch && flags.when.is_some_and(|moment| !moment.is_in_citadel() && moment != Moment::Busiest) {
        return Err(LaunchError::bad_input(
            "with --watch, the moment for --when is saga, king, ending or busiest".into(),
        ));
    }
    if flags.replay.is_some() && flags.when.is_some_and(|moment| moment != Moment::Busiest) {
        return Err(LaunchError::bad_input("with --replay, the moment for --when is busiest".into()));
    }
    let replay = flags.replay.as_deref().map(Replay::open).transpose().map_err(LaunchError::bad_input)?;
    let password = flags.password_file.as_deref().map(read_password).transpose()?.flatten();
    if let Some(file) = &flags.screenshot
        && (file.is_dir() || file.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()))
    {
        return Err(LaunchError::bad_input(format!("cannot save {file:?}: name a file in a folder that exists")));
    }
    let profile = flags.profile.clone().or_else(|| {
        directories::ProjectDirs::from("", "", "hollow-spiral").map(|folders| folders.data_dir().to_owned())
    });
    let profile = profile.ok_or(LaunchError::bad_input("this user has no data folder; give --profile DIR".into()))?;
    let adapter = machine_check::probe().map_err(|reason| LaunchError { status: 1, reason })?;
    let unusable = |error| LaunchError::bad_input(format!("cannot use {profile:?} as a profile: {error}"));
    fs::create_dir_all(&profile).map_err(unusable)?;
    let settings = Settings::load(&profile, &flags, if adapter.is_software { Quality::Low } else { Quality::High });

    // The hero AI plays in a temporary world, unless `--world` names one.
    let scratch = flags.is_unattended().then(tempfile::tempdir).transpose();
    let scratch = scratch
        .map_err(|error| LaunchError { status: 3, reason: format!("cannot make a temporary world: {error}") })?;
    let world = flags.world.clone().or(scratch.as_ref().map(|folder| folder.path().join("world")));
    let world = world
        .or((flags.seed.is_some() || flags.speed.is_some() || flags.watch)
            .then(|| settings.worlds().join(DEFAULT_WORLD)));
    let setup = match &flags.connect {
        _ if flags.stops_before_play() || replay.is_some() => None,
        Some(address) => Some(GameSetup::Join(Login { address: address.clone(), password, ..default() })),
        None => world.map(|world| GameSetup::Solo { world, seed: flags.seed, speed: flags.speed.unwrap_or(1) }),
    };

    // Bevy's plugins come first, so that a machine with no display fails before a world is created.
    machine_check::explain_missing_display();
    let mut app = App::new();
    app.add_plugins(graphics::bevy_plugins(&flags, &settings));
    let host = match setup.as_ref().map_or(Ok(None), host::start) {
        // The game tries to open it again after loading, fails in the same way, and then offers to recover it.
        Err(error) if error.suggests_recovery() && !flags.is_unattended() => None,
        host => host?.map(Box::new),
    };
    app.insert_resource(app::Interrupt(hollow_common::stop_on_signal()));
    if let Some(startup_game) =
        replay.map(Box::new).map(StartupGame::Replay).or(setup.map(|setup| StartupGame::World(setup, host)))
    {
        app.insert_resource(startup_game);
    }
    app.insert_resource(flags).insert_resource(settings).insert_resource(pack).add_plugins(app::plugin);
    Ok(app.run())
}

/// Reads a password file by the same rules as the bots.
fn read_password(file: &Path) -> Result<Option<String>, LaunchError> {
    let mut dial = Dial::new("", Settings::default().name().clone(), default());
    dial.read_password(file)?;
    Ok(dial.password)
}
