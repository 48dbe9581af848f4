//! The worlds in this browser's IndexedDB. `../saved_worlds.rs` has the same items, and their docs.

use std::{io, path::Path};

use hollow_common::timestamp::Timestamp;

use super::setup::SavedWorld;
use crate::{config::Settings, platform::page_script};

/// None, since a browser keeps no copy of a deleted world.
pub const DELETED: Option<&str> = None;

/// The name under which the world of this folder is stored.
pub(super) fn name_of(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn all(settings: &Settings) -> Vec<SavedWorld> {
    let saved = |world: page_script::WorldSummary| SavedWorld {
        folder: settings.worlds().join(world.name()),
        name: world.name(),
        age: Some(Timestamp(world.saved_at() as i64).elapsed().unwrap_or_default()),
    };
    page_script::list_worlds().into_iter().map(saved).collect()
}

pub fn exists(folder: &Path) -> bool {
    page_script::list_worlds().iter().any(|world| world.name() == name_of(folder))
}

/// A tab that is playing the world loses it, as if another tab had opened it.
pub fn delete(world: &SavedWorld, _: &Settings) -> io::Result<()> {
    page_script::delete_world(&world.name);
    Ok(())
}
