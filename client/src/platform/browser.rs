//! A browser's page. The profile's files are items of `localStorage`. `native.rs` has the same items, and their docs.

use std::{io, path::Path};

pub use super::page_script::{report_fatal, trace};
use super::{PageServer, page_script};

pub fn page_server() -> Option<PageServer> {
    Some(PageServer { name: page_script::server_name()?, address: page_script::server_address() })
}

pub fn read_profile_file(path: &Path) -> io::Result<Option<String>> {
    Ok(page_script::read_item(&path.to_string_lossy())?)
}

pub fn write_profile_file(path: &Path, text: &str) -> io::Result<()> {
    Ok(page_script::write_item(&path.to_string_lossy(), text)?)
}

pub fn rename_profile_file(from: &Path, to: &Path) -> io::Result<()> {
    write_profile_file(to, &read_profile_file(from)?.unwrap_or_default())?;
    Ok(page_script::remove_item(&from.to_string_lossy())?)
}

pub fn full_screen_toggle() -> Option<fn()> {
    page_script::has_full_screen().then_some(page_script::toggle_full_screen)
}
