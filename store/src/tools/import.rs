//! Makes a new world from an export.

use std::{
    collections::HashSet,
    env,
    fs::File,
    io::{self, BufWriter, Read, Seek, Write},
    path::Path,
};

use hollow_common::{Error, error::OnFile};
use hollow_migrations::format4::room_key;
use hollow_shared::world::Cell;

use crate::{
    export::{Line, Reader, WorldLine, line_error},
    folder::{Manifest, TargetDir},
    records::RecordKey,
    sled::Database,
    tools::progress,
};

/// What an import made.
pub struct Imported {
    /// The new world's manifest.
    pub manifest: Manifest,
    /// How many records were stored.
    pub records: u64,
    /// How many fewer records the export has than its world line says, if it says.
    pub missing: Option<u64>,
    /// Each reason to think that this is not the world that was exported.
    pub warnings: Vec<String>,
}

/// Imports an export into a vacant folder. `file_name` is only for messages.
pub fn import(export: impl Read, file_name: &str, world: &Path) -> Result<Imported, Error> {
    let mut rest = Reader::new(export, file_name)?;
    let (line_number, world_line, earlier) = find_world_line(&mut rest, file_name)?;
    let mut warnings = Vec::new();
    let manifest =
        world_line.manifest(&mut warnings).map_err(|problem| line_error(file_name, line_number, &problem))?;

    let target = TargetDir::lock(world, false, "choose an empty or a new folder")?;
    let staging = target.stage(manifest.clone())?;
    let mut builder = staging.build_database()?;
    let mut earlier = earlier.map(|file| Reader::new(file, file_name)).transpose()?;
    let mut stats = ImportStats::default();
    let bar = progress::bar("Importing", world_line.records);
    loop {
        let held_back = earlier.as_mut().map(Reader::read).transpose()?.flatten();
        let Some(parsed) = (if held_back.is_some() { held_back } else { rest.read()? }) else { break };
        let refuse = |problem: String| line_error(file_name, parsed.line_number, &problem);
        stats.add(&parsed.line);
        for pair in parsed.line.into_pairs(world_line.format).map_err(refuse)? {
            let key = pair.0.clone();
            if !builder.insert(pair)? {
                return Err(refuse(format!("{} is on an earlier line too", RecordKey::parse(&key))));
            }
            stats.records += 1;
        }
        bar.inc(1);
    }
    drop(bar);
    warnings.extend(stats.warnings(file_name, world_line.records, &builder.finish()?)?);
    staging.swap_in(None)?;
    let missing = world_line.records.map(|expected| expected.saturating_sub(stats.lines));
    Ok(Imported { manifest, records: stats.records, missing, warnings })
}

/// Reads up to the world line, and returns it with its line number. In a sorted export, other records come first. They
/// are returned in a temporary file, at their original line numbers.
pub(super) fn find_world_line(
    reader: &mut Reader<impl Read>,
    file_name: &str,
) -> Result<(u64, WorldLine, Option<File>), Error> {
    let temp = env::temp_dir();
    let mut earlier: Option<BufWriter<File>> = None;
    let mut lines_written = 1;
    while let Some(parsed) = reader.read()? {
        if let Line::World(world_line) = parsed.line {
            let rewind = |mut file: BufWriter<File>| file.rewind().map(|()| file.into_parts().0);
            return Ok((parsed.line_number, world_line, earlier.map(rewind).transpose().cannot("write in", &temp)?));
        }
        let file = match &mut earlier {
            Some(file) => file,
            None => earlier.insert(BufWriter::new(tempfile::tempfile().cannot("write in", &temp)?)),
        };
        let mut line_feeds = io::repeat(b'\n').take(parsed.line_number - lines_written);
        io::copy(&mut line_feeds, file).and_then(|_| file.write_all(parsed.text)).cannot("write in", &temp)?;
        lines_written = parsed.line_number + parsed.text.iter().filter(|&&byte| byte == b'\n').count() as u64;
    }
    let problem = if earlier.is_none() {
        "is empty"
    } else {
        r#"has no world line, so it may be cut short; an export's first line is like {"type":"world","format":1,"seed":42}"#
    };
    Err(Error::usage(format!("{file_name} {problem}")))
}

/// Counts of what has been imported so far.
#[derive(Default)]
struct ImportStats {
    lines: u64,
    records: u64,
    /// The rooms that heroes stand in or have on their maps.
    visited: HashSet<Cell>,
    rounded_parties: u64,
}

impl ImportStats {
    fn add(&mut self, line: &Line) {
        self.lines += 1;
        match line {
            Line::Charted { cell, .. } => _ = self.visited.insert(*cell),
            Line::Player(player) => {
                self.visited.insert(player.cell);
                self.rounded_parties += u64::from(player.party_looks_rounded());
            }
            _ => {}
        }
    }

    /// Missing lines are a warning and not a refusal, because admins and their scripts remove lines on purpose.
    fn warnings(&self, file_name: &str, expected: Option<u64>, database: &Database) -> Result<Vec<String>, Error> {
        let shortage = match expected {
            Some(expected) => (self.lines < expected)
                .then(|| format!("has only {} of the {expected} records that were exported", self.lines)),
            // Exports before format 4 have no count. But a complete one has the Hearth and every room that a hero has
            // visited.
            None => {
                let mut absent = 0;
                for &cell in self.visited.union(&HashSet::from([Cell::ORIGIN])) {
                    absent += u64::from(database.value(&room_key(cell.into()))?.is_none());
                }
                (absent > 0).then(|| format!("lacks {absent} of the rooms that heroes start in or have been in"))
            }
        };
        let incomplete = shortage.map(|shortage| {
            format!("{file_name} {shortage}; unless you removed them, it was cut short and the new world is incomplete")
        });
        let rounded = (self.rounded_parties > 0).then(|| {
            let heroes = self.rounded_parties;
            format!("the `party` of {heroes} heroes may have been rounded by a JSON tool that holds numbers as doubles")
        });
        Ok(incomplete.into_iter().chain(rounded).collect())
    }
}
