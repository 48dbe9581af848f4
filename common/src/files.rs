//! Reads small text files in the encodings that editors save, and writes files atomically.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// The largest text file that is read.
const MAX_BYTES: u64 = 1 << 20;

/// Reads UTF-8, or UTF-16 with its byte order mark. Drops the mark, and ends lines with `\n`.
pub fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("it is over the limit of 1 MiB"));
    }
    let text = io::read_to_string(crate::lines::as_utf8(bytes.as_slice()))
        .map_err(|_| io::Error::other("it is not Unicode text; save it as UTF-8"))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The first line of a file that is not blank, trimmed.
pub fn read_secret(path: &Path) -> Result<String, crate::Error> {
    let read_error =
        |cause: &dyn std::fmt::Display| crate::Error::usage(format!("cannot read {}: {cause}", path.display()));
    let text = read_text(path).map_err(|cause| read_error(&cause))?;
    match text.lines().map(str::trim).find(|line| !line.is_empty()) {
        Some(line) if line.len() <= crate::MAX_PASSWORD_BYTES => Ok(line.into()),
        Some(_) => Err(read_error(&format_args!("its first line is over {} bytes", crate::MAX_PASSWORD_BYTES))),
        None => Err(read_error(&"it is empty")),
    }
}

/// Atomically writes a file that only its owner can read.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_temporary(path, bytes)?.persist(path)?;
    sync_folder(folder_of(path))
}

/// Like [`write_private`], but leaves an existing file as it is. If several programs try at once, one creates it.
pub fn create_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match write_temporary(path, bytes)?.persist_noclobber(path) {
        Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
        _ => sync_folder(folder_of(path)),
    }
}

/// Removes everyone's access to a file except its owner's. Does nothing on a system without Unix permissions.
pub fn make_private(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = std::fs::metadata(path)?.permissions().mode();
        if mode & 0o077 != 0 {
            return std::fs::set_permissions(path, PermissionsExt::from_mode(mode & !0o077));
        }
    }
    std::fs::metadata(path).map(drop)
}

/// The user id of a file's owner, if a new file in the same folder would get a different owner. Unix only.
pub fn other_owner(path: &Path) -> Option<u32> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let owner = std::fs::metadata(path).ok()?.uid();
        (tempfile::tempfile_in(folder_of(path)).ok()?.metadata().ok()?.uid() != owner).then_some(owner)
    }
    #[cfg(not(unix))]
    {
        _ = path;
        None
    }
}

/// Syncs a folder's entries to disk, if the system supports that.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    let outcome = if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) };
    match outcome {
        // Some network file systems do not support it.
        Err(cause) if matches!(cause.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        outcome => outcome,
    }
}

/// The folder that a path is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes and syncs a temporary file beside `path`. tempfile makes it readable only by its owner.
fn write_temporary(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new_in(folder_of(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// An id that is the same for every path to a folder, and differs for every other folder on this machine.
pub fn folder_id(folder: &Path) -> Option<String> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        std::fs::metadata(folder).ok().map(|found| format!("{}:{}", found.dev(), found.ino()))
    }
    #[cfg(not(unix))]
    folder.canonicalize().ok().map(|path| path.display().to_string())
}
