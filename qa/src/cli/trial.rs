//! Runs one scenario and reports how it went.

use std::time::Instant;

use anyhow::Result;
use hollow_server::console::Output;
use serde_json::json;

use super::Fatal;
use crate::venue::{Setup, Venue};

const SPEED: u32 = 8;

/// True if it passed. A failure keeps its world and logs, and prints this command with its seed and `more` flags.
pub(super) fn run(
    name: &str,
    mut setup: Setup,
    more: &[&str],
    output: Output,
    scenario: impl FnOnce(&mut Venue) -> Result<String>,
) -> Result<bool> {
    setup.speed.get_or_insert(SPEED);
    let (mut venue, started) = (Venue::new(setup)?, Instant::now());
    let outcome = scenario(&mut venue).and_then(|summary| venue.stop().map(|()| summary));
    let (seed, seconds) = (venue.setup.seed, (started.elapsed().as_secs_f64() * 10.0).round() / 10.0);
    match outcome {
        Ok(summary) => {
            let record =
                json!({"scenario": name, "passed": true, "seconds": seconds, "seed": seed, "summary": summary});
            output.emit(&record, format_args!("pass  {name:16} {seconds:6.1} s  {summary}"));
            Ok(true)
        }
        Err(error) if error.is::<Fatal>() => Err(error),
        Err(error) => {
            let (reason, kept, repeat) = (format!("{error:#}"), venue.keep().display().to_string(), repeat(seed, more));
            let record = json!({
                "scenario": name, "passed": false, "seconds": seconds, "seed": seed, "reason": reason, "kept": kept,
                "repeat": repeat,
            });
            let text =
                format!("FAIL  {name:16} {seconds:6.1} s  {reason}\n      kept:   {kept}\n      repeat: {repeat}");
            output.emit(&record, text);
            Ok(false)
        }
    }
}

/// This program's command line, ready to paste into a shell, with the flags that it left to chance.
fn repeat(seed: Option<u64>, more: &[&str]) -> String {
    let mut words: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    let seed = seed.map(|seed| format!("--seed={seed}"));
    for flag in seed.iter().map(String::as_str).chain(more.iter().copied()) {
        if !words.iter().any(|word| word.split('=').next() == flag.split('=').next()) {
            words.push(flag.into());
        }
    }
    let quoted = |word: &String| match word.chars().all(|c| c.is_ascii_alphanumeric() || "+-=,./:_".contains(c)) {
        true => word.clone(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    format!("hollow-qa {}", words.iter().map(quoted).collect::<Vec<_>>().join(" "))
}
