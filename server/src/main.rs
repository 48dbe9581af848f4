//! The `hollow-server` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    hollow_server::cli::main(std::env::args_os())
}
