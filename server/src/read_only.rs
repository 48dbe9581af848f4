//! A snapshot of the records of a stopped world, a served one or a backup, for commands that change nothing.

use std::{env, path::Path};

use hollow_common::{Error, error::OnFile};
use hollow_migrations::Pair;
use hollow_store::{
    Database, Manifest, WorldDir,
    tools::record_file::{RecordFile, is_packed},
};
use tempfile::TempDir;

use crate::admin;

/// A private copy of a world's records. It holds no lock, so a slow reader keeps nobody waiting.
pub(crate) struct ReadOnlyWorld {
    pub manifest: Manifest,
    source: RecordSource,
}

enum RecordSource {
    /// sled rewrites whatever it opens, so this is a copy of a stopped world's database.
    Stopped { database: Box<Database>, _folder: TempDir },
    /// What a running server sent, or a backup holds.
    File(RecordFile),
}

impl ReadOnlyWorld {
    pub fn of(world: &Path) -> Result<ReadOnlyWorld, Error> {
        if is_packed(world) {
            let (manifest, records) = RecordFile::of_backup(world)?;
            return Ok(ReadOnlyWorld { manifest, source: RecordSource::File(records) });
        }
        let temp = env::temp_dir();
        match WorldDir::at(world) {
            Ok(dir) => {
                let folder = dir.existing()?;
                let copy = TempDir::with_prefix("hollow-").cannot("write in", &temp)?;
                let database = Box::new(folder.open_copy(&copy.path().join("database"))?);
                Ok(ReadOnlyWorld {
                    manifest: folder.manifest().clone(),
                    source: RecordSource::Stopped { database, _folder: copy },
                })
            }
            Err(error) if WorldDir::is_in_use(world) => {
                let manifest = WorldDir::manifest(world)?;
                let spool = tempfile::tempfile().cannot("write in", &temp)?;
                if admin::fetch_records(world, &spool)? {
                    Ok(ReadOnlyWorld { manifest, source: RecordSource::File(RecordFile(spool)) })
                } else {
                    Err(error)
                }
            }
            Err(error) => Err(error),
        }
    }

    /// Every record, in the order of its key.
    pub fn records(&mut self) -> Box<dyn Iterator<Item = Result<Pair, Error>> + '_> {
        match &mut self.source {
            RecordSource::Stopped { database, .. } => Box::new(database.scan()),
            RecordSource::File(file) => Box::new(file.records()),
        }
    }

    /// The same records, with no database left open to hold memory.
    pub fn into_file(self) -> Result<(Manifest, RecordFile), Error> {
        match self.source {
            RecordSource::Stopped { database, _folder } => Ok((self.manifest, RecordFile::of(database.scan())?)),
            RecordSource::File(file) => Ok((self.manifest, file)),
        }
    }
}
