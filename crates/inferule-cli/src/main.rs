//! The `inferule` command.

// Learning frees and takes large blocks on every thread, which this allocator does without
// returning to the kernel for each.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    inferule_cli::run(std::env::args_os()).into()
}
