//! Reads an archive, and trusts nothing in it.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read},
    path::Path,
};

use flate2::bufread::GzDecoder;
use hollow_migrations::Pair;

use super::{CHECKSUM, Checksum, Contents, FILES, MANIFEST, MOST_BYTES, records_entry};
use crate::{
    Error,
    store::{Manifest, stream},
};

/// An archive may unpack to one largest entry and this many times its size. Records, each with a checksum, give under 10.
const MOST_GROWTH: u64 = 64;
/// The zeros that may follow the last entry.
const MOST_PADDING: u64 = 1 << 20;

/// Something in an archive. It is not to be relied on until the whole has been read.
pub(crate) enum Part<'a> {
    File(&'static str, &'a [u8]),
    Record(Pair),
}

/// Why reading stopped.
enum Stop {
    Archive(io::Error),
    Other(Error),
}

impl From<io::Error> for Stop {
    fn from(cause: io::Error) -> Stop {
        Stop::Archive(cause)
    }
}

/// Whether a file begins as an archive does.
pub(crate) fn is_archive(path: &Path) -> bool {
    let mut start = [0; MANIFEST.len()];
    let read = File::open(path).and_then(|file| GzDecoder::new(BufReader::new(file)).read_exact(&mut start));
    read.is_ok() && start == MANIFEST.as_bytes()
}

/// Hands each part of an archive to `take`, and checks the whole.
pub(crate) fn read(path: &Path, take: impl FnMut(Part) -> Result<(), Error>) -> Result<Contents, Error> {
    let unreadable = |cause: io::Error| Error::usage(format!("cannot read {}: {cause}", path.display()));
    let size = std::fs::metadata(path).map_err(unreadable)?;
    if !size.is_file() {
        return Err(unreadable(io::Error::other("it is not a file")));
    }
    unpack(path, File::open(path).map_err(unreadable)?, size.len(), take).map_err(|stop| match stop {
        Stop::Other(error) => error,
        Stop::Archive(cause) => {
            let cause =
                if cause.kind() == ErrorKind::UnexpectedEof { "it is cut short".into() } else { cause.to_string() };
            let cause: String = cause.chars().take(160).collect();
            Error::usage(format!("{} is damaged, or is not a backup: {cause}; use another backup", path.display()))
        }
    })
}

fn unpack(
    path: &Path,
    file: File,
    bytes: u64,
    mut take: impl FnMut(Part) -> Result<(), Error>,
) -> Result<Contents, Stop> {
    let mut tar = tar::Archive::new(GzDecoder::new(BufReader::new(file)));
    // Raw, or the tar reader would itself load a long name or an extended header of any size.
    let mut entries = tar.entries()?.raw(true);
    let mut allowance = MOST_BYTES.saturating_add(bytes.saturating_mul(MOST_GROWTH));
    let mut next = || -> io::Result<(String, Vec<u8>)> {
        let mut entry = entries.next().ok_or(ErrorKind::UnexpectedEof)??;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let known =
            [MANIFEST, CHECKSUM].iter().chain(&FILES).any(|known| name == *known) || name.starts_with("records/");
        if !known || !entry.header().entry_type().is_file() {
            return Err(out_of_place(&name));
        }
        let left = allowance.checked_sub(entry.size().saturating_add(512)).filter(|_| entry.size() <= MOST_BYTES);
        allowance = left.ok_or_else(|| io::Error::other("it unpacks to far more than a world of its size could"))?;
        let mut bytes = vec![0; entry.size() as usize];
        entry.read_exact(&mut bytes)?;
        Ok((name, bytes))
    };

    let (mut checksum, (name, text)) = (Checksum::default(), next()?);
    let text = str::from_utf8(&text).ok().filter(|text| name == MANIFEST && text.len() < 1 << 20);
    let text = text.ok_or_else(|| out_of_place(&name))?;
    checksum.add(MANIFEST, text.as_bytes());
    let manifest = Manifest::parse(text, path, path).map_err(|error| Stop::Other(Error::usage(error)))?;
    let (mut files, mut runs, mut records, mut last_key) = (FILES.into_iter(), 0, 0, None);
    loop {
        let (name, bytes) = next()?;
        if name == CHECKSUM {
            match bytes == checksum.text().as_bytes() {
                true => break,
                false => return Err(io::Error::other("its checksum does not match").into()),
            }
        }
        checksum.add(&name, &bytes);
        if let Some(file) = files.find(|file| name == *file) {
            take(Part::File(file, &bytes)).map_err(Stop::Other)?;
            continue;
        }
        runs += 1;
        if name != records_entry(runs) || bytes.is_empty() {
            return Err(out_of_place(&name).into());
        }
        let mut run = bytes.as_slice();
        while let Some(pair) = stream::read(&mut run)? {
            if last_key.replace(pair.0.clone()).is_some_and(|last| last >= pair.0) {
                return Err(io::Error::other("its records are out of order").into());
            }
            records += 1;
            take(Part::Record(pair)).map_err(Stop::Other)?;
        }
    }

    // Reading to the end has gzip check its own sum.
    let (mut gzip, mut rest) = (tar.into_inner(), Vec::new());
    gzip.by_ref().take(MOST_PADDING).read_to_end(&mut rest)?;
    if rest.len() as u64 == MOST_PADDING || rest.iter().any(|&byte| byte != 0) || !gzip.get_mut().fill_buf()?.is_empty()
    {
        return Err(io::Error::other("it goes on past its checksum").into());
    }
    Ok(Contents { manifest, records, bytes })
}

fn out_of_place(name: &str) -> io::Error {
    io::Error::other(format!("the entry {name:?} has no place in one"))
}
