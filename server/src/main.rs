//! The `hollow-server` program.

use std::process::ExitCode;

/// renet and sled allocate for every packet and record, and the system's allocator is slower at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    hollow_server::cli::main(std::env::args_os())
}
