//! Replaces the old world with a staged one, file by file, so that the admin's links and mounts stay in place.
//!
//! Renaming `swap.draft` to `swap.ready` commits the swap. Everything that could fail is tested before that.
//! Afterwards, the next program to lock the folder finishes moving the files. That step can be killed at any point and
//! run again.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use hollow_common::{Error, error::OnFile, files};

use super::{
    layout::{self, DATABASE, MANIFEST, NEW_DATABASE, SCRATCH, SWAP_DRAFT, SWAP_READY, UNFINISHED_MANIFEST},
    set_aside,
};
use crate::sled::{BLOBS, database_files};

/// In the draft: the new world's small files.
pub(super) const NEW_FILES: &str = "new";
/// In the draft: an empty file, made once the old database's files are gone.
const CLEARED: &str = "cleared";
/// In a draft of format 3 or before: the parts of the old world, and the name to keep them under.
const OLD_PARTS: &str = "old";
const KEEP_AS: &str = "keep-as";

/// Fails if any staged file could not be put in its place.
pub(super) fn ensure_possible(world: &Path) -> Result<(), Error> {
    let draft = world.join(SWAP_DRAFT);
    let blobs = world.join(DATABASE).join(BLOBS);
    layout::ensure_not_broken(&blobs)?;
    if blobs.exists() {
        tempfile::tempfile_in(&blobs).cannot("write in", &blobs)?;
    }
    for (new, old) in moves(world, &draft).cannot("read", &draft)? {
        if old.is_dir() {
            return Err(Error::world(format!("{} is a folder, and should be a file; move it away", old.display())));
        }
        // A symbolic link or a mounted file must be overwritten in place. A mounted file is detected by a failing hard
        // link.
        let probe = files::folder_of(&new).join("probe");
        let is_plain = !old.is_symlink() && (!old.exists() || fs::hard_link(&old, &probe).is_ok());
        fs::remove_file(&probe).ok();
        if !is_plain && !is_same_text(&new, &old) {
            ensure_overwritable(&new, &old).map_err(|cause| {
                Error::world(format!("cannot replace {}: {cause}; nothing was changed", old.display()))
            })?;
        }
    }
    Ok(())
}

fn ensure_overwritable(new: &Path, old: &Path) -> io::Result<()> {
    let old_bytes = File::options().write(true).create(true).truncate(false).open(old)?.metadata()?.len();
    let has_room = fs4::available_space(old)?.saturating_add(old_bytes) >= fs::metadata(new)?.len();
    if has_room { Ok(()) } else { Err(ErrorKind::StorageFull.into()) }
}

/// Syncs the staged files, commits the swap, and moves the files into place.
pub(super) fn commit(world: &Path) -> Result<(), Error> {
    let draft = world.join(SWAP_DRAFT);
    let database = world.join(DATABASE);
    let sync_and_rename = || {
        for (new, _) in moves(world, &draft)? {
            File::options().write(true).open(&new)?.sync_all()?;
        }
        let new_database = database.join(NEW_DATABASE);
        for folder in [&new_database.join(BLOBS), &new_database, &database, &draft.join(NEW_FILES), &draft] {
            files::sync_folder(folder)?;
        }
        rename(&draft, &world.join(SWAP_READY))?;
        // The world's own folder may be new. Its parent need not be readable.
        files::sync_folder(files::folder_of(world)).ok();
        io::Result::Ok(())
    };
    sync_and_rename().cannot("write", world)?;
    finish(world)
}

/// Finishes a committed swap, if there is one.
pub(super) fn finish(world: &Path) -> Result<(), Error> {
    let ready = world.join(SWAP_READY);
    if !ready.exists() {
        return Ok(());
    }
    layout::ensure_not_broken(&world.join(DATABASE))?;
    let is_of_older_build = ready.join(OLD_PARTS).exists() || ready.join(KEEP_AS).exists();
    let finish = || {
        if is_of_older_build { move_whole_parts(world, &ready) } else { move_files(world, &ready) }?;
        fs::remove_file(world.join(UNFINISHED_MANIFEST)).ok();
        fs::remove_dir_all(world.join(SWAP_DRAFT)).ok();
        rename(&ready, &world.join(SWAP_DRAFT))
    };
    finish().cannot("finish the swap in", &ready)?;
    discard_draft(world);
    Ok(())
}

