//! How the command-line programs print: results to standard output, as text or JSON Lines.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, error::ErrorKind};
use serde::Serialize;

/// Where a command's results go.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    json: bool,
}

impl Output {
    /// Prints JSON Lines, or else text.
    pub fn new(json: bool) -> Output {
        Output { json }
    }

    /// Whether results are JSON.
    pub fn is_json(self) -> bool {
        self.json
    }

    /// Prints one result and flushes it. A reader who has gone away is no error.
    pub fn emit(self, record: &impl Serialize, text: impl Display) {
        let line = match self.json {
            true => serde_json::to_string(record).unwrap_or_default(),
            false => text.to_string().lines().map(printable).collect::<Vec<_>>().join("\n"),
        };
        let mut out = io::stdout().lock();
        writeln!(out, "{line}").and_then(|()| out.flush()).ok();
    }
}

/// Prints why a program stops, on one line of standard error.
pub fn complain(reason: impl Display) {
    writeln!(io::stderr(), "error: {}", printable(&reason.to_string())).ok();
}

/// Reads a command line. On `--help` or a bad flag it prints, and gives the status to exit with.
pub fn parse<T: Parser>(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> Result<T, ExitCode> {
    T::try_parse_from(arguments).map_err(|error| {
        if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
            error.print().ok();
        } else {
            let text = error.render().to_string();
            let lines = text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
            let reason = lines.map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
            complain(format_args!("{} (see --help)", reason.trim_start_matches("error: ")));
        }
        ExitCode::from(if error.use_stderr() { 2 } else { 0 })
    })
}

/// `text` with every character that could move a cursor or reorder a line written as an escape.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            true => safe.extend(c.escape_default()),
            false => safe.push(c),
        }
    }
    safe
}
