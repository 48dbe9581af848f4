//! `gate`.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::{
    builder::{PossibleValue, StringValueParser, TypedValueParser},
    value_parser,
};
use hollow_server::console::Output;
use serde_json::json;

use super::{
    Fatal,
    runner::{self, ScenarioResult},
    suite::Suite,
};
use crate::{
    harness::{
        copy::copy_any_world,
        process::ServerCommand,
        test_server::{Setup, TestServer, random},
    },
    scenario::{
        GATE,
        file::{ScenarioFile, nearest, read_all},
        upgrade,
    },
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
  hollow-qa gate my-scenarios
  hollow-qa gate --only die-mid-encounter --seed 42
  hollow-qa gate --server new/hollow-server --world saves/world

It takes four or five minutes. A failure exits with 1, and prints its seed and the command that repeats it.")]
pub(super) struct Args {
    /// A folder of scenario files, to run after the gate's own
    #[arg(value_name = "DIR")]
    scenarios: Option<PathBuf>,
    /// Say what each scenario checks, and run none
    #[arg(long)]
    list: bool,
    /// Run only these scenarios
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = ScenarioName)]
    only: Vec<String>,
    /// The seed of the new worlds [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run the clock N times faster
    #[arg(long, value_name = "N", default_value_t = runner::SPEED, value_parser = value_parser!(u32).range(1..=64))]
    speed: u32,
    /// Rehearse an upgrade on copies of this world or backup, which may be of any format, and served; it is never changed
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

/// Takes any name, since a scenario file may have it, and offers the built-in ones to a shell's completion.
#[derive(Clone)]
struct ScenarioName;

impl TypedValueParser for ScenarioName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(claims().map(|row| PossibleValue::new(row.0))))
    }
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let files = read_all(self.scenarios.as_slice())?;
        if self.list {
            let of_files = files.iter().map(|file| (file.name(), format!("The steps of {}", file.path.display())));
            for (name, claim) in claims().map(|row| (row.0.into(), row.1.into())).chain(of_files) {
                output.emit(&json!({"scenario": name, "claim": claim}), format_args!("{name:23}  {claim}"));
            }
            return Ok(());
        }
        let seed = self.seed.unwrap_or_else(|| random().into());
        let (server, report) = (self.server.clone(), self.report.clone());
        let setup = Setup { seed: Some(seed), speed: Some(self.speed), server, report, ..Setup::default() };
        let mut suite = Suite::begin("gate", &setup, self.plan(&files)?, self.junit.clone())?;
        let shelf = TestServer::new(setup.clone())?;
        let (original, upgraded) = (shelf.scratch("original"), shelf.scratch("upgraded"));
        if let Some(world) = &self.world {
            let copied = copy_any_world(&ServerCommand::new(self.server.clone(), world.clone()), &original);
            copied.map_err(|error| Fatal { status: 3, reason: format!("{error:#}") })?;
        }
        let on = self.world.as_ref().map(|world| format!(", on copies of {}", world.display())).unwrap_or_default();
        suite.print_heading(&format!(", seed {seed}{on}"), output);

        for name in suite.planned.clone() {
            let mut test_server = TestServer::new(setup.clone())?;
            let built_in = GATE.iter().find(|row| row.name == name);
            let file = files.iter().find(|file| file.name() == name);
            let play = |test_server: &mut TestServer| match (built_in, file) {
                (Some(scenario), _) => self.play_on(&upgraded, scenario.needs_new_world, test_server, scenario.play),
                (None, Some(file)) => {
                    test_server.setup.seed = file.seed.or(test_server.setup.seed);
                    test_server.setup.speed = file.speed.or(test_server.setup.speed);
                    self.play_on(&upgraded, file.seed.is_some() || file.has_world(), test_server, |it| file.play(it))
                }
                (None, None) => {
                    test_server.use_copy_of(&original).and_then(|()| upgrade::own_world(test_server, &upgraded))
                }
            };
            let (outcome, seconds) = runner::play(&mut test_server, play);
            ensure!(!runner::is_interrupted(), "interrupted");
            let is_stuck = name == OWN_WORLD && outcome.is_err();
            suite
                .add(ScenarioResult::new(&name, test_server, outcome, seconds, &self.repeating(&name, seed)), output)?;
            if is_stuck {
                break;
            }
        }
        suite.finish(output)
    }

    /// With `--world`, plays on a copy of the upgraded world, unless the scenario needs one of its own.
    fn play_on(
        &self,
        upgraded: &Path,
        needs_own_world: bool,
        test_server: &mut TestServer,
        play: impl FnOnce(&mut TestServer) -> Result<String>,
    ) -> Result<String> {
        match &self.world {
            None => play(test_server),
            Some(_) if needs_own_world => play(test_server).map(|summary| summary + " (not on your world)"),
            Some(_) => test_server.use_copy_of(upgraded).and_then(|()| play(test_server)),
        }
    }

    /// The names of the scenarios to run, in order.
    fn plan(&self, files: &[ScenarioFile]) -> Result<Vec<String>, Fatal> {
        let mut names: Vec<String> = claims().map(|row| row.0.into()).collect();
        for file in files {
            if names.contains(&file.name()) {
                let problem = "the gate has another scenario of that name; rename the file";
                return Err(Fatal::usage(format!("{}: {problem}", file.path.display())));
            }
            names.push(file.name());
        }
        if let Some(unknown) = self.only.iter().find(|only| !names.contains(only)) {
            return Err(Fatal::usage(format!("there is no scenario `{unknown}`{}", nearest(unknown, &names))));
        }
        let is_chosen = |name: &String| name != OWN_WORLD && (self.only.is_empty() || self.only.contains(name));
        let chosen = names.into_iter().filter(is_chosen);
        let Some(world) = &self.world else {
            return if self.only.iter().any(|name| name == OWN_WORLD) {
                Err(Fatal::usage(format!("{OWN_WORLD} needs the world's folder, as --world")))
            } else {
                Ok(chosen.collect())
            };
        };
        if !world.is_file() && !world.join("world.toml").is_file() {
            return Err(Fatal { status: 3, reason: format!("there is no world at {}", world.display()) });
        }
        let real = |path: &Path| std::path::absolute(path).ok()?.ancestors().find_map(|path| path.canonicalize().ok());
        let is_inside =
            |path: &&PathBuf| real(path).zip(real(world)).is_some_and(|(path, world)| path.starts_with(world));
        match [&self.report, &self.junit].into_iter().flatten().find(is_inside) {
            Some(path) => {
                Err(Fatal::usage(format!("{} is inside the world, which must stay as it is", path.display())))
            }
            None => Ok([OWN_WORLD.into()].into_iter().chain(chosen).collect()),
        }
    }

    /// The arguments that run one scenario as this run did.
    fn repeating(&self, name: &str, seed: u64) -> Vec<String> {
        let mut words = vec!["gate".into(), format!("--only={name}"), format!("--seed={seed}")];
        words.extend(self.scenarios.as_ref().map(|folder| folder.display().to_string()));
        words.extend((self.speed != runner::SPEED).then(|| format!("--speed={}", self.speed)));
        for (flag, path) in [("world", &self.world), ("server", &self.server), ("report", &self.report)] {
            words.extend(path.as_ref().map(|path| format!("--{flag}={}", path.display())));
        }
        words
    }
}

/// Each scenario's name, and what is so if it passes.
fn claims() -> impl Iterator<Item = (&'static str, &'static str)> {
    GATE.iter().map(|row| (row.name, row.claim)).chain([(OWN_WORLD, OWN_WORLD_CLAIM)])
}
