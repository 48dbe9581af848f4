//! The Hollow Spiral client: it draws the game, plays its sound and reads input. With the `host` feature, which is on
//! by default, it embeds the server for solo play and hosting.
//!
//! A module imports only from those before it in this list: `state` and `config`; `assets` and `session`; `scene`;
//! `input` and `audio`; `ui`; `devtools`; `app`.

// A Bevy system spells out its queries in its signature, so those types are long.
#![allow(clippy::type_complexity)]

mod app;
mod assets;
mod audio;
mod config;
mod devtools;
mod input;
mod scene;
mod session;
mod state;
#[cfg(all(test, feature = "host"))]
mod test_app;
mod ui;

use std::process::ExitCode;

use bevy::app::AppExit;

fn main() -> ExitCode {
    let flags = match hollow_common::console::parse(std::env::args_os()) {
        Ok(flags) => flags,
        Err(status) => return status,
    };
    match app::launch::run(flags) {
        Ok(AppExit::Success) => ExitCode::SUCCESS,
        Ok(AppExit::Error(status)) => ExitCode::from(status.get()),
        Err(app::launch::LaunchError { status, reason }) => {
            eprintln!("hollow-spiral: {reason}");
            ExitCode::from(status)
        }
    }
}
