//! Opens sled, and copies of it, whatever state its files are in.

use std::{
    cell::Cell,
    fs::{self, File},
    io, panic,
    path::Path,
    sync::Once,
    thread,
    time::Duration,
};

use crate::{Error, error::OnFile, files};

const CACHE_BYTES: u64 = 16 << 20;
/// sled's log is made of segments of this size.
pub(super) const SEGMENT_BYTES: u64 = 512 << 10;
/// sled's own file lock can outlive the last handle for a moment, so opening tries this many times.
const OPEN_TRIES: u32 = 200;
const OPEN_WAIT: Duration = Duration::from_millis(25);

/// What to do about a database that has lost something.
pub(super) const LOSS_ADVICE: &str = "restore a backup, or keep what is left with `hollow-server repair --accept-loss`";

thread_local! {
    static OPENING: Cell<bool> = const { Cell::new(false) };
}

/// Opens the database at `path`, or makes one. Errors call it `shown`.
pub(super) fn open(path: &Path, shown: &Path) -> Result<sled::Db, Error> {
    // A snapshot that a kill cut short would make sled call the database corrupt. The log holds all that it did.
    remove_files(path, |name| name.ends_with(".generating"))?;
    let mut tree = try_open(path);
    for _ in 1..OPEN_TRIES {
        if !tree.as_ref().is_err_and(|error| error.to_string().contains("could not acquire lock")) {
            break;
        }
        thread::sleep(OPEN_WAIT);
        tree = try_open(path);
    }
    tree.map_err(advised).cannot("open", shown)
}

/// Copies a database. With `log_bytes`, the copy has only that much of the log, from which sled rebuilds the rest.
pub(super) fn copy(path: &Path, copy: &Path, log_bytes: Option<u64>) -> Result<(), Error> {
    let verb = format!("make a working copy in {} of", files::folder_of(copy).display());
    copy_folder(path, copy).cannot(&verb, path)?;
    let Some(bytes) = log_bytes else { return Ok(()) };
    remove_files(copy, |name| name.starts_with("snap.") || name == "conf")?;
    let cut = |log: File| log.set_len(bytes.min(log.metadata()?.len()));
    File::options().write(true).open(copy.join("db")).and_then(cut).cannot(&verb, path)
}

/// The refusal of a world whose records do not add up to its digest.
pub(super) fn records_lost(world: &Path) -> Error {
    Error::world(format!("{} has lost some of its records to damage; {LOSS_ADVICE}", world.display()))
}

/// One of sled's errors, with the next step if it means that the files are damaged.
pub(super) fn advised(error: sled::Error) -> String {
    match &error {
        sled::Error::Io(cause) if !is_damage(&error) => cause.to_string(),
        _ => format!("it is damaged or cut short; {LOSS_ADVICE}"),
    }
}

pub(super) fn is_damage(error: &sled::Error) -> bool {
    !matches!(error, sled::Error::Io(cause) if cause.kind() != io::ErrorKind::UnexpectedEof)
}

fn try_open(path: &Path) -> sled::Result<sled::Db> {
    guarded(|| sled::Config::new().path(path).cache_capacity(CACHE_BYTES).flush_every_ms(None).open())
}

/// After some damage in the middle of its log, sled panics on opening or on first reading a page. Within `work` that
/// becomes an error, and the panic is not printed.
pub(super) fn guarded<T>(work: impl FnOnce() -> sled::Result<T>) -> sled::Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !OPENING.get() {
                report(info);
            }
        }));
    });
    OPENING.set(true);
    let opened = panic::catch_unwind(panic::AssertUnwindSafe(work));
    OPENING.set(false);
    opened.unwrap_or_else(|_| Err(sled::Error::ReportableBug("it panicked".into())))
}

fn remove_files(folder: &Path, unwanted: impl Fn(&str) -> bool) -> Result<(), Error> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files = files.filter(|file| unwanted(&file.file_name().to_string_lossy())).map(|file| file.path());
    files.try_for_each(|file| fs::remove_file(&file).cannot("remove", &file))
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name()))?,
            false => drop(io::copy(&mut File::open(entry.path())?, &mut File::create(to.join(entry.file_name()))?)?),
        }
    }
    Ok(())
}
