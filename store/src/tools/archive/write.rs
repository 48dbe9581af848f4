//! Writes an archive, whole and verified or not at all.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::Path,
    time::UNIX_EPOCH,
};

use flate2::{Compression, write::GzEncoder};
use hollow_common::{Error, error::OnFile, files};
use hollow_migrations::Pair;

use super::{CHECKSUM, Checksum, Contents, FILES, MANIFEST, read::read_file, records_entry};
use crate::{
    folder::{
        Manifest,
        content::{self, ARCHIVED_PACK},
    },
    stream,
};

/// An entry of records ends once it is this long.
const CHUNK_BYTES: usize = 1 << 20;

/// Archives `records` with the files of the world in `world`. Only its owner can read it, as it holds the server's key.
pub fn write(
    path: &Path,
    world: &Path,
    manifest: &Manifest,
    records: impl Iterator<Item = Result<Pair, Error>>,
) -> Result<Contents, Error> {
    let folder = files::folder_of(path);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = format!(".{}", name.chars().take(20).collect::<String>());
    let temp = tempfile::Builder::new().prefix(&prefix).tempfile_in(folder).cannot("write in", folder)?;
    pack(temp.as_file(), path, world, manifest, records)?;
    temp.as_file().sync_all().cannot("write", path)?;

    let contents = read_file(path, temp.as_file(), |_| Ok(()));
    let contents = contents.map_err(|error| error.into_error(path)).cannot("verify", path)?;
    temp.persist(path).cannot("write", path)?;
    files::sync_folder(folder).cannot("write", path)?;
    Ok(contents)
}

/// Writes the archive to an open file, which messages call `path`. It neither syncs nor verifies it.
pub(super) fn pack(
    file: &File,
    path: &Path,
    world: &Path,
    manifest: &Manifest,
    records: impl Iterator<Item = Result<Pair, Error>>,
) -> Result<(), Error> {
    let mut packer = Packer::new(file);
    packer.add(MANIFEST, manifest.text().as_bytes()).cannot("write", path)?;
    for name in FILES.into_iter().filter(|&name| name != ARCHIVED_PACK) {
        match fs::read(world.join(name)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            bytes => packer.add(name, &bytes.cannot("read", &world.join(name))?).cannot("write", path)?,
        }
    }
    // The builds of earlier formats must be able to restore their own worlds, and refuse an entry that they do not know.
    if let Some(bytes) = content::archived(world).filter(|_| manifest.format >= 4) {
        packer.add(ARCHIVED_PACK, &bytes).cannot("write", path)?;
    }
    let mut records = records.peekable();
    let mut chunk = Vec::new();
    let mut chunks = 0;
    while let Some(record) = records.next() {
        stream::write(&mut chunk, &record?).cannot("write", path)?;
        if chunk.len() >= CHUNK_BYTES || records.peek().is_none() {
            chunks += 1;
            packer.add(&records_entry(chunks), &std::mem::take(&mut chunk)).cannot("write", path)?;
        }
    }
    let checksum = packer.checksum.text();
    packer.finish(checksum.as_bytes()).cannot("write", path)
}

/// Writes an archive's entries in the order that they are added.
pub(super) struct Packer<'a> {
    tar: tar::Builder<GzEncoder<&'a File>>,
    checksum: Checksum,
}

impl Packer<'_> {
    pub fn new(file: &File) -> Packer<'_> {
        Packer { tar: tar::Builder::new(GzEncoder::new(file, Compression::fast())), checksum: Checksum::default() }
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.checksum.add(name, bytes);
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o600);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        self.tar.append_data(&mut header, name, bytes)
    }

    pub fn finish(mut self, checksum: &[u8]) -> io::Result<()> {
        self.add(CHECKSUM, checksum)?;
        self.tar.into_inner()?.finish().map(drop)
    }
}
