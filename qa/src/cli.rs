//! The command line of `hollow-qa`: one file a subcommand.

mod bench;
mod bot;
mod community;
mod durability;
mod gate;
mod junit;
mod lag;
mod race;
mod replay;
mod run;
mod runner;
mod runs;
mod soak;
mod split;
mod suite;
mod swarm;

use std::{env::args_os, process::ExitCode};

use clap::{Parser, Subcommand};
use hollow_server::console::{self, Output};

use crate::harness::{fatal::Fatal, process::EMBEDDED};

/// Bots, scenarios and the release gate of Hollow Spiral.
#[derive(Parser)]
#[command(name = "hollow-qa", version, propagate_version = true, after_help = AFTER_HELP)]
struct Cli {
    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  hollow-qa gate
  hollow-qa run meeting.toml
  hollow-qa split --directions=+x,-y --rooms 4
  hollow-qa bot --connect localhost --name Ada --route=+x,+x

Without --connect, a command starts a server of its own on a temporary world.
Exit status: 0 done; 1 a scenario failed, or the server refused or could not be reached; 2 a bad flag or file; \
3 the world cannot be opened or written.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Bot(bot::Args),
    Split(split::Args),
    Race(race::Args),
    Swarm(swarm::Args),
    Lag(lag::Args),
    Crash(durability::Crash),
    Backup(durability::Backup),
    Runs(runs::Args),
    Community(community::Args),
    Replay(replay::Args),
    Soak(soak::Args),
    Gate(gate::Args),
    Bench(bench::Args),
    #[command(subcommand, hide = true)]
    Baseline(bench::Baseline),
}

pub fn main() -> ExitCode {
    if args_os().nth(1).is_some_and(|first| first == EMBEDDED) {
        return hollow_server::cli::main_with_commit(crate::COMMIT, args_os().skip(1));
    }
    let cli: Cli = match hollow_common::console::parse_with_commit(crate::COMMIT, args_os()) {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    // From here on a signal ends the command in good order, so that its server does not outlive it.
    hollow_server::stop_on_signal();
    // Each bot has a socket.
    rlimit::increase_nofile_limit(8192).ok();
    let output = Output::new(cli.json);
    let outcome = match cli.command {
        Command::Run(args) => args.run(output),
        Command::Bot(args) => args.run(output),
        Command::Split(args) => args.run(output),
        Command::Race(args) => args.run(output),
        Command::Swarm(args) => args.run(output),
        Command::Lag(args) => args.run(output),
        Command::Crash(args) => args.run(output),
        Command::Backup(args) => args.run(output),
        Command::Runs(args) => args.run(output),
        Command::Community(args) => args.run(output),
        Command::Replay(args) => args.run(output),
        Command::Soak(args) => args.run(output),
        Command::Gate(args) => args.run(output),
        Command::Bench(args) => args.run(output),
        Command::Baseline(baseline) => baseline.run(),
    };
    outcome.map_or_else(
        |error| {
            console::complain(format_args!("{error:#}"));
            error.downcast_ref::<Fatal>().map_or(1, |fatal| fatal.status).into()
        },
        |()| ExitCode::SUCCESS,
    )
}

#[cfg(test)]
#[path = "../../promises/flags.rs"]
mod promises;

#[test]
fn every_released_command_line_still_means_the_same() {
    promises::assert_kept::<Cli>(include_str!("../../promises/hollow-qa.txt"));
}
