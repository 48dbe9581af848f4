//! The file format of a journal segment: a header and then commits, each in a frame with its length and checksum.

use std::{
    fs::File,
    io::{self, BufReader, Read, Write as _},
    path::Path,
};

use flate2::{
    Compression,
    write::{DeflateDecoder, DeflateEncoder},
};
use hollow_common::timestamp::Timestamp;
use serde::{Deserialize, Serialize};

use crate::stream;

/// The name of the folder of segments, inside the folder of backups.
pub const JOURNAL_DIR: &str = "journal";
const EXTENSION: &str = ".journal";
/// The longest frame that is read. A longer length is damage.
const MAX_FRAME_BYTES: u64 = 256 << 20;

/// A key and its new value, or none if it was removed.
pub type RecordWrite = (Vec<u8>, Option<Vec<u8>>);

/// A point in the journal: a segment's id, and a byte offset in that segment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct JournalOffset {
    pub segment: u64,
    pub bytes: u64,
}

/// Names the backup that was taken where a segment starts. The file may be missing, if the backup failed or was
/// removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BaseBackup {
    /// Its name in the folder of backups.
    pub file: String,
    /// The checksum of its records, which shows whether that file is still the same backup.
    pub checksum: u64,
}

/// A segment's first frame, as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SegmentHeader {
    /// The save format of its records.
    pub format: u32,
    pub world: [u8; 16],
    /// Random, so that a [`JournalOffset`] never matches a different segment that has the same file number.
    pub id: u64,
    pub time: Timestamp,
    pub previous: Option<JournalOffset>,
    pub base: Option<BaseBackup>,
}

/// What one commit changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Commit {
    pub number: u64,
    pub time: Timestamp,
    pub writes: Vec<RecordWrite>,
}

pub(super) fn segment_name(number: u64) -> String {
    format!("{number:010}{EXTENSION}")
}

/// The number in a segment's file name. Numbers rise in the order of writing, even if the clock is changed.
pub fn segment_number(name: &str) -> Option<u64> {
    let number = name.strip_suffix(EXTENSION)?.parse::<u32>().ok()?.into();
    (segment_name(number) == name).then_some(number)
}

/// A segment that is being written.
pub(super) struct SegmentWriter {
    file: File,
    /// One deflate stream for the whole segment, flushed after each commit. Records repeat a lot, so this compresses
    /// well.
    compressor: DeflateEncoder<Vec<u8>>,
    pub end: JournalOffset,
}

impl SegmentWriter {
    pub fn new(file: File, header: &SegmentHeader) -> io::Result<SegmentWriter> {
        let compressor = DeflateEncoder::new(Vec::new(), Compression::new(3));
        let mut writer = SegmentWriter { file, compressor, end: JournalOffset { segment: header.id, bytes: 0 } };
        writer.write_frame(&serde_json::to_vec(header)?)?;
        Ok(writer)
    }

    pub fn append(&mut self, commit: Commit) -> io::Result<()> {
        let mut records = Vec::new();
        for (key, value) in commit.writes {
            // No stored value is empty, so an empty one stands for a removal.
            stream::write(&mut records, &(key, value.unwrap_or_default()))?;
        }
        self.compressor.get_mut().extend([commit.number.to_le_bytes(), commit.time.0.to_le_bytes()].as_flattened());
        self.compressor.write_all(&records)?;
        self.compressor.flush()?;
        let payload = std::mem::take(self.compressor.get_mut());
        self.write_frame(&payload)
    }

    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_all()
    }

    fn write_frame(&mut self, payload: &[u8]) -> io::Result<()> {
        let length = u32::try_from(payload.len()).map_err(io::Error::other)?.to_le_bytes();
        let frame = [&length, &frame_checksum(&length, payload), payload].concat();
        self.file.write_all(&frame)?;
        self.end.bytes += frame.len() as u64;
        Ok(())
    }
}

/// Reads a segment up to its end or its first damaged frame.
pub struct SegmentReader {
    pub header: SegmentHeader,
    file: BufReader<File>,
    decompressor: DeflateDecoder<Vec<u8>>,
    /// The offset just past the last valid frame that has been read.
    pub valid_bytes: u64,
    pub file_bytes: u64,
}

impl SegmentReader {
    /// None if the file or its header cannot be read.
    pub fn open(path: &Path) -> Option<SegmentReader> {
        let file_bytes = std::fs::metadata(path).ok().filter(|found| found.is_file())?.len();
        let mut file = BufReader::new(File::open(path).ok()?);
        let payload = read_frame(&mut file, file_bytes)?;
        let header = serde_json::from_slice(&payload).ok()?;
        let decompressor = DeflateDecoder::new(Vec::new());
        Some(SegmentReader { header, file, decompressor, valid_bytes: frame_bytes(&payload), file_bytes })
    }

