//! The benchmarks. Each measures the real server as a process of its own, beside a baseline from the same run.

pub mod bare_renet;
pub mod bare_sled;
mod idle;
mod load;
mod login;
mod measurement;
mod process_meter;
pub mod realm;
mod recovery;
mod traffic;
mod world;

use std::{env::current_exe, process::Command, time::Duration};

use anyhow::Result;
pub use measurement::Report;
use measurement::{Measurement, Target};

use crate::harness::test_server::{Setup, TestServer};

const MIB: f64 = (1 << 20) as f64;
/// What any one process may keep resident, in MiB.
const MAX_RESIDENT: Target = Target::AtMost(512.0);

/// One benchmark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Players who fight and explore, against bare renet and against a tenth as many
    Players,
    /// The traffic to one of four heroes in boss fights, early in a run and with full builds
    Traffic,
    /// A fifth of the players, all in the Hearth
    Crowd,
    /// pregen, starting, check, backup and migrate on a large world, against bare sled and a tenth of the rooms
    World,
    /// The players on that large world, against a new one
    Serving,
    /// A server with no players
    Idle,
    /// Memory, while a twentieth of the players at a time come and go
    Churn,
    /// What the journal costs with the players, against the same load with no journal
    Journal,
    /// `recover` of the large world, against `restore`
    Recovery,
    /// A fifth of the players on WebSockets, against as many on UDP
    Browsers,
    /// The players spread over the world in parties of four, against bare renet
    Fours,
    /// Ten times the players' recorded inputs through the realm alone, on 1, 2 and 8 threads
    Realm,
    /// Others' wait for a commit while a hero logs in with a tenth of the large world on their map
    Login,
}

/// How large the benchmarks are.
#[derive(Clone, Debug)]
pub struct BenchConfig {
    pub players: u32,
    pub rooms: u64,
    /// How long the players play, and how long the others come and go.
    pub play: Duration,
    pub churn: Duration,
    pub setup: Setup,
}

impl BenchConfig {
    /// A server for one measurement, with its own world.
    fn test_server(&self) -> Result<TestServer> {
        TestServer::new(self.setup.clone())
    }
}

impl Part {
    pub fn run(self, config: &BenchConfig, report: &mut Report) -> Result<()> {
        match self {
            Part::Players => load::players(config, report),
            Part::Traffic => traffic::traffic(config, report),
            Part::Crowd => traffic::crowd(config, report),
            Part::World => world::commands(config, report),
            Part::Serving => load::serving(config, report),
            Part::Idle => idle::idle(config, report),
            Part::Churn => idle::churn(config, report),
            Part::Journal => load::journal(config, report),
            Part::Browsers => load::browsers(config, report),
            Part::Fours => load::fours(config, report),
            Part::Realm => realm::realm(config, report),
            Part::Login => login::login(config, report),
            Part::Recovery => recovery::recover(config, report),
        }
    }
}

/// This program, as one of the baselines.
fn baseline(arguments: &[&str]) -> Result<Command> {
    let mut command = Command::new(current_exe()?);
    command.arg("baseline").args(arguments);
    Ok(command)
}
