//! A world's records at one moment, for commands that change nothing, whether or not it is being served.

use std::{
    env,
    fs::File,
    io::{BufReader, Seek},
    iter,
    path::Path,
};

use hollow_migrations::Pair;
use tempfile::TempDir;

use crate::{
    Error, admin,
    error::OnFile,
    store::{Claim, Database, Manifest, stream},
};

/// A private copy of a world's records. It holds no lock, so a slow reader keeps nobody waiting.
pub(crate) struct Reading {
    pub manifest: Manifest,
    source: Source,
}

enum Source {
    /// sled rewrites whatever it opens, so this is a copy of a stopped world's database.
    Stopped { database: Box<Database>, _folder: TempDir },
    /// What a running server sent.
    Served(File),
}

impl Reading {
    pub fn of(world: &Path) -> Result<Reading, Error> {
        let temp = env::temp_dir();
        match Claim::at(world) {
            Ok(claim) => {
                let (folder, copy) = (claim.existing()?, TempDir::with_prefix("hollow-").cannot("write in", &temp)?);
                let database = Box::new(folder.open_copy(&copy.path().join("database"))?);
                Ok(Reading { manifest: folder.manifest().clone(), source: Source::Stopped { database, _folder: copy } })
            }
            Err(refusal) if Claim::is_in_use(world) => {
                let (manifest, spool) = (Claim::manifest(world)?, tempfile::tempfile().cannot("write in", &temp)?);
                match admin::fetch_records(world, &spool)? {
                    true => Ok(Reading { manifest, source: Source::Served(spool) }),
                    false => Err(refusal),
                }
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// Every record, in the order of its key.
    pub fn records(&mut self) -> Box<dyn Iterator<Item = Result<Pair, Error>> + '_> {
        match &mut self.source {
            Source::Stopped { database, .. } => Box::new(database.scan()),
            Source::Served(spool) => {
                let rewound = spool.rewind().err().map(Err);
                let mut spool = BufReader::new(spool);
                let pairs = rewound.into_iter().chain(iter::from_fn(move || stream::read(&mut spool).transpose()));
                Box::new(pairs.map(|pair| pair.cannot("read a file in", &env::temp_dir())))
            }
        }
    }
}
