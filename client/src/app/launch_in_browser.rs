//! Starts the game in a browser's page, in place of `launch.rs`. The link's query stands for the flags.

use std::{path::Path, process::ExitCode};

use bevy::prelude::*;
use clap::Parser;

use super::{
    graphics,
    startup::{DEFAULT_WORLD, StartupGame},
};
use crate::{
    app,
    assets::Pack,
    config::{Flags, Quality, Settings},
    platform::{self, page_script},
    session::{GameSetup, Login},
    state::Screen,
};

/// The solo world that the hero AI plays in, so that it spends nothing of the player's.
const AUTOPLAY_WORLD: &str = "Autoplay";

/// Returns once the game has started. The browser then runs its frames.
pub fn main() -> ExitCode {
    let flags = match Flags::try_parse_from([String::new()].into_iter().chain(page_script::launch_flags())) {
        Ok(flags) => flags,
        Err(error) => {
            let message = error.to_string();
            page_script::report_bad_link(message.lines().next().unwrap_or_default().trim_start_matches("error: "));
            return ExitCode::from(2);
        }
    };
    let quality = if page_script::has_fast_graphics() { Quality::High } else { Quality::Low };
    let settings = Settings::load(Path::new(""), &flags, quality);
    let mut app = App::new();
    app.add_plugins(graphics::bevy_plugins(&flags, &settings));
    if let Some(setup) = requested_game(&flags, &settings) {
        app.insert_resource(StartupGame::World(setup, None));
    }
    app.add_systems(OnExit(Screen::Loading), page_script::hide_loading);
    app.insert_resource(flags).insert_resource(settings).init_resource::<Pack>().add_plugins(app::plugin);
    app.run();
    ExitCode::SUCCESS
}

/// The game that the link goes straight into, if any. A seed or a speed asks for a solo world.
fn requested_game(flags: &Flags, settings: &Settings) -> Option<GameSetup> {
    match platform::page_server().filter(|_| flags.seed.is_none() && flags.speed.is_none()) {
        Some(server) => (flags.name.is_some() || flags.autoplay || flags.watch)
            .then(|| GameSetup::Join(Login { address: server.address, ..default() })),
        None => flags.opens_own_world().then(|| GameSetup::Solo {
            world: settings.worlds().join(if flags.autoplay { AUTOPLAY_WORLD } else { DEFAULT_WORLD }),
            seed: flags.seed,
            speed: flags.speed.unwrap_or(1),
        }),
    }
}
