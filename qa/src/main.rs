//! The `hollow-qa` program: bots that are real clients, and scenarios that put a real server through its paces.

mod bot;
mod cli;
mod copy;
mod crowd;
mod export;
mod relay;
mod scenario;
mod server;
mod stored;
mod trails;
mod venue;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::main()
}
