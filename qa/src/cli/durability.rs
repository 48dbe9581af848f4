//! `crash` and `backup`: two of the gate's scenarios, with any number of players and rounds.

use anyhow::{Result, ensure};
use clap::value_parser;
use hollow_server::console::Output;

use super::{Fatal, runner};
use crate::{
    harness::test_server::Setup,
    scenario::{backup, crash, lost_database},
};

/// Kill a server at random moments under a swarm, and check that it kept all that it had told
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hollow-qa crash --rounds 200\n  hollow-qa crash --rounds 200 --damage")]
pub(super) struct Crash {
    /// How many players
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=1024))]
    players: u32,
    /// How many kills
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// After each kill, destroy the database and have `recover` bring it back; this is always on a temporary world
    #[arg(long, conflicts_with = "world")]
    damage: bool,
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
        let scenario = if self.damage { lost_database::play } else { crash::play };
        runner::run("crash", self.setup, output, |test_server| scenario(test_server, self.players, self.rounds))
    }
}

impl Backup {
    pub fn run(self, output: Output) -> Result<()> {
        let play = |test_server: &mut _| backup::play(test_server, self.players);
        runner::run("live-backup", self.setup, output, play)
    }
}
