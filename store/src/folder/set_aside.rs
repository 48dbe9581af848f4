//! Copies a world that is about to be replaced to a folder of its own, so that it can be restored.
//!
//! The copy is made under a hidden name before the swap, when a failure is harmless. It is renamed once the swap is
//! committed.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use hollow_common::{Error, error::OnFile, files};

use super::{
    backup_dir::BackupDir,
    config::CONFIG_FILE,
    layout::{COUNTER, DATABASE, IDENTITY_FILE, MANIFEST, SWAP_DRAFT},
    swap,
};
use crate::{
    records::SET_ASIDE_FILE,
    sled::{BLOBS, database_files},
};

/// A file in the draft folder. It holds the copy's final path, relative to the world's folder.
const PATH_FILE: &str = "set-aside-path";

/// Copies the world, and returns the path that the copy will have. It goes among the backups if possible. If that disk
/// is full, it goes inside the database's folder, where hard links take no space.
pub(super) fn prepare(world: &Path, name: &str) -> Result<PathBuf, Error> {
    let draft = world.join(SWAP_DRAFT);
    let copy_into = |folder: &Path| {
        let path = folder.join(name);
        let relative = path.strip_prefix(world).unwrap_or(&path);
        files::write_private(&draft.join(PATH_FILE), relative.to_string_lossy().as_bytes())
            .cannot("write in", &draft)?;
        let copied = copy_world(world, &hidden(&path)).cannot("set the present world aside in", folder);
        copied.inspect_err(|_| discard(world, &draft)).map(|()| path)
    };
    let backups = BackupDir::of(world);
    backups.create().and_then(copy_into).or_else(|_| copy_into(&world.join(DATABASE)))
}

/// Renames the copy to its final name. If that fails, the copy keeps its hidden name and the swap continues.
pub(super) fn publish(world: &Path, ready: &Path) {
    if let Some(path) = recorded_path(world, ready) {
        swap::rename(&hidden(&path), &path).ok();
        fs::remove_file(ready.join(PATH_FILE)).ok();
    }
}

/// Removes the copy of a swap that never happened.
pub(super) fn discard(world: &Path, draft: &Path) {
    if let Some(path) = recorded_path(world, draft) {
        fs::remove_dir_all(hidden(&path)).ok();
    }
}

fn recorded_path(world: &Path, draft: &Path) -> Option<PathBuf> {
    Some(world.join(fs::read_to_string(draft.join(PATH_FILE)).ok()?))
}

fn hidden(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.partial", path.file_name().unwrap_or_default().to_string_lossy()))
}

fn copy_world(world: &Path, to: &Path) -> io::Result<()> {
    let database = world.join(DATABASE);
    let copy = to.join(DATABASE);
    fs::remove_dir_all(to).ok();
    fs::create_dir_all(copy.join(BLOBS))?;
    for name in [MANIFEST, COUNTER, CONFIG_FILE, IDENTITY_FILE, SET_ASIDE_FILE] {
        if world.join(name).is_file() {
            swap::copy_file(&world.join(name), &to.join(name))?;
        }
    }
    for name in database_files(&database)? {
        let from = database.join(&name);
        let to = copy.join(&name);
        // A hard link takes no space and reads no bad block. A symbolic link is copied, because the swap overwrites its
        // target.
        if from.is_file() && (from.is_symlink() || fs::hard_link(&from, &to).is_err()) {
            swap::copy_file(&from, &to)?;
        }
    }
    [&copy.join(BLOBS), &copy, to].into_iter().try_for_each(files::sync_folder)
}
