//! The command line: it parses options, calls the library's tasks, and prints what they return.

mod commands;
mod options;
mod output;
mod terminal;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::Parser;
use inferule::Error;

use commands::Command;
use terminal::Terminal;

/// Learns from triples what relations imply, in which direction and in which context.
#[derive(Parser)]
#[command(name = "inferule", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to use; results never depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), display_order = 100)]
    threads: Option<u16>,
}

/// Runs a command line, whose first word is the program's name, and returns its exit status:
/// 0 for success, 1 for a failure, 2 for a malformed command.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            // If even this cannot be printed, there is no one to tell.
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let terminal = Terminal::default();
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from)).build();
    let outcome = pool
        .map_err(|error| Error::Invalid(format!("cannot start threads: {error}")))
        .and_then(|pool| pool.install(|| cli.command.run(&terminal)));
    match outcome {
        Ok(()) => 0,
        // The reader, such as `head`, has all that it wants.
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            terminal.say(format_args!("error: {error}"));
            1
        }
    }
}
