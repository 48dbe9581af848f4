//! `replay`.

use std::{path::PathBuf, sync::atomic::Ordering};

use anyhow::{Result, ensure};
use hollow_server::{console::Output, stop_on_signal};
use hollow_shared::recording::{Divergence, Recording};
use serde_json::json;

use super::Fatal;
use crate::harness::recording;

/// Run recorded fights again, and confirm that each goes and ends as it did
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-qa replay report.fight\n  hollow-qa replay saves/world/recordings/*.fight --json"
)]
pub(super) struct Args {
    /// Recordings, as `hollow-server serve --record` keeps them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, output: Output) -> Result<()> {
        let mut differing = 0;
        for path in &self.files {
            ensure!(!stop_on_signal().load(Ordering::Relaxed), "interrupted");
            let (file, recording) = (path.to_string_lossy(), recording::read(path)?);
            let result = recording.rerun();
            if let (Err(cause @ Divergence::Impossible(_)), true) = (result, recording.is_of_this_build()) {
                return Err(Fatal::usage(format!("cannot replay {file}: {cause}")).into());
            }
            differing += usize::from(result.is_err());
            report(&file, &recording, result, output);
        }
        ensure!(differing == 0, "{differing} of {} fights went differently", self.files.len());
        Ok(())
    }
}

fn report(file: &str, recording: &Recording, result: Result<(), Divergence>, output: Output) {
    let (seed, cell, ending, length) = (recording.seed().0, recording.cell(), recording.ending(), recording.length());
    let mut record = json!({
        "event": "replayed", "file": file, "same": result.is_ok(), "seed": seed, "cell": cell, "ending": ending,
        "ticks": length.0, "heroes": recording.heroes(), "version": recording.version(),
        "same_build": recording.is_of_this_build(),
    });
    let heroes = recording.heroes().iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ");
    let story = format!("{heroes} in {cell} of world {seed}, {} after {:.1} s", ending.key(), length.seconds());
    let mut text = format!("{}  {file}: {story}", if result.is_ok() { "same   " } else { "DIFFERS" });
    if let Err(divergence) = result {
        let mut reason = divergence.to_string();
        if !recording.is_of_this_build() {
            reason += &format!("; it was recorded on other rules, by version {}", recording.version());
        }
        text += &format!("\n         {reason}");
        record["reason"] = json!(reason);
    }
    output.emit(&record, text);
}
