//! The `import` command: creates a world from an export.

use std::{fs::File, io, path::PathBuf};

use hollow_common::Error;
use hollow_store::tools::import::{Imported, import};
use serde_json::json;

use super::Context;

/// Make a new world from an export; geometry is stored as given, faults included
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hollow-server import embers.jsonl --world saves/copy\n\nThe export may be pretty-printed, sorted or one array. One that has fewer records than were exported is imported with a warning."
)]
pub(super) struct Args {
    /// The export, or - for standard input
    file: PathBuf,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let source = self.file.display().to_string();
        let world = context.world;
        let Imported { manifest, records, missing, warnings } = if source == "-" {
            let _owner = crate::user::act_as_owner_of(world);
            import(io::stdin().lock(), "standard input", world)?
        } else {
            let file =
                File::open(&self.file).map_err(|cause| Error::usage(format!("cannot read {source}: {cause}")))?;
            let _owner = crate::user::act_as_owner_of(world);
            import(file, &source, world)?
        };
        let mut text = format!("Imported {records} records into {}.", world.display());
        text.extend(warnings.iter().map(|warning| format!("\nWARNING: {warning}.")));
        let record = json!({
            "event": "imported", "records": records, "format": manifest.format, "seed": manifest.seed.0,
            "missing": missing, "warnings": warnings,
        });
        context.output.emit(&record, text);
        // A script may throw standard output away, so the log has each warning too.
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        Ok(())
    }
}
