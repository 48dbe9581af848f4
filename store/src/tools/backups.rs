//! A world's backups: naming, scheduling and expiry, and restoring or recovering a world from them.

mod access;
mod candidates;
mod catalog;
mod completeness;
mod maintenance;
mod past_hero;
mod recover;
mod replay;
mod restore;
mod retention;
mod schedule;

use std::{
    fs,
    path::{Path, PathBuf},
};

pub use catalog::{Catalog, TimeRange};
use hollow_common::{Error, error::OnFile, files, timestamp::Timestamp};
pub use maintenance::Maintenance;
pub use past_hero::PastHero;
pub use recover::{RecoverOptions, RecoverReport, recover};
pub use replay::replay;
pub use restore::{RestoreSource, restore};
pub use schedule::Schedule;

use crate::{folder::BackupDir, paths::shell_quote};

const ARCHIVE_EXTENSION: &str = ".tar.gz";
/// The labels of the automatic backups that a server makes. Only these are ever removed.
const SCHEDULED: &str = "scheduled";
const BASE: &str = "base";

/// A new name for the world's backups, made of a label and the time in UTC.
pub(super) fn unused_name(world: &Path, label: &str, extension: &str) -> String {
    // If the backups' disk is full, a world is set aside in its database's folder, so the name must be unused there
    // too.
    unused_name_in(&[BackupDir::of(world).path(), &world.join("database")], label, extension)
}

fn unused_name_in(folders: &[&Path], label: &str, extension: &str) -> String {
    let stem = format!("{label}-{}", Timestamp::now().file_stamp());
    let name =
        |repeat: u32| if repeat == 1 { format!("{stem}{extension}") } else { format!("{stem}_{repeat}{extension}") };
    (1..).map(name).find(|name| !folders.iter().any(|folder| folder.join(name).exists())).unwrap_or_default()
}

/// The parts of an archive's name from [`unused_name`], such as `base-2026-03-01T093000Z_2.tar.gz`.
#[derive(Clone, Copy)]
struct BackupName<'a> {
    label: &'a str,
    time: Timestamp,
    /// 1 for the first backup with this label in this second, 2 for the next, and so on.
    repeat: u32,
}

impl BackupName<'_> {
    fn parse(name: &str) -> Option<BackupName<'_>> {
        let stem = name.strip_suffix(ARCHIVE_EXTENSION)?;
        let (stem, repeat) = match stem.rsplit_once("Z_") {
            Some((stem, repeat)) => (stem, repeat.parse().ok()?),
            None => (stem.strip_suffix('Z')?, 1),
        };
        let (label, stamp) = stem.split_at_checked(stem.len().checked_sub("2026-03-01T093000".len())?)?;
        let time = Timestamp::from_file_stamp(&format!("{stamp}Z"))?;
        Some(BackupName { label: label.strip_suffix('-')?, time, repeat })
    }
}

/// Moves a finished archive into a world's backups. Its label must not be an automatic one, so it never expires.
pub(super) fn move_to_backups(archive: &Path, world: &Path, label: &str) -> Result<PathBuf, Error> {
    let backups = BackupDir::of(world);
    let folder = backups.create()?;
    let path = folder.join(unused_name_in(&[folder], label, ARCHIVE_EXTENSION));
    // The backups may be on another disk.
    let copy = |_| {
        let mut temp = tempfile::NamedTempFile::new_in(folder)?;
        std::io::copy(&mut fs::File::open(archive)?, &mut temp)?;
        temp.as_file().sync_all()?;
        temp.persist(&path).map(drop).map_err(std::io::Error::from)
    };
    fs::rename(archive, &path).or_else(copy).and_then(|()| files::sync_folder(folder)).cannot("write", &path)?;
    Ok(path)
}

/// The command that puts a backup back, ready to paste into a shell.
pub fn rollback_command(backup: &Path, world: &Path) -> String {
    format!("hollow-server restore {} --replace --world {}", shell_quote(backup), shell_quote(world))
}
