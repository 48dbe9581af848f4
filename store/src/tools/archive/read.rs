//! Reads an archive in the exact layout that `write` gives it, and trusts nothing in it.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind, Read, Seek},
    path::Path,
};

use flate2::bufread::GzDecoder;
use hollow_common::Error;
use hollow_migrations::Pair;

use super::{
    CHECKSUM, Checksum, Contents, FILES, MANIFEST, MAX_ENTRY_BYTES,
    error::ArchiveError,
    gunzip::{Gunzip, expect_only_padding},
    max_unpacked_bytes, records_entry,
};
use crate::{folder::Manifest, stream};

/// A file or a record from an archive. It is not verified until the whole archive has been read.
pub enum ArchiveItem<'a> {
    File(&'static str, &'a [u8]),
    Record(Pair),
}

/// Whether a file begins as an archive does.
pub fn is_archive(path: &Path) -> bool {
    let mut start = [0; MANIFEST.len()];
    let read = File::open(path).and_then(|file| GzDecoder::new(BufReader::new(file)).read_exact(&mut start));
    read.is_ok() && start == MANIFEST.as_bytes()
}

/// Calls `visit` for each item of the archive in `file`, and verifies the checksum. `path` is only for messages.
pub(super) fn read_file(
    path: &Path,
    mut file: &File,
    mut visit: impl FnMut(ArchiveItem) -> Result<(), Error>,
) -> Result<Contents, ArchiveError> {
    let bytes = file.metadata()?.len();
    file.rewind()?;
    let mut tar = tar::Archive::new(Gunzip::new(BufReader::new(file)));
    // Raw, or the tar reader would itself load a long name or an extended header of any size.
    let mut entries = tar.entries()?.raw(true);
    let mut bytes_left = max_unpacked_bytes(bytes);
    let mut next = || -> Result<(String, Vec<u8>), ArchiveError> {
        let mut entry = entries.next().ok_or(io::Error::from(ErrorKind::UnexpectedEof))??;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let known =
            [MANIFEST, CHECKSUM].iter().chain(&FILES).any(|known| name == *known) || name.starts_with("records/");
        if !known || !entry.header().entry_type().is_file() {
            return Err(ArchiveError::out_of_place(&name));
        }
        let left = bytes_left.checked_sub(entry.size().saturating_add(512)).filter(|_| entry.size() <= MAX_ENTRY_BYTES);
        bytes_left = left.ok_or(ArchiveError::TooLarge)?;
        let mut bytes = vec![0; entry.size() as usize];
        entry.read_exact(&mut bytes)?;
        Ok((name, bytes))
    };

    let mut checksum = Checksum::default();
    let (name, text) = next()?;
    let text = str::from_utf8(&text).ok().filter(|text| name == MANIFEST && text.len() < 1 << 20);
    let text = text.ok_or_else(|| ArchiveError::out_of_place(&name))?;
    checksum.add(MANIFEST, text.as_bytes());
    let manifest = Manifest::parse_archived(text, path)?;
    let mut files = FILES.into_iter();
    let mut chunks = 0;
    let mut records = 0;
    let mut last_key = None;
    loop {
        let (name, bytes) = next()?;
        if name == CHECKSUM {
            if bytes != checksum.text().as_bytes() {
                return Err(ArchiveError::Changed);
            }
            break;
        }
        checksum.add(&name, &bytes);
        if let Some(file) = files.find(|file| name == *file) {
            visit(ArchiveItem::File(file, &bytes))?;
            continue;
        }
        chunks += 1;
        if name != records_entry(chunks) || bytes.is_empty() {
            return Err(ArchiveError::out_of_place(&name));
        }
        let mut chunk = bytes.as_slice();
        while let Some(pair) = stream::read(&mut chunk)? {
            if last_key.replace(pair.0.clone()).is_some_and(|last| last >= pair.0) {
                return Err(io::Error::other("its records are out of order").into());
            }
            records += 1;
            visit(ArchiveItem::Record(pair))?;
        }
    }

    // Reading to the end makes gzip verify its own checksum.
    expect_only_padding(tar.into_inner())?;
    Ok(Contents { manifest, records, bytes })
}
