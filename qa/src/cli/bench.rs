//! `bench`, and the hidden `baseline` that it runs as a process of its own.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result};
use clap::{ValueEnum, value_parser};
use hollow_server::console::Output;

use crate::{
    bench::{BenchConfig, Part, Report, bare_renet, bare_sled, realm},
    harness::test_server::Setup,
};

const AFTER_HELP: &str = "\
Examples:
  hollow-qa bench
  hollow-qa bench players --seconds 600
  hollow-qa bench world --rooms 100000

All parts at their defaults take about 30 minutes and 3 GB of disk. Use a release build on a quiet machine.
A missed target is printed as one, and does not change the exit status.";

/// Measure the server, beside bare renet and bare sled
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// The benchmarks to run [default: all]
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
    /// How many players
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(bare_renet::MAX_CLIENTS)))]
    players: u32,
    /// How long they play once all are in
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// How many rooms the large world has
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(10..=100_000_000))]
    rooms: u64,
    /// How long players come and go in `churn`
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u64).range(1..=604_800))]
    churn_seconds: u64,
    /// The seed of the worlds
    #[arg(long, value_name = "N", default_value_t = 42)]
    seed: u64,
    /// Where the worlds are made, and so the disk that is measured [default: the temporary folder]
    #[arg(long, value_name = "DIR")]
    scratch: Option<PathBuf>,
    /// The hollow-server program to measure [default: the one beside this program]
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let setup = Setup { seed: Some(self.seed), report: self.scratch, server: self.server, ..Setup::default() };
        let (play, churn) = (Duration::from_secs(self.seconds), Duration::from_secs(self.churn_seconds));
        let (config, mut report) =
            (BenchConfig { players: self.players, rooms: self.rooms, play, churn, setup }, Report::new(output));
        for part in if self.parts.is_empty() { Part::value_variants() } else { &self.parts } {
            part.run(&config, &mut report).with_context(|| format!("{part:?}").to_lowercase())?;
        }
        report.finish();
        Ok(())
    }
}

#[derive(clap::Subcommand)]
pub(super) enum Baseline {
    Renet,
    Sled { folder: PathBuf, records: u64 },
    Realm { recording: PathBuf },
}

impl Baseline {
    pub fn run(self) -> Result<()> {
        match self {
            Baseline::Renet => bare_renet::serve(),
            Baseline::Sled { folder, records } => bare_sled::fill(&folder, records),
            Baseline::Realm { recording } => realm::play_file(&recording),
        }
    }
}
