//! The `recover` command: rebuilds a world from its backups and its journal.

use std::path::PathBuf;

use hollow_common::{Error, timestamp::Timestamp};
use hollow_migrations::CURRENT;
use hollow_net::wire::tls::Identity;
use hollow_store::tools::backups::{RecoverOptions, RecoverReport, recover, rollback_command};
use serde_json::json;

use super::Context;

/// Rebuild a stopped world from its newest sound backup and its journal, whatever state its database is in
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hollow-server recover --world saves/embers
  hollow-server recover --to 15m --dry-run
  hollow-server recover --to 2026-03-01T09:30:00Z
  hollow-server recover --backup-dir /mnt/backups/embers --world saves/embers

The present world is set aside among the backups. `hollow-server backups` lists the times that can be reached.")]
pub(super) struct Args {
    /// Turn the game back to this time, or by a span such as 90s, 15m or 7d; settings, keys and bans stay as they are now
    #[arg(long, value_name = "TIME")]
    to: Option<Timestamp>,
    /// Do all but the swap, and say what would come back
    #[arg(long)]
    dry_run: bool,
    /// Where the backups and the journal are, if server.toml is lost too
    #[arg(long, value_name = "DIR")]
    backup_dir: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let Args { to, dry_run, backup_dir } = self;
        let RecoverReport { backup, format, commits, time, rooms, heroes, skipped, incomplete_reason, set_aside } =
            recover(context.world, &RecoverOptions { to, dry_run, backup_dir, is_identity: Identity::is_valid })?;
        let rollback = set_aside.as_ref().map(|aside| rollback_command(aside, context.world));
        let verb = if dry_run { "Would recover" } else { "Recovered" };
        let world = context.world.display();
        let mut lines = vec![
            format!("{verb} {world} as of {time}. Rooms: {rooms}. Heroes: {heroes}."),
            format!("From {} and {commits} commits of the journal.", backup.display()),
        ];
        lines.extend(skipped.iter().map(|fault| format!("Passed over: {fault}.")));
        lines.extend(
            incomplete_reason.iter().map(|cause| format!("Warning: {cause}. Changes after {time} are not included.")),
        );
        lines.extend(to.map(|_| "Settings, keys, bans and the allow list stay as they are now.".into()));
        if format < CURRENT {
            lines.push(format!("It is of format {format}: run `hollow-server migrate` before you serve it."));
        }
        lines.extend(set_aside.iter().map(|aside| format!("The world that was there: {}", aside.display())));
        lines.extend(rollback.iter().map(|command| format!("To undo: {command}")));
        lines.extend(dry_run.then(|| "Nothing was changed.".into()));
        let record = json!({
            "event": "recovered", "dry_run": dry_run, "time": time.to_string(), "rooms": rooms, "heroes": heroes,
            "format": format, "backup": backup.to_string_lossy(), "commits": commits, "skipped": skipped,
            "complete": incomplete_reason.is_none(), "warning": incomplete_reason,
            "set_aside": set_aside.as_ref().map(|path| path.to_string_lossy()), "rollback": rollback,
        });
        context.output.emit(&record, lines.join("\n"));
        Ok(())
    }
}