    /// The next commit. None at the end or at damage, and then this must not be called again.
    pub fn next_commit(&mut self) -> Option<Commit> {
        let payload = self.next_payload()?;
        let (number, time, compressed) = split_payload(&payload)?;
        self.decompressor.write_all(compressed).and_then(|()| self.decompressor.flush()).ok()?;
        let records = std::mem::take(self.decompressor.get_mut());
        let mut records = records.as_slice();
        let mut writes = Vec::new();
        while let Some((key, value)) = stream::read(&mut records).ok()? {
            writes.push((key, Some(value).filter(|value| !value.is_empty())));
        }
        self.valid_bytes += frame_bytes(&payload);
        Some(Commit { number, time, writes })
    }

    /// Verifies each frame's checksum up to `limit` bytes, without decompressing. Returns the time of the last valid
    /// commit.
    pub fn verify_frames(&mut self, limit: u64) -> Timestamp {
        let mut last = self.header.time;
        while self.valid_bytes < limit {
            let Some(payload) = self.next_payload() else { break };
            let Some((_, time, _)) = split_payload(&payload) else { break };
            last = time;
            self.valid_bytes += frame_bytes(&payload);
        }
        last
    }

    fn next_payload(&mut self) -> Option<Vec<u8>> {
        read_frame(&mut self.file, self.file_bytes.saturating_sub(self.valid_bytes))
    }
}

/// A frame's payload, if its checksum holds and the frame is no longer than `limit`.
fn read_frame(from: &mut impl Read, limit: u64) -> Option<Vec<u8>> {
    let mut head = [[0; 4]; 2];
    from.read_exact(head.as_flattened_mut()).ok()?;
    let [length, checksum] = head;
    let bytes = u64::from(u32::from_le_bytes(length));
    if bytes + 8 > limit.min(MAX_FRAME_BYTES) {
        return None;
    }
    let mut payload = vec![0; bytes as usize];
    from.read_exact(&mut payload).ok()?;
    (frame_checksum(&length, &payload) == checksum).then_some(payload)
}

fn split_payload(payload: &[u8]) -> Option<(u64, Timestamp, &[u8])> {
    let (number, rest) = payload.split_first_chunk()?;
    let (time, compressed) = rest.split_first_chunk()?;
    Some((u64::from_le_bytes(*number), Timestamp(i64::from_le_bytes(*time)), compressed))
}

fn frame_bytes(payload: &[u8]) -> u64 {
    8 + payload.len() as u64
}

/// The checksum covers the length too, so that a run of zeros is not a valid frame.
fn frame_checksum(length: &[u8], payload: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(length);
    hasher.update(payload);
    hasher.finalize().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use hollow_shared::Seed;
    use rand::RngExt;

    use super::*;

    #[test]
    fn a_segment_that_is_cut_zeroed_or_flipped_anywhere_gives_exactly_the_commits_before_the_damage() {
        let temp = tempfile::tempdir().unwrap();
        let mut rng = Seed(1).rng();
        let path = temp.path().join("segment");
        let header = SegmentHeader { format: 4, world: [1; 16], id: 2, time: Timestamp(3), previous: None, base: None };
        let mut writer = SegmentWriter::new(File::create(&path).unwrap(), &header).unwrap();
        let header_bytes = writer.end.bytes as usize;
        let mut written = Vec::new();
        for number in 0..40 {
            // One commit is larger than any of the compressor's buffers.
            let count = if number == 20 { 1500 } else { rng.random_range(1..5) };
            let mut bytes = |length: usize| (0..length).map(|_| rng.random()).collect::<Vec<u8>>();
            let writes = (0..count).map(|n| (bytes(9), (n % 4 != 3).then(|| bytes(60)))).collect();
            let commit = Commit { number, time: Timestamp(number as i64), writes };
            writer.append(commit.clone()).unwrap();
            written.push((commit, writer.end.bytes as usize));
        }
        let whole = std::fs::read(&path).unwrap();

        for round in 0..150 {
            let at = rng.random_range(0..written[round % 40].1);
            let mut bytes = whole.clone();
            match round % 3 {
                0 => bytes.truncate(at),
                1 => bytes[at..].fill(0),
                _ => bytes[at] ^= 1 << rng.random_range(0..8),
            }
            let intact = bytes.iter().zip(&whole).take_while(|(a, b)| a == b).count();
            std::fs::write(&path, &bytes).unwrap();

            let Some(mut reader) = SegmentReader::open(&path) else {
                assert!(intact < header_bytes);
                continue;
            };
            let read: Vec<Commit> = std::iter::from_fn(|| reader.next_commit()).collect();
            assert!(read.iter().eq(written.iter().filter(|(_, end)| *end <= intact).map(|(commit, _)| commit)));
        }
    }
}
