//! The `hollow-qa` program: bots that are real clients, and scenarios that test a real server.

mod bench;
mod cli;
mod community;
mod harness;
mod scenario;

use std::process::ExitCode;

/// The same allocator as the server's, so that the baselines and the embedded server are measured fairly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cli::main()
}
