//! The `hollow-server` program.

use std::process::ExitCode;

/// renet and sled allocate for every packet and record, and the system's allocator is slower at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// It is read here, and not in a library, so that a new commit rebuilds only this program.
const COMMIT: &str = git_version::git_version!(args = ["--always", "--dirty", "--exclude=*"], fallback = "unknown");

fn main() -> ExitCode {
    hollow_server::cli::main_with_commit(COMMIT, std::env::args_os())
}
