//! A native program: it has files and a terminal, and no page. `browser.rs` has the same items.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use super::PageServer;

pub fn page_server() -> Option<PageServer> {
    None
}

/// Reads a text file of the profile. None if there is no such file.
pub fn read_profile_file(path: &Path) -> io::Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// Replaces a text file of the profile, in one step.
pub fn write_profile_file(path: &Path, text: &str) -> io::Result<()> {
    let temporary = path.with_added_extension(std::process::id().to_string());
    fs::write(&temporary, text)?;
    fs::rename(temporary, path)
}

pub fn rename_profile_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Tells the user why the program is about to exit.
pub fn report_fatal(reason: &str) {
    eprintln!("hollow-spiral: {reason}");
}

/// Publishes one frame's line of `--trace`.
pub fn trace(line: &str) {
    // A closed pipe is no reason to stop the game.
    let _ = writeln!(io::stdout(), "{line}");
}

/// What makes the page fill the screen, or stops it, if that is possible. A native window has a setting instead.
pub fn full_screen_toggle() -> Option<fn()> {
    None
}
