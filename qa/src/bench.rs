//! The benchmarks. Each measures the real server as a process of its own, beside a baseline from the same run.

pub mod bare_renet;
pub mod bare_sled;
mod figure;
mod gauge;
mod load;
mod rest;
mod wire;
mod world;

use std::{env::current_exe, process::Command, time::Duration};

use anyhow::Result;
pub use figure::Report;
use figure::{Figure, Target};

use crate::venue::{Setup, Venue};

const MIB: f64 = (1 << 20) as f64;
/// What any one process may keep resident, in MiB.
const MOST_RESIDENT: Target = Target::AtMost(512.0);

/// One benchmark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Players who fight and explore, against bare renet and against a tenth as many
    Players,
    /// The traffic to one of four heroes in boss fights
    Traffic,
    /// A fifth of the players, all in the start chamber
    Crowd,
    /// pregen, starting, check, backup and migrate on a large world, against bare sled and a tenth of the rooms
    World,
    /// The players on that large world, against a new one
    Serving,
    /// A server with no players
    Idle,
    /// Memory, while a twentieth of the players at a time come and go
    Churn,
}

/// How large the benchmarks are.
#[derive(Clone, Debug)]
pub struct Plan {
    pub players: u32,
    pub rooms: u64,
    /// How long the players play, and how long the others come and go.
    pub play: Duration,
    pub churn: Duration,
    pub setup: Setup,
}

impl Plan {
    /// A place for one measurement, with a world of its own.
    fn venue(&self) -> Result<Venue> {
        Venue::new(self.setup.clone())
    }
}

impl Part {
    pub fn run(self, plan: &Plan, report: &mut Report) -> Result<()> {
        match self {
            Part::Players => load::players(plan, report),
            Part::Traffic => wire::traffic(plan, report),
            Part::Crowd => wire::crowd(plan, report),
            Part::World => world::commands(plan, report),
            Part::Serving => load::serving(plan, report),
            Part::Idle => rest::idle(plan, report),
            Part::Churn => rest::churn(plan, report),
        }
    }
}

/// This program, as one of the baselines.
fn baseline(arguments: &[&str]) -> Result<Command> {
    let mut command = Command::new(current_exe()?);
    command.arg("baseline").args(arguments);
    Ok(command)
}
