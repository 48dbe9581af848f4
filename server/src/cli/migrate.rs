//! The `migrate` command: brings a world to the current save format.

use hollow_common::Error;
use hollow_migrations::{CURRENT, changes_since};
use hollow_store::{
    WorldDir,
    tools::{
        backups::rollback_command,
        migrate::{Migration, migrate},
    },
};
use indicatif::HumanBytes;
use serde_json::json;

use super::Context;

/// Back up a stopped world, and bring it to this build's format
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hollow-server migrate --dry-run\n  hollow-server migrate --world saves/embers")]
pub(super) struct Args {
    /// Do all but the swap, and say what would change and the time and disk that it needs
    #[arg(long)]
    dry_run: bool,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let mut folder = WorldDir::at(context.world)?.existing()?;
        let Some(Migration { from, records, changed, added, took, disk_bytes, backup }) =
            migrate(&mut folder, self.dry_run)?
        else {
            folder.ensure_complete()?;
            let text = format_args!("{} is already of format {CURRENT}.", context.world.display());
            context.output.emit(&json!({"event": "current", "format": CURRENT}), text);
            return Ok(());
        };
        let steps: Vec<_> = changes_since(from).map(|(to, what)| format!("format {to}: {what}")).collect();
        let seconds = took.as_millis() as f64 / 1000.0;
        let verb = if self.dry_run { "Would migrate" } else { "Migrated" };
        let rollback = backup.as_ref().map(|backup| rollback_command(backup, context.world));
        let mut text = format!(
            "{verb} {} from format {from} to {CURRENT}.\n  {}\n\
            Records: {records}, with {changed} rewritten and {added} added; all verified.\n\
            Time: {seconds:.1} s. Free disk needed: {}.\n",
            context.world.display(),
            steps.join("\n  "),
            HumanBytes(disk_bytes)
        );
        text += &match (&backup, &rollback) {
            (Some(backup), Some(rollback)) => format!("Backup: {}\nTo roll back: {rollback}", backup.display()),
            _ => "Nothing was changed.".into(),
        };
        let record = json!({
            "event": "migrated", "dry_run": self.dry_run, "from": from, "to": CURRENT, "steps": steps,
            "records": records, "changed": changed, "added": added, "seconds": seconds, "disk_bytes": disk_bytes,
            "backup": backup.as_ref().map(|path| path.to_string_lossy()), "rollback": rollback,
        });
        context.output.emit(&record, text);
        Ok(())
    }
}
