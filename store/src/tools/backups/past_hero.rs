//! Reads one hero as they were: from the backups and the journal, or from one backup or export.

use std::{collections::BTreeMap, fs::File, io::Read, path::Path};

use hollow_common::{Error, timestamp::Timestamp};
use hollow_migrations::{
    CURRENT, Pair,
    format4::{ACCOUNT, HERO},
};
use hollow_shared::{Name, Seed, progress::Sheet};
use serde::{Deserialize, Serialize};

use super::{Catalog, candidates::candidates, completeness::incomplete_reason, replay};
use crate::{
    export::{Line, Reader, line_error},
    file_type::FileType,
    journal::Position,
    records::{Account, Entry, RecordKey},
    sled::Database,
    tools::archive::{ArchiveItem, VerifiedArchive},
};

/// A hero's sheet and account from some earlier time, as records of the current format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PastHero(Vec<Pair>);

/// Picks one hero's records out of a world's.
struct Search<'a> {
    name: &'a Name,
    /// The hash of the hero's key today. It finds a hero who had another name then.
    key_hash: Option<[u8; 32]>,
    /// Accounts come before heroes, so this is known in time.
    name_then: Option<Name>,
    found: BTreeMap<Name, Vec<Pair>>,
}

impl PastHero {
    /// The hero at a moment, from a folder of backups. The world may be being served.
    pub fn at(
        world: &Path,
        backups: &Path,
        time: Timestamp,
        name: &Name,
        key_hash: Option<[u8; 32]>,
    ) -> Result<PastHero, Error> {
        let catalog = Catalog::read(backups)?;
        let advice = "`hollow-server backups` lists the times that can be reached";
        let mut problem = "no backup is that old".to_owned();
        for route in candidates(&catalog, world, Some(time)) {
            let Some(manifest) = &route.backup.manifest else { continue };
            // The position is read first, since a running server moves it on.
            let position = Position::read(world);
            // No room is generated here, so the seed does not matter.
            let database = Database::volatile(Seed(0))?;
            let replayed = replay(&route, Some(time), &database, |key| matches!(key.first(), Some(&(ACCOUNT | HERO))));
            match replayed.map(|replayed| incomplete_reason(&catalog, &route, &replayed, position, Some(time))) {
                Ok(None) => {
                    let mut search = Search::new(name, key_hash);
                    database.scan().try_for_each(|pair| pair.map(|pair| search.add(manifest.format, &pair)))?;
                    return search.finish().ok_or_else(|| Error::failed(format!("{name} had no hero at {time}")));
                }
                Ok(Some(reason)) => problem = reason,
                Err(error) => problem = error.to_string(),
            }
        }
        Err(Error::failed(format!("cannot reach {time}: {problem}; {advice}, and --from takes one backup")))
    }

    /// The hero in a backup or an export, of any format.
    pub fn in_file(path: &Path, name: &Name, key_hash: Option<[u8; 32]>) -> Result<PastHero, Error> {
        let file_name = path.to_string_lossy();
        let cannot_read = |cause| Error::usage(format!("cannot read {file_name}: {cause}"));
        let mut head = Vec::new();
        File::open(path)
            .and_then(|file| file.take(FileType::HEAD_BYTES as u64).read_to_end(&mut head))
            .map_err(cannot_read)?;
        let mut search = Search::new(name, key_hash);
        if matches!(FileType::of(&head), FileType::Gzip | FileType::Tar) {
            let archive = VerifiedArchive::open(path)?;
            let format = archive.contents().manifest.format;
            archive.read(|item| {
                if let ArchiveItem::Record(pair) = item {
                    search.add(format, &pair);
                }
                Ok(())
            })?;
        } else {
            let mut reader = Reader::new(File::open(path).map_err(cannot_read)?, &file_name)?;
            while let Some(parsed) = reader.read()? {
                if matches!(parsed.line, Line::Player(_) | Line::Account(_)) {
                    let refuse = |problem: String| line_error(&file_name, parsed.line_number, &problem);
                    parsed.line.into_pairs(CURRENT).map_err(refuse)?.iter().for_each(|pair| search.add(CURRENT, pair));
                }
            }
        }
        search.finish().ok_or_else(|| Error::failed(format!("{file_name} has no hero called {name}")))
    }

    /// The sheet, and the account if there was one.
    pub fn decode(&self) -> Option<(Sheet, Option<Account>)> {
        let entries = || self.0.iter().filter_map(|pair| Entry::read(CURRENT, pair).ok());
        let sheet = entries().find_map(|entry| if let Entry::Hero(sheet) = entry { Some(sheet) } else { None })?;
        Some((sheet, entries().find_map(|entry| if let Entry::Account(_, old) = entry { Some(old) } else { None })))
    }
}

impl<'a> Search<'a> {
    fn new(name: &'a Name, key_hash: Option<[u8; 32]>) -> Search<'a> {
        Search { name, key_hash, name_then: None, found: BTreeMap::new() }
    }

    fn add(&mut self, format: u32, pair: &Pair) {
        let (RecordKey::Account(owner) | RecordKey::Hero(owner)) = RecordKey::parse(&pair.0) else { return };
        let Ok(entry) = Entry::read(format, pair) else { return };
        if let Entry::Account(_, account) = &entry
            && self.key_hash.is_some_and(|hash| account.key_hash == Some(hash))
            && self.name_then.as_ref() != Some(self.name)
        {
            self.name_then = Some(owner.clone());
        }
        if owner == *self.name || self.name_then.as_ref() == Some(&owner) {
            self.found.entry(owner).or_default().push(entry.pair());
        }
    }

    fn finish(mut self) -> Option<PastHero> {
        let hero = PastHero(self.found.remove(self.name_then.as_ref().unwrap_or(self.name))?);
        hero.decode().map(|_| hero)
    }
}
