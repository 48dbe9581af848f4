//! `runs`.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::atomic::Ordering,
};

use anyhow::{Context, Result, ensure};
use clap::{builder::PossibleValuesParser, value_parser};
use hollow_server::{console::Output, stop_on_signal};
use hollow_shared::{
    Seed,
    brain::{Policy, Report, Trial},
    content::{Content, Key},
    world::{Depth, RoomKind},
};
use hollow_store::content;
use serde_json::json;

use crate::harness::fatal::Fatal;

/// Play seeded runs with no server or window, and report depth, causes of death, and income against prices
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-qa runs\n  hollow-qa runs --runs 50 --policy blade --json\n  hollow-qa runs --content saves/embers/content --boon kindling"
)]
pub(super) struct Args {
    /// How many runs, each a new hero in a new world until their first death
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..=1_000_000))]
    runs: u64,
    /// The first run's seed; the rest count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Which upgrades the hero picks
    #[arg(long, default_value = "mix", value_parser = PossibleValuesParser::new(Policy::ALL.map(Policy::key)))]
    policy: String,
    /// End a run that gets this deep
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u32).range(1..=1000))]
    depth: u32,
    /// Play with the pack in this folder
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// Give every hero this boon from the start, besides those that they draft
    #[arg(long, value_name = "KEY")]
    boon: Option<Key>,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let policy = Policy::ALL.into_iter().find(|policy| policy.key() == self.policy).context("no such policy")?;
        let content = read_content(self.content.as_deref())?;
        if let Some(key) = self.boon.filter(|&key| content.power_named(key).is_none_or(|found| found.1.is_skill)) {
            return Err(Fatal::usage(format!(
                "no boon is called `{key}`; `hollow-server content init DIR` writes their list"
            ))
            .into());
        }
        let trial = Trial::new(policy).to_depth(Depth(self.depth)).with_content(content).with_boon(self.boon);
        let mut reports = Vec::new();
        for seed in (0..self.runs).map(|index| self.seed.wrapping_add(index)) {
            ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
            let report = trial.play(Seed(seed));
            if output.is_json() || report.stuck {
                let Report { depth, bosses, cause, stuck, income, spent, seconds, ended_in, .. } = report;
                let record = json!({
                                    "event": "run", "seed": seed, "depth": depth, "bosses": bosses, "cause": cause, "stuck": stuck,
                                    "income": income, "spent": spent, "seconds": seconds.round() as u64, "boons": report.boons, "ended_in": ended_in,
                });
                output.emit(&record, format_args!("Seed {seed} got stuck at depth {depth}."));
            }
            reports.push(report);
        }
        sum_up(&reports, content, output);
        ensure!(reports.iter().all(|report| !report.stuck), "a run got stuck");
        Ok(())
    }
}

/// The content of the pack in a folder, or else the built-in one.
pub(super) fn read_content(folder: Option<&Path>) -> Result<Content, Fatal> {
    let Some(folder) = folder else { return Ok(Content::default()) };
    content::of_folder(folder).map_err(|faults| content::refusal(folder, &faults).into())
}

fn sum_up(reports: &[Report], content: Content, output: Output) {
    let count = |is_so: fn(&Report) -> bool| reports.iter().filter(|report| is_so(report)).count();
    let (runs, first_boss, past_30, stuck) =
        (reports.len(), count(|r| r.bosses > 0), count(|r| r.depth.0 > 30), count(|r| r.stuck));
    let [low, median, high] = [10, 50, 90].map(|percent| percentile(reports.iter().map(|r| r.depth.0.into()), percent));
    let [income, spent] =
        [|r: &Report| r.income.0, |r: &Report| r.spent.0].map(|sum| percentile(reports.iter().map(sum), 50));
    let a_room = percentile(reports.iter().map(|r| r.income.0 / u64::from(r.depth.0.max(1))), 50);
    let mut causes: BTreeMap<&str, usize> = BTreeMap::new();
    reports.iter().for_each(|report| *causes.entry(report.cause.unwrap_or("alive")).or_default() += 1);
    let mut commonest: Vec<_> = causes.iter().collect();
    commonest.sort_by_key(|cause| std::cmp::Reverse(cause.1));

    let seconds = percentile(reports.iter().map(|r| r.seconds as u64), 50);
    let boons_used = reports.iter().flat_map(|report| &report.boons).collect::<BTreeSet<_>>().len();
    let shared = shared_boons_percent(reports);
    let boss_deaths =
        100 * count(|r| r.cause.is_some() && r.ended_in == Some(RoomKind::Boss)) / count(|r| r.cause.is_some()).max(1);
    let mut text = format!(
        "{runs} runs: {first_boss} beat the first boss, {past_30} passed depth 30, {stuck} got stuck.\n\
        Depth: median {median}; a tenth ended by {low}, and nine tenths by {high}.\n\
        Length: median {:.1} minutes. {boss_deaths}% of deaths were in boss rooms.\n\
         Boons: {boons_used} were used, and a run shared {shared}% of its own with the one before.\n\
         Ends: {}.\n\
        Shards, at the median: {income} earned, {a_room} a room, {spent} spent.\n\n\
        {:16} {:>6} {:>15} {:>12}",
        seconds as f64 / 60.0,
        commonest.iter().map(|(cause, runs)| format!("{cause} {runs}")).collect::<Vec<_>>().join(", "),
        "Item",
        "Price",
        "Rooms to earn",
        "Times bought",
    );
    let mut prices = Vec::new();
    for item in content.items() {
        let bought = reports.iter().flat_map(|report| &report.bought).filter(|purchase| purchase.0 == item).count();
        let (key, price) = (content.item(item).key, content.item(item).price.0);
        text += &format!("\n{key:16} {price:6} {:15.1} {bought:12}", price as f64 / a_room.max(1) as f64);
        prices.push(json!({"item": key, "price": price, "bought": bought}));
    }
    let record = json!({
        "event": "summary", "runs": runs, "beat_first_boss": first_boss, "passed_30": past_30, "stuck": stuck,
        "median_depth": median, "causes": causes, "median_income": income, "median_income_a_room": a_room,
        "median_spent": spent, "prices": prices, "median_seconds": seconds, "boons_used": boons_used,
        "shared_boons_percent": shared, "boss_deaths_percent": boss_deaths,
    });
    output.emit(&record, text);
}

/// Of the boons that runs ended with, the share that the run before had too.
fn shared_boons_percent(reports: &[Report]) -> usize {
    let held = || reports.windows(2).flat_map(|pair| pair[1].boons.iter().map(|boon| pair[0].boons.contains(boon)));
    100 * held().filter(|&is_shared| is_shared).count() / held().count().max(1)
}

fn percentile(values: impl Iterator<Item = u64>, percent: usize) -> u64 {
    let mut sorted: Vec<u64> = values.collect();
    sorted.sort_unstable();
    sorted.get(sorted.len() * percent / 100).copied().unwrap_or_default()
}