/// Removes the staged files of a swap that was never committed.
pub(super) fn discard_draft(world: &Path) {
    if world.join(SWAP_READY).exists() {
        return;
    }
    let draft = world.join(SWAP_DRAFT);
    let database = world.join(DATABASE);
    set_aside::discard(world, &draft);
    for folder in [database.join(NEW_DATABASE), database.join(SCRATCH), draft] {
        fs::remove_dir_all(folder).ok();
    }
    // This succeeds only if the folder is empty, and is not a link or a mount.
    fs::remove_dir(database).ok();
}

fn move_files(world: &Path, ready: &Path) -> io::Result<()> {
    let database = world.join(DATABASE);
    set_aside::publish(world, ready);
    if !ready.join(CLEARED).exists() {
        if !database.join(NEW_DATABASE).is_dir() {
            return Err(io::Error::other("the new database is not there; mount its disk, or remove this folder"));
        }
        for name in database_files(&database)? {
            let old = database.join(&name);
            let has_successor = database.join(NEW_DATABASE).join(&name).exists();
            // A file that cannot be removed is a mount. Like a link, it is overwritten in place below.
            if !has_successor {
                fs::remove_file(&old)?;
            } else if !old.is_symlink() {
                fs::remove_file(&old).ok();
            }
        }
        fs::create_dir_all(database.join(BLOBS))?;
        [&database.join(BLOBS), &database].into_iter().try_for_each(|folder| files::sync_folder(folder))?;
        files::write_private(&ready.join(CLEARED), b"")?;
    }
    for (new, old) in moves(world, ready)? {
        if old.is_symlink() || rename(&new, &old).is_err() {
            if !is_same_text(&new, &old) {
                copy_file(&new, &old)?;
            }
            fs::remove_file(&new)?;
        }
    }
    Ok(())
}

/// Each staged file that has not yet moved, and where it goes. The manifest is last.
fn moves(world: &Path, draft: &Path) -> io::Result<Vec<(PathBuf, PathBuf)>> {
    let database = world.join(DATABASE);
    let new_files = draft.join(NEW_FILES);
    let new_database = database.join(NEW_DATABASE);
    let mut moves: Vec<_> =
        database_files(&new_database)?.iter().map(|name| (new_database.join(name), database.join(name))).collect();
    for entry in fs::read_dir(&new_files)? {
        let name = entry?.file_name();
        moves.push((new_files.join(&name), world.join(&name)));
    }
    moves.sort_by_key(|(new, _)| new.ends_with(MANIFEST));
    Ok(moves)
}

/// Finishes a swap that a build of format 3 or before began. Those builds rename whole folders, including the
/// database's.
fn move_whole_parts(world: &Path, ready: &Path) -> io::Result<()> {
    let new = ready.join(NEW_FILES);
    let old = ready.join(OLD_PARTS);
    for entry in fs::read_dir(&new)?.collect::<io::Result<Vec<_>>>()? {
        let place = world.join(entry.file_name());
        if fs::symlink_metadata(&place).is_ok() {
            rename(&place, &old.join(entry.file_name()))?;
        }
        rename(&entry.path(), &place)?;
    }
    if ready.join(KEEP_AS).exists() && old.exists() {
        let name = files::read_text(&ready.join(KEEP_AS))?;
        let name = Path::new(&name).file_name().ok_or_else(|| io::Error::other("it names no folder to keep"))?;
        let backups = world.join(layout::BACKUPS);
        // If the backups are on another disk, the old world stays on this one.
        fs::create_dir_all(&backups)
            .and_then(|()| rename(&old, &backups.join(name)))
            .or_else(|_| rename(&old, &world.join(name)))?;
    }
    Ok(())
}

/// Whether two small text files are equal. If so, the old one needs no write, which matters on a read-only mount.
fn is_same_text(a: &Path, b: &Path) -> bool {
    matches!((files::read_text(a), files::read_text(b)), (Ok(a), Ok(b)) if a == b)
}

/// Copies a file's bytes and syncs them. A newly created file gets the permissions of the original.
pub(super) fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut from = File::open(from)?;
    let mut options = File::options();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(from.metadata()?.mode() & 0o777 | 0o600);
    }
    let mut file = options.write(true).create(true).truncate(true).open(to)?;
    io::copy(&mut from, &mut file)?;
    file.sync_all()?;
    files::sync_folder(files::folder_of(to))
}

/// Renames durably, so that a power cut cannot reorder the steps of a swap.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    [to, from].into_iter().try_for_each(|path| files::sync_folder(files::folder_of(path)))
}
