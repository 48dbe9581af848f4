//! The `hollow-qa` program: bots that are real clients, and scenarios that put a real server through its paces.

mod bot;
mod cli;
mod crowd;
mod relay;
mod scenario;
mod server;
mod stored;
mod venue;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::main()
}
