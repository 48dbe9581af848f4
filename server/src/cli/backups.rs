//! The `backups` command: lists a world's backups, and the times that `recover` can reach.

use std::{collections::HashMap, path::PathBuf};

use hollow_common::Error;
use hollow_store::{
    BackupDir, WorldDir,
    config::Config,
    tools::{
        archive,
        backups::{Catalog, TimeRange},
    },
};
use indicatif::HumanBytes;
use serde_json::json;

use super::Context;

/// List a world's backups, and the stretches of time that `recover` can reach; it may be being served
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hollow-server backups --world saves/embers
  hollow-server backups --verify

With --verify it exits with 1 if a file is damaged.")]
pub(super) struct Args {
    /// Read every backup and the whole journal through
    #[arg(long)]
    verify: bool,
    /// Where the backups and the journal are, if server.toml is lost
    #[arg(long, value_name = "DIR")]
    backup_dir: Option<PathBuf>,
}

impl Args {
    pub fn run(self, Context { world, output }: Context) -> Result<(), Error> {
        let folder = match self.backup_dir {
            Some(folder) if folder.is_dir() => folder,
            Some(folder) => return Err(Error::usage(format!("{} is not a folder", folder.display()))),
            None => BackupDir::configured(world, &Config::read(world)?).path().into(),
        };
        if !folder.exists() && !WorldDir::is_world(world) {
            WorldDir::at(world)?.existing()?;
        }
        let catalog = Catalog::read(&folder)?;
        let heading = |text: String| (!output.is_json()).then(|| output.emit(&(), text));
        heading(format!("Backups in {}:{}", folder.display(), if catalog.backups.is_empty() { " none" } else { "" }));
        let mut errors = HashMap::new();
        for backup in &catalog.backups {
            let file = backup.path.file_name().unwrap_or_default().display();
            let is_read = self.verify || backup.manifest.is_none();
            let error = is_read.then(|| archive::VerifiedArchive::open(&backup.path).err()).flatten();
            let status = match &error {
                Some(_) => "  DAMAGED",
                None if is_read => "  sound",
                None => "",
            };
            let record = json!({
                "event": "backup", "file": backup.path.to_string_lossy(), "time": backup.time.to_string(),
                "bytes": backup.bytes, "format": backup.manifest.as_ref().map(|manifest| manifest.format),
                "sound": is_read.then_some(error.is_none()), "fault": error.as_ref().map(Error::to_string),
            });
            let time = backup.time.to_string();
            let size = HumanBytes(backup.bytes).to_string();
            output.emit(&record, format_args!("  {time:24}  {size:>11}  {file}{status}"));
            errors.extend(error.map(|error| (&backup.path, error)));
        }

        let is_sound = |path: &PathBuf| !errors.contains_key(path);
        let (time_ranges, damaged) = catalog.time_ranges(self.verify.then_some(&is_sound));
        heading(format!("`recover --to` can reach:{}", if time_ranges.is_empty() { " nothing" } else { "" }));
        for TimeRange { from, to } in time_ranges {
            let record = json!({"event": "stretch", "from": from.to_string(), "to": to.to_string()});
            output.emit(&record, if from == to { format!("  {from}") } else { format!("  {from} to {to}") });
        }
        for file in &damaged {
            let record = json!({"event": "damaged-segment", "file": file.to_string_lossy()});
            output.emit(&record, format_args!("The journal is damaged or cut short in {}.", file.display()));
        }
        match errors.len() + damaged.len() {
            files @ 1.. if self.verify => {
                Err(Error::failed(format!("damaged files: {files}; `recover` passes over them")))
            }
            _ => Ok(()),
        }
    }
}
