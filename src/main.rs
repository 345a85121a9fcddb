//! The `krm-annotate` command.

/// The parser makes many short-lived strings, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    krm_annotate::cli::main()
}
