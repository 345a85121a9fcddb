//! The `krm-annotate` command.

/// The parser makes many short-lived strings, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Each transformer frees the patches of the one before. A thread that took their pages back
    // would keep them for blocks of the old size, which adds up to a third to the peak.
    mimalloc::option_set(mimalloc::sys::mi_option_page_max_reclaim, 0);
    // At 2, it does not hand its pages back one by one just before the system takes them all.
    mimalloc::option_set(mimalloc::sys::mi_option_destroy_on_exit, 2);
    krm_annotate::cli::main()
}
