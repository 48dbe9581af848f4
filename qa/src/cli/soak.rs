//! `soak`.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering},
        mpsc,
    },
    thread,
    time::Instant,
};

use anyhow::{Result, ensure};
use clap::value_parser;
use hollow_server::{Soak, console::Output, stop_on_signal};
use hollow_shared::{Seed, TICKS_PER_SECOND};
use serde_json::json;

use super::Fatal;
use crate::harness::test_server::random;

const HOUR: u64 = 3600 * TICKS_PER_SECOND as u64;
const MAX_HOURS: f64 = 1e6;

/// Play whole worlds in simulated time, under network faults, failed commits and crashes, and audit every tick
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hollow-qa soak --seed 1\n  hollow-qa soak --seed 1 --hours 1000 --jobs 4 --json")]
pub(super) struct Args {
    /// The first world's seed; the rest count up from it [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Player-hours in all. A world lasts an hour for each of its players, and then the next begins
    #[arg(long, value_name = "HOURS", default_value_t = 2.0, value_parser = hours)]
    hours: f64,
    /// Players in each world
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u8).range(1..))]
    players: u8,
    /// Worlds to run at once, a thread each. It changes no result
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    jobs: u16,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let (first, stop, started) = (self.seed.unwrap_or_else(|| random().into()), stop_on_signal(), Instant::now());
        let (next, (sender, results)) = (AtomicU64::new(0), mpsc::channel());
        let (mut worlds, mut failed, mut ticks, mut counts) = (0, 0, 0, BTreeMap::new());
        thread::scope(|scope| {
            for sender in vec![sender; self.jobs.into()] {
                let (args, next, stop) = (&self, &next, &*stop);
                scope.spawn(move || {
                    while let Some(result) = args.world(first, next.fetch_add(1, Ordering::Relaxed), stop)
                        && sender.send(result).is_ok()
                    {}
                });
            }
            for (seed, length, soak) in results {
                let soak = soak.map_err(Fatal::from)?;
                self.report(seed, length, &soak, output);
                (worlds, failed, ticks) =
                    (worlds + 1, failed + u32::from(soak.failure.is_some()), ticks + soak.player_ticks);
                soak.counts.into_iter().for_each(|(what, count)| *counts.entry(what).or_insert(0) += count);
            }
            anyhow::Ok(())
        })?;
        let (hours, seconds) = (in_hours(ticks), (started.elapsed().as_secs_f64() * 10.0).round() / 10.0);
        let record = json!({
            "event": "summary", "worlds": worlds, "failed": failed, "player_hours": hours, "seconds": seconds,
            "counts": counts,
        });
        let lines = counts.iter().map(|(what, count)| format!("\n{count:12}  {}", what.replace('_', " ")));
        let text = format!("{hours} player-hours in {worlds} worlds took {seconds} s.{}", lines.collect::<String>());
        output.emit(&record, text);
        ensure!(failed == 0, "{failed} of {worlds} worlds failed");
        ensure!(!stop.load(Ordering::Relaxed), "interrupted");
        Ok(())
    }

    /// Runs the world of that number, unless earlier ones make up the hours. Gives its seed and its length too.
    fn world(
        &self,
        first: u64,
        index: u64,
        stop: &AtomicBool,
    ) -> Option<(u64, u64, Result<Soak, hollow_server::Error>)> {
        let (total, each) = (((self.hours * HOUR as f64).round() as u64).max(1), u64::from(self.players) * HOUR);
        let (seed, length) = (first.wrapping_add(index), total.saturating_sub(index * each).min(each));
        (length > 0 && !stop.load(Ordering::Relaxed))
            .then(|| (seed, length, Soak::run(Seed(seed), self.players, length, stop)))
    }

    fn report(&self, seed: u64, length: u64, soak: &Soak, output: Output) {
        let (hours, checksum) = (in_hours(soak.player_ticks), format!("{:08x}", soak.checksum));
        let mut record = json!({
            "event": "world", "seed": seed, "passed": soak.failure.is_none(), "player_hours": hours, "tick": soak.ticks,
            "checksum": checksum, "counts": soak.counts,
        });
        let mut text = format!("pass  seed {seed}: {hours} player-hours, checksum {checksum}");
        if let Some(reason) = &soak.failure {
            let (time, repeat) = (clock(soak.ticks), repeat(seed, self.players, length));
            text = format!("FAIL  seed {seed}, at {time} (tick {}): {reason}\n      repeat: {repeat}", soak.ticks);
            (record["reason"], record["time"], record["repeat"]) = (json!(reason), json!(time), json!(repeat));
        }
        output.emit(&record, text);
    }
}

/// The command that runs one world again.
fn repeat(seed: u64, players: u8, player_ticks: u64) -> String {
    format!("hollow-qa soak --seed {seed} --players {players} --hours {}", player_ticks as f64 / HOUR as f64)
}

fn clock(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn in_hours(ticks: u64) -> f64 {
    (ticks as f64 / HOUR as f64 * 100.0).round() / 100.0
}

fn hours(text: &str) -> Result<f64, String> {
    let hours = text.parse().ok().filter(|&hours: &f64| hours > 0.0 && hours <= MAX_HOURS);
    hours.ok_or_else(|| format!("expected a number above 0 and at most {MAX_HOURS}"))
}
