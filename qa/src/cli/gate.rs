//! `gate`.

mod junit;

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Result, ensure};
use clap::{builder::PossibleValuesParser, value_parser};
use hollow_server::console::Output;
use serde_json::json;

use super::{
    Fatal,
    runner::{self, ScenarioResult},
};
use crate::{
    harness::{
        copy::{copy_any_world, copy_world},
        process::ServerCommand,
        test_server::{Setup, TestServer, random},
    },
    scenario::{GATE, upgrade},
};

/// The scenario that comes first with `--world`. Those after it start from the world that it leaves.
const OWN_WORLD: &str = "upgrade-own-world";
const OWN_WORLD_CLAIM: &str =
    "With --world: a copy is migrated with every field kept, its heroes log in, it grows, and it rolls back";

/// Run the release gate: every scenario, each against a real server on a world of its own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hollow-qa gate
  hollow-qa gate --junit gate.xml --report failures
  hollow-qa gate --only die-mid-encounter --seed 42
  hollow-qa gate --server new/hollow-server --world saves/world

It takes three or four minutes. A failure exits with 1, and prints its seed and the command that repeats it.")]
pub(super) struct Args {
    /// Say what each scenario checks, and run none
    #[arg(long)]
    list: bool,
    /// Run only these scenarios
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = PossibleValuesParser::new(claims().map(|row| row.0)))]
    only: Vec<String>,
    /// The seed of the new worlds [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run the clock N times faster
    #[arg(long, value_name = "N", default_value_t = runner::SPEED, value_parser = value_parser!(u32).range(1..=64))]
    speed: u32,
    /// Rehearse an upgrade on copies of this world, which may be of any format, and served; it is never changed
    #[arg(long, value_name = "DIR")]
    world: Option<PathBuf>,
    /// The hollow-server program to test [default: the one beside this program]
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where worlds are made, and a failure keeps its world and logs [default: the temporary folder]
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
}

/// A run of the gate, as far as it has come.
struct Run {
    /// The version and the path of the program under test.
    server: String,
    seed: u64,
    /// The scenarios chosen.
    planned: Vec<&'static str>,
    verdicts: Vec<ScenarioResult>,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        if self.list {
            for (name, claim) in claims() {
                output.emit(&json!({"scenario": name, "claim": claim}), format_args!("{name:23}  {claim}"));
            }
            return Ok(());
        }
        let (started, seed) = (Instant::now(), self.seed.unwrap_or_else(|| random().into()));
        let mut run = Run { server: self.identify_server()?, seed, planned: self.config()?, verdicts: Vec::new() };
        // Written now and after each scenario, so that a bad path costs no wait and an earlier pass is never left behind.
        let save = |run: &Run| self.junit.as_deref().map_or(Ok(()), |path| junit::write(path, run));
        save(&run)?;
        let (server, report) = (self.server.clone(), self.report.clone());
        let setup = Setup { seed: Some(seed), speed: Some(self.speed), server, report, ..Setup::default() };
        let shelf = TestServer::new(setup.clone())?;
        let (original, upgraded) = (shelf.scratch("original"), shelf.scratch("upgraded"));
        if let Some(world) = &self.world {
            let copied = copy_any_world(&ServerCommand::new(self.server.clone(), world.clone()), &original);
            copied.map_err(|error| Fatal { status: 3, reason: format!("{error:#}") })?;
        }
        if !output.is_json() {
            let on = self.world.as_ref().map(|world| format!(", on copies of {}", world.display())).unwrap_or_default();
            let heading = runner::row("Result", "Scenario", "Time", "Details");
            output.emit(&(), format_args!("{}, seed {seed}{on}\n\n{heading}", run.server));
        }

