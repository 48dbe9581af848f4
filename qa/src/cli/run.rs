//! `run`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use hollow_common::console::printable;
use hollow_server::console::Output;

use super::{
    runner::{self, ScenarioResult},
    suite::Suite,
};
use crate::{
    harness::{
        login::Transport,
        test_server::{Setup, TestServer, random},
    },
    scenario::file::{ScenarioFile, read_all},
};

/// Run scenario files: players side by side, with faults and expectations. The manual's page on QA lists the steps
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hollow-qa run meeting.toml
  hollow-qa run my-scenarios --junit results.xml --report failures

A scenario file:
  seed = 7
  [players]
  Ada  = [\"go +x +x\", \"signal far\", \"await back\", \"kill-server\", \"go -x\", \"expect cell 1,0,0\"]
  Bram = [\"go down\", \"await far\", \"drop\", \"rejoin\", \"expect cell 0,-1,0\", \"signal back\"]

A flag wins over the file's key of the same name. Exits with 1 if a scenario fails, and 2 if one cannot be read.")]
pub(super) struct Args {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let files = read_all(&self.files)?;
        files.iter().try_for_each(|file| file.check_fits(&self.setup))?;
        for file in files.iter().filter(|file| self.setup.connect.is_some() && !file.keys_for_own_server().is_empty()) {
            let keys = file.keys_for_own_server().join("`, `");
            eprintln!(
                "{}",
                printable(&format!("warning: {}: with --connect, these have no effect: `{keys}`", file.path.display()))
            );
        }
        let shared_seed = files[0].seed.filter(|seed| files.iter().all(|file| file.seed == Some(*seed)));
        let usual_seed = self.setup.seed.or(shared_seed).unwrap_or_else(|| random().into());
        let names = files.iter().map(ScenarioFile::name).collect();
        let setup = Setup { seed: Some(usual_seed), ..self.setup.clone() };
        let mut suite = Suite::begin("run", &setup, names, self.junit.clone())?;
        suite.print_heading("", output);
        for file in &files {
            let is_new_world = self.setup.connect.is_none() && self.setup.world.is_none() && !file.has_world();
            let seed = self.setup.seed.or(file.seed.or(Some(usual_seed)).filter(|_| is_new_world));
            let speed = self.setup.speed.or(file.speed).or(Some(runner::SPEED));
            let mut test_server = TestServer::new(Setup { seed, speed, ..self.setup.clone() })?;
            test_server.setup.seed = seed;
            let (outcome, seconds) = runner::play(&mut test_server, |test_server| file.play(test_server));
            ensure!(!runner::is_interrupted(), "interrupted");
            let repeat = self.repeating(&file.path, seed);
            suite.add(ScenarioResult::new(&file.name(), test_server, outcome, seconds, &repeat), output)?;
        }
        suite.finish(output)
    }

    /// The arguments that run one file as this run did.
    fn repeating(&self, file: &Path, seed: Option<u64>) -> Vec<String> {
        let Setup { connect, world, peaceful, speed, transport, profile, password_file, trust, report, server, .. } =
            &self.setup;
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let transport = transport.to_possible_value().filter(|_| *transport != Transport::default());
        let flags = [
            ("seed", seed.map(|seed| seed.to_string())),
            ("speed", speed.map(|speed| speed.to_string())),
            ("transport", transport.map(|transport| transport.get_name().into())),
            ("connect", connect.clone()),
            ("trust", trust.clone()),
            ("world", path(world)),
            ("profile", path(profile)),
            ("password-file", path(password_file)),
            ("server", path(server)),
            ("report", path(report)),
        ];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", value?)));
        ["run".into(), file.display().to_string()]
            .into_iter()
            .chain(flags)
            .chain(peaceful.then(|| "--peaceful".into()))
            .collect()
    }
}
