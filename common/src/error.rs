//! The programs' error type: a one-line message and an exit status.

use std::{fmt, path::Path};

use crate::console::printable;

/// A failure that names its cause and, where there is one, the next step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    status: u8,
    message: String,
}

impl Error {
    /// A command found faults, or a server refused it or could not be reached.
    #[doc(hidden)]
    pub fn failed(message: impl fmt::Display) -> Error {
        Error { status: 1, message: message.to_string() }
    }

    /// A bad flag, config or input file.
    #[doc(hidden)]
    pub fn usage(message: impl fmt::Display) -> Error {
        Error { status: 2, message: message.to_string() }
    }

    /// The world cannot be opened or written.
    #[doc(hidden)]
    pub fn world(message: impl fmt::Display) -> Error {
        Error { status: 3, message: message.to_string() }
    }

    /// A thread panicked. The status is the one that Rust gives any panic, and a supervisor should restart on it.
    #[doc(hidden)]
    pub fn panicked(thread: &str) -> Error {
        Error { status: 101, message: format!("the {thread} thread crashed; the world is as of its last commit") }
    }

    /// Whether the message says that a world is damaged, and that `recover` is the next step.
    pub fn suggests_recovery(&self) -> bool {
        self.message.contains("`hollow-server recover`")
    }

    /// The exit status of a program that stops because of this error.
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
pub trait OnFile<T> {
    /// Maps an error to the message "cannot `verb` `path`: cause", with the exit status of a world error.
    fn cannot(self, verb: &str, path: &Path) -> Result<T, Error>;
}

impl<T, E: fmt::Display> OnFile<T> for Result<T, E> {
    fn cannot(self, verb: &str, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::world(format!("cannot {verb} {}: {cause}", path.display())))
    }
}
