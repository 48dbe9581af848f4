//! What goes wrong, as one line and an exit status.

use std::{fmt, path::Path};

use crate::console::printable;

/// A failure that names its cause and, where there is one, the next step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    status: u8,
    message: String,
}

impl Error {
    /// Faults were found, or a server refused or could not be reached.
    pub(crate) fn failed(message: impl fmt::Display) -> Error {
        Error { status: 1, message: message.to_string() }
    }

    /// A bad flag, config or input file.
    pub(crate) fn usage(message: impl fmt::Display) -> Error {
        Error { status: 2, message: message.to_string() }
    }

    /// The world cannot be opened or written.
    pub(crate) fn world(message: impl fmt::Display) -> Error {
        Error { status: 3, message: message.to_string() }
    }

    /// The status that a program stopped by this should exit with.
    pub fn exit_status(&self) -> u8 {
        self.status
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Error {}

/// Turns a failure on one of a world's files into an [`Error`].
pub(crate) trait OnFile<T> {
    /// Says "cannot `verb` `path`", and the cause.
    fn cannot(self, verb: &str, path: &Path) -> Result<T, Error>;
}

impl<T, E: fmt::Display> OnFile<T> for Result<T, E> {
    fn cannot(self, verb: &str, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::world(format!("cannot {verb} {}: {cause}", path.display())))
    }
}
