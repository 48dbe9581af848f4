//! Several scenarios in a row, with one table, one JUnit file and one summary.

use std::{path::PathBuf, time::Instant};

use anyhow::{Result, ensure};
use hollow_server::console::Output;
use serde_json::json;

use super::{
    Fatal, junit,
    runner::{self, ScenarioResult},
};
use crate::harness::{process::ServerCommand, test_server::Setup};

pub(super) struct Suite {
    /// The subcommand that runs it.
    pub command: &'static str,
    /// The version and the path of the program under test, or the address of the server.
    pub server: String,
    pub seed: u64,
    pub planned: Vec<String>,
    pub verdicts: Vec<ScenarioResult>,
    junit: Option<PathBuf>,
    started: Instant,
}

impl Suite {
    /// It writes the JUnit file at once, so that a bad path costs no wait and an earlier pass is never left behind.
    pub fn begin(command: &'static str, setup: &Setup, planned: Vec<String>, junit: Option<PathBuf>) -> Result<Suite> {
        let server = match &setup.connect {
            Some(address) => format!("The server at {address}"),
            None => ServerCommand::new(setup.server.clone(), "none".into()).version()?,
        };
        let seed = setup.seed.unwrap_or_default();
        let suite = Suite { command, server, seed, planned, verdicts: Vec::new(), junit, started: Instant::now() };
        suite.save()?;
        Ok(suite)
    }

    /// `detail` follows the server's name.
    pub fn print_heading(&self, detail: &str, output: Output) {
        if !output.is_json() {
            let heading = runner::row("Result", "Scenario", "Time", "Details");
            output.emit(&(), format_args!("{}{detail}\n\n{heading}", self.server));
        }
    }

    pub fn add(&mut self, result: ScenarioResult, output: Output) -> Result<(), Fatal> {
        result.print(output);
        self.verdicts.push(result);
        self.save()
    }

    pub fn failures(&self) -> impl Iterator<Item = &ScenarioResult> {
        self.verdicts.iter().filter(|result| result.outcome.is_err())
    }

    /// Prints the summary, and fails if any scenario has.
    pub fn finish(&self, output: Output) -> Result<()> {
        let failed: Vec<&str> = self.failures().map(|result| result.name.as_str()).collect();
        let ran = self.verdicts.len();
        let skipped = self.planned.len() - ran;
        let seconds = runner::seconds_since(self.started);
        let record = json!({
            "event": "summary", "passed": failed.is_empty(), "ran": ran, "failed": failed, "skipped": skipped,
            "seconds": seconds, "seed": self.seed, "server": self.server,
        });
        let rest = if skipped > 0 { format!(", and {skipped} could not be run") } else { String::new() };
        output.emit(&record, format_args!("\n{} of {ran} passed in {seconds:.0} s{rest}.", ran - failed.len()));
        let seed = self.failures().find_map(|result| result.seed).map(|seed| format!(", with seed {seed}"));
        let seed = seed.unwrap_or_default();
        ensure!(failed.is_empty(), "{} of {ran} scenarios failed{seed}: {}", failed.len(), failed.join(", "));
        Ok(())
    }

    fn save(&self) -> Result<(), Fatal> {
        self.junit.as_deref().map_or(Ok(()), |path| junit::write(path, self))
    }
}
