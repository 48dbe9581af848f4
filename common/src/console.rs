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
    /// Prints JSON Lines if `json` is true, and text otherwise.
    pub fn new(json: bool) -> Output {
        Output { json }
    }

    /// Whether results are JSON.
    pub fn is_json(self) -> bool {
        self.json
    }

    /// Prints one result and flushes it. A closed pipe is not an error.
    pub fn emit(self, record: &impl Serialize, text: impl Display) {
        let line = if self.json {
            serde_json::to_string(record).unwrap_or_default()
        } else {
            text.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
        };
        let mut out = io::stdout().lock();
        writeln!(out, "{line}").and_then(|()| out.flush()).ok();
    }
}

/// Prints why a program stops, on one line of standard error.
pub fn complain(reason: impl Display) {
    writeln!(io::stderr(), "error: {}", printable(&reason.to_string())).ok();
}

/// Parses a command line, and adds the subcommand `completions SHELL` to it.
///
/// For that subcommand, `--help` or a bad flag, it prints the answer and returns the exit status as the error.
pub fn parse<T: Parser>(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> Result<T, ExitCode> {
    parse_command(T::command(), arguments)
}

/// The same as [`parse`], for a program whose `--version` also names the commit that it was built from.
pub fn parse_with_commit<T: Parser>(
    commit: &str,
    arguments: impl IntoIterator<Item = std::ffi::OsString>,
) -> Result<T, ExitCode> {
    let version: &str = format!("{} ({commit})", env!("CARGO_PKG_VERSION")).leak();
    parse_command(T::command().version(version), arguments)
}

fn parse_command<T: Parser>(
    command: Command,
    arguments: impl IntoIterator<Item = std::ffi::OsString>,
) -> Result<T, ExitCode> {
    let mut command = with_completions(command);
    let matches = command.try_get_matches_from_mut(arguments).map_err(print_clap_error)?;
    if let Some(&shell) = matches.subcommand_matches(COMPLETIONS).and_then(|matches| matches.get_one::<Shell>("SHELL"))
    {
        io::stdout().write_all(completions(with_completions(T::command()), shell).as_bytes()).ok();
        return Err(ExitCode::SUCCESS);
    }
    T::from_arg_matches(&matches).map_err(print_clap_error)
}

fn with_completions(command: Command) -> Command {
    let name = command.get_name();
    let has_only_flags = !command.has_subcommands();
    let examples = format!(
        "Examples:\n  {name} completions bash > ~/.local/share/bash-completion/completions/{name}\n  \
        {name} completions fish > ~/.config/fish/completions/{name}.fish"
    );
    let shell = Arg::new("SHELL").help("The shell").required(true).value_parser(value_parser!(Shell));
    let completions = Command::new(COMPLETIONS).about("Print a script that completes this program's flags in a shell");
    command.subcommand(completions.arg(shell).after_help(examples)).disable_help_subcommand(has_only_flags)
}

fn completions(mut command: Command, shell: Shell) -> String {
    // clap_complete's bash script finds no subcommand of a program with a hyphen in its name. So that script is
    // generated for a name with underscores, and then registered for the real name.
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    let script_name = if shell == Shell::Bash { name.replace('-', "_") } else { name.clone() };
    clap_complete::generate(shell, &mut command, &script_name, &mut script);
    String::from_utf8_lossy(&script).replace(&format!(" {script_name}\n"), &format!(" {name}\n"))
}

/// Prints the help, or what is wrong with the command line.
fn print_clap_error(error: clap::Error) -> ExitCode {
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

/// Escapes every character that could move a terminal's cursor or reorder a line.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
