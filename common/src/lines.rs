//! Reads the lines of a file of any size, in UTF-8 or UTF-16, with any line ending.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The longest line, and the most blank space between two lines.
const MAX_BYTES: usize = 1 << 20;

/// A reader that gives text as UTF-8.
pub type Utf8Reader<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Converts UTF-16 that has a byte order mark, and drops the mark. Other bytes pass unchanged, valid UTF-8 or not.
pub fn as_utf8<R: Read>(from: R) -> Utf8Reader<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(from)
}

/// An iterator over the lines that are not blank, each with its line number.
pub struct Lines<R> {
    from: BufReader<Utf8Reader<R>>,
    number: u64,
}

impl<R: Read> Lines<R> {
    /// Starts at the first line of `from`.
    pub fn new(from: R) -> Lines<R> {
        Lines { from: BufReader::new(as_utf8(from)), number: 0 }
    }

    /// The next line with its ending. Empty at the end of the file.
    fn read(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        if self.from.by_ref().take(MAX_BYTES as u64).read_until(b'\n', &mut bytes)? == MAX_BYTES {
            return Err(io::Error::other("it is over the limit of 1 MiB"));
        }
        String::from_utf8(bytes).map_err(|_| io::Error::other("it is not Unicode text; save it as UTF-8"))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = (u64, io::Result<String>);

    fn next(&mut self) -> Option<Self::Item> {
        let mut blank = 0;
        while blank < MAX_BYTES {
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
