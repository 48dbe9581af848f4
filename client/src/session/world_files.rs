//! Saves one of the player's worlds as a file, and opens such a file. A browser has `browser/world_files.rs` in its
//! place. The file is an export, so each side opens the other's.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use hollow_common::{Error, error::OnFile};

use super::{
    host,
    job::Job,
    setup::{SavedWorld, WorldFile},
};
use crate::config::Settings;

const EXTENSION: &str = "jsonl";

/// A file that the player has chosen to open.
#[derive(Clone)]
pub struct ChosenFile(PathBuf);

impl ChosenFile {
    pub fn name(&self) -> String {
        self.0.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Adds it to the player's worlds, as `folder`.
    pub fn import(self, folder: PathBuf) -> Job<WorldFile> {
        Job::spawn(move || Ok(WorldFile { heroes: host::import(&self.0, &folder)? }))
    }
}

/// Where a browser puts the files that it saves. A user with no such folder uses the profile's, as tests do.
fn downloads(settings: &Settings) -> PathBuf {
    let folder = directories::UserDirs::new().and_then(|folders| folders.download_dir().map(Path::to_owned));
    folder.filter(|folder| folder.is_dir() && !cfg!(test)).unwrap_or_else(|| settings.profile().to_owned())
}

/// Saves a world that is not running. The result says where the file is.
pub fn save(world: &SavedWorld, settings: &Settings) -> Job<String> {
    let world = world.clone();
    let downloads = downloads(settings);
    Job::spawn(move || -> Result<String, Error> {
        let bytes = host::export(&world.folder)?;
        let path = write_new(&downloads, &world.name, &bytes).cannot("write in", &downloads)?;
        Ok(path.display().to_string())
    })
}

/// Writes a file whose name has a number added if it is taken.
fn write_new(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut path = folder.join(format!("{name}.{EXTENSION}"));
    for number in 2.. {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path = folder.join(format!("{name} ({number}).{EXTENSION}"));
            }
            file => {
                let mut file = file?;
                file.write_all(bytes).and_then(|()| file.sync_all())?;
                break;
            }
        }
    }
    Ok(path)
}

/// The folder whose files are offered, and those that may be worlds, newest first.
pub fn offered(settings: &Settings) -> Option<(PathBuf, Vec<ChosenFile>)> {
    let folder = downloads(settings);
    let mut files: Vec<_> = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
    files.sort_by_cached_key(|file| Reverse(file.metadata().and_then(|metadata| metadata.modified()).ok()));
    Some((folder, files.into_iter().map(ChosenFile).collect()))
}

/// Opens the system's dialog for choosing a file, where there is one.
pub fn open_dialog() {}

/// The file that was just dropped on the window.
pub fn take_chosen(mut drops: MessageReader<FileDragAndDrop>) -> Option<ChosenFile> {
    let dropped = |drop: &FileDragAndDrop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(ChosenFile(path_buf.clone())),
        _ => None,
    };
    drops.read().filter_map(dropped).last()
}
