//! `split`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use hollow_server::console::Output;
use hollow_shared::world::Direction;
use serde_json::json;

use super::{Fatal, runner};
use crate::{
    harness::{
        test_server::{Setup, TestServer},
        trails::Trails,
    },
    scenario::split::{self, Reach},
};

/// Send one player each way at once, then check what they saw against the stored world
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-qa split\n  hollow-qa split --directions=+x,-y --rooms 3 --converge\n  hollow-qa split --map trails.html"
)]
pub(super) struct Args {
    /// One player goes each of these ways
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        allow_hyphen_values = true,
        default_value = "+x,-x,+y,-y,+z,-z"
    )]
    directions: Vec<Direction>,
    /// How many new rooms each goes, after walking to the frontier
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..=10_000))]
    rooms: u32,
    /// Then steer them to meet in one new room, from different sides
    #[arg(long)]
    converge: bool,
    /// Write the world's map as a page, with each player's trail on it
    #[arg(long, value_name = "FILE.html")]
    map: Option<PathBuf>,
    /// Also write the result as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let play = |test_server: &mut TestServer| {
            let mut trails = Trails::default();
            let Some(page) = &self.map else {
                return split::play(
                    test_server,
                    &self.directions,
                    Reach::NewRooms(self.rooms),
                    self.converge,
                    &mut trails,
                );
            };
            // Drawn first with no trails, so that a bad path costs no wait.
            let cli = test_server.cli()?;
            test_server.start()?;
            trails.draw(&cli, page).map_err(|error| Fatal::usage(format!("--map: {}", cause(&error))))?;
            // It is also drawn after a failure, when it is most useful.
            let played =
                split::play(test_server, &self.directions, Reach::NewRooms(self.rooms), self.converge, &mut trails);
            let drawn = trails.draw(&cli, page).inspect(|()| {
                let file = page.to_string_lossy();
                output.emit(&json!({"event": "mapped", "file": file}), format_args!("Drew the trails in {file}."));
            });
            played.and_then(|summary| drawn.map(|()| summary))
        };
        runner::run_with_junit("split", self.setup, self.junit, output, play)
    }
}

/// What `hollow-server` said, without the command line that it was given.
fn cause(error: &anyhow::Error) -> String {
    let text = format!("{error:#}");
    text.split_once("` failed: ").map_or(text.clone(), |(_, cause)| cause.into())
}
