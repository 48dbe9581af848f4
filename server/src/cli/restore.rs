//! `restore`.

use std::path::PathBuf;

use hollow_migrations::CURRENT;
use serde_json::json;

use super::Context;
use crate::{Error, backups::restore};

/// Make a world from a backup, in the format that the backup has
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-server restore embers.tar.gz --world saves/copy\n  hollow-server restore embers.tar.gz --replace --world saves/embers"
)]
pub(super) struct Args {
    /// The archive
    file: PathBuf,
    /// Set the world that is there aside first, in its backups folder
    #[arg(long)]
    replace: bool,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let (contents, aside) = restore(&self.file, context.world, self.replace)?;
        let (records, format, aside) =
            (contents.records, contents.manifest.format, aside.map(|path| path.display().to_string()));
        let mut text = format!("Restored {records} records to {}.", context.world.display());
        text.extend(aside.iter().map(|aside| format!("\nThe world that was there: {aside}")));
        if format < CURRENT {
            text += &format!(
                "\nIt is of format {format}: serve it with the build that wrote it, or run `hollow-server migrate`."
            );
        }
        context
            .output
            .emit(&json!({"event": "restored", "records": records, "format": format, "set_aside": aside}), text);
        Ok(())
    }
}
