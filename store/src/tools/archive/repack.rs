//! Packs an unpacked backup, or a world's folder, into a temporary file with the layout of a backup.

use std::{
    env,
    fs::{self, File},
    path::Path,
};

use hollow_common::{Error, error::OnFile, files};

use super::{
    CHECKSUM, Checksum, FILES, MANIFEST, MAX_ENTRY_BYTES,
    error::ArchiveError,
    records_entry,
    write::{Packer, pack},
};
use crate::folder::{Manifest, WorldDir};

/// Packs the files of a backup with their own `checksum`, so that reading the result verifies them.
pub(super) fn unpacked_backup(folder: &Path) -> Result<File, ArchiveError> {
    if !folder.join(MANIFEST).exists() {
        return Err(ArchiveError::Unsuitable(format!("lacks the backup's {MANIFEST}; unpack the whole backup again")));
    }
    let checksum = read_entry(folder, CHECKSUM)?;
    let temp = env::temp_dir();
    let file = tempfile::tempfile().cannot("write in", &temp)?;
    let mut packer = Packer::new(&file);
    for name in entries_of_backup(folder, &checksum)? {
        packer.add(&name, &read_entry(folder, &name)?).cannot("write in", &temp)?;
    }
    packer.finish(&checksum).cannot("write in", &temp)?;
    Ok(file)
}

/// The names of the backup's entries, in order. The folder may hold extra files, such as a world's own settings or
/// leftover chunks of a larger backup. So this searches for the subset whose checksum is `expected`, and returns all if
/// none matches.
fn entries_of_backup(folder: &Path, expected: &[u8]) -> Result<Vec<String>, ArchiveError> {
    let exists = |name: &str| folder.join(name).exists();
    let optional: Vec<&str> = FILES.into_iter().filter(|name| exists(name)).collect();
    let chunks: Vec<String> = (1..).map(records_entry).take_while(|name| exists(name)).collect();
    // Each bit of `left_out` stands for one optional file.
    let entries = |left_out: u32| -> Vec<String> {
        let files = (0..).zip(&optional).filter(|(bit, _)| left_out & (1 << bit) == 0).map(|(_, name)| *name);
        [MANIFEST].into_iter().chain(files).map(String::from).chain(chunks.iter().cloned()).collect()
    };
    for names in (0..1 << optional.len()).map(entries) {
        let mut checksum = Checksum::default();
        for (index, name) in names.iter().enumerate() {
            checksum.add(name, &read_entry(folder, name)?);
            if checksum.text().as_bytes() == expected {
                return Ok(names[..=index].into());
            }
        }
    }
    Ok(entries(0))
}

fn read_entry(folder: &Path, name: &str) -> Result<Vec<u8>, ArchiveError> {
    let path = folder.join(name);
    let found = fs::metadata(&path).cannot("read", &path).map_err(Error::usage)?;
    if !found.is_file() || found.len() > MAX_ENTRY_BYTES {
        return Err(ArchiveError::Unsuitable(format!("is not a backup: its `{name}` is not a file of at most 64 MiB")));
    }
    Ok(fs::read(&path).cannot("read", &path).map_err(Error::usage)?)
}

/// Packs the world that was unpacked from `archive` into `folder`. Its database is opened at `copy`.
pub(super) fn world_folder(archive: &Path, folder: &Path, copy: &Path) -> Result<File, ArchiveError> {
    let unreadable = |error: Error| {
        // The error names a temporary folder, and its advice is for a world that is in place.
        let cause = error.to_string().replace(&folder.display().to_string(), "world");
        let cause = cause.split("; ").next().unwrap_or_default();
        ArchiveError::Unsuitable(format!(
            "is a tarred world folder that does not open: {cause}. It is damaged, or was packed while its server ran; \
            unpack it, and run `hollow-server recover` or else `hollow-server repair --accept-loss` on the folder"
        ))
    };
    let text = files::read_text(&folder.join(MANIFEST)).cannot("read", &folder.join(MANIFEST)).map_err(unreadable)?;
    let manifest = Manifest::parse_archived(&text, archive)?;
    let world = WorldDir::at(folder).and_then(WorldDir::existing).map_err(unreadable)?;
    let database = world.open_copy(copy).map_err(unreadable)?;
    let temp = env::temp_dir();
    let file = tempfile::tempfile().cannot("write in", &temp)?;
    pack(&file, &temp, folder, &manifest, database.scan())?;
    Ok(file)
}
