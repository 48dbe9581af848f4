//! Reads a content pack from a folder, and carries one through a backup.

use std::{
    fs,
    path::{Component, Path},
};

use hollow_common::{Error, error::OnFile, files};
use hollow_shared::content::{Content, Difficulty, Fault, Pack};
use walkdir::{DirEntry, WalkDir};

/// The folder of a world's own pack.
pub const CONTENT_FOLDER: &str = "content";
/// The entry of a backup that holds the pack's files.
pub(crate) const ARCHIVED_PACK: &str = "content.json";
/// The most files and folders of any kind that are looked at.
const MAX_ENTRIES: usize = 2000;

/// A world's content: the built-in one, then its own pack if it has one, and then its difficulty.
pub fn of_world(world: &Path, difficulty: Difficulty) -> Result<Content, Error> {
    let folder = world.join(CONTENT_FOLDER);
    let pack = if folder.symlink_metadata().is_ok() { read_pack(&folder) } else { Ok(Pack::default()) };
    load(pack, difficulty).map_err(|faults| refusal(&folder, &faults))
}

/// The content that the pack in a folder gives.
pub fn of_folder(folder: &Path) -> Result<Content, Vec<Fault>> {
    load(read_pack(folder), Difficulty::Normal)
}

/// One line that has the first fault, and says how to see the rest.
pub fn refusal(folder: &Path, faults: &[Fault]) -> Error {
    let first = faults.first().map(Fault::to_string).unwrap_or_default();
    let more = match faults.len() {
        0 | 1 => String::new(),
        _ => format!("; `hollow-server content check {}` lists more", crate::shell_quote(folder)),
    };
    Error::usage(format!("the pack in {} is refused: {first}{more}", folder.display()))
}

/// A world's pack as the entry [`ARCHIVED_PACK`]. One that cannot be read is left out, so that it stops no backup.
pub(crate) fn archived(world: &Path) -> Option<Vec<u8>> {
    let folder = Some(world.join(CONTENT_FOLDER)).filter(|folder| folder.exists())?;
    let pack = read_pack(&folder).inspect_err(|fault| tracing::warn!("the backup lacks the content pack: {fault}"));
    serde_json::to_vec(&pack.ok()?).ok()
}

/// Writes what [`archived`] gave into a world that has no pack. The folder appears whole, or not at all.
pub(crate) fn unpack_if_missing(world: &Path, archived: &[u8]) -> Result<(), Error> {
    let folder = world.join(CONTENT_FOLDER);
    if folder.symlink_metadata().is_ok() {
        return Ok(());
    }
    let is_plain =
        |(name, _): (&str, &str)| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let pack = serde_json::from_slice(archived).ok();
    let pack = pack.filter(|pack: &Pack| pack.files().all(is_plain) && pack.files().count() <= MAX_ENTRIES);
    let pack = pack.ok_or_else(|| {
        Error::usage(format!("the backup's {ARCHIVED_PACK} is not a content pack; use another backup"))
    })?;
    let temp = tempfile::Builder::new().prefix(".content-").tempdir_in(world).cannot("write in", world)?;
    let staged = temp.path().join(CONTENT_FOLDER);
    fs::create_dir(&staged).cannot("write in", world)?;
    for (name, text) in pack.files() {
        let path = staged.join(name);
        let write = || {
            fs::create_dir_all(files::folder_of(&path))?;
            fs::write(&path, text)?;
            fs::File::options().write(true).open(&path)?.sync_all()
        };
        write().cannot("write", &folder.join(name))?;
    }
    fs::rename(&staged, &folder).and_then(|()| files::sync_folder(world)).cannot("write", &folder)
}

fn load(pack: Result<Pack, Fault>, difficulty: Difficulty) -> Result<Content, Vec<Fault>> {
    Content::load(pack.map_err(|fault| vec![fault])?.with_difficulty(difficulty))
}

/// Every `.toml` file under a folder, in order of name. Hidden files and folders are skipped.
fn read_pack(folder: &Path) -> Result<Pack, Fault> {
    if !folder.is_dir() {
        return Err(Fault::of_pack(format!("{} is not a folder", folder.display())));
    }
    let is_shown = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut pack = Pack::default();
    let mut bytes = 0;
    for (index, entry) in entries.filter_entry(is_shown).enumerate() {
        let entry = match entry {
            _ if index >= MAX_ENTRIES => {
                return Err(Fault::of_pack(format!("it holds over {MAX_ENTRIES} files and folders")));
            }
            // An editor's lock can be a hidden link to nothing, which fails before it can be skipped.
            Err(cause)
                if cause
                    .path()
                    .and_then(Path::file_name)
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) =>
            {
                continue;
            }
            entry => entry.map_err(|cause| Fault::of_pack(cause.to_string()))?,
        };
        let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
        // Notepad adds `.txt` to a name whose extension it does not know.
        if !entry.file_type().is_file() || !name.to_lowercase().trim_end_matches(".txt").ends_with(".toml") {
            continue;
        }
        let text = files::read_text(entry.path());
        let text = text.map_err(|cause| Fault { file: name.clone(), ..Fault::of_pack(cause.to_string()) })?;
        pack = pack.with_file(&name, &text);
        bytes += text.len();
        // Loading refuses a pack of this size, so the rest need not be read.
        if bytes > Pack::MAX_BYTES {
            break;
        }
    }
    Ok(pack)
}
