//! A folder that is about to get a whole world from elsewhere.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::{
    BACKUPS, Manifest, Staging,
    folder::{self, COUNTER, DATABASE, LOCK, MANIFEST},
    staging,
};
use crate::{Error, error::OnFile};

/// A locked folder. If it is dropped with no world in it, whatever was made for it is removed.
#[derive(Debug)]
pub(crate) struct Plot {
    path: PathBuf,
    /// The folders that did not exist, innermost first.
    made: Vec<PathBuf>,
    _lock: File,
}

impl Plot {
    /// Takes a vacant folder, or with `replace` one that holds a world in any state. `advice` says what else to try.
    pub fn take(path: &Path, replace: bool, advice: &str) -> Result<Plot, Error> {
        let refuse_unless_free = || {
            let parts = [MANIFEST, DATABASE, COUNTER, BACKUPS, staging::READY];
            match (folder::is_vacant(path)?, parts.iter().any(|part| path.join(part).exists())) {
                (true, _) => Ok(()),
                (false, true) if replace => Ok(()),
                (false, true) => Err(Error::world(format!("{} already holds a world; {advice}", path.display()))),
                (false, false) => Err(folder::not_a_world(path)),
            }
        };
        refuse_unless_free()?;
        let missing = path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let made = missing.map(PathBuf::from).collect();
        fs::create_dir_all(path).cannot("create", path)?;
        let plot = Plot { path: path.into(), made, _lock: folder::lock(path)? };
        refuse_unless_free()?;
        staging::finish_swap(path)?;
        Ok(plot)
    }

    pub fn is_vacant(&self) -> bool {
        folder::is_vacant(&self.path).unwrap_or(false)
    }

    pub fn stage(&self, manifest: Manifest) -> Result<Staging, Error> {
        Staging::begin(&self.path, manifest)
    }
}

impl Drop for Plot {
    fn drop(&mut self) {
        if self.is_vacant() {
            fs::remove_file(self.path.join(LOCK)).ok();
            self.made.iter().try_for_each(fs::remove_dir).ok();
        }
    }
}
