//! Reads a recorded fight from its file.

use std::{fmt::Display, fs::File, io::Read, path::Path};

use hollow_shared::recording::Recording;

use crate::harness::fatal::Fatal;

/// It reads no further than the limit, whatever the file is.
pub fn read(path: &Path) -> Result<Recording, Fatal> {
    let refuse = |cause: &dyn Display| Fatal::usage(format!("cannot read {}: {cause}", path.display()));
    let (mut bytes, most) = (Vec::new(), Recording::MAX_BYTES as u64 + 1);
    File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(|cause| refuse(&cause))?;
    Recording::from_bytes(&bytes).map_err(|cause| refuse(&cause))
}
