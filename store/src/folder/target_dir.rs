//! Locks a folder that is about to receive a world: a new one, an import, a restore or a recovery.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use hollow_common::Error;

use super::{
    Manifest,
    layout::{self, FolderContents, LOCK, not_a_world},
    lock::lock_folder,
    owner::ensure_same_user,
    staging::Staging,
    swap,
};

/// A locked folder. If it still has no world when this is dropped, the lock file and any created folders are removed.
#[derive(Debug)]
pub(crate) struct TargetDir {
    path: PathBuf,
    /// The folders that did not exist, innermost first.
    created: Vec<PathBuf>,
    lock: Option<File>,
}

impl TargetDir {
    /// Locks a vacant folder, or with `replace` one that holds a world in any state. `advice` ends the error if a world
    /// is there.
    pub fn lock(path: &Path, replace: bool, advice: &str) -> Result<TargetDir, Error> {
        let refuse_unless_free = || match layout::folder_contents(path)? {
            FolderContents::Vacant => Ok(()),
            FolderContents::World if replace => Ok(()),
            FolderContents::World => Err(Error::world(format!("{} already holds a world; {advice}", path.display()))),
            FolderContents::Unrelated(name) => Err(not_a_world(path, &name)),
        };
        refuse_unless_free()?;
        ensure_same_user(path)?;
        let missing = path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let created = missing.map(PathBuf::from).collect();
        layout::create_folder(path)?;
        let target = TargetDir { path: path.into(), created, lock: Some(lock_folder(path)?) };
        refuse_unless_free()?;
        swap::finish(path)?;
        Ok(target)
    }

    pub fn is_vacant(&self) -> bool {
        layout::folder_contents(&self.path) == Ok(FolderContents::Vacant)
    }

    pub fn stage(&self, manifest: Manifest) -> Result<Staging, Error> {
        Staging::begin(&self.path, manifest)
    }

    /// Returns the lock, once the folder has its world.
    pub(super) fn into_lock(mut self) -> Option<File> {
        self.lock.take()
    }
}

impl Drop for TargetDir {
    fn drop(&mut self) {
        if self.is_vacant() {
            fs::remove_file(self.path.join(LOCK)).ok();
            // Close the file first: NFS keeps an open deleted file under a hidden name, and then its folder cannot be
            // removed.
            self.lock = None;
            self.created.iter().try_for_each(fs::remove_dir).ok();
        }
    }
}
