//! A snapshot of a stopped or served world's records, for commands that change nothing.

use std::{
    env,
    fs::File,
    io::{BufReader, Seek},
    iter,
    path::Path,
};

use hollow_common::{Error, error::OnFile};
use hollow_migrations::Pair;
use hollow_store::{Database, Manifest, WorldDir, stream};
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
    /// A temporary file with the records that a running server sent.
    Served(File),
}

impl ReadOnlyWorld {
    pub fn of(world: &Path) -> Result<ReadOnlyWorld, Error> {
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
                    Ok(ReadOnlyWorld { manifest, source: RecordSource::Served(spool) })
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
            RecordSource::Served(spool) => {
                let rewound = spool.rewind().err().map(Err);
                let mut spool = BufReader::new(spool);
                let pairs = rewound.into_iter().chain(iter::from_fn(move || stream::read(&mut spool).transpose()));
                Box::new(pairs.map(|pair| pair.cannot("read a file in", &env::temp_dir())))
            }
        }
    }
}
