//! How the command-line programs print: results to standard output, as text or JSON Lines.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use clap::{Arg, Command, Parser, error::ErrorKind, value_parser};
use clap_complete::Shell;
use serde::Serialize;

const COMPLETIONS: &str = "completions";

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

/// Reads a command line, to which it adds `completions SHELL`. On that, `--help` or a bad flag it prints, and gives
/// the status to exit with.
pub fn parse<T: Parser>(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> Result<T, ExitCode> {
    let mut command = with_completions(T::command());
    let matches = command.try_get_matches_from_mut(arguments).map_err(explain)?;
    if let Some(&shell) = matches.subcommand_matches(COMPLETIONS).and_then(|matches| matches.get_one::<Shell>("SHELL"))
    {
        io::stdout().write_all(completions(with_completions(T::command()), shell).as_bytes()).ok();
        return Err(ExitCode::SUCCESS);
    }
    T::from_arg_matches(&matches).map_err(explain)
}

fn with_completions(command: Command) -> Command {
    let (name, is_flags_alone) = (command.get_name(), !command.has_subcommands());
    let examples = format!(
        "Examples:\n  {name} completions bash > ~/.local/share/bash-completion/completions/{name}\n  \
        {name} completions fish > ~/.config/fish/completions/{name}.fish"
    );
    let shell = Arg::new("SHELL").help("The shell").required(true).value_parser(value_parser!(Shell));
    let completions = Command::new(COMPLETIONS).about("Print a script that completes this program's flags in a shell");
    command.subcommand(completions.arg(shell).after_help(examples)).disable_help_subcommand(is_flags_alone)
}

fn completions(mut command: Command, shell: Shell) -> String {
    // clap_complete's bash script finds no subcommand of a program with a hyphen in its name. So that one is made for a
    // name without, and then registered for the real one.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    let stand_in = if shell == Shell::Bash { name.replace('-', "_") } else { name.clone() };
    clap_complete::generate(shell, &mut command, &stand_in, &mut script);
    String::from_utf8_lossy(&script).replace(&format!(" {stand_in}\n"), &format!(" {name}\n"))
}

/// Prints help, or the fault in a command line.
fn explain(error: clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.print().ok();
    } else {
        let text = error.render().to_string();
        let lines = text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let reason = lines.map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
        complain(format_args!("{} (see --help)", reason.trim_start_matches("error: ")));
    }
    ExitCode::from(if error.use_stderr() { 2 } else { 0 })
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
