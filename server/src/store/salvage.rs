//! Gets what can still be read out of a damaged database. It works on copies, and never touches the original.

use std::{fs, path::Path};

use hollow_shared::Seed;

use super::{Database, opening::SEGMENT_BYTES};
use crate::{Error, error::OnFile};

/// Opens a copy of the database in `scratch` in which every record can be reached, and says whether it was damaged.
pub(super) fn salvage(path: &Path, scratch: &Path, seed: Seed) -> Result<(Database, bool), Error> {
    let attempt = |segments: Option<u64>| {
        let copy = scratch.join(segments.unwrap_or(0).to_string());
        fs::remove_dir_all(scratch).ok();
        let database = Database::open_copy(path, &copy, seed, segments.map(|segments| segments * SEGMENT_BYTES))?;
        database.read_through().map(|()| database)
    };
    let refusal: Error = match attempt(None) {
        Ok(database) => return Ok((database, false)),
        Err(refusal) => refusal,
    };
    // Any other failure, such as a full disk, would make a shorter log look like the best there is.
    let damaged = |error: &Error| error.to_string().contains(super::opening::LOSS_ADVICE);
    if !damaged(&refusal) {
        return Err(refusal);
    }
    let all = fs::metadata(path.join("db")).cannot("read", path)?.len().div_ceil(SEGMENT_BYTES);
    // Searches for the longest start of the log that opens, trying the whole of it first.
    let (mut opens, mut fails, mut next) = (0, all + 1, all);
    while fails - opens > 1 {
        match attempt(Some(next)) {
            Ok(_) => opens = next,
            Err(error) if damaged(&error) => fails = next,
            Err(error) => return Err(error),
        }
        next = opens.midpoint(fails);
    }
    match opens {
        0 => Err(Error::world(format!("nothing of {} can be read; restore a backup", path.display()))),
        _ => Ok((attempt(Some(opens))?, true)),
    }
}
