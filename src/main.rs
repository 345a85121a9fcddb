//! The `krm-annotate` command.

/// The parser makes many short-lived strings, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tune_allocator();
    krm_annotate::cli::main()
}

/// Its defaults suit a server. In one short run, they would add up to half to the peak memory.
fn tune_allocator() {
    use mimalloc::{option_set, sys};
    // Each transformer frees the patches of the one before. A thread that took their pages back
    // would keep them for blocks of the old size.
    option_set(sys::mi_option_page_max_reclaim, 0);
    // Free pages go back to the system after some milliseconds, and not after the run is over.
    option_set(sys::mi_option_purge_delay, 5);
    // From so many KiB, a buffer grows in place. Piped input would leave a copy at each doubling.
    option_set(sys::mi_option_remap_threshold, 512);
    // 2 skips the exit handler, which hands back page by page what the system is about to take.
    option_set(sys::mi_option_destroy_on_exit, 2);
}
