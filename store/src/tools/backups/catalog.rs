//! Lists the backups and journal segments in a folder, and finds the routes from a backup through the journal.
//!
//! Modification times are not used, because copying changes them. Segments are ordered by their numbers and their
//! headers.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{BufReader, ErrorKind, Read},
    path::{Path, PathBuf},
};

use flate2::bufread::GzDecoder;
use hollow_common::{Error, error::OnFile, timestamp::Timestamp};

use super::{ARCHIVE_EXTENSION, BASE, BackupName, SCHEDULED};
use crate::{
    folder::Manifest,
    journal::{JOURNAL_DIR, SegmentHeader, SegmentReader, segment_number},
    tools::archive::VerifiedArchive,
};

/// The contents of a folder of backups.
#[derive(Debug, Default)]
pub struct Catalog {
    /// Oldest first.
    pub backups: Vec<Backup>,
    /// In the order of their numbers.
    pub(super) segments: Vec<Segment>,
    /// The number and path of each segment whose header cannot be read.
    pub(super) unreadable_segments: Vec<(u64, PathBuf)>,
    /// Each segment's index, by its id.
    by_id: HashMap<u64, usize>,
}

/// One backup archive.
#[derive(Debug)]
pub struct Backup {
    /// The archive's path.
    pub path: PathBuf,
    /// When it was made.
    pub time: Timestamp,
    /// The size of the file.
    pub bytes: u64,
    /// None if even its start cannot be read.
    pub manifest: Option<Manifest>,
    /// Its label, if it is an automatic backup.
    pub(super) label: Option<&'static str>,
    /// The index of the segment that starts from it.
    pub(super) segment: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Segment {
    pub number: u64,
    pub path: PathBuf,
    pub header: SegmentHeader,
}

/// The result of [`Segment::check`].
pub(super) struct SegmentCheck {
    /// The time of the last valid commit, or else of the segment's start.
    pub last_commit: Timestamp,
    pub is_intact: bool,
}

/// One way to rebuild a world: a backup, and the chain of segments after it. The chain is empty if the backup was made
/// with no journal.
#[derive(Clone, Debug)]
pub struct Route<'a> {
    pub(super) backup: &'a Backup,
    pub(super) segments: Vec<&'a Segment>,
}

/// A range of time. `recover --to` can reach any moment in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeRange {
    /// The earliest moment.
    pub from: Timestamp,
    /// The latest moment.
    pub to: Timestamp,
}

impl Catalog {
    /// Reads the start of each file. A folder that is missing is empty.
    pub fn read(folder: &Path) -> Result<Catalog, Error> {
        let mut catalog = Catalog::default();
        catalog.read_segments(&folder.join(JOURNAL_DIR))?;
        catalog.read_backups(folder)?;
        Ok(catalog)
    }

    fn read_segments(&mut self, folder: &Path) -> Result<(), Error> {
        for (name, path) in files_in(folder)? {
            let Some(number) = segment_number(&name) else { continue };
            match SegmentReader::open(&path) {
                Some(SegmentReader { header, .. }) => {
                    self.by_id.insert(header.id, self.segments.len());
                    self.segments.push(Segment { number, path, header });
                }
                None => self.unreadable_segments.push((number, path)),
            }
        }
        Ok(())
    }

    /// The segments must have been read first.
    fn read_backups(&mut self, folder: &Path) -> Result<(), Error> {
        // If a backup was never finished, a later one may have its name. The later segment wins.
        let mut segment_by_base = HashMap::new();
        for (index, segment) in self.segments.iter().enumerate() {
            if let Some(base) = &segment.header.base {
                segment_by_base.insert(base.file.as_str(), index);
            }
        }
        let mut backups = Vec::new();
        for (name, path) in files_in(folder)? {
            // A backup that has been unzipped is still the one that the journal names.
            let name = if name.ends_with(".tar") { name + ".gz" } else { name };
            if !name.ends_with(ARCHIVE_EXTENSION) {
                continue;
            }
            let (manifest, time_in_archive) = read_start(&path).unzip();
            let parsed = BackupName::parse(&name);
            let segment = segment_by_base.get(name.as_str()).copied();
            // So is one that has been repacked, though its manifest may then be anywhere in it.
            let from_repacked = || Some(VerifiedArchive::open(&path).ok()?.contents().manifest.clone());
            let manifest = manifest.or_else(|| parsed.and_then(|_| from_repacked()));
            // The segment's time is the most exact, so it is preferred.
            let time_in_segment = segment.map(|index| self.segments[index].header.time);
            let time_in_name = parsed.map(|parsed| parsed.time);
            let Some(time) = time_in_segment.or(time_in_name).or(time_in_archive) else { continue };
            let label = parsed.and_then(|parsed| [SCHEDULED, BASE].into_iter().find(|label| *label == parsed.label));
            let bytes = fs::metadata(&path).map_or(0, |file| file.len());
            let repeat = parsed.map_or(0, |parsed| parsed.repeat);
            backups.push((repeat, Backup { path, time, bytes, manifest, label, segment }));
        }
        backups.sort_by_key(|(repeat, backup)| (backup.time, backup.segment, *repeat));
        self.backups = backups.into_iter().map(|(_, backup)| backup).collect();
        Ok(())
    }

    /// The time of the latest readable automatic backup, ignoring any that are dated in the future.
    pub(super) fn last_backup(&self) -> Option<Timestamp> {
        let automatic = self.backups.iter().filter(|backup| backup.label.is_some() && backup.manifest.is_some());
        automatic.map(|backup| backup.time).filter(|time| time.elapsed().is_some()).max()
    }

