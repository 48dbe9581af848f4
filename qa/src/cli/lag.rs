//! `lag`.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use hollow_server::console::Output;

use super::{Fatal, runner};
use crate::{
    harness::{relay::LinkQuality, test_server::Setup},
    scenario::{lag, lag::BAD_LINK},
};

/// Play through a relay with delay, jitter, loss and duplicates, and measure how well prediction holds
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hollow-qa lag --players 6 --speed 1\n  hollow-qa lag --round-trip 300 --loss 10")]
pub(super) struct Args {
    /// How many players, each going their own way
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=64))]
    players: u32,
    /// How many rooms each clears
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..=1000))]
    rooms: u32,
    /// The round trip, in milliseconds of game time
    #[arg(long, value_name = "MS", default_value_t = 150, value_parser = value_parser!(u64).range(..=2000))]
    round_trip: u64,
    /// How far each datagram's delay may be off, either way
    #[arg(long, value_name = "MS", default_value_t = 30, value_parser = value_parser!(u64).range(..=1000))]
    jitter: u64,
    /// The share of datagrams lost in each direction
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = value_parser!(u8).range(..=50))]
    loss: u8,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        ensure!(self.setup.connect.is_none(), Fatal::usage("lag starts a server of its own, so it takes no --connect"));
        let (round_trip, jitter) = (Duration::from_millis(self.round_trip), Duration::from_millis(self.jitter));
        let link = LinkQuality { round_trip, jitter, loss: f64::from(self.loss) / 100.0, ..BAD_LINK };
        let play = |test_server: &mut _| lag::play(test_server, link, self.players, self.rooms);
        runner::run("lag", self.setup, output, play)
    }
}
