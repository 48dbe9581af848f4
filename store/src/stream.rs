//! Encodes records as a byte stream, for archives, the journal and the admin channel. Each key and each value follows
//! its length.

use std::io::{self, BufRead, Read, Write};

use hollow_migrations::Pair;

/// The longest key or value. The game's own are under 8 KiB.
pub(crate) const MAX_BYTES: usize = 256 << 10;

/// Writes one record. Fails if its key or its value is over the limit.
pub fn write(to: &mut impl Write, (key, value): &Pair) -> io::Result<()> {
    for part in [key, value] {
        to.write_all(&(within_limit(part.len())? as u32).to_le_bytes())?;
        to.write_all(part)?;
    }
    Ok(())
}

/// The next record, or none at the end of the stream.
pub fn read(from: &mut impl BufRead) -> io::Result<Option<Pair>> {
    if from.fill_buf()?.is_empty() { Ok(None) } else { Ok(Some((read_part(from)?, read_part(from)?))) }
}

fn read_part(from: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let mut part = vec![0; within_limit(u32::from_le_bytes(length) as usize)?];
    from.read_exact(&mut part)?;
    Ok(part)
}

fn within_limit(length: usize) -> io::Result<usize> {
    (length <= MAX_BYTES).then_some(length).ok_or_else(|| io::Error::other("a record is over the limit of 256 KiB"))
}
