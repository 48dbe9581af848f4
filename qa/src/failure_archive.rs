//! The one file that a failed scenario leaves for a ticket.
//!
//! It takes only logs, recordings and scenario files from the scenario's folder, so no key or password can get in.

mod page;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use hollow_common::timestamp::Timestamp;
use hollow_shared::recording::Recording;

use crate::harness::event_log::LoggedEvent;

/// The name under which a scenario file is kept.
pub const SCENARIO_FILE: &str = "scenario.toml";
/// The latest are kept.
const MAX_RECORDINGS: usize = 200;

pub struct FailureReport<'a> {
    pub scenario: &'a str,
    pub message: String,
    pub seed: Option<u64>,
    pub repeat: &'a str,
    /// The version of the server, with its commit.
    pub server: String,
    pub events: Vec<LoggedEvent>,
}

impl FailureReport<'_> {
    /// Writes the archive beside the folder that the scenario kept, and returns its path.
    pub fn write_beside(&self, kept: &Path) -> Result<PathBuf> {
        let path = kept.with_extension("tar.gz");
        let root = Path::new(kept.file_name().context("the kept folder has no name")?);
        let file = File::create_new(&path).with_context(|| format!("cannot write {}", path.display()))?;
        let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::default()));
        let mut add = |name: &Path, bytes: &[u8]| {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(0o644);
            header.set_mtime(Timestamp::now().0.unsigned_abs() / 1000);
            archive.append_data(&mut header, root.join(name), bytes)
        };
        let summary: String = self.facts().iter().map(|(label, value)| format!("{label}: {value}\n")).collect();
        add("failure.txt".as_ref(), summary.as_bytes())?;
        add("report.html".as_ref(), page::render(self).as_bytes())?;
        let lines = self.events.iter().map(|event| serde_json::to_string(event).map(|line| line + "\n"));
        add("events.jsonl".as_ref(), lines.collect::<Result<String, _>>()?.as_bytes())?;

        let is_text = |path: &&PathBuf| has_extension(path, "log") || path.ends_with(SCENARIO_FILE);
        let entries = list(kept);
        let recordings = entries.iter().flat_map(|world| {
            let files = list(&world.join("recordings")).into_iter().rev();
            files.filter(|path| has_extension(path, Recording::EXTENSION)).take(MAX_RECORDINGS)
        });
        for path in entries.iter().filter(is_text).cloned().chain(recordings) {
            add(path.strip_prefix(kept)?, &fs::read(&path)?)?;
        }
        archive.into_inner()?.finish()?;
        Ok(path)
    }

    /// Labels and values. The message comes first.
    fn facts(&self) -> [(&'static str, String); 6] {
        [
            ("Failure", self.message.clone()),
            ("Scenario", self.scenario.into()),
            ("Seed", self.seed.map_or("that of the world".into(), |seed| seed.to_string())),
            ("Repeat", self.repeat.into()),
            ("Bots", format!("hollow-qa {} ({})", env!("CARGO_PKG_VERSION"), crate::COMMIT)),
            ("Server", self.server.clone()),
        ]
    }
}

/// A folder's entries, sorted. What is not a folder has none.
fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}
