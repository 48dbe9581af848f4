//! The worlds in the player's profile, as folders. A browser has `browser/saved_worlds.rs` in its place.

use std::{cmp::Reverse, fs, io, path::Path, time::SystemTime};

use super::setup::SavedWorld;
use crate::config::Settings;

/// The folder of the profile that deleted worlds are moved to.
pub const DELETED: Option<&str> = Some(DELETED_FOLDER);
const DELETED_FOLDER: &str = "deleted";

/// The worlds in the profile, last played first.
pub fn all(settings: &Settings) -> Vec<SavedWorld> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    // The profile keeps its keys in this folder too, under each world's id. A world's name is too short to look like one.
    let is_world_id = |name: &str| name.len() == 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let worlds = entries(&settings.worlds()).filter(|entry| entry.path().is_dir()).map(|entry| {
        let changed = entries(&entry.path()).filter_map(|file| file.metadata().ok()?.modified().ok()).max();
        let age = changed.map(|changed| SystemTime::now().duration_since(changed).unwrap_or_default());
        SavedWorld { folder: entry.path(), name: entry.file_name().to_string_lossy().into_owned(), age }
    });
    let mut worlds: Vec<_> = worlds.filter(|world| !world.name.starts_with('.') && !is_world_id(&world.name)).collect();
    worlds.sort_by_key(|world| (Reverse(world.age.is_some()), world.age));
    worlds
}

pub fn exists(folder: &Path) -> bool {
    folder.exists()
}

/// Moves a world to the profile's folder of deleted ones, from where it can be put back by hand.
pub fn delete(world: &SavedWorld, settings: &Settings) -> io::Result<()> {
    // A running server holds this lock.
    if let Ok(lock) = fs::File::options().write(true).open(world.folder.join("lock")) {
        lock.try_lock()?;
    }
    let bin = settings.profile().join(DELETED_FOLDER);
    fs::create_dir_all(&bin)?;
    let names = [world.name.clone()].into_iter().chain((2..).map(|number| format!("{} ({number})", world.name)));
    let free = names.map(|name| bin.join(name)).find(|folder| !folder.exists()).expect("the names never end");
    fs::rename(&world.folder, free)
}
