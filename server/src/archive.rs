//! A backup: one gzipped tar of a world's files and records, with a checksum of them all.
//!
//! It holds records, never sled's files, so it is the same from a served world as from a stopped one, and keeps their
//! format. Nothing in it is ever unpacked by its name.

mod read;
mod write;

pub(crate) use read::{Part, is_archive, read};
pub(crate) use write::write;

use crate::{
    config::CONFIG_FILE,
    net::tls::IDENTITY_FILE,
    store::{Manifest, SET_ASIDE_FILE},
};

const MANIFEST: &str = "world.toml";
/// The files that travel with a world, if it has them, in the order that they come in.
const FILES: [&str; 3] = [CONFIG_FILE, IDENTITY_FILE, SET_ASIDE_FILE];
const CHECKSUM: &str = "checksum";
/// The largest entry.
const MOST_BYTES: u64 = 64 << 20;

/// What a whole archive holds.
#[derive(Clone, Debug)]
pub(crate) struct Contents {
    pub manifest: Manifest,
    pub records: u64,
    /// The size of the archive.
    pub bytes: u64,
}

/// The name of the entry that holds a run of records, from 1.
fn records_entry(number: u64) -> String {
    format!("records/{number:08}")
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
