//! `repair`.

use serde_json::json;

use super::Context;
use crate::{
    Error,
    backups::rollback_command,
    repair::repair,
    store::{Claim, Loss},
};

/// Back up a stopped world, then mend all that `check` finds
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hollow-server repair --dry-run\n  hollow-server repair --world saves/embers")]
pub(super) struct Args {
    /// Say what would be mended, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Keep what is left of a database that has lost its latest changes; prefer a backup if you have a recent one
    #[arg(long)]
    accept_loss: bool,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let folder = Claim::at(context.world)?.existing()?;
        let report =
            repair(&folder, self.dry_run, self.accept_loss, |finding| context.output.emit(&finding, &finding))?;
        let rollback = report.backup.as_ref().map(|backup| rollback_command(backup, context.world));
        let mut text = match (report.mended, self.dry_run) {
            (0, _) => "No room or record needs mending.".into(),
            (faults, true) => format!("Faults that a repair would mend: {faults}. Nothing was changed."),
            (faults, false) => format!("Faults mended: {faults}."),
        };
        if let Some(Loss { held, expected }) = report.loss {
            let expected = expected.map_or("an unknown number of".into(), |commits| commits.to_string());
            let verb = if self.dry_run { "would go" } else { "goes" };
            text += &format!("\nThe world {verb} on with what is left, from commit {held} of {expected} commits.");
        }
        if let Some(kept) = &report.damaged_files {
            text += &format!("\nThe damaged files: {}", kept.display());
        }
        if let (Some(backup), Some(rollback)) = (&report.backup, &rollback) {
            text += &format!("\nBackup: {}\nTo undo: {rollback}", backup.display());
        }
        let record = json!({
            "event": "repaired", "dry_run": self.dry_run, "mended": report.mended, "loss": report.loss,
            "backup": report.backup.as_ref().map(|path| path.to_string_lossy()), "rollback": rollback,
            "damaged_files": report.damaged_files.as_ref().map(|path| path.to_string_lossy()),
        });
        context.output.emit(&record, text);
        match report.left {
            0 => Ok(()),
            rooms => Err(Error::failed(format!("{rooms} rooms can only be mended after `hollow-server migrate`"))),
        }
    }
}
