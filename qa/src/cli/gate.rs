//! `gate`.

use std::{path::PathBuf, sync::atomic::Ordering};

use anyhow::{Result, ensure};
use clap::{builder::PossibleValuesParser, value_parser};
use hollow_server::{console::Output, stop_on_signal};

use super::trial;
use crate::{scenario::GATE, venue::Setup};

/// Run the release gate: every scenario, each against a new server and world
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hollow-qa gate\n  hollow-qa gate --only race --seed 42 --report failures")]
pub(super) struct Args {
    /// Run only these scenarios
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = PossibleValuesParser::new(GATE.iter().map(|row| row.0)))]
    only: Vec<String>,
    /// The seed of every world [default: a random one each]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run the clock N times faster [default: 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64))]
    speed: Option<u32>,
    /// Where a failure keeps its world and logs [default: the temporary folder]
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// The hollow-server program to test [default: the one beside this program]
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let Args { only, seed, speed, report, server } = self;
        let setup = Setup { seed, speed, report, server, ..Setup::default() };
        let (mut ran, mut failed) = (0, 0);
        for &(name, scenario) in GATE.iter().filter(|row| only.is_empty() || only.iter().any(|name| name == row.0)) {
            ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
            ran += 1;
            failed += u32::from(!trial::run(name, setup.clone(), &[&format!("--only={name}")], output, scenario)?);
        }
        ensure!(failed == 0, "{failed} of {ran} scenarios failed");
        Ok(())
    }
}
