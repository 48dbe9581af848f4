//! `race`.

use anyhow::Result;
use clap::value_parser;
use hollow_server::console::Output;

use super::runner;
use crate::{harness::test_server::Setup, scenario::race};

/// Set players down round an unallocated cell on one tick, walk them in, and check that it was made once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-qa race --players 6 --rounds 200\n\nFights are off in a race.")]
pub(super) struct Args {
    /// How many players race
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(2..=256))]
    players: u32,
    /// How many cells they race for
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let play = |test_server: &mut _| race::play(test_server, self.players, self.rounds);
        runner::run("race", self.setup, output, play)
    }
}
