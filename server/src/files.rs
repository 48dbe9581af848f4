//! Small files, read as people save them and written so that a crash leaves the old one or the new.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// The largest text file that is read.
const MOST_BYTES: u64 = 1 << 20;

/// Reads UTF-8, or UTF-16 with its byte order mark. Drops the mark, and ends lines with `\n`.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(io::Error::other("it is over the limit of 1 MiB"));
    }
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>()).ok()
    };
    let text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes).ok(),
    };
    let text = text.ok_or_else(|| io::Error::other("it is not Unicode text; save it as UTF-8"))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The first line of a file that is not blank, without the space round it.
pub(crate) fn read_secret(path: &Path) -> Result<String, crate::Error> {
    let refuse =
        |cause: &dyn std::fmt::Display| crate::Error::usage(format!("cannot read {}: {cause}", path.display()));
    let text = read_text(path).map_err(|cause| refuse(&cause))?;
    match text.lines().map(str::trim).find(|line| !line.is_empty()) {
        Some(line) if line.len() <= crate::config::MOST_PASSWORD_BYTES => Ok(line.into()),
        Some(_) => Err(refuse(&format_args!("its first line is over {} bytes", crate::config::MOST_PASSWORD_BYTES))),
        None => Err(refuse(&"it is empty")),
    }
}

/// Writes a file that only its owner can read, whole or not at all.
pub(crate) fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft(path, bytes)?.persist(path)?;
    sync_folder(folder_of(path))
}

/// The same, unless the file exists. Of several programs that try at once, one wins.
pub(crate) fn create_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match draft(path, bytes)?.persist_noclobber(path) {
        Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
        _ => sync_folder(folder_of(path)),
    }
}

/// Takes away all but the owner's access to a file, where the system has such permissions.
pub(crate) fn make_private(path: &Path) -> io::Result<()> {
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

/// The owner of a file, if a new file beside it would have another, where the system has owners.
pub(crate) fn other_owner(path: &Path) -> Option<u32> {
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

/// Makes the names in a folder durable, where the system has a way to.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// The folder that a path is in.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A temporary file is made owner-only.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new_in(folder_of(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
