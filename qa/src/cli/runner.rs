//! Runs one scenario, and reports how it went.

use std::{env::args_os, path::PathBuf, sync::atomic::Ordering, time::Instant};

use anyhow::{Result, ensure};
use hollow_server::{console::Output, stop_on_signal};
use serde_json::json;

use super::{Fatal, suite::Suite};
use crate::{
    failure_archive::FailureReport,
    harness::{
        process::ServerCommand,
        test_server::{Setup, TestServer},
    },
};

/// How many times faster than real time a scenario runs, unless told.
pub(super) const SPEED: u32 = 8;

/// How a scenario went.
pub(super) struct ScenarioResult {
    pub name: String,
    pub seconds: f64,
    pub seed: Option<u64>,
    /// Its summary, if it passed.
    pub outcome: Result<String, Failure>,
}

pub(super) struct Failure {
    pub error: anyhow::Error,
    /// The folder with its world and log.
    pub kept: String,
    /// The file to attach to a ticket, or why it could not be written.
    pub archive: Result<String>,
    /// The command that repeats it.
    pub repeat: String,
}

/// Runs a scenario as a command of its own. It fails if the scenario does.
pub(super) fn run(
    name: &'static str,
    setup: Setup,
    output: Output,
    scenario: impl FnOnce(&mut TestServer) -> Result<String>,
) -> Result<()> {
    run_with_junit(name, setup, None, output, scenario)
}

pub(super) fn run_with_junit(
    name: &'static str,
    mut setup: Setup,
    junit: Option<PathBuf>,
    output: Output,
    scenario: impl FnOnce(&mut TestServer) -> Result<String>,
) -> Result<()> {
    setup.speed.get_or_insert(SPEED);
    let mut words: Vec<String> = args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    let (given, mut test_server) = (setup.seed, TestServer::new(setup)?);
    words.extend(test_server.setup.seed.filter(|_| given.is_none()).map(|seed| format!("--seed={seed}")));
    let mut suite = Suite::begin(name, &test_server.setup, vec![name.into()], junit)?;
    match play(&mut test_server, scenario) {
        (Err(error), _) if error.is::<Fatal>() || is_interrupted() => Err(error),
        (outcome, seconds) => {
            suite.add(ScenarioResult::new(name, test_server, outcome, seconds, &words), output)?;
            ensure!(suite.failures().count() == 0, "the scenario failed");
            Ok(())
        }
    }
}

/// Plays a scenario and stops its server. Gives its outcome, and the seconds that it took.
pub(super) fn play(
    test_server: &mut TestServer,
    scenario: impl FnOnce(&mut TestServer) -> Result<String>,
) -> (Result<String>, f64) {
    let started = Instant::now();
    test_server.records_fights = true;
    let outcome = scenario(test_server).and_then(|summary| test_server.stop().map(|()| summary));
    (outcome, seconds_since(started))
}

pub(super) fn seconds_since(started: Instant) -> f64 {
    (started.elapsed().as_secs_f64() * 10.0).round() / 10.0
}

/// Whether Ctrl-C was pressed, in which case a failure says nothing about the server.
pub(super) fn is_interrupted() -> bool {
    stop_on_signal().load(Ordering::Relaxed)
}

impl ScenarioResult {
    /// A failure keeps its test server's folder. `arguments` are those of the command that repeats it.
    pub fn new(
        name: &str,
        test_server: TestServer,
        outcome: Result<String>,
        seconds: f64,
        arguments: &[String],
    ) -> ScenarioResult {
        let seed = test_server.setup.seed;
        let failure = |error: anyhow::Error| {
            let server = ServerCommand::new(test_server.setup.server.clone(), "none".into()).version();
            let server = server.ok().filter(|_| test_server.is_own()).unwrap_or("one that was already running".into());
            let events = test_server.events.clone();
            let kept = test_server.keep();
            let repeat = command(arguments);
            let message = format!("{error:#}");
            let report = FailureReport { scenario: name, message, seed, repeat: &repeat, server, events: events.all() };
            let archive = report.write_beside(&kept).map(|path| path.display().to_string());
            Failure { error, kept: kept.display().to_string(), archive, repeat }
        };
        ScenarioResult { name: name.into(), seconds, seed, outcome: outcome.map_err(failure) }
    }

    /// Prints it as a row of the table, or a line of JSON.
    pub fn print(&self, output: Output) {
        let ScenarioResult { name, seconds, seed, outcome } = self;
        let mut record = json!({"scenario": name, "passed": outcome.is_ok(), "seconds": seconds, "seed": seed});
        let text = match outcome {
            Ok(summary) => {
                record["summary"] = json!(summary);
                row("pass", name, &format!("{seconds:.1} s"), summary)
            }
            Err(failure) => {
                (record["reason"], record["kept"]) = (json!(failure.reason()), json!(failure.kept));
                record["repeat"] = json!(failure.repeat);
                record["archive"] = json!(failure.archive.as_ref().ok());
                let details = failure.details(*seed).replace('\n', "\n        ");
                format!("{}\n        {details}", row("FAIL", name, &format!("{seconds:.1} s"), &failure.reason()))
            }
        };
        output.emit(&record, text);
    }
}

impl Failure {
    pub fn reason(&self) -> String {
        format!("{:#}", self.error)
    }

    /// The lines that lead someone to it.
    pub fn details(&self, seed: Option<u64>) -> String {
        let seed = seed.map(|seed| format!("seed:   {seed}\n")).unwrap_or_default();
        let archive = self.archive.as_ref().map_or_else(|error| format!("not written: {error:#}"), String::clone);
        format!("{seed}kept:   {}\nticket: {archive}\nrepeat: {}", self.kept, self.repeat)
    }
}

/// A row of the table of results.
pub(super) fn row(result: &str, scenario: &str, time: &str, detail: &str) -> String {
    format!("{result:6}  {scenario:23}  {time:>7}  {detail}")
}

/// This program with those arguments, ready to paste into a shell.
fn command(arguments: &[String]) -> String {
    let program = args_os().next().map_or("hollow-qa".into(), |program| program.to_string_lossy().into_owned());
    let quoted = |word: &String| {
        if word.chars().all(|c| c.is_ascii_alphanumeric() || "+-=,./:_".contains(c)) {
            word.clone()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    [program].iter().chain(arguments).map(quoted).collect::<Vec<_>>().join(" ")
}
