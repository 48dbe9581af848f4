//! Opens a backup in any of the forms that it arrives in, so that it can be read any number of times.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use hollow_common::{Error, error::OnFile};
use tempfile::TempDir;

use super::{ArchiveItem, CHECKSUM, Contents, error::ArchiveError, read::read_file, repack, untar};

/// A backup that has been opened and verified. It keeps its file open, so it can still be read after the process has
/// dropped root's rights.
#[derive(Debug)]
pub struct VerifiedArchive {
    /// For messages only.
    path: PathBuf,
    /// The backup itself if it is as `write` left it, and otherwise a temporary file with no name in that layout.
    file: File,
    contents: Contents,
}

impl VerifiedArchive {
    /// Opens a backup (even one that was unzipped or repacked), a folder with an unpacked backup, or a tarred world
    /// folder. It reads all of it once, to verify it.
    pub fn open(path: &Path) -> Result<VerifiedArchive, Error> {
        let (file, contents) = open(path).map_err(|error| error.into_error(path))?;
        Ok(VerifiedArchive { path: path.into(), file, contents })
    }

    /// What `open` found in it.
    pub(crate) fn contents(&self) -> &Contents {
        &self.contents
    }

    /// Calls `visit` for each item, and verifies the archive again.
    pub(crate) fn read(&self, visit: impl FnMut(ArchiveItem) -> Result<(), Error>) -> Result<Contents, Error> {
        let found = read_file(&self.path, &self.file, visit).map_err(|error| error.into_error(&self.path))?;
        let expected = self.contents();
        if (&found.manifest, found.records) != (&expected.manifest, expected.records) {
            return Err(Error::usage(format!("{} changed while it was being read; try again", self.path.display())));
        }
        Ok(found)
    }
}

fn open(path: &Path) -> Result<(File, Contents), ArchiveError> {
    let unreadable = |cause: io::Error| Error::usage(format!("cannot read {}: {cause}", path.display()));
    let found = fs::metadata(path).map_err(unreadable)?;
    let converted = if found.is_dir() {
        if !path.join(CHECKSUM).try_exists().map_err(unreadable)? {
            let text = "is a folder with no `checksum`, so not a whole unpacked backup; name the backup's own file";
            return Err(ArchiveError::Unsuitable(text.into()));
        }
        repack::unpacked_backup(path)?
    } else if found.is_file() {
        let file = File::open(path).map_err(unreadable)?;
        if let Ok(contents) = read_file(path, &file, |_| Ok(())) {
            return Ok((file, contents));
        }
        convert(path, &file)?
    } else {
        return Err(unreadable(io::Error::other("it is not a file")).into());
    };
    let contents = read_file(path, &converted, |_| Ok(()))?;
    Ok((converted, contents))
}

/// Unpacks an archive of any layout, and packs what it holds as `write` would.
fn convert(path: &Path, file: &File) -> Result<File, ArchiveError> {
    let temp = private_temp_dir().cannot("write in", &env::temp_dir())?;
    let folder = untar::unpack(file, temp.path())?;
    let has = |name: &str| folder.join(name).exists();
    match (has(CHECKSUM), has(untar::DATABASE)) {
        (true, false) => repack::unpacked_backup(&folder),
        (false, true) => repack::world_folder(path, &folder, &temp.path().join("copy")),
        (true, true) => Err(ArchiveError::Unsuitable(
            "holds both a world's database and an unpacked backup; unpack it, remove either `database` or \
            `checksum` and `records`, and restore the folder"
                .into(),
        )),
        (false, false) => Err(ArchiveError::Unsuitable(
            "is cut short or was packed in part: it has neither a backup's `checksum` nor a world's `database`; \
            restore the original backup, or pack the whole folder"
                .into(),
        )),
    }
}

/// Only its owner can enter it, because an archive holds the server's key.
fn private_temp_dir() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("hollow-").tempdir()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_verified_archive_can_be_read_repeatedly_after_its_path_is_deleted() {
        let temp = tempfile::tempdir().unwrap();
        let [tarred, backup, unpacked] = ["tarred", "backup", "unpacked"].map(|name| temp.path().join(name));
        fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../saves/golden/format-3.tar.gz"), &tarred).unwrap();
        let records = |archive: &VerifiedArchive| {
            let mut pairs = Vec::new();
            let visit = |item: ArchiveItem| {
                if let ArchiveItem::Record(pair) = item {
                    pairs.push(pair);
                }
                Ok(())
            };
            archive.read(visit).unwrap();
            pairs
        };
        let first = VerifiedArchive::open(&tarred).unwrap();
        let expected = records(&first);
        super::super::write(&backup, temp.path(), &first.contents().manifest, expected.iter().cloned().map(Ok))
            .unwrap();
        tar::Archive::new(flate2::read::GzDecoder::new(File::open(&backup).unwrap())).unpack(&unpacked).unwrap();
        let archives = [first, VerifiedArchive::open(&backup).unwrap(), VerifiedArchive::open(&unpacked).unwrap()];
        let streamed = same_file::Handle::from_file(archives[1].file.try_clone().unwrap()).unwrap();
        assert_eq!(streamed, same_file::Handle::from_path(&backup).unwrap(), "a plain backup was copied");

        temp.close().unwrap();

        assert_eq!(expected.len(), 213);
        assert!(archives.iter().chain(&archives).all(|archive| records(archive) == expected));
    }
}
