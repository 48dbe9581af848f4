//! Tells sled's own files from anything else that is in a database's folder.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::digest::DIGEST_FILE;
use crate::paths::list_names;

/// The subfolder in which sled stores large pages, one file each.
pub(crate) const BLOBS: &str = "blobs";

/// The database's own files in `folder`, as relative paths.
pub(crate) fn database_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let or_none = |cause: io::Error| if cause.kind() == ErrorKind::NotFound { Ok(Vec::new()) } else { Err(cause) };
    let is_own =
        |name: &str| name == "db" || name == "conf" || name.starts_with("snap.") || name.starts_with(DIGEST_FILE);
    let names = list_names(folder).map(|names| names.into_iter().map(PathBuf::from).collect()).or_else(or_none)?;
    let names = names.into_iter().filter(|name| name.to_str().is_some_and(is_own) && !folder.join(name).is_dir());
    let blobs = list_blobs(&folder.join(BLOBS)).or_else(or_none)?;
    Ok(names.chain(blobs.iter().filter_map(|blob| Some(Path::new(BLOBS).join(blob.file_name()?)))).collect())
}

/// The paths of sled's blob files in `folder`. Their names are numbers.
pub(super) fn list_blobs(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names =
        list_names(folder)?.into_iter().filter(|name| name.to_str().is_some_and(|name| name.parse::<i64>().is_ok()));
    Ok(names.map(|name| folder.join(name)).collect())
}
