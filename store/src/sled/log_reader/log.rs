//! Finds every message that is left in a sled 0.34.7 log, in the order in which they were written.
//!
//! sled reuses segments, so file order is not time order. Each message has a checksum and the number of its segment,
//! so it can be found and put in order even if the segment's header or the messages round it are gone.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use super::cursor::Cursor;
use crate::sled::open::SEGMENT_BYTES;

const SEGMENT_HEADER_BYTES: usize = 20;
/// sled puts anything longer in a blob file.
const MAX_BODY_BYTES: u64 = SEGMENT_BYTES / 4;
const MAX_BLOB_BYTES: u64 = 64 << 20;
/// The unit in which a disk fails.
const BLOCK_BYTES: usize = 4096;

// The codes of sled's `MessageKind`.
const CANCELED: u8 = 1;
const CAP: u8 = 2;
const FREE: u8 = 4;
const INLINE_NODE: u8 = 8;
const BLOB_NODE: u8 = 9;
const INLINE_LINK: u8 = 10;
const BLOB_LINK: u8 = 11;

/// What a message does to a page of sled's tree.
pub(super) enum Update<'a> {
    /// Replaces the whole page.
    Node(&'a [u8]),
    /// Changes one key of the page. sled calls this a link.
    KeyChange(&'a [u8]),
    Free,
}

pub(super) struct Message<'a> {
    pub page: u64,
    pub update: Update<'a>,
    /// False if its checksum fails. Then only the records in it whose own checksums hold may be used.
    pub is_valid: bool,
}

/// A log, open only to read.
pub(crate) struct Log {
    file: File,
    blobs: PathBuf,
    /// Each segment's number and its offset in the file. A reused offset can hold the remains of several segments.
    segments: BTreeSet<(u64, u64)>,
}

impl Log {
    /// Opens the log of the database in `folder`, and finds its segments.
    pub fn open(folder: &Path) -> io::Result<Log> {
        let mut log =
            Log { file: File::open(folder.join("db"))?, blobs: folder.join("blobs"), segments: BTreeSet::new() };
        for offset in (0..log.file.metadata()?.len()).step_by(SEGMENT_BYTES as usize) {
            let bytes = log.read_segment(offset);
            let frames = find_frames(&bytes).into_iter();
            log.segments.extend(frames.map(|frame| (frame.segment, offset)));
        }
        Ok(log)
    }

    /// Calls `visit` for each message, oldest first.
    pub(super) fn for_each(&self, mut visit: impl FnMut(Message)) {
        for &(segment, offset) in &self.segments {
            let bytes = self.read_segment(offset);
            for frame in find_frames(&bytes).into_iter().filter(|frame| frame.segment == segment) {
                let blob = matches!(frame.kind, BLOB_NODE | BLOB_LINK).then(|| self.read_blob(frame.body)).flatten();
                let (update, is_valid) = match (frame.kind, &blob) {
                    (INLINE_NODE, _) => (Update::Node(frame.body), frame.is_valid),
                    (INLINE_LINK, _) => (Update::KeyChange(frame.body), frame.is_valid),
                    (BLOB_NODE, Some((body, is_valid))) => (Update::Node(body), *is_valid),
                    (BLOB_LINK, Some((body, is_valid))) => (Update::KeyChange(body), *is_valid),
                    (FREE, _) => (Update::Free, frame.is_valid),
                    _ => continue,
                };
                visit(Message { page: frame.page, update, is_valid });
            }
        }
    }

    /// Bytes past the end of the file, or in a block that the disk cannot read, are returned as zeros.
    fn read_segment(&self, offset: u64) -> Vec<u8> {
        let read = |at: u64, mut buffer: &mut [u8]| {
            let mut file = &self.file;
            file.seek(SeekFrom::Start(at))?;
            io::copy(&mut file.take(buffer.len() as u64), &mut buffer)
        };
        let mut bytes = vec![0; SEGMENT_BYTES as usize];
        if read(offset, &mut bytes).is_err() {
            for (at, block) in (offset..).step_by(BLOCK_BYTES).zip(bytes.chunks_mut(BLOCK_BYTES)) {
                read(at, block).ok();
            }
        }
        bytes
    }

    /// The body in the blob file that a message points to, and whether its checksum holds.
    fn read_blob(&self, pointer: &[u8]) -> Option<(Vec<u8>, bool)> {
        let name = i64::from_le_bytes(pointer.try_into().ok()?).to_string();
        let mut bytes = Vec::new();
        File::open(self.blobs.join(name)).ok()?.take(MAX_BLOB_BYTES).read_to_end(&mut bytes).ok()?;
        let (checksum, kind_and_body) = bytes.split_first_chunk()?;
        Some((kind_and_body.get(1..)?.into(), u32::from_le_bytes(*checksum) == crc32fast::hash(kind_and_body)))
    }
}

/// A raw message in a segment.
struct Frame<'a> {
    kind: u8,
    segment: u64,
    page: u64,
    body: &'a [u8],
    /// The length of the header and the body together.
    length: usize,
    is_valid: bool,
}

/// The messages in a segment, in order. After damage it tries each byte offset until a valid message starts.
fn find_frames(segment: &[u8]) -> Vec<Frame<'_>> {
    let mut frames: Vec<Frame> = Vec::new();
    let mut at = SEGMENT_HEADER_BYTES;
    let mut end_of_last = None;
    while at < segment.len() {
        match parse_frame(&segment[at..]) {
            Some(frame) if frame.is_valid => {
                at += frame.length;
                end_of_last = Some(at);
                frames.push(frame);
            }
            // Accept a message with a bad checksum only directly after a valid one of the same segment.
            Some(frame)
                if end_of_last == Some(at) && frames.last().is_some_and(|last| last.segment == frame.segment) =>
            {
                at += 1;
                frames.push(frame);
            }
            _ => at += 1,
        }
    }
    frames
}

fn parse_frame(bytes: &[u8]) -> Option<Frame<'_>> {
    let (checksum, rest) = bytes.split_first_chunk()?;
    let mut cursor = Cursor(rest);
    // A cap only pads a segment with zeros.
    let kind = cursor.byte().filter(|&kind| (CANCELED..=BLOB_LINK).contains(&kind) && kind != CAP)?;
    let body_length = cursor.number().filter(|&length| length <= MAX_BODY_BYTES)?;
    let segment = cursor.number()?;
    let page = cursor.number()?;
    let header = &rest[..rest.len() - cursor.0.len()];
    let body = cursor.take(body_length)?;

    let mut hasher = crc32fast::Hasher::new();
    hasher.update(body);
    hasher.update(header);
    let is_valid = !hasher.finalize() == u32::from_le_bytes(*checksum);
    Some(Frame { kind, segment, page, body, length: checksum.len() + header.len() + body.len(), is_valid })
}
