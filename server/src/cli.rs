//! The command line of `hollow-server`: one file a subcommand.

mod admin;
mod backup;
mod check;
mod config;
mod export;
mod import;
mod logging;
mod map;
mod migrate;
mod pregen;
mod repair;
mod restore;
mod saga;
mod serve;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::{
    Error,
    console::{self, Output},
    files,
    store::BACKUPS,
};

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
  hollow-server backup embers.tar.gz --world saves/embers
  hollow-server export --world saves/embers > embers.jsonl

Exit status: 0 done; 1 faults found, or the server refused or could not be reached; 2 a bad flag, config or input file; \
3 the world cannot be opened or written.";

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
    Pregen(pregen::Args),
    Export(export::Args),
    Import(import::Args),
    Check(check::Args),
    Repair(repair::Args),
    Migrate(migrate::Args),
    Backup(backup::Args),
    Restore(restore::Args),
    Map(map::Args),
    Config(config::Args),
    Admin(admin::Args),
    Saga(saga::Args),
}

/// What every subcommand is given.
#[derive(Clone, Copy)]
struct Context<'a> {
    world: &'a Path,
    output: Output,
}

/// Refuses an output path that is in no folder, is among a world's own files, or holds anything but an earlier `what`.
fn ensure_writable(path: &Path, world: &Path, what: &str, is_earlier: fn(&Path) -> bool) -> Result<(), Error> {
    let refuse = |cause: &dyn std::fmt::Display| Err(Error::usage(format!("cannot write {}: {cause}", path.display())));
    let in_backups = files::folder_of(path) == world.join(BACKUPS) && world.is_dir();
    if in_backups {
        std::fs::create_dir_all(world.join(BACKUPS)).or_else(|cause| refuse(&cause))?;
    }
    let folder = match files::folder_of(path).canonicalize() {
        Ok(folder) if folder.is_dir() => folder,
        Ok(_) => return refuse(&"it is not in a folder"),
        Err(cause) => return refuse(&cause),
    };
    match std::fs::metadata(path) {
        _ if world.canonicalize().is_ok_and(|world| folder.starts_with(world.join("database"))) => {
            refuse(&"that is the world's database")
        }
        Ok(found) if !found.is_file() => refuse(&"it is not a file; give a file's name"),
        Ok(found)
            if !is_earlier(path) && (found.len() > 0 || world.canonicalize().is_ok_and(|world| world == folder)) =>
        {
            refuse(&format_args!("it exists and is not {what}; choose another name"))
        }
        _ => Ok(()),
    }
}

/// Runs `hollow-server` with these arguments, the program's own name first.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let cli: Cli = match console::parse(arguments.into_iter().map(admin::shield_cell)) {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    let backlog = logging::start(cli.json, matches!(cli.command, Command::Serve(_)));
    let context = Context { world: &cli.world, output: Output::new(cli.json) };
    let outcome = match cli.command {
        Command::Serve(args) => args.run(context),
        Command::Pregen(args) => args.run(context),
        Command::Export(args) => args.run(context),
        Command::Import(args) => args.run(context),
        Command::Check(args) => args.run(context),
        Command::Repair(args) => args.run(context),
        Command::Migrate(args) => args.run(context),
        Command::Backup(args) => args.run(context),
        Command::Restore(args) => args.run(context),
        Command::Map(args) => args.run(context),
        Command::Config(args) => args.run(context),
        Command::Saga(args) => args.run(context),
        Command::Admin(args) => args.run(context),
    };
    drop(backlog);
    outcome.map_or_else(
        |error| {
            console::complain(&error);
            error.exit_status().into()
        },
        |()| ExitCode::SUCCESS,
    )
}

#[cfg(test)]
#[path = "../../promises/flags.rs"]
mod promises;

#[test]
fn every_released_command_line_still_means_the_same() {
    promises::assert_kept::<Cli>(include_str!("../../promises/hollow-server.txt"));
}
