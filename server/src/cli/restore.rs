//! The `restore` command: makes a world from one backup.

use std::path::PathBuf;

use hollow_common::Error;
use hollow_migrations::CURRENT;
use hollow_store::tools::backups::{RestoreSource, restore, rollback_command};
use serde_json::json;

use super::Context;
use crate::user;

/// Make a world from a backup, in the format that the backup has
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hollow-server restore embers.tar.gz --world saves/copy
  hollow-server restore embers.tar.gz --replace --keep-access --world saves/embers

To mend a damaged world, try `hollow-server recover` first: it also brings back what happened after the backup.")]
pub(super) struct Args {
    /// The archive, or the folder of a world that was set aside
    file: PathBuf,
    /// Set the world that is there aside first, among its backups
    #[arg(long)]
    replace: bool,
    /// Keep that world's settings, certificate, keys, bans and allow list
    #[arg(long, requires = "replace")]
    keep_access: bool,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let source = RestoreSource::open(&self.file)?;
        let _owner = user::act_as_owner_of(context.world);
        let restored = restore(&source, context.world, self.replace, self.keep_access)?;
        let world = context.world.display();
        let format = restored.format;
        let mut lines = vec![match restored.records {
            Some(records) => format!("Restored {records} records to {world}."),
            None => {
                format!("Put the files of {} in {world}. They are damaged, as they were there.", self.file.display())
            }
        }];
        if !restored.reverted.is_empty() {
            let advice = if self.keep_access { "" } else { ", which --keep-access would have prevented" };
            lines.push(format!("These are turned back too{advice}:"));
            lines.extend(restored.reverted.iter().map(|change| format!("  {change}")));
        }
        let aside = restored.set_aside.as_ref();
        let rollback = aside.map(|aside| rollback_command(aside, context.world));
        lines.extend(aside.map(|aside| format!("The world that was there: {}", aside.display())));
        lines.extend(rollback.iter().map(|command| format!("To undo: {command}")));
        let folder = hollow_common::files::folder_of(&self.file);
        if self.file.is_file() && folder.join("journal").is_dir() {
            let folder = folder.display();
            lines.push(format!("A journal is beside this backup. `hollow-server recover --backup-dir {folder}` brings back later play too."));
        }
        if format < CURRENT {
            lines.push(format!(
                "It is of format {format}: serve it with the build that wrote it, or run `hollow-server migrate`."
            ));
        }
        let record = json!({
            "event": "restored", "records": restored.records, "format": format, "turned_back": restored.reverted,
            "set_aside": aside.map(|path| path.to_string_lossy()), "rollback": rollback,
        });
        context.output.emit(&record, lines.join("\n"));
        Ok(())
    }
}
