//! The Hollow Spiral client: it draws the game, plays its sound and reads input, and embeds the server for solo play.

// Bevy's systems name their queries in their signatures.
#![allow(clippy::type_complexity)]

mod app;
mod autoplay;
mod chart;
mod citadel;
mod flags;
mod frame_times;
mod graphics;
mod input;
mod journal;
mod launch;
mod link;
mod pack;
mod palette;
mod replay;
mod report;
#[cfg(test)]
mod rig;
mod scene;
mod screenshot;
mod settings;
mod sound;
mod trace;
mod ui;
mod words;

use std::process::ExitCode;

use bevy::app::AppExit;

fn main() -> ExitCode {
    let flags = match hollow_server::console::parse(std::env::args_os()) {
        Ok(flags) => flags,
        Err(status) => return status,
    };
    match launch::run(flags) {
        Ok(AppExit::Success) => ExitCode::SUCCESS,
        Ok(AppExit::Error(status)) => ExitCode::from(status.get()),
        Err(launch::Refusal { status, reason }) => {
            eprintln!("hollow-spiral: {reason}");
            ExitCode::from(status)
        }
    }
}
