//! The `backup` command: writes an archive of a world.

use std::path::PathBuf;

use hollow_common::Error;
use hollow_store::tools::{archive, archive::Contents, progress};
use indicatif::HumanBytes;
use serde_json::json;

use super::Context;
use crate::read_only::ReadOnlyWorld;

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
        let mut world = ReadOnlyWorld::of(context.world)?;
        let manifest = world.manifest.clone();
        let records = progress::bar("Backing up", None).wrap_iter(world.records());
        let Contents { records, bytes, .. } = archive::write(&self.file, context.world, &manifest, records)?;
        super::give_to_world_owner(&self.file, context.world);
        let file = self.file.to_string_lossy();
        context.output.emit(
            &json!({"event": "backed-up", "file": file, "format": manifest.format, "records": records, "bytes": bytes}),
            format_args!("Backed up {records} records to {file} ({}), and verified it.", HumanBytes(bytes)),
        );
        Ok(())
    }
}
