//! The lock that gives one program a world's folder.

use std::{
    fs::{File, TryLockError},
    io::ErrorKind,
    path::Path,
};

use hollow_common::{Error, error::OnFile};

use super::layout::LOCK;

/// Locks the folder until the returned file is closed.
pub(super) fn lock_folder(folder: &Path) -> Result<File, Error> {
    let path = folder.join(LOCK);
    // NFS grants an exclusive lock only on a file that is open for writing. On a read-only file, fall back to a shared
    // lock, which still keeps every writer out.
    let writable = File::options().read(true).write(true).create(true).truncate(false).open(&path);
    let (file, is_writable) = match writable {
        Ok(file) => (file, true),
        Err(cause) if matches!(cause.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
            (File::open(&path).map_err(|_| cause).cannot("open", &path)?, false)
        }
        Err(cause) => return Err(cause).cannot("open", &path),
    };
    let outcome = match file.try_lock() {
        Err(TryLockError::Error(_)) if !is_writable => file.try_lock_shared(),
        outcome => outcome,
    };
    match outcome {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(Error::world(format!("{} is in use by another program; stop that one first", folder.display())))
        }
        Err(TryLockError::Error(cause)) => Err(cause).cannot("lock", &path),
    }
}

/// Whether a program holds an exclusive lock on a file.
pub(super) fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