        for name in run.planned.clone() {
            let (scenario, mut test_server) =
                (GATE.iter().find(|row| row.name == name), TestServer::new(setup.clone())?);
            let (outcome, seconds) = runner::play(&mut test_server, |test_server| match scenario {
                None => {
                    use_copied_world(test_server, &original).and_then(|()| upgrade::own_world(test_server, &upgraded))
                }
                Some(scenario) if self.world.is_none() => (scenario.play)(test_server),
                Some(scenario) if scenario.needs_new_world => {
                    (scenario.play)(test_server).map(|it| it + " (not on your world)")
                }
                Some(scenario) => use_copied_world(test_server, &upgraded).and_then(|()| (scenario.play)(test_server)),
            });
            ensure!(!runner::is_interrupted(), "interrupted");
            let result = ScenarioResult::new(name, test_server, outcome, seconds, &self.repeating(name, seed));
            result.print(output);
            let is_stuck = scenario.is_none() && result.outcome.is_err();
            run.verdicts.push(result);
            save(&run)?;
            if is_stuck {
                break;
            }
        }
        run.sum_up(runner::seconds_since(started), output)
    }

    /// The names of the scenarios to run, in order.
    fn config(&self) -> Result<Vec<&'static str>, Fatal> {
        let is_chosen = |name: &&str| self.only.is_empty() || self.only.iter().any(|only| only == name);
        let chosen = GATE.iter().map(|row| row.name).filter(is_chosen);
        let Some(world) = &self.world else {
            return if self.only.iter().any(|name| name == OWN_WORLD) {
                Err(Fatal::usage(format!("{OWN_WORLD} needs the world's folder, as --world")))
            } else {
                Ok(chosen.collect())
            };
        };
        if !world.join("world.toml").is_file() {
            return Err(Fatal { status: 3, reason: format!("there is no world at {}", world.display()) });
        }
        let real = |path: &Path| std::path::absolute(path).ok()?.ancestors().find_map(|path| path.canonicalize().ok());
        let is_inside =
            |path: &&PathBuf| real(path).zip(real(world)).is_some_and(|(path, world)| path.starts_with(world));
        match [&self.report, &self.junit].into_iter().flatten().find(is_inside) {
            Some(path) => {
                Err(Fatal::usage(format!("{} is inside the world, which must stay as it is", path.display())))
            }
            None => Ok([OWN_WORLD].into_iter().chain(chosen).collect()),
        }
    }

    /// Refuses a program that cannot be run or is not a server, which would otherwise fail every scenario.
    fn identify_server(&self) -> Result<String> {
        let mut command = ServerCommand::new(self.server.clone(), "none".into()).command(&["--version"])?;
        let program = command.get_program().display().to_string();
        let ended = command.output().map_err(|cause| Fatal::usage(format!("cannot run {program}: {cause}")))?;
        let said = String::from_utf8_lossy(&ended.stdout);
        let version = said.lines().next().filter(|line| line.starts_with("hollow-server "));
        let version =
            version.ok_or_else(|| Fatal::usage(format!("{program} is not hollow-server, by its --version")))?;
        Ok(format!("{version} ({program})"))
    }

    /// The arguments that run one scenario as this run did.
    fn repeating(&self, name: &str, seed: u64) -> Vec<String> {
        let mut words = vec!["gate".into(), format!("--only={name}"), format!("--seed={seed}")];
        words.extend((self.speed != runner::SPEED).then(|| format!("--speed={}", self.speed)));
        for (flag, path) in [("world", &self.world), ("server", &self.server), ("report", &self.report)] {
            words.extend(path.as_ref().map(|path| format!("--{flag}={}", path.display())));
        }
        words
    }
}

impl Run {
    fn failures(&self) -> impl Iterator<Item = &ScenarioResult> {
        self.verdicts.iter().filter(|result| result.outcome.is_err())
    }

    fn sum_up(&self, seconds: f64, output: Output) -> Result<()> {
        let failed: Vec<&str> = self.failures().map(|result| result.name).collect();
        let (ran, skipped, seed) = (self.verdicts.len(), self.planned.len() - self.verdicts.len(), self.seed);
        let record = json!({
            "event": "summary", "passed": failed.is_empty(), "ran": ran, "failed": failed, "skipped": skipped,
            "seconds": seconds, "seed": seed, "server": self.server,
        });
        let rest = if skipped > 0 { format!(", and {skipped} could not be run") } else { String::new() };
        output.emit(&record, format_args!("\n{} of {ran} passed in {seconds:.0} s{rest}.", ran - failed.len()));
        ensure!(
            failed.is_empty(),
            "{} of {ran} scenarios failed, with seed {seed}: {}",
            failed.len(),
            failed.join(", ")
        );
        Ok(())
    }
}

/// Each scenario's name, and what is so if it passes.
fn claims() -> impl Iterator<Item = (&'static str, &'static str)> {
    GATE.iter().map(|row| (row.name, row.claim)).chain([(OWN_WORLD, OWN_WORLD_CLAIM)])
}

/// Gives a test server a copy of that world.
fn use_copied_world(test_server: &mut TestServer, world: &Path) -> Result<()> {
    test_server.use_copied_world();
    copy_world(world, &test_server.cli()?.world)
}
