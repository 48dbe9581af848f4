//! The lines of a file of any size, read as people save it: UTF-8 or UTF-16, with any line ending.

use std::io::{self, BufRead, Read};

/// The longest line, and the most blank space between two lines.
const MOST_BYTES: usize = 1 << 20;

/// Each line that is not blank, with its number.
pub(crate) struct Lines<R> {
    from: R,
    /// Turns two bytes into a unit, if the file began with a UTF-16 byte order mark.
    wide: Option<fn([u8; 2]) -> u16>,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(mut from: R) -> Lines<R> {
        let wide: Option<fn([u8; 2]) -> u16> = match from.fill_buf() {
            Ok([0xff, 0xfe, ..]) => Some(u16::from_le_bytes),
            Ok([0xfe, 0xff, ..]) => Some(u16::from_be_bytes),
            _ => None,
        };
        Lines { from, wide, number: 0 }
    }

    /// The next line with its ending, or the start of one that is over the limit. Empty at the end of the file.
    fn read(&mut self) -> io::Result<String> {
        let (mut bytes, mut from) = (Vec::new(), self.from.by_ref().take(MOST_BYTES as u64));
        let text = match self.wide {
            None => from.read_until(b'\n', &mut bytes).map(|_| String::from_utf8(bytes).ok())?,
            Some(unit) => {
                let (mut units, mut pair) = (Vec::new(), [0; 2]);
                while units.last() != Some(&u16::from(b'\n')) && !from.fill_buf()?.is_empty() {
                    from.read_exact(&mut pair)?;
                    units.push(unit(pair));
                }
                String::from_utf16(&units).ok()
            }
        };
        if from.limit() == 0 {
            return Err(io::Error::other("it is over the limit of 1 MiB"));
        }
        text.ok_or_else(|| io::Error::other("it is not Unicode text; a backup is read with `hollow-server restore`"))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = (u64, io::Result<String>);

    fn next(&mut self) -> Option<Self::Item> {
        let mut blank = 0;
        while blank < MOST_BYTES {
            self.number += 1;
            let text = match self.read() {
                Ok(text) if text.is_empty() => return None,
                Ok(text) => text,
                Err(cause) => return Some((self.number, Err(cause))),
            };
            match text.trim_start_matches('\u{feff}').trim_end() {
                "" => blank += text.len(),
                line => return Some((self.number, Ok(line.into()))),
            }
        }
        Some((self.number, Err(io::Error::other("it follows over 1 MiB of blank lines"))))
    }
}
