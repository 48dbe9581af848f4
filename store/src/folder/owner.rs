//! Ownership: which user may change a world, and which world owns a linked database or an outside `backup_dir`.
//!
//! A copy of a world's folder has the same links and settings. `owner.json` stops it from overwriting the original's
//! data.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hollow_common::{Error, error::OnFile, files};
use hollow_shared::protocol::login::WorldId;
use serde::{Deserialize, Serialize};

use super::layout::{DATABASE, MANIFEST, OWNER_FILE};
use crate::paths::is_within;

/// The world that a folder belongs to.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Owner {
    pub world: PathBuf,
    pub id: [u8; 16],
}

impl Owner {
    /// Reads a folder's owner file. None if there is none, or if the folder is inside `world`.
    pub fn of(folder: &Path, world: &Path) -> Option<Owner> {
        let text = fs::read(folder.join(OWNER_FILE)).ok().filter(|_| !is_within(folder, world))?;
        serde_json::from_slice(&text).ok()
    }

    /// Whether the owner is the world in this folder.
    pub fn is_at(&self, world: &Path) -> bool {
        same_file::is_same_file(&self.world, world).unwrap_or(false)
    }

    /// Whether the owner is this world, which may have been moved. With no `id`, any owner whose folder is gone
    /// matches.
    pub fn matches(&self, world: &Path, id: Option<WorldId>) -> bool {
        self.is_at(world) || (!self.world.exists() && id.is_none_or(|id| id.0 == self.id))
    }

    /// Writes a folder's owner file, unless the folder is inside the world.
    pub fn write(folder: &Path, world: &Path, id: WorldId) -> Result<(), Error> {
        let owner = Owner { world: world.canonicalize().cannot("find", world)?, id: id.0 };
        if is_within(folder, world) || Owner::of(folder, world).as_ref() == Some(&owner) {
            return Ok(());
        }
        // JSON cannot hold a path that is not Unicode, so the folder then gets no owner file.
        let Ok(text) = serde_json::to_vec(&owner) else { return Ok(()) };
        files::write_private(&folder.join(OWNER_FILE), &text).cannot("write in", folder)
    }
}

/// Fails if the database is a link to another world's database. Otherwise records this world as its owner.
pub(super) fn ensure_database_owner(database: &Path, world: &Path, id: WorldId) -> Result<(), Error> {
    let is_shared = |owner: &Owner| {
        !owner.is_at(world) && same_file::is_same_file(owner.world.join(DATABASE), database).unwrap_or(false)
    };
    if let Some(owner) = Owner::of(database, world).filter(is_shared) {
        return Err(Error::world(format!(
            "{} is a link to the database of the world in {}; copy a world with `backup` and `restore`, or with `cp -rL`",
            database.display(),
            owner.world.display()
        )));
    }
    Owner::write(database, world, id)
}

/// Fails if the world belongs to another user. Root could change it, but the owner's server could not read the new
/// files.
pub(super) fn ensure_same_user(path: &Path) -> Result<(), Error> {
    let Some(owner) = [MANIFEST, DATABASE].iter().find_map(|name| files::other_owner(&path.join(name))) else {
        return Ok(());
    };
    Err(Error::world(format!(
        "{} belongs to another user; run this with `sudo -u '#{owner}'`, or make the world yours with `chown -R`",
        path.display()
    )))
}
