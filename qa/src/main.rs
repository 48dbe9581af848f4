//! The `hollow-qa` program: bots that are real clients, and scenarios that test a real server.

mod bench;
mod cli;
mod community;
mod failure_archive;
mod harness;
mod scenario;

use std::process::ExitCode;

/// The same allocator as the server's, so that the baselines and the embedded server are measured fairly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// It is read here, and not in a library, so that a new commit rebuilds only this program.
const COMMIT: &str = git_version::git_version!(args = ["--always", "--dirty", "--exclude=*"], fallback = "unknown");

fn main() -> ExitCode {
    cli::main()
}
