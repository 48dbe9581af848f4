//! Why an archive cannot be used, and the message for each cause.

use std::{
    io::{self, ErrorKind},
    path::Path,
};

use hollow_common::Error;

/// The most characters of an entry's name, or of a library's error, that a message shows.
const MAX_SHOWN_CHARS: usize = 160;

pub(super) enum ArchiveError {
    /// Its bytes are wrong or missing. Only in this case does the message advise another backup.
    Damaged(io::Error),
    /// It unpacks without error, but its files do not match its checksum.
    Changed,
    TooLarge,
    /// It is not a usable backup. The text follows the file's name in the message, and says what to do.
    Unsuitable(String),
    /// A failure that has its message already.
    Other(Error),
}

impl From<io::Error> for ArchiveError {
    fn from(cause: io::Error) -> ArchiveError {
        ArchiveError::Damaged(cause)
    }
}

impl From<Error> for ArchiveError {
    fn from(error: Error) -> ArchiveError {
        ArchiveError::Other(error)
    }
}

impl ArchiveError {
    pub fn out_of_place(name: &str) -> ArchiveError {
        let name = shorten(name);
        ArchiveError::Unsuitable(format!(
            "is not a backup: the entry {name:?} has no place in one; if it holds a world, unpack it and restore the folder"
        ))
    }

    pub fn into_error(self, path: &Path) -> Error {
        let text = match self {
            ArchiveError::Other(error) => return error,
            ArchiveError::Damaged(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                "is damaged: it is cut short; copy it again, or use another backup".into()
            }
            ArchiveError::Damaged(cause) => format!("is damaged: {}; use another backup", shorten(&cause.to_string())),
            ArchiveError::Changed => {
                "is damaged or was edited: its checksum does not match its files; restore the backup \
                as it was written, and edit the world afterwards"
                    .into()
            }
            ArchiveError::TooLarge => {
                "is over the limit: it unpacks to far more than a world of its size could; if you \
                trust it, unpack it and restore the folder"
                    .into()
            }
            ArchiveError::Unsuitable(text) => text,
        };
        Error::usage(format!("{} {text}", path.display()))
    }
}

pub(super) fn shorten(text: &str) -> String {
    text.chars().take(MAX_SHOWN_CHARS).collect()
}
