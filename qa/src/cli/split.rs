//! `split`.

use anyhow::{Result, ensure};
use clap::value_parser;
use hollow_server::console::Output;
use hollow_shared::world::Direction;

use super::trial;
use crate::{scenario::split, venue::Setup};

/// Send one player each way at once, then check what they saw against the stored world
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hollow-qa split\n  hollow-qa split --directions=+x,-y --rooms 3 --converge")]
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
    /// How many rooms each goes
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..=10_000))]
    rooms: u32,
    /// Then steer them to meet in one new room, from different sides
    #[arg(long)]
    converge: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let play = |venue: &mut _| split::play(venue, &self.directions, self.rooms, self.converge);
        ensure!(trial::run("split", self.setup, &[], output, play)?, "the scenario failed");
        Ok(())
    }
}
