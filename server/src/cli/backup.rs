//! `backup`.

use std::path::PathBuf;

use indicatif::HumanBytes;
use serde_json::json;

use super::Context;
use crate::{
    Error,
    archive::{self, Contents},
    progress,
    reading::Reading,
};

/// Write one verified archive of a world, with its settings and identity; it may be being served
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hollow-server backup embers.tar.gz --world saves/embers\n\nThe archive holds the server's private key and password."
)]
pub(super) struct Args {
    /// The archive to write; it may replace an earlier backup, and no other file
    file: PathBuf,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        super::ensure_writable(&self.file, context.world, "a backup", archive::is_archive)?;
        let mut reading = Reading::of(context.world)?;
        let manifest = reading.manifest.clone();
        let records = progress::bar("Backing up", None).wrap_iter(reading.records());
        let Contents { records, bytes, .. } = archive::write(&self.file, context.world, &manifest, records)?;
        let file = self.file.to_string_lossy();
        context.output.emit(
            &json!({"event": "backed-up", "file": file, "format": manifest.format, "records": records, "bytes": bytes}),
            format_args!("Backed up {records} records to {file} ({}), and verified it.", HumanBytes(bytes)),
        );
        Ok(())
    }
}
