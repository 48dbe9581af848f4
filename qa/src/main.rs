//! The `hollow-qa` program: bots that are real clients, and scenarios that put a real server through its paces.

mod bench;
mod bot;
mod cli;
mod copy;
mod crowd;
mod export;
mod recording;
mod relay;
mod scenario;
mod server;
mod stored;
mod swarm;
mod trails;
mod venue;

use std::process::ExitCode;

/// The server's, so that the baselines and the server within this program have it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cli::main()
}
