//! From flags to a running game. Whatever can be refused is refused here, before a window opens.

use std::{fs, path::Path};

use bevy::prelude::*;
use hollow_server::{Host, net::Dial};

use crate::{
    app,
    flags::Flags,
    graphics,
    link::{self, Login, Plan},
    pack::Pack,
    replay::Replay,
    screenshot::Moment,
    settings::{Quality, Settings},
};

/// The solo world that `--seed`, `--speed` or `--watch` opens when no `--world` is given.
const USUAL_WORLD: &str = "Vault";

/// Why the game did not start, and the exit status that says so.
pub struct Refusal {
    pub status: u8,
    pub reason: String,
}

impl Refusal {
    fn bad_input(reason: String) -> Refusal {
        Refusal { status: 2, reason }
    }
}

impl From<hollow_server::Error> for Refusal {
    fn from(error: hollow_server::Error) -> Refusal {
        Refusal { status: error.exit_status(), reason: error.to_string() }
    }
}

/// The game that the flags asked for, to join as soon as loading ends.
#[derive(Resource)]
pub enum Direct {
    World(Plan, Option<Box<Host>>),
    Replay(Box<Replay>),
}

/// Runs the game until its window closes.
pub fn run(flags: Flags) -> Result<AppExit, Refusal> {
    let pack = Pack::open(flags.pack.as_deref()).map_err(Refusal::bad_input)?;
    if flags.watch && flags.when.is_some_and(|moment| !moment.is_of_the_citadel()) {
        return Err(Refusal::bad_input("with --watch, the moment for --when is saga, king or ending".into()));
    }
    let replay = flags.replay.as_deref().map(Replay::open).transpose().map_err(Refusal::bad_input)?;
    let password = flags.password_file.as_deref().map(read_password).transpose()?.flatten();
    if let Some(file) = &flags.screenshot
        && (file.is_dir() || file.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()))
    {
        return Err(Refusal::bad_input(format!("cannot save {file:?}: name a file in a folder that exists")));
    }
    let profile = flags.profile.clone().or_else(|| {
        directories::ProjectDirs::from("", "", "hollow-spiral").map(|folders| folders.data_dir().to_owned())
    });
    let profile = profile.ok_or(Refusal::bad_input("this user has no data folder; give --profile DIR".into()))?;
    let adapter = graphics::probe().map_err(|reason| Refusal { status: 1, reason })?;
    let unusable = |error| Refusal::bad_input(format!("cannot use {profile:?} as a profile: {error}"));
    fs::create_dir_all(&profile).map_err(unusable)?;
    let settings = Settings::load(&profile, &flags, if adapter.is_software { Quality::Low } else { Quality::High });

    // The hero AI never plays in one of the player's own worlds unless told to.
    let scratch = flags.is_unattended().then(tempfile::tempdir).transpose();
    let scratch =
        scratch.map_err(|error| Refusal { status: 3, reason: format!("cannot make a temporary world: {error}") })?;
    let world = flags.world.clone().or(scratch.as_ref().map(|folder| folder.path().join("world")));
    let world =
        world
            .or((flags.seed.is_some() || flags.speed.is_some() || flags.watch)
                .then(|| settings.worlds().join(USUAL_WORLD)));
    let plan = match &flags.connect {
        _ if matches!(flags.when, Some(Moment::Loading | Moment::Title)) => None,
        Some(address) => Some(Plan::Join(Login { address: address.clone(), password, ..default() })),
        None => world.map(|world| Plan::Solo { world, seed: flags.seed, speed: flags.speed.unwrap_or(1) }),
    };

    // The engine comes first, so that a machine with no display is refused before a world is made.
    let mut app = App::new();
    app.add_plugins(graphics::engine(&flags, &settings));
    let host = plan.as_ref().and_then(link::host_options).map(Host::start).transpose()?.map(Box::new);
    app.insert_resource(app::Interrupt(hollow_server::stop_on_signal()));
    if let Some(direct) = replay.map(Box::new).map(Direct::Replay).or(plan.map(|plan| Direct::World(plan, host))) {
        app.insert_resource(direct);
    }
    app.insert_resource(flags).insert_resource(settings).insert_resource(pack).add_plugins(app::plugin);
    Ok(app.run())
}

/// Reads the file exactly as the bots do.
fn read_password(file: &Path) -> Result<Option<String>, Refusal> {
    let mut dial = Dial::new("", Settings::default().name().clone(), default());
    dial.read_password(file)?;
    Ok(dial.password)
}
