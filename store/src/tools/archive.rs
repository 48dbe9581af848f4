//! A backup: one gzipped tar of a world's files and records, with a checksum of them all.
//!
//! It holds records in the world's own format, never sled's files, so a served and a stopped world give the same
//! backup. `read.rs` reads only the layout that `write.rs` writes. [`VerifiedArchive`] first converts any other layout
//! to that one.

mod error;
mod gunzip;
mod read;
mod repack;
mod untar;
mod verified;
mod write;

use std::path::Path;

use hollow_common::Error;
pub(crate) use read::ArchiveItem;
pub use read::is_archive;
pub use verified::VerifiedArchive;
pub use write::write;

use crate::{
    folder::{IDENTITY_FILE, Manifest, config::CONFIG_FILE, content::ARCHIVED_PACK},
    records::SET_ASIDE_FILE,
};

const MANIFEST: &str = "world.toml";
/// The optional files that are archived with a world, in order.
const FILES: [&str; 4] = [CONFIG_FILE, IDENTITY_FILE, SET_ASIDE_FILE, ARCHIVED_PACK];
const CHECKSUM: &str = "checksum";
/// The largest entry.
const MAX_ENTRY_BYTES: u64 = 64 << 20;
/// An archive may unpack to this many times its size, plus one largest entry. Real records compress less than tenfold.
const MAX_GROWTH: u64 = 64;
/// The zeros that may follow the last entry.
const MAX_PADDING: u64 = 1 << 20;

/// What a whole archive holds.
#[derive(Clone, Debug)]
pub struct Contents {
    /// The manifest of the archived world.
    pub manifest: Manifest,
    /// How many records it holds.
    pub records: u64,
    /// The size of the archive.
    pub bytes: u64,
}

/// Verifies an archive, and then calls `visit` for each item. To read it more than once, keep a [`VerifiedArchive`].
pub(crate) fn read(path: &Path, visit: impl FnMut(ArchiveItem) -> Result<(), Error>) -> Result<Contents, Error> {
    VerifiedArchive::open(path)?.read(visit)
}

/// Reads an archive in the layout of [`write()`], in one pass. The items are verified only once this returns `Ok`.
pub(crate) fn read_as_written(
    path: &Path,
    visit: impl FnMut(ArchiveItem) -> Result<(), Error>,
) -> Result<Contents, Error> {
    let file =
        std::fs::File::open(path).map_err(|cause| Error::usage(format!("cannot read {}: {cause}", path.display())))?;
    read::read_file(path, &file, visit).map_err(|error| error.into_error(path))
}

/// The name of the tar entry that holds a chunk of records. Numbers start at 1.
fn records_entry(number: u64) -> String {
    format!("records/{number:08}")
}

/// The most bytes that an archive of `size` bytes may unpack to.
fn max_unpacked_bytes(size: u64) -> u64 {
    MAX_ENTRY_BYTES.saturating_add(size.saturating_mul(MAX_GROWTH))
}

/// BLAKE3 over each entry's name, length and bytes.
#[derive(Default)]
struct Checksum(blake3::Hasher);

impl Checksum {
    fn add(&mut self, name: &str, bytes: &[u8]) {
        self.0.update(format!("{name} {}\n", bytes.len()).as_bytes()).update(bytes);
    }

    fn text(&self) -> String {
        format!("{}\n", self.0.finalize())
    }
}
