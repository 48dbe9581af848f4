//! The `check` command: lists a world's faults.

use hollow_common::Error;
use hollow_store::{
    shell_quote,
    tools::{
        check::{CheckedRecord, check_records},
        progress,
    },
};

use super::Context;
use crate::read_only::ReadOnlyWorld;

/// List a world's faults, one a line, and change nothing; it may be being served, or be a backup
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-server check --world saves/embers\n\nExits with 1 if there are faults.")]
pub(super) struct Args {}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let mut world = ReadOnlyWorld::of(context.world)?;
        let manifest = world.manifest.clone();
        let bar = progress::bar("Checking", None);
        let mut rooms = 0;
        let mut others = 0;
        let mut faults = 0;
        check_records(&manifest, bar.wrap_iter(world.records()), |checked| {
            if matches!(checked, CheckedRecord::Room(..)) {
                rooms += 1;
            } else {
                others += 1;
            }
            for finding in checked.findings() {
                faults += 1;
                bar.suspend(|| context.output.emit(&finding, &finding));
            }
            Ok(())
        })?;
        if faults > 0 {
            let world = shell_quote(context.world);
            let advice = if context.world.is_file() {
                "restore this backup, and `hollow-server repair`".into()
            } else {
                format!("`hollow-server repair --world {world}`")
            };
            return Err(Error::failed(format!("faults found: {faults}; {advice} mends them")));
        }
        // In JSON every line is a fault, so a clean world prints nothing.
        if !context.output.is_json() {
            context.output.emit(&(), format_args!("No faults in {rooms} rooms and {others} other records."));
        }
        Ok(())
    }
}
