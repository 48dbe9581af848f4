//! The command line of `hollow-server`: one file a subcommand.

mod admin;
mod config;
mod export;
mod logging;
mod pregen;
mod serve;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::console::{self, Output};

/// Hosts and looks after Hollow Spiral worlds.
#[derive(Parser)]
#[command(name = "hollow-server", version, propagate_version = true, after_help = AFTER_HELP)]
struct Cli {
    /// The world's folder
    #[arg(long, global = true, value_name = "DIR", default_value = "saves/world")]
    world: PathBuf,
    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  hollow-server serve --world saves/embers
  hollow-server admin players --world saves/embers
  hollow-server export --world saves/embers > embers.jsonl

Exit status: 0 done; 1 faults found, or the server refused or could not be reached; 2 a bad flag, config or input file; \
3 the world cannot be opened or written.";

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
    Pregen(pregen::Args),
    Export(export::Args),
    Config(config::Args),
    Admin(admin::Args),
}

/// What every subcommand is given.
#[derive(Clone, Copy)]
struct Context<'a> {
    world: &'a Path,
    output: Output,
}

/// Runs `hollow-server` with these arguments, the program's own name first.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let cli: Cli = match console::parse(arguments.into_iter().map(admin::shield_cell)) {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    logging::start(cli.json);
    let context = Context { world: &cli.world, output: Output::new(cli.json) };
    let outcome = match cli.command {
        Command::Serve(args) => args.run(context),
        Command::Pregen(args) => args.run(context),
        Command::Export(args) => args.run(context),
        Command::Config(args) => args.run(context),
        Command::Admin(args) => args.run(context),
    };
    outcome.map_or_else(
        |error| {
            console::complain(&error);
            error.exit_status().into()
        },
        |()| ExitCode::SUCCESS,
    )
}
