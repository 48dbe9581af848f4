//! Opens sled, and copies its files, whatever state they are in.

use std::{
    fs::{self, File},
    io,
    path::Path,
    thread,
    time::Duration,
};

use hollow_common::{Error, error::OnFile, files};

use super::{
    errors::{LOSS_ADVICE, catch_panic, describe_error, is_bad_block},
    files::{BLOBS, database_files},
};

const CACHE_BYTES: u64 = 16 << 20;
/// sled's log is made of segments of this size.
pub(super) const SEGMENT_BYTES: u64 = 512 << 10;
/// sled's own file lock can outlive the last handle for a moment, so opening tries this many times.
const OPEN_TRIES: u32 = 200;
const OPEN_WAIT: Duration = Duration::from_millis(25);

/// Opens the database at `path`, or creates one. Error messages show `display_path`.
pub(super) fn open(path: &Path, display_path: &Path) -> Result<sled::Db, Error> {
    // sled reports a half-written snapshot as corruption. Deleting it is safe, because the log has the same data.
    remove_files(path, |name| name.ends_with(".generating"))?;
    let mut tree = try_open(path);
    for _ in 1..OPEN_TRIES {
        if !tree.as_ref().is_err_and(|error| error.to_string().contains("could not acquire lock")) {
            break;
        }
        thread::sleep(OPEN_WAIT);
        tree = try_open(path);
    }
    tree.map_err(describe_error).cannot("open", display_path)
}

/// Copies a database's own files, and nothing else that is in its folder.
pub(super) fn copy(path: &Path, copy: &Path) -> Result<(), Error> {
    let copy_files = || {
        fs::create_dir_all(copy.join(BLOBS))?;
        for name in database_files(path)? {
            io::copy(&mut File::open(path.join(&name))?, &mut File::create(copy.join(name))?)?;
        }
        io::Result::Ok(())
    };
    copy_files().map_err(|cause| {
        let advice = if is_bad_block(&cause) { format!("; {LOSS_ADVICE}") } else { String::new() };
        let folder = files::folder_of(copy).display();
        let path = path.display();
        Error::world(format!("cannot make a working copy in {folder} of {path}: {cause}{advice}"))
    })
}

fn try_open(path: &Path) -> sled::Result<sled::Db> {
    catch_panic(|| sled::Config::new().path(path).cache_capacity(CACHE_BYTES).flush_every_ms(None).open())
}

fn remove_files(folder: &Path, unwanted: impl Fn(&str) -> bool) -> Result<(), Error> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files = files.filter(|file| unwanted(&file.file_name().to_string_lossy())).map(|file| file.path());
    files.try_for_each(|file| fs::remove_file(&file).cannot("remove", &file))
}
