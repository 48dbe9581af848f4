//! The file names in a world's folder, and how to tell whether a folder holds a world.

use std::{
    ffi::{OsStr, OsString},
    fs,
    io::ErrorKind,
    path::Path,
};

use hollow_common::{Error, error::OnFile};

use super::{config::CONFIG_FILE, content::CONTENT_FOLDER};
use crate::{journal::POSITION_FILE, paths::list_names, records::SET_ASIDE_FILE};

pub(super) const MANIFEST: &str = "world.toml";
/// The file with the server's certificate and its private key.
pub const IDENTITY_FILE: &str = "identity.pem";
/// In a folder outside any world: the world that it belongs to.
pub(super) const OWNER_FILE: &str = "owner.json";
pub(super) const LOCK: &str = "lock";
pub(crate) const DATABASE: &str = "database";
pub(crate) const COUNTER: &str = "commits";
/// The default folder of a world's archives, its journal, and the worlds that were set aside.
pub(super) const BACKUPS: &str = "backups";
/// The folder of a staged world, before and after the rename that commits the swap.
pub(super) const SWAP_DRAFT: &str = "swap.draft";
pub(super) const SWAP_READY: &str = "swap.ready";
/// Folders for the new database and for large temporary files. They are inside the database's folder, to be on its
/// disk.
pub(super) const NEW_DATABASE: &str = "swap.new";
pub(super) const SCRATCH: &str = "swap.scratch";
/// Builds of format 3 and before leave this file if they are killed while creating a world.
pub(super) const UNFINISHED_MANIFEST: &str = "world.toml.new";

/// What a folder holds.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum FolderContents {
    /// The folder is missing, or has only what an admin prepares for a new world: settings, and empty folders, links or
    /// mounts.
    Vacant,
    /// A world, or some part of one.
    World,
    /// There is no world, but there is an unrelated file with this name.
    Unrelated(OsString),
}

pub(super) fn folder_contents(folder: &Path) -> Result<FolderContents, Error> {
    let names = match list_names(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(FolderContents::Vacant),
        names => names.cannot("use as a world", folder)?,
    };
    let is_unfinished = folder.join(UNFINISHED_MANIFEST).exists();
    let is_used = |name: &str| {
        let is_own_work = |name: &OsString| name == NEW_DATABASE || name == SCRATCH || name == OWNER_FILE;
        list_names(&folder.join(name)).is_ok_and(|names| !names.iter().all(is_own_work))
    };
    let mut found = FolderContents::Vacant;
    for name in names {
        match name.to_str().unwrap_or_default() {
            DATABASE | COUNTER if is_unfinished => {}
            MANIFEST | COUNTER | SWAP_READY | POSITION_FILE | SET_ASIDE_FILE => return Ok(FolderContents::World),
            name @ (DATABASE | BACKUPS) if is_used(name) => return Ok(FolderContents::World),
            DATABASE | BACKUPS | "recordings" | CONFIG_FILE | CONTENT_FOLDER | IDENTITY_FILE => {}
            LOCK | SWAP_DRAFT | UNFINISHED_MANIFEST | "admin.json" | "audit.jsonl" => {}
            _ if found == FolderContents::Vacant => found = FolderContents::Unrelated(name),
            _ => {}
        }
    }
    Ok(found)
}

/// Creates a folder. If the path is a broken link, it creates the link's target but not the target's parent: the parent
/// may be on a disk that is not mounted.
pub(super) fn create_folder(path: &Path) -> Result<(), Error> {
    match fs::read_link(path) {
        Ok(target) if !path.exists() => {
            fs::create_dir(hollow_common::files::folder_of(path).join(target)).map_err(|_| broken_link(path))
        }
        _ => fs::create_dir_all(path).cannot("create", path),
    }
}

/// Fails if the path is a broken link.
pub(super) fn ensure_not_broken(path: &Path) -> Result<(), Error> {
    if path.is_symlink() && !path.exists() { Err(broken_link(path)) } else { Ok(()) }
}

fn broken_link(path: &Path) -> Error {
    Error::world(format!(
        "{} is a link to {}, which is missing; mount its disk, or if that is lost, remove the link and run `hollow-server recover`",
        path.display(),
        fs::read_link(path).unwrap_or_default().display()
    ))
}

pub(super) fn not_a_world(path: &Path, file: &OsStr) -> Error {
    let path = path.display();
    let file = file.display();
    Error::world(format!("{path} is not a world, and holds {file}; move that away, or choose an empty or a new folder"))
}
