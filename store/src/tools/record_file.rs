//! The records of a backup, an export or a database in a temporary file, in the order of their keys.

use std::{
    env,
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, SeekFrom},
    iter,
    path::Path,
};

use hollow_common::{Error, error::OnFile};
use hollow_migrations::Pair;
use hollow_shared::protocol::login::WorldId;

use super::{
    archive::{ArchiveItem, VerifiedArchive},
    import::find_world_line,
};
use crate::{
    Manifest, RecordKey,
    export::{Reader, line_error},
    file_type::FileType,
    stream,
};

/// A temporary file of records, which can be read any number of times.
pub struct RecordFile(pub File);

struct RecordWriter(BufWriter<File>);

/// Whether a path is a file that is packed, as a backup is.
pub fn is_packed(path: &Path) -> bool {
    let mut head = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(FileType::HEAD_BYTES as u64).read_to_end(&mut head)).is_ok()
        && !matches!(FileType::of(&head), FileType::Json | FileType::Unknown)
}

impl RecordFile {
    /// Keeps these records, in the order in which they come.
    pub fn of(pairs: impl Iterator<Item = Result<Pair, Error>>) -> Result<RecordFile, Error> {
        let mut writer = RecordWriter::new()?;
        for pair in pairs {
            writer.add(&pair?)?;
        }
        writer.finish()
    }

    /// The records of a backup, in the backup's format.
    pub fn of_backup(path: &Path) -> Result<(Manifest, RecordFile), Error> {
        let mut writer = RecordWriter::new()?;
        let contents = VerifiedArchive::open(path)?.read(|item| match item {
            ArchiveItem::Record(pair) => writer.add(&pair),
            ArchiveItem::File(..) => Ok(()),
        })?;
        Ok((contents.manifest, writer.finish()?))
    }

    /// A record for each line of an export. The manifest has the export's format, and the records the current one.
    pub fn of_export(path: &Path) -> Result<(Manifest, RecordFile), Error> {
        let name = path.to_string_lossy();
        let file = File::open(path).map_err(|cause| Error::usage(format!("cannot read {name}: {cause}")))?;
        let mut rest = Reader::new(file, &name)?;
        let (line_number, world, earlier) = find_world_line(&mut rest, &name)?;
        let manifest = world.manifest(&mut Vec::new()).map_err(|problem| line_error(&name, line_number, &problem))?;
        let id = if world.id.is_some() { manifest.id } else { WorldId([0; 16]) };

        let mut writer = RecordWriter::new()?;
        let mut last_key = Vec::new();
        let mut is_sorted = true;
        let mut lines = 0;
        for mut reader in earlier.map(|file| Reader::new(file, &name)).transpose()?.into_iter().chain([rest]) {
            while let Some(parsed) = reader.read()? {
                let refuse = |problem: String| line_error(&name, parsed.line_number, &problem);
                // Any further records are those that a migration would add.
                let Some(pair) = parsed.line.into_pairs(world.format).map_err(refuse)?.into_iter().next() else {
                    continue;
                };
                writer.add(&pair)?;
                lines += 1;
                is_sorted &= pair.0 > last_key;
                last_key = pair.0;
            }
        }
        if let Some(expected) = world.records.filter(|&expected| lines < expected) {
            tracing::warn!(
                "{name} has only {lines} of the {expected} records that were exported, so it may be cut short"
            );
        }
        let records = writer.finish()?;
        let records = if is_sorted { records } else { records.sorted(&name)? };
        Ok((Manifest { format: world.format, id, ..manifest }, records))
    }

    /// Every record, from the first.
    pub fn records(&mut self) -> impl Iterator<Item = Result<Pair, Error>> {
        let rewound = self.0.rewind().err().map(Err);
        let mut file = BufReader::new(&self.0);
        let pairs = rewound.into_iter().chain(iter::from_fn(move || stream::read(&mut file).transpose()));
        pairs.map(|pair| pair.cannot("read a file in", &env::temp_dir()))
    }

    /// It holds every key in memory, and no value.
    fn sorted(mut self, name: &str) -> Result<RecordFile, Error> {
        let mut index = Vec::new();
        let mut offset = 0;
        for pair in self.records() {
            let (key, value) = pair?;
            let length = (2 * size_of::<u32>() + key.len() + value.len()) as u64;
            index.push((key, offset));
            offset += length;
        }
        index.sort_unstable();
        if let Some(twins) = index.windows(2).find(|twins| twins[0].0 == twins[1].0) {
            return Err(Error::usage(format!("{name} has {} on two lines", RecordKey::parse(&twins[0].0))));
        }
        let mut file = BufReader::with_capacity(512, &self.0);
        RecordFile::of(index.into_iter().map(|(_, offset)| {
            let pair = file.seek(SeekFrom::Start(offset)).and_then(|_| stream::read(&mut file));
            pair.and_then(|pair| pair.ok_or(io::ErrorKind::UnexpectedEof.into()))
                .cannot("read a file in", &env::temp_dir())
        }))
    }
}

impl RecordWriter {
    fn new() -> Result<RecordWriter, Error> {
        Ok(RecordWriter(BufWriter::new(tempfile::tempfile().cannot("write in", &env::temp_dir())?)))
    }

    fn add(&mut self, pair: &Pair) -> Result<(), Error> {
        stream::write(&mut self.0, pair).or_else(|cause| Err(cause).cannot("write in", &env::temp_dir()))
    }

    fn finish(self) -> Result<RecordFile, Error> {
        self.0.into_inner().map(RecordFile).map_err(io::Error::from).cannot("write in", &env::temp_dir())
    }
}
