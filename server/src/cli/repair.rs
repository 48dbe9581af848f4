//! The `repair` command: fixes the faults that `check` finds.

use hollow_common::Error;
use hollow_store::{
    WorldDir,
    tools::{Loss, backups::rollback_command, repair::repair},
};
use serde_json::json;

use super::Context;

/// Back up a stopped world, then mend all that `check` finds
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-server repair --dry-run\n  hollow-server repair --world saves/embers\n\nIf a world will not open, try `hollow-server recover` first. --accept-loss is the last resort."
)]
pub(super) struct Args {
    /// Say what would be mended, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Keep what is left of a damaged database; try `hollow-server recover` first, which loses nothing
    #[arg(long)]
    accept_loss: bool,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let folder = WorldDir::at(context.world)?.existing()?;
        let report =
            repair(&folder, self.dry_run, self.accept_loss, |finding| context.output.emit(&finding, &finding))?;
        // After a salvage the backup holds only what was kept, so the way back is the original files.
        let original = report.damaged_files.as_ref().or(report.backup.as_ref());
        let rollback = original.map(|original| rollback_command(original, context.world));
        let mut text = match (report.repaired, self.dry_run) {
            (0, _) if report.loss.is_some() => {
                "The database is damaged. No room or record that is left needs mending.".into()
            }
            (0, _) => "No room or record needs mending.".into(),
            (faults, true) => format!("Faults that a repair would mend: {faults}. Nothing was changed."),
            (faults, false) => format!("Faults mended: {faults}."),
        };
        if let Some(loss) = &report.loss {
            text += &describe_loss(loss, self.dry_run);
        }
        if let Some(kept) = &report.damaged_files {
            text += &format!("\nThe damaged files: {}", kept.display());
        }
        if let (Some(backup), Some(rollback)) = (&report.backup, &rollback) {
            let label = if report.loss.is_some() { "Backup of what was kept" } else { "Backup" };
            text += &format!("\n{label}: {}\nTo undo: {rollback}", backup.display());
        }
        let record = json!({
            "event": "repaired", "dry_run": self.dry_run, "mended": report.repaired, "loss": report.loss,
            "backup": report.backup.as_ref().map(|path| path.to_string_lossy()), "rollback": rollback,
            "damaged_files": report.damaged_files.as_ref().map(|path| path.to_string_lossy()),
        });
        context.output.emit(&record, text);
        match report.unrepaired {
            0 => Ok(()),
            rooms => Err(Error::failed(format!("{rooms} rooms can only be mended after `hollow-server migrate`"))),
        }
    }
}

/// The lines that say what a salvage keeps.
fn describe_loss(loss: &Loss, dry_run: bool) -> String {
    let Loss { held, rooms, heroes, .. } = loss;
    let expected = loss.expected.map_or("an unknown number of".into(), |commits| commits.to_string());
    let verb = if dry_run { "would go" } else { "goes" };
    let mut text = format!(
        "\nThe world {verb} on with what is left: {rooms} rooms and {heroes} heroes, from commit {held} of {expected} commits."
    );
    text += if loss.complete {
        "\nThe digest shows that no record is missing or out of date."
    } else {
        "\nRecords may be missing or out of date. If there are backups, try `hollow-server recover` before you serve it."
    };
    if !loss.locked.is_empty() {
        let names: Vec<&str> = loss.locked.iter().map(|name| name.as_str()).collect();
        text += &format!(
            "\nThese heroes have no known owner, so each needs a code from `hollow-server admin reset-key NAME`: {}",
            names.join(", ")
        );
    }
    text
}
