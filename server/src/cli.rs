//! The command line of `hollow-server`: one file a subcommand.

mod admin;
mod backup;
mod backups;
mod check;
mod config;
mod content;
mod diff;
mod export;
mod import;
mod logging;
mod map;
mod migrate;
mod pregen;
mod recover;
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
use hollow_common::{Error, console, console::Output, files};
use hollow_store::{BackupDir, WorldDir, is_within};

use crate::user;

/// Hosts and looks after Hollow Spiral worlds.
#[derive(Parser)]
#[command(name = "hollow-server", version, propagate_version = true, after_help = AFTER_HELP)]
struct Cli {
    /// The world's folder; check, map and export also take a backup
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
  hollow-server recover --world saves/embers
  hollow-server export --world saves/embers > embers.jsonl

Exit status: 0 done; 1 faults or differences found, or the server refused or could not be reached; 2 a bad flag, config or input file; \
3 the world cannot be opened or written; 101 the program crashed.";

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
    Pregen(pregen::Args),
    Export(export::Args),
    Import(import::Args),
    Check(check::Args),
    Diff(diff::Args),
    Repair(repair::Args),
    Migrate(migrate::Args),
    Backup(backup::Args),
    Backups(backups::Args),
    Recover(recover::Args),
    Restore(restore::Args),
    Map(map::Args),
    Config(config::Args),
    Content(content::Args),
    Admin(admin::Args),
    Saga(saga::Args),
}

impl Command {
    /// If the command runs as root, switches to the world's owner, so that it leaves no file that the owner cannot
    /// write.
    fn act_as_owner_of(&self, world: &Path) -> Option<user::ActingUser> {
        match self {
            Command::Serve(_) | Command::Pregen(_) | Command::Repair(_) | Command::Migrate(_) | Command::Recover(_) => {
                Some(user::act_as_owner_of(world))
            }
            // These write their output as root. As the owner, they first create the world's lock and finish any swap.
            Command::Export(_) | Command::Check(_) | Command::Backup(_) | Command::Map(_) => {
                let _owner = user::act_as_owner_of(world);
                WorldDir::at(world).ok();
                None
            }
            // These do it themselves.
            Command::Import(_) | Command::Restore(_) | Command::Diff(_) => None,
            Command::Backups(_) | Command::Config(_) | Command::Content(_) | Command::Admin(_) | Command::Saga(_) => {
                None
            }
        }
    }
}

/// What every subcommand is given.
#[derive(Clone, Copy)]
struct Context<'a> {
    world: &'a Path,
    output: Output,
}

/// Checks an output path. It must be in an existing folder outside the database, and may only replace a file that
/// `is_replaceable` accepts or an empty file outside the world's folder. `what` names that kind of file in the error.
fn ensure_writable(path: &Path, world: &Path, what: &str, is_replaceable: fn(&Path) -> bool) -> Result<(), Error> {
    let refuse = |cause: &dyn std::fmt::Display| Err(Error::usage(format!("cannot write {}: {cause}", path.display())));
    let backups = BackupDir::of(world);
    if files::folder_of(path) == backups.path() && world.is_dir() {
        let _owner = user::act_as_owner_of(world);
        backups.create().map(drop).or_else(|cause| refuse(&cause))?;
    }
    let folder = match files::folder_of(path).canonicalize() {
        Ok(folder) if folder.is_dir() => folder,
        Ok(_) => return refuse(&"it is not in a folder"),
        Err(cause) => return refuse(&cause),
    };
    match std::fs::metadata(path) {
        _ if is_within(&folder, &world.join("database")) => refuse(&"that is the world's database"),
        Ok(found) if !found.is_file() => refuse(&"it is not a file; give a file's name"),
        Ok(found)
            if !is_replaceable(path)
                && (found.len() > 0 || world.canonicalize().is_ok_and(|world| world == folder)) =>
        {
            refuse(&format_args!("it exists and is not {what}; choose another name"))
        }
        _ => Ok(()),
    }
}

/// If root wrote the file inside a world or its backups, changes its owner to the world's owner.
fn give_to_world_owner(path: &Path, world: &Path) {
    if is_within(path, world) || is_within(path, BackupDir::of(world).path()) {
        user::give_to_owner_of(world, path);
    }
}

/// Runs `hollow-server` with these arguments, the program's own name first.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    main_with_commit("unknown", arguments)
}

/// The same, with the commit that `--version` names.
#[doc(hidden)]
pub fn main_with_commit(commit: &str, arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let cli: Cli = match console::parse_with_commit(commit, arguments.into_iter().map(admin::bracket_negative_cell)) {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    let log_queue = logging::start(cli.json, matches!(cli.command, Command::Serve(_)));
    let context = Context { world: &cli.world, output: Output::new(cli.json) };
    let _owner = cli.command.act_as_owner_of(context.world);
    let outcome = match cli.command {
        Command::Serve(args) => args.run(context),
        Command::Pregen(args) => args.run(context),
        Command::Export(args) => args.run(context),
        Command::Import(args) => args.run(context),
        Command::Check(args) => args.run(context),
        Command::Diff(args) => args.run(context),
        Command::Repair(args) => args.run(context),
        Command::Migrate(args) => args.run(context),
        Command::Backup(args) => args.run(context),
        Command::Backups(args) => args.run(context),
        Command::Recover(args) => args.run(context),
        Command::Restore(args) => args.run(context),
        Command::Map(args) => args.run(context),
        Command::Config(args) => args.run(context),
        Command::Content(args) => args.run(context),
        Command::Saga(args) => args.run(context),
        Command::Admin(args) => args.run(context),
    };
    drop(log_queue);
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
