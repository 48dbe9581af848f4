//! Reads an export's records one at a time, however they are laid out: one a line, pretty-printed, or in an array.

use std::io::Read;

use hollow_common::{
    Error,
    lines::{Utf8Reader, as_utf8},
};
use serde::de::DeserializeOwned;
use serde_json::{Deserializer, Value};

use super::{Line, numbers::restore_integers};
use crate::file_type::FileType;

/// The longest record, and the most blank space between two records.
const MAX_RECORD_BYTES: usize = 1 << 20;
/// The most characters of a problem that a message shows, since the parser quotes its input.
const MAX_SHOWN_CHARS: usize = 240;

/// A reader of records. Its memory does not grow with the file.
pub struct Reader<'a, R> {
    from: Utf8Reader<R>,
    /// The file's name, for messages.
    file_name: &'a str,
    /// Text that has been read, of which the first `used` bytes are done with.
    buffer: Vec<u8>,
    used: usize,
    is_at_end: bool,
    line_number: u64,
    open_arrays: u64,
}

/// One record of an export.
pub struct Parsed<'a> {
    /// The line that it starts on.
    pub line_number: u64,
    pub line: Line,
    #[cfg_attr(not(feature = "sled"), expect(dead_code, reason = "only an import to a folder copies the text"))]
    pub text: &'a [u8],
}

/// The error for a problem on one line of an export.
pub fn line_error(file_name: &str, line_number: u64, problem: &str) -> Error {
    let problem: String = problem.chars().take(MAX_SHOWN_CHARS).collect();
    Error::usage(format!("{file_name}, line {line_number}: {problem}"))
}

impl<'a, R: Read> Reader<'a, R> {
    /// Refuses a file that is an archive and not text.
    pub fn new(from: R, file_name: &'a str) -> Result<Reader<'a, R>, Error> {
        let from = as_utf8(from);
        let mut reader =
            Reader { from, file_name, buffer: Vec::new(), used: 0, is_at_end: false, line_number: 1, open_arrays: 0 };
        reader.fill()?;
        let problem = match FileType::of(&reader.buffer[..reader.buffer.len().min(FileType::HEAD_BYTES)]) {
            FileType::Gzip => {
                "is gzipped; a backup is read with `hollow-server restore`, and an export needs `gunzip` first".into()
            }
            FileType::Tar => "is a tar archive; a backup or a world folder is read with `hollow-server restore`".into(),
            FileType::OtherArchive { name, command } => format!("is {name}; unpack it with `{command}` first"),
            FileType::Json | FileType::Unknown => return Ok(reader),
        };
        Err(Error::usage(format!("{file_name} {problem}")))
    }

    /// The next record, or none at the end of the file.
    pub fn read(&mut self) -> Result<Option<Parsed<'_>>, Error> {
        self.skip_separators()?;
        self.fill()?;
        let start = self.used;
        let line_number = self.line_number;
        let text = &self.buffer[start..self.buffer.len().min(start + MAX_RECORD_BYTES)];
        let (line, length) = match text.first() {
            None if self.open_arrays == 0 => return Ok(None),
            None => Err("the file is cut short: its array has no closing `]`".into()),
            Some(b'{') => parse_record(text),
            Some(0) => Err(ZERO_BYTES.into()),
            Some(_) => Err("expected a JSON object, as `hollow-server export` writes".into()),
        }
        .map_err(|problem| line_error(self.file_name, line_number, &problem))?;
        self.advance(length);
        Ok(Some(Parsed { line_number, line, text: &self.buffer[start..self.used] }))
    }

    /// Skips blank space, and the punctuation of an array round the records.
    fn skip_separators(&mut self) -> Result<(), Error> {
        for _ in 0..MAX_RECORD_BYTES {
            self.fill()?;
            let rest = &self.buffer[self.used..];
            let first = rest[..rest.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            let Some(character) = first else { return Ok(()) };
            match character {
                '[' => self.open_arrays += 1,
                ']' if self.open_arrays > 0 => self.open_arrays -= 1,
                // Joined files have a byte order mark each, and `jq --seq` writes U+001E before each record.
                ',' | '\u{feff}' | '\u{1e}' => {}
                _ if character.is_whitespace() => {}
                _ => return Ok(()),
            }
            self.advance(character.len_utf8());
        }
        Err(line_error(self.file_name, self.line_number, "it follows over 1 MiB of blank lines"))
    }

    fn advance(&mut self, bytes: usize) {
        self.line_number += self.buffer[self.used..][..bytes].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.used += bytes;
    }

    /// Fills the buffer to at least `MAX_RECORD_BYTES`, or to the end of the file.
    fn fill(&mut self) -> Result<(), Error> {
        if self.is_at_end || self.buffer.len() - self.used >= MAX_RECORD_BYTES {
            return Ok(());
        }
        self.buffer.drain(..self.used);
        self.used = 0;
        let read = self.from.by_ref().take(MAX_RECORD_BYTES as u64).read_to_end(&mut self.buffer);
        let count = read.map_err(|cause| Error::usage(format!("cannot read {}: {cause}", self.file_name)))?;
        self.is_at_end = count < MAX_RECORD_BYTES;
        Ok(())
    }
}

const ZERO_BYTES: &str = "it has zero bytes, so it is damaged, or is UTF-16 with no byte order mark; save it as UTF-8";

/// The record at the start of `text`, and its length.
fn parse_record(text: &[u8]) -> Result<(Line, usize), String> {
    match parse_first(text) {
        Ok(parsed) => Ok(parsed),
        // An integer field holds something like 5.0. This path is slower, and so is not the first that is tried.
        Err(cause) if cause.to_string().starts_with("invalid type: floating point") => {
            let (mut value, length) = parse_first::<Value>(text).map_err(|cause| explain(&cause, text))?;
            restore_integers("", &mut value)?;
            Ok((serde_json::from_value(value).map_err(|cause| cause.to_string())?, length))
        }
        Err(cause) => Err(explain(&cause, text)),
    }
}

fn parse_first<T: DeserializeOwned>(text: &[u8]) -> serde_json::Result<(T, usize)> {
    let mut values = Deserializer::from_slice(text).into_iter();
    let value = values.next().unwrap_or_else(|| serde_json::from_slice(text))?;
    Ok((value, values.byte_offset()))
}

/// Why the record at the start of `text` could not be parsed.
fn explain(cause: &serde_json::Error, text: &[u8]) -> String {
    // If another record starts on a later line, the parser may have taken it for the rest of this one.
    let own = text.windows(2).position(|pair| pair == b"\n{").map_or(text, |end| &text[..end]);
    let is_unfinished = parse_first::<Value>(own.trim_ascii_end()).is_err_and(|cause| cause.is_eof());
    if is_unfinished && own.len() == MAX_RECORD_BYTES {
        "it is over the limit of 1 MiB".into()
    } else if is_unfinished {
        "the record is cut short (EOF before its closing `}`); copy or export the file again".into()
    } else if cause.is_syntax() && own.contains(&0) {
        ZERO_BYTES.into()
    } else if cause.is_syntax() && str::from_utf8(own).is_err_and(|invalid| invalid.error_len().is_some()) {
        "it is not Unicode text; save it as UTF-8".into()
    } else if cause.line() > 1 {
        format!("{cause} of this record")
    } else {
        // The parser counts from the start of the record, so its own line number would mislead.
        cause.to_string().replace(" at line 1 column", " at column")
    }
}
