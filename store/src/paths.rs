//! Small functions on paths and folder listings.

use std::{ffi::OsString, fs, io, path::Path};

/// Whether `path` is inside `folder`, once every link is followed.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    matches!((path.canonicalize(), folder.canonicalize()), (Ok(path), Ok(folder)) if path.starts_with(&folder))
}

/// The sorted names in a folder, without hidden files and those that file managers, editors and file systems add.
pub(crate) fn list_names(folder: &Path) -> io::Result<Vec<OsString>> {
    const IGNORED: [&str; 5] = ["lost+found", "Thumbs.db", "desktop.ini", "@eaDir", "System Volume Information"];
    let mut names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| {
        let name = name.to_string_lossy();
        !(name.starts_with('.') || name.ends_with('~') || IGNORED.contains(&&*name))
    });
    names.sort();
    Ok(names)
}

/// Quotes a path, if needed, so that a shell reads it as one argument.
pub fn shell_quote(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into() };
    if text.chars().all(|c| c.is_alphanumeric() || "+-=,./:_".contains(c)) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
