//! Writes an archive, whole and verified or not at all.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::Path,
    time::UNIX_EPOCH,
};

use flate2::{Compression, write::GzEncoder};
use hollow_migrations::Pair;

use super::{CHECKSUM, Checksum, Contents, FILES, MANIFEST, records_entry};
use crate::{
    Error,
    error::OnFile,
    files,
    store::{Manifest, stream},
};

/// An entry of records ends once it is this long.
const RUN_BYTES: usize = 1 << 20;

/// Archives `records` with the files of the world in `world`. Only its owner can read it, as it holds the server's key.
pub(crate) fn write(
    path: &Path,
    world: &Path,
    manifest: &Manifest,
    records: impl Iterator<Item = Result<Pair, Error>>,
) -> Result<Contents, Error> {
    let (folder, name) = (files::folder_of(path), path.file_name().unwrap_or_default().to_string_lossy());
    let prefix = format!(".{}", name.chars().take(20).collect::<String>());
    let draft = tempfile::Builder::new().prefix(&prefix).tempfile_in(folder).cannot("write in", folder)?;
    let tar = tar::Builder::new(GzEncoder::new(draft.as_file(), Compression::fast()));
    let mut packer = Packer { tar, checksum: Checksum::default() };
    packer.add(MANIFEST, manifest.text().as_bytes()).cannot("write", path)?;
    for name in FILES {
        match fs::read(world.join(name)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            bytes => packer.add(name, &bytes.cannot("read", &world.join(name))?).cannot("write", path)?,
        }
    }
    let (mut records, mut run, mut runs) = (records.peekable(), Vec::new(), 0);
    while let Some(record) = records.next() {
        stream::write(&mut run, &record?).cannot("write", path)?;
        if run.len() >= RUN_BYTES || records.peek().is_none() {
            runs += 1;
            packer.add(&records_entry(runs), &std::mem::take(&mut run)).cannot("write", path)?;
        }
    }
    packer.finish().cannot("write", path)?;

    let contents = super::read(draft.path(), |_| Ok(())).cannot("verify", path)?;
    draft.persist(path).cannot("write", path)?;
    files::sync_folder(folder).cannot("write", path)?;
    Ok(contents)
}

struct Packer<'a> {
    tar: tar::Builder<GzEncoder<&'a File>>,
    checksum: Checksum,
}

impl Packer<'_> {
    fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.checksum.add(name, bytes);
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o600);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        self.tar.append_data(&mut header, name, bytes)
    }

    fn finish(mut self) -> io::Result<()> {
        self.add(CHECKSUM, self.checksum.text().as_bytes())?;
        self.tar.into_inner()?.finish()?.sync_all()
    }
}
