//! A world's `backups` folder: how its contents are named, and how one comes back.

mod schedule;

use std::{
    fs,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

pub(crate) use schedule::Schedule;

use crate::{
    Error,
    archive::{self, Contents, Part},
    error::OnFile,
    files, progress,
    store::{BACKUPS, Plot},
};

const ARCHIVE: &str = ".tar.gz";

/// A name that nothing in a world's backups has, made of a label and the time in UTC.
pub(crate) fn free_name(world: &Path, label: &str, ending: &str) -> String {
    let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().cast_signed();
    let now = time::OffsetDateTime::from_unix_timestamp(seconds).unwrap_or(time::OffsetDateTime::UNIX_EPOCH);
    let (year, month, day, (hour, minute, second)) = (now.year(), u8::from(now.month()), now.day(), now.to_hms());
    let stem = format!("{label}-{year}-{month:02}-{day:02}T{hour:02}{minute:02}{second:02}Z");
    let name = |repeat: u32| if repeat == 1 { format!("{stem}{ending}") } else { format!("{stem}_{repeat}{ending}") };
    (1..).map(name).find(|name| !world.join(BACKUPS).join(name).exists()).unwrap_or_default()
}

/// Moves a finished archive into a world's backups, for good.
pub(crate) fn keep(archive: &Path, world: &Path, label: &str) -> Result<PathBuf, Error> {
    let folder = world.join(BACKUPS);
    let path = folder.join(free_name(world, label, ARCHIVE));
    // The backups may be a link to another disk.
    let copy = |_| fs::copy(archive, &path).and_then(|_| fs::File::options().write(true).open(&path)?.sync_all());
    fs::create_dir_all(&folder)
        .and_then(|()| fs::rename(archive, &path).or_else(copy))
        .and_then(|()| files::sync_folder(&folder))
        .and_then(|()| files::sync_folder(world))
        .cannot("write", &path)?;
    Ok(path)
}

/// Makes `world` the world in an archive. Gives what that held, and where any world that was there has gone.
pub(crate) fn restore(archive: &Path, world: &Path, replace: bool) -> Result<(Contents, Option<PathBuf>), Error> {
    let contents = archive::read(archive, |_| Ok(()))?;
    let plot = Plot::take(world, replace, "give --replace to set it aside, or choose a new folder")?;
    let keep_as = (!plot.is_vacant()).then(|| free_name(world, "replaced", ""));
    let staging = plot.stage(contents.manifest.clone())?;
    let (mut filling, bar) = (staging.fill()?, progress::bar("Restoring", Some(contents.records)));
    let again = archive::read(archive, |part| match part {
        Part::File(name, bytes) => staging.put_file(name, bytes),
        Part::Record(pair) => filling.insert(pair).map(|_| bar.inc(1)),
    })?;
    if again.manifest != contents.manifest {
        return Err(Error::usage(format!("{} changed while it was being read; try again", archive.display())));
    }
    drop(filling.finish()?);
    staging.swap_in(keep_as.as_deref())?;
    Ok((contents, keep_as.map(|name| world.join(BACKUPS).join(name))))
}

/// The command that puts a backup back, ready to paste into a shell.
pub(crate) fn rollback_command(backup: &Path, world: &Path) -> String {
    format!("hollow-server restore {} --replace --world {}", shell_word(backup), shell_word(world))
}

/// A path as one word of a command line.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into() };
    match text.chars().all(|c| c.is_alphanumeric() || "+-=,./:_".contains(c)) {
        true => text,
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
