//! A whole export in memory. This is the file that carries a solo world between a browser and the native game.

use std::collections::BTreeMap;

use hollow_common::Error;
use hollow_migrations::CURRENT;
use hollow_shared::Name;

use super::{Line, Reader, WorldLine, line_error};
use crate::{
    manifest::Manifest,
    records::{Entry, RecordKey},
};

/// The largest file that is read into memory. `hollow-server import` takes any size.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// A world's manifest and all its records.
#[derive(Debug, PartialEq, Eq)]
pub struct ExportedWorld {
    /// Its format is that of the records.
    pub manifest: Manifest,
    /// The values by key.
    pub records: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl ExportedWorld {
    /// Reads an export of any format, as a world of the current one. `file_name` is only for messages.
    ///
    /// Unlike `import`, it refuses a file that has fewer records than it says, since a player does not edit one.
    pub fn read(file: &[u8], file_name: &str) -> Result<ExportedWorld, Error> {
        if file.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(Error::usage(format!("{file_name} is over {limit} MiB; open it with `hollow-server import`")));
        }
        let (manifest, world_line) = find_world_line(file, file_name)?;
        let mut reader = Reader::new(file, file_name)?;
        let mut records = BTreeMap::new();
        let mut has_passed_world_line = false;
        let mut lines = 0;
        while let Some(parsed) = reader.read()? {
            if matches!(parsed.line, Line::World(_)) && !has_passed_world_line {
                has_passed_world_line = true;
                continue;
            }
            let refuse = |problem: String| line_error(file_name, parsed.line_number, &problem);
            for (key, value) in parsed.line.into_pairs(world_line.format).map_err(refuse)? {
                if records.contains_key(&key) {
                    return Err(refuse(format!("{} is on an earlier line too", RecordKey::parse(&key))));
                }
                records.insert(key, value);
            }
            lines += 1;
        }
        match world_line.records {
            Some(expected) if lines < expected => Err(Error::usage(format!(
                "{file_name} is cut short: it has {lines} of its {expected} records; save or copy it again"
            ))),
            _ => Ok(ExportedWorld { manifest, records }),
        }
    }

    /// The same bytes that `hollow-server export` writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let first = Line::World(WorldLine::of(&self.manifest, self.records.len() as u64));
        let rest =
            self.records.iter().map(|(key, value)| Line::of(self.manifest.format, &(key.clone(), value.clone())));
        let mut bytes = Vec::new();
        for line in [first].into_iter().chain(rest) {
            line.write(&mut bytes).expect("a line has only text keys, and memory takes every write");
        }
        bytes
    }

    /// The names of its heroes. The records must be of the current format.
    pub fn heroes(&self) -> Vec<Name> {
        let entries = self.records.iter().map(|(key, value)| Entry::read(CURRENT, &(key.clone(), value.clone())));
        entries.filter_map(|entry| if let Ok(Entry::Hero(sheet)) = entry { Some(sheet.name) } else { None }).collect()
    }
}

/// In an export that has been sorted, the world line is not the first.
fn find_world_line(file: &[u8], file_name: &str) -> Result<(Manifest, WorldLine), Error> {
    let mut reader = Reader::new(file, file_name)?;
    while let Some(parsed) = reader.read()? {
        if let Line::World(line) = parsed.line {
            let manifest = line.manifest(&mut Vec::new());
            return Ok((manifest.map_err(|problem| line_error(file_name, parsed.line_number, &problem))?, line));
        }
    }
    Err(Error::usage(format!("{file_name} holds no world")))
}
