//! A failure of the command itself, such as a bad flag, as opposed to a scenario that fails.

use std::fmt;

/// It ends the program with its own exit status.
#[derive(Debug)]
pub struct Fatal {
    pub status: u8,
    pub reason: String,
}

impl Fatal {
    /// A bad flag or file.
    pub fn usage(reason: impl Into<String>) -> Fatal {
        Fatal { status: 2, reason: reason.into() }
    }
}

impl From<hollow_server::Error> for Fatal {
    fn from(error: hollow_server::Error) -> Fatal {
        Fatal { status: error.exit_status(), reason: error.to_string() }
    }
}

impl fmt::Display for Fatal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Fatal {}
