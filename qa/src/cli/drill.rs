//! `crash` and `backup`: the gate's drills of the save, at any size.

use anyhow::{Result, ensure};
use clap::value_parser;
use hollow_server::console::Output;

use super::{Fatal, trial};
use crate::{
    scenario::{backup, crash},
    venue::Setup,
};

/// Kill a server at random moments under a swarm, and check that it kept all that it had told
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-qa crash --rounds 200")]
pub(super) struct Crash {
    /// How many players
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=1024))]
    players: u32,
    /// How many kills
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    #[command(flatten)]
    setup: Setup,
}

/// Back a world up while a crowd explores it, and check what that restores to
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-qa backup --players 100 --speed 2")]
pub(super) struct Backup {
    /// How many players
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=4096))]
    players: u32,
    #[command(flatten)]
    setup: Setup,
}

impl Crash {
    pub fn run(self, output: Output) -> Result<()> {
        ensure!(
            self.setup.connect.is_none(),
            Fatal::usage("crash kills a server of its own, so it takes no --connect")
        );
        ensure!(!self.setup.peaceful, Fatal::usage("crash needs clears to check, so it takes no --peaceful"));
        let play = |venue: &mut _| crash::play(venue, self.players, self.rounds);
        trial::run("crash", self.setup, output, play)
    }
}

impl Backup {
    pub fn run(self, output: Output) -> Result<()> {
        let play = |venue: &mut _| backup::play(venue, self.players);
        trial::run("live-backup", self.setup, output, play)
    }
}
