//! `community`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use hollow_server::console::Output;
use hollow_shared::Seed;
use serde_json::json;

use super::runs::read_content;
use crate::community::{self, Report};

/// Runs before these are left out of the share that meets a trace, since the world is still empty.
const WARM_UP_RUNS: usize = 20;
const DEEP: u32 = 30;

/// Let bots share one world, run after run, and report how its seals, waygates and graves are used
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-qa community --players 10\n  hollow-qa community --players 200 --runs 3 --json"
)]
pub(super) struct Args {
    /// How many bots. A tenth of them play at a time
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    players: u32,
    /// How many runs each plays
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    runs: u32,
    /// The seed of the world and of the bots' skill
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play with the pack in this folder
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let content = read_content(self.content.as_deref())?;
        let report = community::play(Seed(self.seed), content, self.players, self.runs)?;
        for seal in &report.seals {
            let each = f64::from(seal.attempts) / f64::from(seal.players);
            output.emit(
                &json!({"event": "seal", "cell": seal.cell, "attempts": seal.attempts, "players": seal.players}),
                format_args!(
                    "The seal in {} took {} attempts: {each:.1} for each of {} players.",
                    seal.cell, seal.attempts, seal.players
                ),
            );
        }
        sum_up(&report, output);
        Ok(())
    }
}

fn sum_up(Report { runs, seals, gates, endings }: &Report, output: Output) {
    let percent = |part: i64, whole: i64| (whole > 0).then(|| 100 * part / whole);
    let (attempts, players) = seals.iter().fold((0, 0), |sums, seal| (sums.0 + seal.attempts, sums.1 + seal.players));
    let each = (players > 0).then(|| (f64::from(attempts) / f64::from(players) * 10.0).round() / 10.0);
    let later = runs.get(WARM_UP_RUNS..).unwrap_or_default();
    let traces = percent(later.iter().filter(|run| run.met_trace).count() as i64, later.len() as i64);
    let deep: Vec<_> = runs.iter().filter(|run| run.depth.0 > DEEP).collect();
    let (kept, spent) = deep.iter().fold((0, 0), |sums, run| (sums.0 + run.kept, sums.1 + run.spent));
    let unspent = percent(kept.max(0), kept + spent);
    let shown = |figure: Option<i64>| figure.map_or("none".into(), |figure| format!("{figure}%"));
    let text = format!(
        "{} runs broke {} seals, built {gates} waygates and won {endings} last fights.\n\
         Attempts on a seal for each player: {}.\n\
         Runs after the first {WARM_UP_RUNS} that met another player's grave, wound or payment: {}.\n\
         Shards left unspent by the {} runs past depth {DEEP}: {}.",
        runs.len(),
        seals.len(),
        each.map_or("none".into(), |each| each.to_string()),
        shown(traces),
        deep.len(),
        shown(unspent),
    );
    let record = json!({
        "event": "summary", "runs": runs.len(), "seals": seals.len(), "gates": gates, "endings": endings,
        "attempts_a_player": each, "met_trace_percent": traces, "deep_runs": deep.len(), "unspent_percent": unspent,
    });
    output.emit(&record, text);
}
