//! `import`.

use std::{
    fs::File,
    io::{self, BufReader},
    path::PathBuf,
};

use serde_json::json;

use super::Context;
use crate::{Error, import::import};

/// Make a new world from an export; geometry is stored as given, faults included
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hollow-server import embers.jsonl --world saves/copy")]
pub(super) struct Args {
    /// The export, or - for standard input
    file: PathBuf,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let (source, world) = (self.file.display().to_string(), context.world);
        let (manifest, records) = if source == "-" {
            import(io::stdin().lock(), "standard input", world)?
        } else {
            let file =
                File::open(&self.file).map_err(|cause| Error::usage(format!("cannot read {source}: {cause}")))?;
            import(BufReader::new(file), &source, world)?
        };
        context.output.emit(
            &json!({"event": "imported", "records": records, "format": manifest.format, "seed": manifest.seed.0}),
            format_args!("Imported {records} records into {}.", world.display()),
        );
        Ok(())
    }
}
