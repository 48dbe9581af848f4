//! The game's files: the embedded ones, and a pack's replacements for them.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

/// A `const` would put a copy of the files into each part of the program that uses it.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));
const FOLDERS: [&str; 4] = ["icons", "models", "sounds", "text"];
const MAX_BYTES: u64 = 32 << 20;

/// The files that `--pack` replaces, and the names of those that could not be used.
#[derive(Resource, Default)]
pub struct Pack {
    folder: PathBuf,
    files: BTreeMap<String, Vec<u8>>,
    broken: Vec<String>,
}

impl Pack {
    /// Reads the pack in `folder`. With no folder, the pack is empty.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser has no folders"))]
    pub fn open(folder: Option<&Path>) -> Result<Pack, String> {
        let Some(folder) = folder else { return Ok(Pack::default()) };
        fs::read_dir(folder).map_err(|error| format!("cannot read the pack {folder:?}: {error}"))?;
        let mut pack = Pack { folder: folder.to_owned(), ..default() };
        let mut names: Vec<String> =
            folder.join("palette.toml").exists().then(|| "palette.toml".into()).into_iter().collect();
        for part in FOLDERS {
            let entries = fs::read_dir(folder.join(part)).into_iter().flatten().flatten();
            let files = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
            names.extend(files.filter(|file| !file.starts_with('.')).map(|file| format!("{part}/{file}")));
        }
        for name in names {
            match read(folder, &name) {
                Ok(bytes) => drop(pack.files.insert(name, bytes)),
                Err(cause) => pack.reject(&name, &cause),
            }
        }
        Ok(pack)
    }

    /// Removes and returns the pack's replacement for a file.
    pub fn take(&mut self, name: &str) -> Option<Vec<u8>> {
        self.files.remove(name)
    }

    /// Reads the pack's replacement for a file, if there is one and `parse` accepts it.
    pub fn parse<T>(&mut self, name: &str, parse: impl FnOnce(&[u8]) -> Result<T, String>) -> Option<T> {
        parse(&self.take(name)?).inspect_err(|cause| self.reject(name, cause)).ok()
    }

    /// Parses every built-in file of a folder, using the pack's replacement where it is valid. Returns each with its
    /// name, without the extension.
    pub fn parse_all<T>(&mut self, folder: &str, parse: impl Fn(&[u8]) -> Result<T, String>) -> Vec<(&'static str, T)> {
        let files = BUILT_IN.iter().filter_map(|&(name, bytes)| {
            let (stem, _) = name.strip_prefix(folder)?.strip_prefix('/')?.rsplit_once('.')?;
            let built_in = || parse(bytes).unwrap_or_else(|cause| panic!("the built-in {name} is broken: {cause}"));
            Some((stem, self.parse(name, &parse).unwrap_or_else(built_in)))
        });
        files.collect()
    }

    /// Reports a file of the pack that cannot be used, and why.
    pub fn reject(&mut self, name: &str, cause: &str) {
        let cause = cause.replace(char::is_control, " ");
        eprintln!("hollow-spiral: not using {:?}: {cause}", self.folder.join(name));
        self.broken.push(name.to_owned());
    }

    /// The files that were not used.
    pub fn broken(&self) -> &[String] {
        &self.broken
    }
}

/// An embedded file.
pub fn built_in(name: &str) -> Option<&'static [u8]> {
    BUILT_IN.iter().find(|file| file.0 == name).map(|file| file.1)
}

/// Decodes a UTF-8 text file, with or without a byte order mark.
pub fn text(bytes: &[u8]) -> Result<&str, String> {
    Ok(str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?.trim_start_matches('\u{feff}'))
}

fn read(folder: &Path, name: &str) -> Result<Vec<u8>, String> {
    built_in(name).ok_or("the game has no file of that name")?;
    let file = folder.join(name);
    match fs::metadata(&file).map_err(|error| error.to_string())? {
        metadata if !metadata.is_file() => Err("it is not a file".into()),
        metadata if metadata.len() > MAX_BYTES => Err(format!("it is over {} MiB", MAX_BYTES >> 20)),
        _ => fs::read(file).map_err(|error| error.to_string()),
    }
}
