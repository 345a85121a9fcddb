//! The `krm-annotate` command.

mod cli;

/// The parser makes many short-lived strings, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // By default freed pages go back only after a run is over, which adds a quarter to its peak.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    cli::main()
}