    /// Every route that ends at the end of a chain of segments. Newer chains come first, and within a chain, shorter
    /// routes.
    pub fn routes(&self) -> Vec<Route<'_>> {
        let continued: HashSet<usize> = (0..self.segments.len()).filter_map(|index| self.previous(index)).collect();
        let ends = (0..self.segments.len()).rev().filter(|index| !continued.contains(index));
        ends.flat_map(|end| self.routes_to(end)).collect()
    }

    /// The shortest route that ends with the segment of that id.
    pub(super) fn route_to(&self, id: u64) -> Option<Route<'_>> {
        self.routes_to(*self.by_id.get(&id)?).next()
    }

    /// The routes that end with the segment at index `end`, shortest first.
    pub(super) fn routes_to(&self, end: usize) -> impl Iterator<Item = Route<'_>> {
        let mut walked = Vec::new();
        std::iter::successors(Some(end), |&index| self.previous(index)).filter_map(move |index| {
            walked.push(&self.segments[index]);
            let backup = self.backups.iter().find(|backup| backup.segment == Some(index))?;
            Some(Route { backup, segments: walked.iter().rev().copied().collect() })
        })
    }

    /// The times that `recover --to` can reach, oldest first, and the segments that were found damaged.
    ///
    /// Without `is_sound`, only the last segment of each route is read. With it, every segment is read, and a backup
    /// counts only if `is_sound` accepts its path.
    pub fn time_ranges(&self, is_sound: Option<&impl Fn(&PathBuf) -> bool>) -> (Vec<TimeRange>, Vec<PathBuf>) {
        let reads_all = is_sound.is_some();
        let is_usable =
            |backup: &Backup| backup.manifest.is_some() && is_sound.is_none_or(|is_sound| is_sound(&backup.path));
        let usable = self.backups.iter().filter(|backup| is_usable(backup));
        let mut ranges: Vec<_> = usable.map(|backup| TimeRange { from: backup.time, to: backup.time }).collect();
        let mut damaged: Vec<_> = self.unreadable_segments.iter().map(|(_, path)| path.clone()).collect();
        // Routes share segments, and each is read only once.
        let mut checks = HashMap::new();
        for route in self.routes().into_iter().filter(|route| is_usable(route.backup)) {
            let mut to = route.backup.time;
            for (segment, limit) in route.segment_limits().filter(|(_, limit)| reads_all || limit.is_none()) {
                let check = checks.entry((segment.number, limit)).or_insert_with(|| segment.check(limit));
                to = to.max(check.last_commit);
                if !check.is_intact {
                    damaged.push(segment.path.clone());
                    break;
                }
            }
            ranges.push(TimeRange { from: route.backup.time, to });
        }
        damaged.sort();
        damaged.dedup();
        (merge_overlapping(ranges), damaged)
    }

    fn previous(&self, index: usize) -> Option<usize> {
        // Accept only an earlier segment, so that damaged files cannot form a loop.
        self.by_id.get(&self.segments[index].header.previous?.segment).copied().filter(|&previous| previous < index)
    }
}

impl Segment {
    /// Verifies the first `limit` bytes, or the whole file.
    pub fn check(&self, limit: Option<u64>) -> SegmentCheck {
        let Some(mut reader) = SegmentReader::open(&self.path) else {
            return SegmentCheck { last_commit: self.header.time, is_intact: false };
        };
        let limit = limit.unwrap_or(reader.file_bytes);
        let last_commit = reader.verify_frames(limit);
        SegmentCheck { last_commit, is_intact: reader.valid_bytes == limit }
    }
}

impl<'a> Route<'a> {
    /// Each segment, with the byte offset at which the next segment continues it. The last has no limit. Bytes past a
    /// limit are a commit that never reached the database, because of a kill.
    pub(super) fn segment_limits(&self) -> impl Iterator<Item = (&'a Segment, Option<u64>)> {
        let limits = self.segments.iter().skip(1).map(|next| next.header.previous.map(|link| link.bytes));
        self.segments.iter().copied().zip(limits.chain([None]))
    }

    /// The files that it needs.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.segments.iter().map(|segment| &segment.path).chain([&self.backup.path]).cloned().collect()
    }
}

/// Sorts the ranges, and joins those that overlap.
fn merge_overlapping(mut ranges: Vec<TimeRange>) -> Vec<TimeRange> {
    ranges.sort_by_key(|range| range.from);
    let mut merged: Vec<TimeRange> = Vec::new();
    for range in ranges {
        match merged.last_mut() {
            Some(last) if range.from <= last.to => last.to = last.to.max(range.to),
            _ => merged.push(range),
        }
    }
    merged
}

/// The name and path of each file in a folder that is not hidden, in order.
fn files_in(folder: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(Vec::new()),
        entries => entries.cannot("read", folder)?,
    };
    let named = entries.flatten().filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())));
    let mut files: Vec<_> = named.filter(|(name, path)| !name.starts_with('.') && path.is_file()).collect();
    files.sort();
    Ok(files)
}

/// An archive's first entry: its world's manifest, and when it was written.
fn read_start(path: &Path) -> Option<(Manifest, Timestamp)> {
    let file = BufReader::new(File::open(path).ok()?);
    let is_unzipped = path.extension().is_some_and(|extension| extension == "tar");
    let bytes: Box<dyn Read> = if is_unzipped { Box::new(file) } else { Box::new(GzDecoder::new(file)) };
    let mut tar = tar::Archive::new(bytes);
    let entry = tar.entries().ok()?.raw(true).next()?.ok()?;
    let written = i64::try_from(entry.header().mtime().ok()?).ok()?.checked_mul(1000)?;
    let text = std::io::read_to_string(entry.take(4096)).ok()?;
    Some((Manifest::parse(&text, path, path).ok()?, Timestamp(written)))
}
